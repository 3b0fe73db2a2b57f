//! Domineering.

use super::board::{Board, Direction, single_cells};
use crate::Result;
use crate::partizan::{Player, Ruleset};

/// Domineering: Left covers two free cells of a column, and Right two of a row.
///
/// In a diagram `.` is a free cell and `#` a covered one. A board has at most 128 cells. The work
/// grows exponentially with the largest free region; about 30 cells in a block are
/// practical, and 40 in two rows.
///
/// ```
/// use combgame::partizan::Ruleset;
/// use combgame::rulesets::Domineering;
///
/// assert_eq!(Domineering::new(2, 3)?.value()?.to_string(), "{2|-1/2}");
/// assert_eq!(".#|..".parse::<Domineering>()?.value()?.to_string(), "*");
/// # Ok::<(), combgame::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Domineering(Board<1>);

impl Domineering {
    /// A board with every cell free.
    ///
    /// # Errors
    /// Invalid input if it has no cell; a limit if it has more than 128.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        let board = Board::new(rows, columns)?;
        Ok(Self(board.with_layers([board.all()])))
    }
}

impl Ruleset for Domineering {
    #[inline]
    fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        let (board, [free]) = (self.0, self.0.layers());
        let back = if player == Player::Left { Direction::Up } else { Direction::Left };
        let ends = free
            & board.step(
                free,
                if player == Player::Left { Direction::Down } else { Direction::Right },
            );
        single_cells(ends)
            .map(move |end| Self(board.with_layers([free ^ end ^ board.step(end, back)])))
    }

    #[inline]
    fn components(&self) -> impl Iterator<Item = Self> {
        self.0.regions().map(Self)
    }

    #[inline]
    fn canonical(self) -> Self {
        Self(self.0.least_reflection())
    }

    fn opposite(&self) -> Option<Self> {
        Some(Self(self.0.transposed()))
    }
}

board_notation!(Domineering, ['.', '#']);
