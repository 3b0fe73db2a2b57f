//! One line of play as a value.

use std::fmt;

use super::tree::{Node, Tree};

/// One sequence of moves, such as the [principal line](crate::Solution::principal_line).
///
/// Its text uses the signs of a [`Tree`].
///
/// ```
/// let game = combgame::from_fn(|&s: &u32| if s >= 49 { vec![] } else { vec![s + 1, s * 2] });
/// let line = combgame::solve(&game, [12])?.principal_line(&12)?;
/// assert_eq!(line.moves().map(|node| *node.position()).collect::<Vec<_>>(), [24, 25, 50]);
/// assert_eq!(line.with_players("Ann", "Bob").to_string(), "12; Ann: 24; Bob: 25; Ann: 50 ★ Ann");
/// # Ok::<(), combgame::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Line<P, M>(pub(super) Tree<P, M>);

impl<P, M> Line<P, M> {
    /// The position before the first move.
    pub fn start(&self) -> Node<'_, P, M> {
        self.0.root()
    }

    /// Each move with the position after it.
    pub fn moves(
        &self,
    ) -> impl DoubleEndedIterator<Item = Node<'_, P, M>> + ExactSizeIterator + Clone {
        self.0.nodes().skip(1)
    }

    /// The position after the last move.
    pub fn end(&self) -> Node<'_, P, M> {
        self.moves().next_back().unwrap_or(self.start())
    }

    /// The same line with these names in its text, in place of `First` and `Second`.
    #[must_use]
    pub fn with_players(self, first: impl Into<String>, second: impl Into<String>) -> Self {
        Self(self.0.with_players(first, second))
    }
}

impl<P, M> fmt::Display for Line<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.start().write_move(f)?;
        for node in self.moves() {
            f.write_str("; ")?;
            node.write_move(f)?;
        }
        match self.end() {
            end if end.is_over() => write!(f, " {}", end.result()),
            _ => f.write_str(" …"),
        }
    }
}

impl<P, M> fmt::Debug for Line<P, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Line")
            .field("start", &self.start())
            .field("plies", &self.moves().len())
            .finish()
    }
}
