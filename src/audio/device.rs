//! What the mixer needs of a back end: sources that each play a clip, as loud, as high, as dull and from where it says.

use super::bank::{Bank, ClipId};
use super::ear::Heard;

/// OpenAL Soft allows 256.
pub const SOURCES: usize = 64;
#[cfg(test)]
pub const LOOPBACK_RATE: usize = 48_000;

pub trait Device {
    /// Call it once, before anything is started.
    fn load(&mut self, bank: &Bank);

    fn is_connected(&self) -> bool;

    /// Plays a clip from one of its samples, in place of whatever the source played.
    fn start(&self, source: usize, clip: ClipId, from: usize, looping: bool, heard: &Heard);

    fn steer(&self, source: usize, heard: &Heard);

    fn stop(&self, source: usize);

    /// Plays into memory. Each frame holds the left sample, then the right.
    #[cfg(test)]
    fn render(&self, frames: usize) -> Vec<[f32; 2]>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// A device has come or gone.
    List,
    Default,
}

pub trait BackEnd {
    /// Opens the system's default device, or says what to do about having none.
    fn open(&self) -> Result<Box<dyn Device>, String>;

    /// Says what has happened to the system's devices since the last call.
    fn change(&self) -> Option<Change>;

    /// With no device, tries are never further apart than this.
    fn longest_wait_s(&self) -> f32;
}
