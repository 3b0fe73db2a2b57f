//! Tic-tac-toe: drawn endings, misère play, symmetry, and positions that can be numbered.

use combgame::{Game, Moves, Outcome};

use super::square::{members, name, picture, transform};

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

pub(crate) struct TicTacToe {
    pub(crate) misere: bool,
    pub(crate) symmetry: bool,
}

/// The cells of the player to move, and of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    mine: u16,
    theirs: u16,
}

impl Board {
    fn has_line(self) -> bool {
        LINES.iter().any(|&line| line & !self.theirs == 0)
    }
}

impl Game for TicTacToe {
    type Position = Board;
    type Move = u32;

    fn moves(&self, &board: &Board, moves: &mut Moves<Board, u32>) {
        if !board.has_line() {
            for cell in members(0o777 & !(board.mine | board.theirs)) {
                let (mine, theirs) = (board.theirs, board.mine | 1 << cell);
                moves.push(cell, Board { mine, theirs });
            }
        }
    }

    fn ending(&self, board: &Board) -> Outcome {
        match (board.has_line(), self.misere) {
            (false, _) => Outcome::Draw,
            (true, false) => Outcome::Loss,
            (true, true) => Outcome::Win,
        }
    }

    fn canonical(&self, board: Board) -> Board {
        let images = (1..if self.symmetry { 8 } else { 1 }).map(|symmetry| Board {
            mine: transform(board.mine, 3, symmetry),
            theirs: transform(board.theirs, 3, symmetry),
        });
        images.fold(board, Board::min)
    }

    fn index(&self, board: &Board) -> Option<usize> {
        let ternary = |cells| members(cells).map(|cell| 3_usize.pow(cell)).sum::<usize>();
        Some(ternary(board.mine) + 2 * ternary(board.theirs))
    }

    fn describe_position(&self, &Board { mine, theirs }: &Board) -> String {
        let [crosses, noughts] =
            if mine.count_ones() == theirs.count_ones() { [mine, theirs] } else { [theirs, mine] };
        picture(3, &[(crosses, 'X'), (noughts, 'O')])
    }

    fn describe_move(&self, &cell: &u32) -> String {
        name(cell, 3)
    }
}
