//! Bold play with divisible money and the target 1, and the distribution that it defines.

mod bold_play;
mod doubles;
mod singular;

pub use bold_play::BoldPlay;
pub use singular::SingularDistribution;
