//! Who wins, and how soon.

mod look_ahead;
mod retrograde;
mod search;
mod solution;
pub(crate) mod sweep;
mod table;
mod verdict;

pub(crate) use look_ahead::Horizon;
pub use look_ahead::{Outlook, look_ahead, look_ahead_with};
pub(crate) use retrograde::inconsistent;
pub use solution::{Positions, Solution, solve, solve_with};
pub use verdict::Verdict;
