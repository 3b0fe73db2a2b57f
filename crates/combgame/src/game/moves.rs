//! The sink that a game offers its moves to.

use std::fmt::Display;

use super::Game;
use crate::{Error, Limits, Result};

/// Receives the moves of one position from [`Game::moves`].
///
/// `P` is the game's position and `M` its move. The sink closes once the solver has seen enough,
/// or has no room for more, and then ignores what it is offered. A game with a great many moves
/// should feed it through [`extend`](Extend::extend), which stops by itself, or watch
/// [`is_closed`](Self::is_closed).
///
/// ```
/// use combgame::{Game, Moves, Verdict};
///
/// /// A puzzle: reach 100 by adding one and doubling. The only player keeps the turn.
/// struct Hundred;
///
/// impl Game for Hundred {
///     type Position = u32;
///     type Move = &'static str;
///
///     fn moves(&self, &n: &u32, moves: &mut Moves<u32, &'static str>) {
///         for (label, next) in [("+1", n + 1), ("×2", n * 2)] {
///             if next <= 100 {
///                 moves.push_keeping_turn(label, next);
///             }
///         }
///     }
///
///     fn ending(&self, _: &u32) -> combgame::Outcome {
///         combgame::Outcome::Win
///     }
/// }
///
/// assert_eq!(combgame::solve(Hundred, [1])?.verdict(&1), Some(Verdict::Win { plies: 8 }));
/// # Ok::<(), combgame::Error>(())
/// ```
#[derive(Debug)]
pub struct Moves<P, M> {
    plies: Vec<Ply<P, M>>,
    /// The sink is closed when it holds this many moves.
    room: usize,
    error: Option<Error>,
}

impl<P, M> Moves<P, M> {
    /// Offers a move after which the opponent plays.
    #[inline]
    pub fn push(&mut self, label: M, position: P) {
        self.accept(label, position, false);
    }

    /// Offers a move after which the same player plays again.
    #[inline]
    pub fn push_keeping_turn(&mut self, label: M, position: P) {
        self.accept(label, position, true);
    }

    /// Reports that the rules cannot be applied here, say after an overflow.
    ///
    /// The call that asked for the moves fails with this message, as invalid input.
    pub fn fail(&mut self, message: impl Display) {
        self.fail_with(Error::invalid(message));
    }

    /// Whether further moves would be ignored.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.plies.len() >= self.room
    }

    pub(crate) fn new() -> Self {
        Self { plies: Vec::new(), room: 0, error: None }
    }

    #[cold]
    pub(crate) fn fail_with(&mut self, error: Error) {
        if !self.is_closed() {
            self.error = Some(error);
            self.room = 0;
        }
    }

    /// All the moves of `position`, in a buffer that the next call reuses and that takes at most `memory` bytes.
    #[inline]
    pub(crate) fn collect<G>(
        &mut self,
        game: &G,
        position: &P,
        memory: usize,
    ) -> Result<&mut Vec<Ply<P, M>>>
    where
        G: Game<Position = P, Move = M> + ?Sized,
    {
        // While the buffer doubles it holds three times its contents.
        let room = memory / (3 * size_of::<Ply<P, M>>());
        self.fill(game, position, room + 1)?;
        if self.is_closed() {
            return Err(Error::limit(format_args!(
                "a position has more than {room} moves, which do not fit the memory limit"
            )));
        }
        Ok(&mut self.plies)
    }

    /// Whether `position` has a move. The game may stop after the first.
    pub(crate) fn any<G>(&mut self, game: &G, position: &P) -> Result<bool>
    where
        G: Game<Position = P, Move = M> + ?Sized,
    {
        self.fill(game, position, 1)?;
        Ok(self.is_closed())
    }

    #[inline]
    fn fill<G>(&mut self, game: &G, position: &P, room: usize) -> Result<()>
    where
        G: Game<Position = P, Move = M> + ?Sized,
    {
        self.plies.clear();
        self.room = room;
        game.moves(position, self);
        self.error.take().map_or(Ok(()), Err)
    }

    #[inline]
    fn accept(&mut self, label: M, position: P, keeps_turn: bool) {
        if self.is_closed() {
            return;
        }
        if self.plies.len() == self.plies.capacity() && self.plies.try_reserve(1).is_err() {
            return self
                .fail_with(Error::limit("the system has no memory for the moves of a position"));
        }
        self.plies.push(Ply { label, position, keeps_turn });
    }
}

/// Offers moves after which the opponent plays, until the sink closes.
impl<P, M> Extend<(M, P)> for Moves<P, M> {
    #[inline]
    fn extend<I: IntoIterator<Item = (M, P)>>(&mut self, moves: I) {
        for (label, position) in moves {
            self.push(label, position);
            if self.is_closed() {
                break;
            }
        }
    }
}

/// One move by one player, with the position that it leads to. See [`legal_moves`].
///
/// ```
/// let plies = combgame::legal_moves(&combgame::from_fn(|&n: &u32| [n * 2]), &5)?;
/// assert_eq!((plies[0].position(), plies[0].keeps_turn()), (&10, false));
/// # Ok::<(), combgame::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Ply<P, M> {
    pub(crate) label: M,
    pub(crate) position: P,
    pub(crate) keeps_turn: bool,
}

impl<P, M> Ply<P, M> {
    /// The move, as the game calls it.
    pub fn label(&self) -> &M {
        &self.label
    }

    /// The position after the move.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// Whether the same player moves again.
    pub fn keeps_turn(&self) -> bool {
        self.keeps_turn
    }
}

/// The moves of a position in the game's order: for testing rules, or building one game on another.
///
/// ```
/// let game = combgame::from_fn(|&n: &u32| [n + 1, n * 2]);
/// let moves = combgame::legal_moves(&game, &5)?;
/// assert_eq!(moves.len(), 2);
/// assert_eq!(moves[1].position(), &10);
/// # Ok::<(), combgame::Error>(())
/// ```
///
/// # Errors
/// If the game [fails](Moves::fail), or its moves do not fit the default [`Limits`].
pub fn legal_moves<G: Game + ?Sized>(
    game: &G,
    position: &G::Position,
) -> Result<Vec<Ply<G::Position, G::Move>>> {
    Moves::new().collect(game, position, Limits::new().memory).map(std::mem::take)
}
