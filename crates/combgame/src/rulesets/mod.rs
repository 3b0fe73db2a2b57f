//! Four classic partizan games, each read from a text diagram.
//!
//! | Game | Diagram | Left | Right |
//! | --- | --- | --- | --- |
//! | [`Domineering`] | `..#\|...` | places a vertical domino | places a horizontal domino |
//! | [`ToadsAndFrogs`] | `TT..FF` | moves a toad `T` to the right | moves a frog `F` to the left |
//! | [`Clobber`] | `xox\|o.o` | moves an `x` onto an `o` | moves an `o` onto an `x` |
//! | [`Hackenbush`] | `BRR GB` | cuts a `B` or a `G` | cuts an `R` or a `G` |
//!
//! Rows are divided by `|`, `/` or line breaks; blank lines and spaces around a row are ignored, and
//! so is the case of letters. A position displays on one line, and with `{:#}` one row a line.
//!
//! Bring [`Ruleset`](crate::partizan::Ruleset) into scope to ask for options and values. Values of
//! different games add, since a value is all that matters in a sum:
//!
//! ```
//! use combgame::partizan::{Outcome, Player, Ruleset, Value};
//! use combgame::rulesets::{Clobber, Domineering, Hackenbush, ToadsAndFrogs};
//!
//! let corner: Domineering = "
//!     .#
//!     .#
//!     ..
//! ".parse()?;
//! let stalk: Hackenbush = "RB".parse()?;
//! let row: ToadsAndFrogs = "T.F".parse()?;
//! let stones: Clobber = "xxo".parse()?;
//!
//! let rest = corner.value()? + stalk.value()? + row.value()?;
//! assert_eq!(rest, Value::STAR);
//! assert_eq!((&rest + stones.value()?).outcome(), Outcome::Next);
//!
//! // Which of Right's moves among the stones win the whole?
//! for next in stones.options(Player::Right) {
//!     assert_eq!(next.to_string(), "xo.");
//!     assert!(&rest + next.value()? <= Value::ZERO);
//! }
//! # Ok::<(), combgame::Error>(())
//! ```
//!
//! All four use nothing but the public trait, so a game of your own can be just as fast.

#[macro_use]
mod diagram;

mod board;
mod chessboard;
mod clobber;
mod domineering;
mod grid;
mod hackenbush;
mod toads_and_frogs;
mod word;

pub use clobber::Clobber;
pub use domineering::Domineering;
pub use hackenbush::Hackenbush;
pub use toads_and_frogs::ToadsAndFrogs;
