//! How a strategy does: from one fortune, or from all.

mod all;
mod one;

pub use one::Play;
