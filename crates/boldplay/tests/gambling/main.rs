//! The tests of `boldplay`, through its public API alone.

mod article;
mod bad_input;
mod known_faults;
mod learner;
mod model;
mod numbers;
mod optimal;
mod plots;
mod simulation;
mod strategies;
mod teacher;
mod unit_interval;

use std::fmt::Debug;
use std::str::FromStr;

use boldplay::{Probability, RedAndBlack};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn parse<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

fn game(p: &str, target: u64) -> RedAndBlack {
    RedAndBlack::new(parse(p), target).unwrap()
}

/// A coin strictly between 0 and 1.
fn coin() -> impl Strategy<Value = Probability> {
    (1..40u64, 1..40u64).prop_map(|(win, lose)| Probability::new(win, win + lose).unwrap())
}

/// Any coin, with the special ones often.
fn any_coin() -> impl Strategy<Value = Probability> {
    prop_oneof![6 => coin(), 1 => Just(parse("0")), 1 => Just(parse("1")), 1 => Just(parse("1/2"))]
}

/// A small game with any of the table's rules.
fn any_game() -> impl Strategy<Value = RedAndBlack> {
    let rules = (
        prop::option::of(1..6u64),
        prop_oneof![3 => Just(1), 1 => 2..5u64],
        prop::option::weighted(0.3, 0..7u64),
    );
    (any_coin(), 1..14u64, rules).prop_map(|(p, target, (limit, payout, rounds))| {
        let game = RedAndBlack::new(p, target).unwrap().with_payout(payout).unwrap();
        let game = limit.map_or(game.clone(), |limit| game.with_limit(limit).unwrap());
        rounds.map_or(game.clone(), |rounds| game.with_rounds(rounds))
    })
}
