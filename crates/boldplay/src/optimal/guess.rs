//! Policy iteration in doubles, which finds most or all of an optimal policy at little cost.

use super::outlook::RoughOutlook;
use crate::chain::{Absorption, Chain, Measure};
use crate::meter::Meter;
use crate::number::Wide;
use crate::strategy::Walk;
use crate::{RedAndBlack, Result, Strategy};

/// A guess that has not settled after so many sweeps is good enough.
const SWEEPS: usize = 50;

/// The error that a guess first assumes of its values. A poor choice costs time, never correctness.
const ROUNDINGS: u64 = 8;

/// Changes each stake that is not among the `best` at its fortune, and says how many there were.
///
/// A tie changes too, if the limit is among the best. Long runs of fortunes tie with it, and staking
/// it carries a gain at one end of a run along all of it, instead of one fortune further each sweep.
pub(super) fn improve(
    game: &RedAndBlack,
    policy: &mut [u64],
    mut best: impl FnMut(u64) -> Result<Vec<u64>>,
) -> Result<usize> {
    let mut improved = 0;
    for (fortune, stake) in (0..).zip(policy) {
        let best = best(fortune)?;
        let Some(&largest) = best.last() else { continue };
        let is_worse = !best.contains(stake);
        if is_worse || game.limit() == Some(largest) {
            *stake = largest;
        }
        improved += usize::from(is_worse);
    }
    Ok(improved)
}

/// A stake for each fortune of a game with no limit on the rounds.
pub(super) fn guess(game: &RedAndBlack, meter: &mut Meter) -> Result<Vec<u64>> {
    let odds = game.p().odds();
    let most = if &odds.win * game.payout() > odds.lose { 1 } else { u64::MAX };
    let mut policy: Vec<u64> =
        (0..=game.target()).map(|fortune| game.largest_stake(fortune).min(most)).collect();
    let (mut roundings, mut improved_before) = (ROUNDINGS, usize::MAX);
    for _ in 0..SWEEPS {
        let walk = Walk::new(game, &Strategy::from_table(policy.iter().copied()))?;
        let outlook = meter.scope(|meter| -> Result<_> {
            let absorption = Absorption::<Wide>::new(Chain::from_all(&walk, meter)?, meter)?;
            let mut chances = |measure| -> Result<Vec<Wide>> {
                let values = absorption.column(measure, meter)?.values;
                Ok(values.into_iter().map(|value| value.with_roundings(roundings)).collect())
            };
            Ok(RoughOutlook::new(&odds, chances(Measure::Win)?, chances(Measure::Ruin)?, Wide::ONE))
        })?;
        let contenders = |fortune| outlook.contenders(game, fortune, |_| true, meter);
        match improve(game, &mut policy, contenders)? {
            0 => break,
            // Changes that do not die down are ties that rounding tips one way and then the other.
            improved if std::mem::replace(&mut improved_before, improved) <= improved => {
                roundings = roundings.saturating_mul(4)
            }
            _ => {}
        }
    }
    Ok(policy)
}
