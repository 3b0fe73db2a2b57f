//! Results that others have published.

use lifecore::{Classic, Generations, Pattern};

use crate::cases::universes;

#[test]
fn the_shuttle_has_period_six() {
    let shuttle: Pattern =
        "x = 14, y = 14, rule = S23/B3\no$3o$3bo$bboo$$6bo$5b4o$6bobbo$7b3o$$10boo$10bo$11b3o$13bo!".parse().unwrap();
    for (_, mut universe) in universes(&shuttle) {
        for (generation, population) in (1..).zip([26, 23, 24, 26, 23, 24]) {
            universe.advance(1).unwrap();
            assert_eq!(universe.population(), population);
            assert_eq!(universe.pattern() == shuttle, generation == 6);
        }
    }
}

#[test]
fn methuselahs_end_as_they_are_known_to() {
    for (classic, lifespan, population) in
        [(Classic::RPentomino, 1103, 116), (Classic::Acorn, 5206, 633)]
    {
        for (engine, mut universe) in universes(&classic.pattern()) {
            universe.advance(lifespan).unwrap();
            assert_eq!(universe.population(), population, "{classic} on {engine:?}");
        }
    }
}

#[test]
fn the_gun_adds_a_glider_every_thirty_generations() {
    let later = Classic::GosperGun.pattern().after("3e50".parse::<Generations>().unwrap()).unwrap();
    assert_eq!(later.population(), "5e49".parse::<lifecore::Count>().unwrap() + 36);
}

#[test]
fn the_t_tetromino_becomes_a_traffic_light() {
    let light = "3o$bo!".parse::<Pattern>().unwrap().after(9).unwrap();
    assert_eq!(light.population(), 12);
    assert_eq!(light.after(2).unwrap(), light);
}

/// Row n of Pascal's triangle has 2^(ones of n) odd entries, so the first 2^k rows have 3^k.
#[test]
fn wolfram_s_rule_90_draws_sierpinski_s_triangle() {
    let seed: Pattern = "x = 1, y = 1, rule = W90\no!".parse().unwrap();
    for (engine, mut universe) in universes(&seed) {
        universe.advance(255).unwrap();
        assert_eq!(universe.population(), 3u64.pow(8), "{engine:?}");
    }
    assert_eq!(seed.after((1 << 30) - 1).unwrap().population(), 3u64.pow(30));
}

#[test]
fn a_live_background_hides_ordinary_life() {
    let acorn = Classic::Acorn.pattern();
    let inverse = acorn.with_rule("B0123478/S01234678".parse().unwrap()).unwrap();
    let back = inverse.after(777).unwrap().with_rule(acorn.rule().clone()).unwrap();
    assert_eq!(back, acorn.after(777).unwrap());
}
