//! Real time, which is passed in, and timing the stages of a frame by it.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use crate::hud::timings::{Stage, Timings};

/// The platform has the real one.
pub trait Clock: Send + Sync {
    /// Returns the time since any fixed moment. It never goes back.
    fn elapsed(&self) -> Duration;

    /// Returns the time of day and the day.
    fn date(&self) -> SystemTime;
}

/// Until it is given a clock, everything takes no time.
#[derive(Default)]
pub struct Stopwatch {
    pub clock: Option<Arc<dyn Clock>>,
    pub timings: Timings,
    started: Duration,
}

impl Stopwatch {
    /// Returns the time since the last start or lap.
    pub fn restart(&mut self) -> Duration {
        let now = self.clock.as_ref().map_or(Duration::ZERO, |it| it.elapsed());
        now.saturating_sub(std::mem::replace(&mut self.started, now))
    }

    pub fn lap(&mut self, stage: Stage) {
        let taken = self.restart();
        self.timings.add(stage, taken);
    }
}
