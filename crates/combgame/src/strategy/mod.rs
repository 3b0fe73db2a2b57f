//! Why a verdict holds: best moves, lines of play and trees.

mod choice;
mod dot;
mod grow;
mod line;
mod svg;
mod text;
mod tree;

pub use choice::Choice;
pub(crate) use grow::{line_of_play, strategy_tree};
pub use line::Line;
pub use tree::{Node, Player, Tree};
