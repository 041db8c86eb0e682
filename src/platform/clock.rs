//! The real clock.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use crate::app::Clock;

pub struct SystemClock(Instant);

pub fn clock() -> Arc<dyn Clock> {
    Arc::new(SystemClock(Instant::now()))
}

impl Clock for SystemClock {
    fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }

    fn date(&self) -> SystemTime {
        SystemTime::now()
    }
}
