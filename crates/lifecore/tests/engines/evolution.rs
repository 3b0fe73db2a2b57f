//! Every way to the same generation gives the same cells.

use std::ops::ControlFlow::{Break, Continue};

use lifecore::{Engine, Grid, Limits, Pattern, Rect, Rule, Soup, Symmetry, Universe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::cases::{self, ENGINES, universes};
use crate::config;
use crate::model::{Law, Model, Surface, cells_of};

fn assert_same(universe: &Universe, model: &Model, engine: Engine) {
    assert_eq!(universe.population(), model.cells.len() as u64, "{engine:?}");
    assert_eq!(universe.bounds(), model.bounds(), "{engine:?}");
    assert_eq!(universe.generation(), model.generation, "{engine:?}");
    assert!(cells_of(&universe.pattern()) == model.cells, "{engine:?}");
}

fn check_steps(mut model: Model, steps: Vec<u64>) {
    let mut universes: Vec<_> = universes(&model.pattern()).collect();
    for step in steps {
        model.advance(step);
        for (engine, universe) in &mut universes {
            universe.advance(step).unwrap();
            assert_same(universe, &model, *engine);
        }
    }
}

/// Chaos that dies down, under rules of each kernel.
fn soup() -> impl Strategy<Value = Pattern> {
    let rules = [
        "B3/S23",
        "B36/S23",
        "B3/S2-i34q",
        "B0123478/S01234678",
        "B013568/S01",
        "23/3/3",
        "LifeHistory",
    ];
    (select(rules.to_vec()), 8..120u32, any::<u64>()).prop_map(|(rule, side, seed)| {
        Soup::new(side, side).rule(rule.parse().unwrap()).pattern(seed).unwrap()
    })
}

#[derive(Clone, Debug)]
enum Action {
    Advance(u64),
    Set(i64, i64, bool),
    Clear(i64, i64, u64),
    Window(i64, i64, u64),
    Pin(Engine),
    Undo,
}

fn action() -> impl Strategy<Value = Action> {
    let at = || -70..70i64;
    prop_oneof![
        6 => select(&[1, 1, 1, 8, 8, 8, 2, 5, 24][..]).prop_map(Action::Advance),
        4 => (at(), at(), proptest::bool::weighted(0.8)).prop_map(|(x, y, live)| Action::Set(x, y, live)),
        1 => (at(), at(), prop_oneof![0..50u64, Just(1 << 40)]).prop_map(|(x, y, side)| Action::Clear(x, y, side)),
        1 => (at(), at(), 0..90u64).prop_map(|(x, y, side)| Action::Window(x, y, side)),
        1 => select(&ENGINES[..]).prop_map(Action::Pin),
        1 => Just(Action::Undo),
    ]
}

fn check_actions(mut model: Model, actions: Vec<Action>) -> Result<(), TestCaseError> {
    let mut universe = Universe::new(&model.pattern());
    let mut history = vec![];
    for action in actions {
        match action {
            Action::Advance(generations) => {
                history.push((universe.pattern(), model.clone()));
                universe.advance(generations)?;
                model.advance(generations);
            }
            Action::Set(x, y, live) => {
                let is_on_grid = model.surface.wrap((x, y)) == Some((x, y))
                    && (model.surface.width == 0
                        || (x + model.surface.width / 2).div_euclid(model.surface.width) == 0)
                    && (model.surface.height == 0
                        || (y + model.surface.height / 2).div_euclid(model.surface.height) == 0);
                prop_assert_eq!(universe.set(x, y, live).is_ok(), is_on_grid || !live);
                model.cells.remove(&(x, y));
                model.cells.extend((is_on_grid && live).then_some(((x, y), 1)));
                prop_assert_eq!(universe.get(x, y), u8::from(is_on_grid && live));
            }
            Action::Clear(x, y, side) => {
                let rect = Rect::new(x, y, side, side);
                universe.clear(&rect);
                model.cells.retain(|&(x, y), _| !rect.contains(x, y));
            }
            Action::Window(x, y, side) => {
                let rect = Rect::new(x, y, side, side);
                let mut inside = model.cells.clone();
                inside.retain(|&(x, y), _| rect.contains(x, y));
                prop_assert_eq!(cells_of(&universe.window(&rect)), inside);
            }
            Action::Pin(engine) => {
                let can_run = match engine {
                    Engine::Auto => true,
                    _ if matches!(model.law, Law::Larger { .. }) => false,
                    _ => engine == Engine::Tiles || model.surface == Surface::UNBOUNDED,
                };
                prop_assert_eq!(universe.pin(engine).is_ok(), can_run);
            }
            Action::Undo => {
                if let Some((snapshot, earlier)) = history.pop() {
                    universe.restore(&snapshot);
                    model = earlier;
                }
            }
        }
        assert_same(&universe, &model, Engine::Auto);
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(160))]

    #[test]
    fn engines_equal_the_model_on_the_plane(
        model in cases::model(cases::law(), Just(Surface::UNBOUNDED)),
        steps in vec(0..20u64, 1..4),
    ) {
        check_steps(model, steps);
    }

    #[test]
    fn engines_equal_the_model_on_bounded_grids(
        model in cases::model(cases::law(), cases::bounded()),
        steps in vec(select(&[1, 3, 8, 16, 24][..]), 1..4),
    ) {
        check_steps(model, steps);
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn larger_than_life_equals_the_model(
        model in cases::larger_on_any_surface(),
        steps in vec(1..4u64, 1..3),
    ) {
        check_steps(model, steps);
    }

    #[test]
    fn editing_between_steps_equals_the_model(
        model in prop_oneof![
            cases::model(Just(cases::life()), prop_oneof![Just(Surface::UNBOUNDED), cases::bounded()]),
            cases::on_any_surface(),
        ],
        actions in vec(action(), 1..24),
    ) {
        check_actions(model, actions)?;
    }

    #[test]
    fn editing_larger_than_life_equals_the_model(
        model in cases::larger_on_any_surface(),
        actions in vec(action(), 1..12),
        shift in select(&[0, 60, -60][..]),
    ) {
        // Its cells spread fast, and its chunks meet at ±96.
        let actions = actions.into_iter().map(|action| match action {
            Action::Advance(_) => Action::Advance(1),
            Action::Set(x, y, live) => Action::Set(x + shift, y + shift, live),
            other => other,
        });
        check_actions(model, actions.collect())?;
    }

    /// Tiles have to wake for an edit, and for what it sets off, however long they have slept.
    #[test]
    fn editing_settled_cells_agrees_across_engines(
        soup in soup(),
        step in select(&[1u64, 4, 7, 8][..]),
        edits in vec((0..100i64, 0..100i64, 0..6u32), 1..12),
    ) {
        let settled = soup.after(600)?;
        let outcomes = universes(&settled).map(|(_, mut universe)| {
            for &(x, y, steps) in &edits {
                (0..steps).for_each(|_| universe.advance(step).unwrap());
                (0..3).for_each(|dx| universe.set(x + dx, y, true).unwrap());
            }
            (0..6).for_each(|_| universe.advance(step).unwrap());
            universe.pattern()
        });
        let outcomes: Vec<_> = outcomes.collect();
        prop_assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]));
    }

    #[test]
    fn any_split_of_a_run_gives_the_same_cells(
        soup in soup(),
        steps in vec((prop_oneof![0..20u64, 0..700u64], select(&ENGINES[..])), 1..8),
    ) {
        let mut split = Universe::new(&soup);
        for &(step, engine) in &steps {
            split.pin(engine)?;
            split.advance(step)?;
            prop_assert_eq!(split.pattern().population(), split.population());
        }
        for (engine, mut whole) in universes(&soup) {
            whole.advance(split.generation())?;
            prop_assert!(whole.pattern() == split.pattern(), "{:?}", engine);
        }
    }

    #[test]
    fn a_tiny_memory_gives_the_same_cells(soup in soup(), generations in 0..1500u64, kilobytes in 4..600usize) {
        for (engine, mut universe) in universes(&soup) {
            let memory = kilobytes << 10;
            let outcome = universe.advance_with(generations, Limits::new().memory(memory), |progress| {
                assert!(progress.memory() <= memory, "{engine:?}");
                Continue(())
            });
            match outcome {
                Ok(()) => prop_assert_eq!(universe.generation(), generations),
                Err(error) => prop_assert!(error.is_limit() && universe.generation() < generations),
            }
            prop_assert!(universe.pattern() == soup.after(universe.generation())?, "{:?}", engine);
            // Nothing is lost: with more memory the run goes on.
            universe.advance(50)?;
            prop_assert!(universe.pattern() == soup.after(universe.generation())?, "{:?}", engine);
        }
    }

    #[test]
    fn a_run_that_is_cancelled_at_every_chance_still_ends(soup in soup(), generations in 0..2000u64) {
        let expected = soup.after(generations)?;
        for (engine, mut universe) in universes(&soup) {
            while let Some(rest) = generations.checked_sub(universe.generation().to_u64().unwrap()).filter(|&rest| rest > 0) {
                let outcome = universe.advance_with(rest, Limits::new(), |_| Break(()));
                prop_assert!(outcome.is_ok() || outcome.is_err_and(|error| error.is_cancelled()));
            }
            prop_assert!(universe.pattern() == expected, "{:?}", engine);
        }
    }

    #[test]
    fn evolution_commutes_with_translation_and_symmetry(
        soup in soup(),
        generations in 0..300u64,
        (dx, dy) in (any::<i32>(), -100..100i64),
        symmetry in select(&Symmetry::ALL[..]),
    ) {
        let moved = |pattern: &Pattern| pattern.transformed(symmetry).unwrap().translated(i64::from(dx), dy).unwrap();
        let expected = moved(&soup.after(generations)?);
        for (engine, mut universe) in universes(&moved(&soup)) {
            universe.advance(generations)?;
            prop_assert!(universe.pattern() == expected, "{:?}", engine);
        }
    }

    /// Short runs never look for a cycle, so they check the jump.
    #[test]
    fn a_jump_over_cycles_equals_short_runs(
        model in cases::model(Just(cases::life()), cases::bounded().prop_filter("small", |s| (1..60).contains(&s.width) && (1..60).contains(&s.height))),
        generations in 0..20_000u64,
    ) {
        let start = model.pattern();
        let mut stepped = start.clone();
        for done in (0..generations).step_by(60) {
            stepped = stepped.after(60.min(generations - done))?;
        }
        prop_assert!(start.after(generations)? == stepped);
    }
}

#[test]
fn threads_give_the_same_cells() {
    for rule in
        [Rule::life().with_grid(Grid::torus(1900, 1700)).unwrap(), "345/2/4".parse().unwrap()]
    {
        let soup = Soup::new(1700, 1700).rule(rule).pattern(7).unwrap();
        let mut universe = Universe::new(&soup);
        universe.pin(Engine::Tiles).unwrap();
        universe.advance_with(40, Limits::new().threads(3), |_| Continue(())).unwrap();
        assert!(universe.pattern() == soup.after(40).unwrap());
    }
}
