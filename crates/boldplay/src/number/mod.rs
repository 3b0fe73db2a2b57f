//! Exact fractions, and approximations that know their error.

mod arithmetic;
mod circle;
mod convert;
mod display;
mod enclosure;
mod estimate;
mod fraction;
mod integer;
mod parse;
mod probability;
mod real;
mod unreduced;
mod wide;

pub use estimate::Estimate;
pub use fraction::Fraction;
pub use probability::Probability;

pub(crate) use circle::Circle;
pub(crate) use convert::{binary_parts, decimal_parts};
pub(crate) use enclosure::Enclosure;
pub(crate) use integer::{gcd_work, lcm, log2, product_work, reconstruct, words};
pub(crate) use probability::Odds;
pub(crate) use real::Real;
pub(crate) use unreduced::Unreduced;
pub(crate) use wide::Wide;
