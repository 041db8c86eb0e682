//! From real time to whole ticks. What is left over says how far between two ticks a frame lies.

use crate::sim::TICK_S;

/// After a longer stall than this, the game slows down and does not jump.
const LONGEST_FRAME_S: f32 = 0.1;
pub const FAST_TIME: f32 = 6.0;

pub const SKIP_TIME: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Skip {
    /// The autopilot flies until there is something to do. It then attacks, if the player had given it the sortie.
    ToTheAction { attacks: bool },
    /// The player waits on the ground until this tick.
    Until(u64),
}

#[derive(Default)]
pub struct Pacer {
    /// Whether the player is hurrying time.
    pub fast: bool,
    /// A dull stretch is being skipped.
    pub skip: Option<Skip>,
    /// The present frame took this much real time.
    pub frame_s: f32,
    /// This much simulated time has not been stepped yet.
    pub owed_ticks: f32,
}

impl Pacer {
    pub fn begin_frame(&mut self, seconds: f32) {
        self.frame_s = seconds.min(LONGEST_FRAME_S);
    }

    /// Lets the frame's time pass, at this many simulated seconds to a real one.
    pub fn run(&mut self, time_scale: f32) {
        self.owed_ticks += self.frame_s * time_scale / TICK_S;
    }

    /// Returns whether a tick is due, and counts it as flown.
    pub fn take_tick(&mut self) -> bool {
        let is_due = self.owed_ticks >= 1.0;
        self.owed_ticks -= f32::from(is_due);
        is_due
    }

    /// Drops the ticks that hurrying has run up.
    pub fn slow_down(&mut self) {
        (self.fast, self.skip, self.owed_ticks) = (false, None, self.owed_ticks.fract());
    }

    /// Shows the latest tick, with no other due.
    pub fn rest_on_the_tick(&mut self) {
        self.owed_ticks = 0.999;
    }
}
