//! The automatic choice against the pinned engines, by counted work rather than by the clock.

use std::ops::ControlFlow::{Break, Continue};

use lifecore::{Engine, Limits, Pattern, Result, Soup, Universe};

/// How often a run calls back, which it does at even intervals of work. It is cut off at `most`.
fn callbacks(pattern: &Pattern, generations: u64, engine: Engine, most: u32) -> Result<u32> {
    let mut universe = Universe::new(pattern);
    universe.pin(engine)?;
    let mut count = 0;
    let outcome = universe.advance_with(generations, Limits::new(), |_| {
        count += 1;
        if count < most { Continue(()) } else { Break(()) }
    });
    if count < most { outcome.map(|()| count) } else { Ok(most) }
}

#[test]
fn the_automatic_choice_keeps_up_with_the_better_engine() -> Result<()> {
    for (what, rule, side, generations) in [
        ("a replicator", "B1357/S1357", 16, 4_000),
        ("a soup that settles", "B3/S23", 256, 1_000_000),
        ("a soup that is still cooling", "B3/S23", 1024, 500),
        ("an explosion", "B2/S", 16, 700),
        ("growth with a long wake", "345/2/4", 32, 2_000),
    ] {
        let soup = Soup::new(side, side).rule(rule.parse()?).pattern(2)?;
        let automatic = callbacks(&soup, generations, Engine::Auto, u32::MAX)?;
        for engine in [Engine::Hashlife, Engine::Tiles] {
            let pinned = callbacks(&soup, generations, engine, automatic)?;
            let allowed = pinned + pinned / 2 + 2;
            assert!(automatic <= allowed, "{what}: {automatic} against {pinned} on {engine:?}");
        }
    }
    Ok(())
}
