//! Pictures of the functions and the strategies.

mod chart;
mod svg;

pub use chart::Plot;
