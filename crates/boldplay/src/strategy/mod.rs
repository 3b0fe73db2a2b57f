//! How much to stake, and the random walk that a strategy makes of a game.

mod choice;
mod walk;

pub use choice::{Strategy, Turn};

pub(crate) use choice::Rule;
pub(crate) use walk::{Bet, Walk};
