//! The best that can be done, and every stake that does it.

mod bracket;
mod cost;
mod guess;
mod outlook;
mod shortfall;
mod sieve;
mod solution;
mod stakes;
mod table;
mod theorem;

pub use solution::Optimal;
pub use stakes::Stakes;
