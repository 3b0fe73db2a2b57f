//! Optimal play where no theorem gives it.
//!
//! With a limit on the rounds, this is backward induction in integers. Without one it is policy
//! iteration: first in doubles, for a good guess, and then exactly, until no stake at any fortune
//! beats the policy's own. That last sweep is the proof, as every policy of positive stakes ends play.

use dashu_int::UBig;

use super::guess::{guess, improve};
use super::outlook::Outlook;
use super::sieve::STAKE_WORK;
use crate::chain::{Absorption, Chain, Column, Measure};
use crate::meter::Meter;
use crate::number::log2;
use crate::strategy::Walk;
use crate::{RedAndBlack, Result, Strategy};

#[derive(Debug)]
pub(super) struct Table {
    /// The value of each fortune after the first round.
    pub(super) next: Outlook,
    /// The value of each fortune at the start, if a limit on the rounds makes that differ.
    pub(super) start: Option<Column<UBig>>,
    pub(super) strategy: Strategy<'static>,
}

/// Roughly the work of weighing every stake at every fortune once.
pub(super) fn sweep_work(game: &RedAndBlack) -> f64 {
    let target = game.target() as f64;
    let widest =
        (target / (game.payout() as f64 + 1.0)).min(game.limit().unwrap_or(u64::MAX) as f64);
    let mean_stakes = widest * (1.0 - widest * (game.payout() as f64 + 1.0) / target / 2.0);
    target * (400.0 + mean_stakes * STAKE_WORK as f64)
}

/// What a fortune takes beside its exact values.
const FORTUNE_BYTES: f64 = 250.0;

pub(super) fn afford_table(
    game: &RedAndBlack,
    work: f64,
    bytes_each: f64,
    why: &str,
    meter: &Meter,
) -> Result<()> {
    let fortunes = game.target();
    let bytes = fortunes as f64 * (FORTUNE_BYTES + bytes_each);
    meter.afford(work, bytes, format_args!("{why} of {fortunes} fortunes"))
}

const TOO_LARGE: &str = "exact optimal play here needs a table";

impl Table {
    /// The table of a game with no limit on the rounds.
    pub(super) fn unhurried(game: &RedAndBlack, meter: &mut Meter) -> Result<Self> {
        // The values gain digits with each win that it takes to reach the target, and often far more.
        let target = game.target() as f64;
        let wins = target / game.payout() as f64 / game.limit().unwrap_or(u64::MAX) as f64;
        let bits = wins * log2(&game.p().odds().total);
        let work = 2.0 * sweep_work(game) + target * (bits / 64.0).powi(2);
        afford_table(game, work, 4.0 * bits / 8.0, TOO_LARGE, meter)?;
        let mut policy = guess(game, meter)?;
        loop {
            let strategy = Strategy::from_table(policy.iter().copied());
            let walk = Walk::new(game, &strategy)?;
            let wins = meter.scope(|meter| {
                Absorption::<UBig>::new(Chain::from_all(&walk, meter)?, meter)?
                    .column(Measure::Win, meter)
            })?;
            let next = Outlook::new(game, wins);
            if improve(game, &mut policy, |fortune| next.best(game, fortune, meter))? == 0 {
                return Ok(Self { next, start: None, strategy });
            }
        }
    }

    /// Roughly the work of [`hurried`](Self::hurried), if that fits the limits.
    pub(super) fn afford_hurried(game: &RedAndBlack, rounds: u64, meter: &Meter) -> Result<f64> {
        let (target, rounds) = (game.target() as f64, rounds as f64);
        let total = log2(&game.p().odds().total);
        let products = target * rounds * total / 16.0 * (1.0 + total / 64.0);
        let work = rounds * (sweep_work(game) + products);
        afford_table(game, work, rounds * (8.0 + 4.0 * total / 8.0), TOO_LARGE, meter)
            .map(|()| work)
    }

    /// The table of a game of at most `rounds` rounds, which is not 0.
    pub(super) fn hurried(game: &RedAndBlack, rounds: u64, meter: &mut Meter) -> Result<Self> {
        Self::afford_hurried(game, rounds, meter)?;
        let target = game.target();
        let width = u128::from(target) + 1;
        let mut schedule: Vec<u64> = meter.vector(width * u128::from(rounds))?;
        let at_the_end = (0..=target).map(|fortune| UBig::from(fortune == target)).collect();
        let mut next = Outlook::new(game, Column { values: at_the_end, scale: UBig::ONE });
        loop {
            let mut start =
                Column { values: Vec::with_capacity(width as usize), scale: next.earlier_scale() };
            for fortune in 0..=target {
                let (stake, value) = next.largest_best(game, fortune, meter)?;
                schedule.push(stake);
                start.values.push(value);
            }
            if schedule.len() as u128 == width * u128::from(rounds) {
                return Ok(Self {
                    next,
                    start: Some(start),
                    strategy: scheduled(schedule, width as usize),
                });
            }
            next = Outlook::new(game, start);
        }
    }
}

/// The strategy whose stakes stand in rows of `width`, one for each number of rounds left from 1 up.
fn scheduled(schedule: Vec<u64>, width: usize) -> Strategy<'static> {
    Strategy::from_fn(move |turn| {
        let rows = (schedule.len() / width) as u64;
        let row = turn.rounds_left().map_or(rows, |left| left.min(rows)) as usize - 1;
        schedule[row * width..][..width].get(turn.fortune() as usize).copied().unwrap_or(0)
    })
}
