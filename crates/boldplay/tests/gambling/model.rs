//! The naive twin of the library: dense linear algebra and plain recursion in `BigRational`.

use boldplay::{Quantity, RedAndBlack};
use num_rational::BigRational;

pub(crate) fn whole(n: u64) -> BigRational {
    BigRational::from_integer(n.into())
}

/// Stakes with their probabilities, given the fortune and the rounds left.
pub(crate) type Policy<'a> = &'a dyn Fn(u64, Option<u64>) -> Vec<(u64, BigRational)>;

pub(crate) fn largest_stake(game: &RedAndBlack, fortune: u64) -> u64 {
    let needed = (0..).find(|stake| fortune + stake * game.payout() >= game.target()).unwrap();
    needed.min(fortune).min(game.limit().unwrap_or(fortune))
}

/// The mean of `values` after staking `stake`.
pub(crate) fn after_stake(
    game: &RedAndBlack,
    values: &[BigRational],
    fortune: u64,
    stake: u64,
) -> BigRational {
    let p = BigRational::from(game.p().as_fraction());
    let won = game.target().min(fortune + stake * game.payout());
    &p * &values[won as usize] + (whole(1) - &p) * &values[(fortune - stake) as usize]
}

pub(crate) struct Model<'a> {
    pub(crate) game: &'a RedAndBlack,
    pub(crate) policy: Policy<'a>,
}

impl Model<'_> {
    fn each(&self, value: impl Fn(usize) -> BigRational) -> Vec<BigRational> {
        (0..=self.game.target() as usize).map(value).collect()
    }

    fn goes_on(&self, fortune: usize) -> bool {
        0 < fortune && fortune < self.game.target() as usize
    }

    fn indicator(&self, holds: impl Fn(usize) -> bool) -> Vec<BigRational> {
        self.each(|fortune| whole(holds(fortune).into()))
    }

    /// The mean of `values` one round later; 0 where play is over.
    fn step(&self, values: &[BigRational], rounds_left: Option<u64>) -> Vec<BigRational> {
        self.each(|fortune| {
            let stakes = if self.goes_on(fortune) {
                (self.policy)(fortune as u64, rounds_left)
            } else {
                vec![]
            };
            stakes
                .into_iter()
                .map(|(stake, chance)| {
                    chance * after_stake(self.game, values, fortune as u64, stake)
                })
                .sum()
        })
    }

    /// The chance of playing exactly `n` rounds or more and being at a `wanted` fortune after `n`.
    fn at_round(&self, n: u64, wanted: impl Fn(usize) -> bool) -> Vec<BigRational> {
        let rounds_left = |played| self.game.rounds().map(|rounds| rounds - played);
        (0..n)
            .rev()
            .fold(self.indicator(wanted), |values, played| self.step(&values, rounds_left(played)))
    }

    fn tail(&self, n: u64) -> Vec<BigRational> {
        if self.game.rounds().is_some_and(|rounds| n >= rounds) {
            return self.indicator(|_| false);
        }
        self.at_round(n, |fortune| self.goes_on(fortune))
    }

    fn weighted_sum(
        &self,
        count: u64,
        term: impl Fn(u64) -> (u64, Vec<BigRational>),
    ) -> Vec<BigRational> {
        (0..count).map(term).fold(self.indicator(|_| false), |sum, (weight, values)| {
            self.each(|fortune| &sum[fortune] + whole(weight) * &values[fortune])
        })
    }

    /// Solves `x = reward + step(x)` by Gauss and Jordan.
    fn solve(&self, reward: &[BigRational]) -> Vec<BigRational> {
        let size = reward.len();
        let columns: Vec<_> =
            (0..size).map(|j| self.step(&self.indicator(|i| i == j), None)).collect();
        let row = |i: usize| {
            (0..size)
                .map(|j| whole((i == j).into()) - &columns[j][i])
                .chain([reward[i].clone()])
                .collect()
        };
        let mut rows: Vec<Vec<BigRational>> = (0..size).map(row).collect();
        for k in 0..size {
            let pivot: Vec<_> = rows[k].iter().map(|entry| entry / &rows[k][k]).collect();
            for row in rows.iter_mut().filter(|row| row[k] != whole(0)) {
                *row =
                    row.iter().zip(&pivot).map(|(entry, above)| entry - &row[k] * above).collect();
            }
            rows[k] = pivot;
        }
        rows.into_iter().map(|row| row[size].clone()).collect()
    }

    /// The chance of ending at `end`, and the mean of the rounds times that event's indicator.
    fn ending(&self, end: usize) -> [Vec<BigRational>; 2] {
        let Some(rounds) = self.game.rounds() else {
            let chance = self.solve(&self.indicator(|fortune| fortune == end));
            let joint = self.solve(&self.step(&chance, None));
            return [chance, joint];
        };
        [0, 1].map(|power| {
            self.weighted_sum(rounds + 1, |n| {
                (n.pow(power), self.at_round(n, |fortune| fortune == end))
            })
        })
    }

    /// The mean of the rounds, and of their square.
    fn moments(&self) -> [Vec<BigRational>; 2] {
        let Some(rounds) = self.game.rounds() else {
            let playing = self.tail(0);
            let mean = self.solve(&playing);
            let square =
                self.solve(&self.each(|fortune| whole(2) * &mean[fortune] - &playing[fortune]));
            return [mean, square];
        };
        [0, 2].map(|slope| self.weighted_sum(rounds, |n| (slope * n + 1, self.tail(n))))
    }

    /// The quantity at every fortune; `None` where it does not exist.
    pub(crate) fn values(&self, quantity: Quantity) -> Vec<Option<BigRational>> {
        let target = self.game.target() as usize;
        let values = match quantity {
            Quantity::WinProbability => self.ending(target)[0].clone(),
            Quantity::RuinProbability => self.ending(0)[0].clone(),
            Quantity::ExpectedRounds => self.moments()[0].clone(),
            Quantity::Variance => {
                let [mean, square] = self.moments();
                self.each(|fortune| &square[fortune] - &mean[fortune] * &mean[fortune])
            }
            Quantity::LastsMoreThan(n) => self.tail(n),
            Quantity::LastsExactly(n) => {
                let (before, after) = (
                    n.checked_sub(1).map_or(self.indicator(|_| true), |n| self.tail(n)),
                    self.tail(n),
                );
                self.each(|fortune| &before[fortune] - &after[fortune])
            }
            Quantity::TruncatedMean(n) => self.weighted_sum(n, |n| (1, self.tail(n))),
            _ => {
                let [chance, joint] =
                    self.ending(if quantity == Quantity::RoundsGivenWin { target } else { 0 });
                let given = |fortune: usize| match self.goes_on(fortune) {
                    true => {
                        (chance[fortune] != whole(0)).then(|| &joint[fortune] / &chance[fortune])
                    }
                    false => Some(whole(0)),
                };
                return (0..=target).map(given).collect();
            }
        };
        values.into_iter().map(Some).collect()
    }
}
