//! The optimum in doubles with a proved error, for tables that are too large to be exact.
//!
//! With a limit on the rounds this is backward induction. Without one, the guessed policy's value
//! `v` is a lower bound. If no stake at any fortune is worth more than `(1 + η)·v`, no strategy wins
//! within `n` rounds more often than `(1 + η)^n·v`; and `n` can be so large that the chance of
//! lasting longer is a negligible share of `v`.

use std::f64::consts::LOG2_10;
use std::ops::ControlFlow;

use super::guess::guess;
use super::sieve::Sieve;
use super::table::{afford_table, sweep_work};
use super::theorem::Theorem;
use crate::chain::{Absorption, Chain, Measure};
use crate::meter::{Meter, keep_going};
use crate::number::Wide;
use crate::strategy::Walk;
use crate::{Error, Estimate, Limits, Progress, Quantity, RedAndBlack, Result, Strategy};

impl RedAndBlack {
    /// The greatest probability of winning from every fortune, with a proved bound on each error:
    /// the entry at index `a` is for fortune `a`.
    ///
    /// This is for tables that [`optimal`](Self::optimal) refuses. It names no stakes, since only
    /// exact values can decide a tie. Time grows with the fortunes times their stakes, and times the
    /// rounds if those are limited. Without such a limit the bound grows with about the square of the
    /// target, and is far above the actual error.
    ///
    /// ```
    /// use boldplay::RedAndBlack;
    ///
    /// let game = RedAndBlack::new("18/38".parse()?, 1000)?.with_limit(37)?;
    /// let best = game.estimate_optimum()?[500];
    /// assert!(best.contains(&game.optimal()?.win_probability(500)?));
    /// assert!(best.relative_error() < 1e-6);
    /// # Ok::<(), boldplay::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A limit if there are too many fortunes or stakes, or if no useful bound can be proved.
    pub fn estimate_optimum(&self) -> Result<Vec<Estimate>> {
        self.estimate_optimum_with(Limits::new(), keep_going)
    }

    /// [`estimate_optimum`](Self::estimate_optimum) with limits and progress.
    ///
    /// # Errors
    ///
    /// Those of `estimate_optimum`, and cancellation.
    pub fn estimate_optimum_with(
        &self,
        limits: Limits,
        on_progress: impl FnMut(&Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Estimate>> {
        let meter = &mut Meter::new(limits, on_progress);
        match (Theorem::of(self, meter), self.rounds()) {
            (Some(theorem), _) => {
                self.find_estimate(&theorem.strategy(), Quantity::WinProbability, meter)
            }
            (None, Some(rounds)) => hurried(self, rounds, meter),
            (None, None) => unhurried(self, meter),
        }
    }
}

fn hurried(game: &RedAndBlack, rounds: u64, meter: &mut Meter) -> Result<Vec<Estimate>> {
    afford_table(game, rounds as f64 * sweep_work(game), 0.0, TOO_LARGE, meter)?;
    let mut values = vec![Wide::ZERO; game.target() as usize];
    values.push(Wide::ONE);
    for _ in 0..rounds {
        values = one_round_earlier(game, &values, meter)?;
    }
    values.into_iter().map(estimate).collect()
}

fn unhurried(game: &RedAndBlack, meter: &mut Meter) -> Result<Vec<Estimate>> {
    afford_table(game, 2.0 * sweep_work(game), 0.0, TOO_LARGE, meter)?;
    let walk = Walk::new(game, &Strategy::from_table(guess(game, meter)?))?;
    let values = meter
        .scope(|meter| {
            Absorption::<Wide>::new(Chain::from_all(&walk, meter)?, meter)?
                .column(Measure::Win, meter)
        })?
        .values;

    // The argument holds for any numbers that are 1 at the target, so these count as exact.
    let mut taken: Vec<Wide> = values.iter().map(|value| value.with_roundings(0)).collect();
    taken[game.target() as usize] = Wide::ONE;
    let earlier = one_round_earlier(game, &taken, meter)?;
    let gain =
        earlier.iter().zip(&taken).map(|(best, value)| best.most_above(*value)).fold(0.0, f64::max);

    // By Markov's inequality, at most half of the games that are under way last this much longer.
    let halving = 2.0 * longest_mean_duration(game) + 1.0;
    let bracket = |(fortune, value): (u64, Wide)| {
        let value = estimate(value)?;
        if game.is_over_at(fortune) {
            return Ok(value);
        }
        let halvings = f64::from(f64::MANTISSA_DIGITS) + 2.0 - value.log10() * LOG2_10;
        let error = 1.01 * (gain * halving * halvings).exp_m1() + f64::EPSILON;
        if error < 0.5 { Ok(value.widened(error)) } else { Err(no_bound()) }
    };
    (0..).zip(values).map(bracket).collect()
}

/// What each fortune is worth with the best stake, if afterwards they are worth `values`.
fn one_round_earlier(game: &RedAndBlack, values: &[Wide], meter: &mut Meter) -> Result<Vec<Wide>> {
    let [p, q] = game.p().odds().chances();
    let sieve = Sieve::new(values, [p, q], 1.0);
    // The greatest of some values is as accurate as the least accurate of them.
    let roundings = |values: &[Wide]| values.iter().map(|value| u64::from(value.roundings())).max();
    let roundings = roundings(values).unwrap_or(0) + roundings(&[p, q]).unwrap_or(0) + 2;
    let best = |fortune: u64| {
        let won = |stake| values[game.after_win(fortune, stake) as usize];
        let stakes = sieve.sift(game, fortune, |stake| !won(stake).is_zero(), meter)?;
        let worth = |stake| p * won(stake) + q * values[(fortune - stake) as usize];
        let best = stakes.into_iter().map(worth).max_by(|a, b| a.compare(*b));
        Ok(best.map_or(values[fortune as usize], |best| best.with_roundings(roundings)))
    };
    (0..=game.target()).map(best).collect()
}

/// No strategy of positive stakes lasts longer on average, from any fortune. Each round moves the
/// mean fortune by at least the edge, and the mean square of its distance from one end by at least 1.
fn longest_mean_duration(game: &RedAndBlack) -> f64 {
    let odds = game.p().odds();
    let (gain, loss) = (&odds.win * game.payout(), &odds.lose);
    let edge = if gain > *loss { gain - loss } else { loss - gain };
    let span = game.target() as f64 + game.payout() as f64;
    (span / Wide::ratio(&edge, &odds.total).flushed()).min(span * span)
}

const TOO_LARGE: &str = "even an estimate of optimal play needs a table";

fn estimate(value: Wide) -> Result<Estimate> {
    value.enclosure().map(|value| value.estimate()).ok_or_else(no_bound)
}

fn no_bound() -> Error {
    Error::limit("doubles are too coarse to bound the optimum of this game")
}
