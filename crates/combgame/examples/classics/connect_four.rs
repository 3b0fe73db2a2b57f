//! Connect Four on a small board: millions of positions of eight bytes each.

use combgame::{Game, Moves, Outcome};

pub(crate) struct ConnectFour {
    columns: u32,
    rows: u32,
}

/// The discs of the player to move and of the other, a bit for each, column by column from the
/// bottom. A spare bit above each column keeps lines from wrapping round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    mine: u32,
    theirs: u32,
}

impl ConnectFour {
    pub(crate) fn new(columns: u32, rows: u32) -> Option<Self> {
        let bits = columns.checked_mul(rows.checked_add(1)?)?;
        (rows > 0 && (2..=32).contains(&bits)).then_some(Self { columns, rows })
    }

    /// Whether the player who has just moved has four in a row.
    pub(crate) fn has_line(&self, board: Board) -> bool {
        let discs = u64::from(board.theirs);
        [1, self.rows, self.rows + 1, self.rows + 2].iter().any(|&step| {
            let pairs = discs & discs >> step;
            pairs & (pairs >> step) >> step != 0
        })
    }

    /// Each column that has room, with the board after a disc is dropped there.
    pub(crate) fn drops(&self, board: Board) -> impl Iterator<Item = (u32, Board)> {
        (0..self.columns).filter_map(move |column| {
            let bottom = column * (self.rows + 1);
            let height = ((board.mine | board.theirs) >> bottom).trailing_ones();
            let (mine, theirs) = (board.theirs, board.mine | 1 << (bottom + height));
            (height < self.rows).then_some((column + 1, Board { mine, theirs }))
        })
    }
}

impl Game for ConnectFour {
    type Position = Board;
    type Move = u32;

    fn moves(&self, &board: &Board, moves: &mut Moves<Board, u32>) {
        if !self.has_line(board) {
            moves.extend(self.drops(board));
        }
    }

    fn ending(&self, &board: &Board) -> Outcome {
        if self.has_line(board) { Outcome::Loss } else { Outcome::Draw }
    }

    fn describe_position(&self, board: &Board) -> String {
        let marks = if (board.mine | board.theirs).count_ones().is_multiple_of(2) {
            ['·', 'X', 'O']
        } else {
            ['·', 'O', 'X']
        };
        let mark =
            |bit: u32| marks[((board.mine >> bit & 1) + 2 * (board.theirs >> bit & 1)) as usize];
        let row =
            |row| (0..self.columns).map(|column| mark(column * (self.rows + 1) + row)).collect();
        (0..self.rows).rev().map(row).collect::<Vec<String>>().join("\n")
    }
}
