//! A user's program: compares strategies at a roulette table with a limit, and charts the duration.

use boldplay::{Fraction, Quantity, RedAndBlack, Result, RouletteBet, Strategy, Wheel};

fn table() -> Result<RedAndBlack> {
    RedAndBlack::roulette(Wheel::European, RouletteBet::Red, 200)?.with_limit(25)
}

#[test]
fn smaller_stakes_last_longer_and_win_less() -> Result<()> {
    let table = table()?;
    let mut rows = Vec::new();
    for strategy in [Strategy::bold(), Strategy::constant(5)?, Strategy::timid()] {
        let play = table.play(strategy, 100)?;
        let (win, rounds) = (play.win_probability()?, play.expected_rounds()?);
        rows.push(format!("{}: {win:.4} in {rounds:.0}", play.strategy()));
    }
    assert_eq!(rows, ["bold: 0.4461 in 16", "constant:5: 0.2533 in 365", "timid: 0.0045 in 3667"]);
    assert_eq!(table.optimal()?.loss(Strategy::bold())?[100], 0);
    Ok(())
}

#[test]
fn a_histogram_of_the_duration_takes_one_call() -> Result<()> {
    let play = table()?.play(Strategy::bold(), 100)?;
    let law = play.exact_law(40)?;
    // The shortest games are four wins or four losses.
    assert_eq!(law[4], Fraction::new(18, 37)?.pow(4) + Fraction::new(19, 37)?.pow(4));
    assert_eq!(law.iter().sum::<Fraction>() + play.exact(Quantity::LastsMoreThan(40))?, 1);

    let long = table()?.play(Strategy::timid(), 100)?.estimate_law(50_000)?;
    let mean: f64 = (0..).zip(long).map(|(n, mass)| f64::from(n) * mass.to_f64()).sum();
    assert_eq!(mean.round(), 3667.0);
    Ok(())
}
