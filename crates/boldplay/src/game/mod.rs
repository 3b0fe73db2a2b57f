//! The rules of the game, and the questions that can be asked about it.

mod quantity;
mod roulette;
mod rules;

pub use quantity::Quantity;
pub use roulette::{RouletteBet, Wheel};
pub use rules::RedAndBlack;
