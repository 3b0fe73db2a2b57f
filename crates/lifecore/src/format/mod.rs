//! Pattern files: reading them as people bring them, and writing them for Golly to read.

mod apgcode;
mod file;
mod read;
mod write;

pub use apgcode::Apgcode;
pub(crate) use apgcode::{MAX_AREA as APGCODE_MAX_AREA, Periodic};
pub(crate) use file::save;
pub use read::ReadOptions;
pub use write::Format;

/// Bounds the counts and coordinates of the formats that list cells, so that no sum overflows.
const MAX_COORDINATE: i64 = 1 << 61;
