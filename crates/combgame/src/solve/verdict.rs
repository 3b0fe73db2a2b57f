//! What a position is worth, in public and in packed form.

use std::cmp::Ordering;
use std::fmt;

use crate::Outcome;

/// The result of perfect play for the player to move. The winner hurries, and the loser delays.
///
/// A ply is one move by one player. Verdicts are ordered as a player prefers them: a quick win is
/// the greatest, a quick loss the least.
///
/// ```
/// use combgame::{Outcome, Verdict};
///
/// let verdict = Verdict::Win { plies: 3 };
/// assert_eq!((verdict.outcome(), verdict.plies()), (Outcome::Win, Some(3)));
/// assert!(verdict > Verdict::Win { plies: 5 });
/// assert_eq!(verdict.to_string(), "win in 3 plies");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The player to move wins.
    Win {
        /// How long the game lasts; 0 if it is over.
        plies: u32,
    },
    /// The player to move loses.
    Loss {
        /// How long the game lasts; 0 if it is over.
        plies: u32,
    },
    /// Neither player can force a win: play ends in a draw, or never ends.
    Draw,
}

impl Verdict {
    /// Who wins, without the distance.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Win { .. } => Outcome::Win,
            Self::Loss { .. } => Outcome::Loss,
            Self::Draw => Outcome::Draw,
        }
    }

    /// How long the game lasts, unless it is drawn.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win { plies } | Self::Loss { plies } => Some(plies),
            Self::Draw => None,
        }
    }

    /// Whether the player to move wins.
    pub fn is_win(self) -> bool {
        self.outcome() == Outcome::Win
    }

    /// Whether the player to move loses.
    pub fn is_loss(self) -> bool {
        self.outcome() == Outcome::Loss
    }

    /// Whether neither player can force a win.
    pub fn is_draw(self) -> bool {
        self == Self::Draw
    }

    /// How many of the plies are the winner's, if turns alternate.
    #[inline]
    pub(crate) fn alternating_moves(self) -> Option<u32> {
        match self {
            Self::Win { plies } => Some(plies.div_ceil(2)),
            Self::Loss { plies } => Some(plies / 2),
            Self::Draw => None,
        }
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Win { plies: a }, Self::Win { plies: b }) => b.cmp(a),
            (Self::Loss { plies: a }, Self::Loss { plies: b }) => a.cmp(b),
            _ => self.outcome().cmp(&other.outcome()),
        }
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = self.outcome();
        match self.plies() {
            None | Some(0) => outcome.fmt(f),
            Some(1) => f.pad(&format!("{outcome} in 1 ply")),
            Some(plies) => f.pad(&format!("{outcome} in {plies} plies")),
        }
    }
}

/// A verdict as one integer, so that the best move is a maximum and the opponent's view a negation.
///
/// A draw is 0, and each ply of distance moves a win or a loss one step towards it. The least
/// values mark positions that have no verdict yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(i32);

impl Score {
    /// The most positions in one table. No distance is longer, so none reaches the draw.
    pub(crate) const MAX_POSITIONS: usize = 1 << 30;
    const WON: i32 = Self::MAX_POSITIONS as i32 + 1;

    pub(crate) const DRAW: Self = Self(0);
    /// Its moves have not been examined. This is also less than the score of any move.
    pub(crate) const UNSEEN: Self = Self(i32::MIN);
    /// Its moves have been examined, but it waits for another position.
    pub(crate) const OPEN: Self = Self(i32::MIN + 1);

    #[inline]
    pub(crate) fn ending(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self(Self::WON),
            Outcome::Loss => Self(-Self::WON),
            Outcome::Draw => Self::DRAW,
        }
    }

    #[inline]
    pub(crate) fn is_known(self) -> bool {
        self > Self::OPEN
    }

    /// The score of a move that leads to a position with this score.
    #[inline]
    pub(crate) fn before(self, keeps_turn: bool) -> Self {
        let longer = self.0 - self.0.signum();
        Self(if keeps_turn { longer } else { -longer })
    }

    #[inline]
    pub(crate) fn verdict(self) -> Verdict {
        let plies = (Self::WON as u32).wrapping_sub(self.0.unsigned_abs());
        match self.0.cmp(&0) {
            Ordering::Greater => Verdict::Win { plies },
            Ordering::Less => Verdict::Loss { plies },
            Ordering::Equal => Verdict::Draw,
        }
    }
}
