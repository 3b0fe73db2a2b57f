//! Mistakes that people have reported in their own solutions, mostly of the Gambler's Problem.

use std::collections::HashSet;

use boldplay::{Fraction, Optimal, Result, Strategy};
use num_rational::BigRational;

use crate::game;

fn gamblers_problem() -> Optimal {
    game("0.4", 100).with_zero_stakes().optimal().unwrap()
}

/// dennybritz/reinforcement-learning, 172.
#[test]
fn rounding_noise_does_not_pick_among_ties() -> Result<()> {
    let optimal = gamblers_problem();
    assert_eq!(optimal.stakes(51)?, [1, 49]);
    for stake in [1, 49] {
        assert_eq!(optimal.stake_value(51, stake)?, "961060956923434/2384184279361225");
    }
    Ok(())
}

/// ShangtongZhang/reinforcement-learning-an-introduction, 39.
#[test]
fn every_tie_is_reported() -> Result<()> {
    let optimal = gamblers_problem();
    assert_eq!(optimal.stakes(64)?, [11, 14, 36]);
    let with =
        |ties| (1..100).filter(|&fortune| optimal.stakes(fortune).unwrap().len() == ties).count();
    assert_eq!([1, 2, 3].map(with), [27, 48, 24]);
    Ok(())
}

/// ShangtongZhang/reinforcement-learning-an-introduction, 62; dennybritz/reinforcement-learning, 223.
#[test]
fn stake_zero_is_allowed_but_never_advised() -> Result<()> {
    let optimal = gamblers_problem();
    assert_eq!(optimal.stakes(95)?, [5]);
    assert_eq!(optimal.stakes(99)?, [1]);
    assert_eq!(format!("{:.10}", optimal.win_probability(99)?), "0.9643329672");
    assert_eq!(optimal.stake_value(95, 0)?, optimal.win_probability(95)?);
    assert_eq!(optimal.loss(Strategy::from_fn(|_| 0))?[95], optimal.win_probability(95)?);
    Ok(())
}

/// ShangtongZhang/reinforcement-learning-an-introduction, 83.
#[test]
fn ties_need_no_rounding_at_any_scale() -> Result<()> {
    assert_eq!(gamblers_problem().stakes(13)?, [12, 13]);
    // Here the chances are so small that five decimals would tie every stake.
    let optimal = game("0.4", 1000).with_limit(37)?.optimal()?;
    assert_eq!(format!("{:.15}", optimal.win_probability(501)?), "0.004101163381531");
    let best = optimal.win_probability(20)?;
    assert!(&best * 200_000 < 1);
    let ties: Vec<u64> =
        (1..=20).filter(|&stake| optimal.stake_value(20, stake).unwrap() == best).collect();
    assert!(ties.len() < 20);
    assert_eq!(optimal.stakes(20)?, ties);
    Ok(())
}

/// LyWangPX/Reinforcement-Learning-2nd-Edition-by-Sutton-Exercise-Solutions, 81.
#[test]
fn a_near_tie_is_no_tie() -> Result<()> {
    let optimal = game("11/20", 100).optimal()?;
    assert_eq!(optimal.stakes(80)?, [1]);
    let best = optimal.win_probability(80)?;
    assert_eq!(format!("{:.3e}", 1 - &best), "1.047e-7");
    assert_eq!(format!("{:.1e}", &best - optimal.stake_value(80, 2)?), "4.3e-9");
    assert_eq!(format!("{:.1e}", &best - optimal.stake_value(80, 20)?), "2.6e-6");
    Ok(())
}

/// ShangtongZhang/reinforcement-learning-an-introduction, 42.
#[test]
fn a_win_counts_once() -> Result<()> {
    assert_eq!(gamblers_problem().win_probability(50)?, "2/5");
    Ok(())
}

/// A formula in print has `(1 − q/p)^T` for `1 − (q/p)^T`.
#[test]
fn the_ruin_formula_has_its_power_inside() -> Result<()> {
    assert_eq!(game("0.4", 8).play(Strategy::timid(), 1)?.win_probability()?, "128/6305");
    assert_eq!(game("0.4", 8).play(Strategy::bold(), 1)?.win_probability()?, "8/125");
    Ok(())
}

/// rust-num/num-rational, 140.
#[test]
fn a_large_answer_compares_and_hashes_on_a_small_stack() {
    let job = || {
        let win =
            game("18/38", 10_007).play(Strategy::bold(), 1).unwrap().win_probability().unwrap();
        assert_eq!(format!("{win:.9e}"), "4.779260986e-5");
        assert_eq!(win.denominator().bits(), 21_253);
        let copy = Fraction::from(BigRational::new_raw(win.numerator() * 6, win.denominator() * 6));
        assert!(copy == win && copy.cmp(&win).is_eq() && win < &win + win.pow(5));
        assert!(format!("{win:?}").len() < 80);
        assert_eq!(HashSet::from([win, copy]).len(), 1);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(job).unwrap().join().unwrap();
}
