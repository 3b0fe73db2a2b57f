//! Edward de Bono's L game, in which play can go round for ever.
//!
//! On a board of 4×4, a player moves his L to a new place, and may then move one of two neutral
//! pieces. Whoever cannot move his L loses.

use combgame::{Game, Moves};

use super::square::{members, name, picture, transform};

pub(crate) struct LGame {
    /// Every place for an L.
    places: Vec<u16>,
    symmetry: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Board {
    mine: u16,
    theirs: u16,
    neutral: u16,
}

/// The new cells of the L, and the two between which a neutral piece moves, if one does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    place: u16,
    shift: Option<(u32, u32)>,
}

const OPENING: Board = Board { mine: 0x0446, theirs: 0x6220, neutral: 0x8001 };

impl LGame {
    pub(crate) fn new(symmetry: bool) -> Self {
        const UPRIGHT: u16 = 0x0311;
        let upright = [0, 1, 2, 4, 5, 6].map(|offset| UPRIGHT << offset);
        let places = (0..8)
            .flat_map(|symmetry| upright.map(|place| transform(place, 4, symmetry)))
            .collect();
        Self { places, symmetry }
    }

    /// The opening, and then every way to set out the pieces.
    pub(crate) fn arrangements(&self) -> Vec<Board> {
        let mut boards = vec![OPENING];
        for mine in self.places_beside(0) {
            for theirs in self.places_beside(mine) {
                let free = !(mine | theirs);
                let pairs = members(free).flat_map(|a| {
                    members(free).filter(move |&b| b > a).map(move |b| 1 << a | 1 << b)
                });
                boards.extend(pairs.map(|neutral| Board { mine, theirs, neutral }));
            }
        }
        boards
    }

    fn places_beside(&self, taken: u16) -> impl Iterator<Item = u16> {
        self.places.iter().copied().filter(move |place| place & taken == 0)
    }
}

impl Game for LGame {
    type Position = Board;
    type Move = Turn;

    fn moves(&self, board: &Board, moves: &mut Moves<Board, Turn>) {
        let taken = board.theirs | board.neutral;
        for place in self.places_beside(taken).filter(|&place| place != board.mine) {
            let shifts = members(board.neutral)
                .flat_map(|from| members(!(taken | place)).map(move |to| Some((from, to))));
            for shift in std::iter::once(None).chain(shifts) {
                let neutral = board.neutral ^ shift.map_or(0, |(from, to)| 1 << from | 1 << to);
                let (mine, theirs) = (board.theirs, place);
                moves.push(Turn { place, shift }, Board { mine, theirs, neutral });
            }
        }
    }

    fn canonical(&self, board: Board) -> Board {
        if !self.symmetry {
            return board;
        }
        let image = |symmetry| {
            let [mine, theirs, neutral] = [board.mine, board.theirs, board.neutral]
                .map(|cells| transform(cells, 4, symmetry));
            Board { mine, theirs, neutral }
        };
        (1..8).map(image).fold(board, Board::min)
    }

    /// `A` is the player to move.
    fn describe_position(&self, board: &Board) -> String {
        picture(4, &[(board.mine, 'A'), (board.theirs, 'B'), (board.neutral, 'n')])
    }

    fn describe_move(&self, turn: &Turn) -> String {
        let place: String = members(turn.place).map(|cell| name(cell, 4)).collect();
        match turn.shift {
            Some((from, to)) => format!("{place} {}-{}", name(from, 4), name(to, 4)),
            None => place,
        }
    }
}
