//! Starts a robot so that all its processes end with it, or with the game, however that ends.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{Keeper, shell};
#[cfg(windows)]
pub use windows::{Keeper, shell};
