//! When the next frame is due, and whether it is worth painting.

use std::time::{Duration, Instant};

use crate::input::{Input, Source};

/// A still picture is painted for this long after anything happens, so that whatever eases into place gets there.
const LINGER: Duration = Duration::from_millis(600);
/// Devices are read this often while nothing is painted.
const REST_PERIOD: Duration = Duration::from_millis(33);
/// Wayland asks a hidden window for no frames, and says nothing else about it.
const OVERDUE_AFTER: Duration = Duration::from_millis(250);
/// Worn sticks tremble by less than this with nobody's hand on them.
const TREMBLE: f32 = 0.03;

pub struct Pacing {
    pub next_step: Instant,
    last_step: Instant,
    last_change: Instant,
    /// Frames still to be painted however long they take: one may be under way when a change comes.
    frames_owed: u8,
    /// When the frame that has not come yet was asked for.
    asked_at: Option<Instant>,
    /// Where each axis was when it last counted as moving.
    axes: Vec<(Source, f32)>,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self { next_step: now, last_step: now, last_change: now, frames_owed: 1, asked_at: None, axes: Vec::new() }
    }

    /// The picture may have changed.
    pub fn wake(&mut self, now: Instant) {
        (self.last_change, self.frames_owed) = (now, 2);
    }

    /// Returns whether it was more than a tremble.
    pub fn note_input(&mut self, input: &Input, now: Instant) -> bool {
        if let Input::Axis { source, value, .. } = input {
            match self.axes.iter_mut().find(|it| it.0 == *source) {
                Some((_, before)) if (value - *before).abs() < TREMBLE => return false,
                Some((_, before)) => *before = *value,
                None => self.axes.push((source.clone(), *value)),
            }
        }
        self.wake(now);
        true
    }

    pub fn is_resting(&self, now: Instant) -> bool {
        self.frames_owed == 0 && now - self.last_change > LINGER
    }

    /// Returns when to look again if it has not come.
    pub fn ask_for_frame(&mut self, now: Instant) -> Instant {
        self.asked_at.get_or_insert(now);
        now + REST_PERIOD
    }

    pub fn is_overdue(&self, now: Instant) -> bool {
        self.asked_at.is_some_and(|it| now - it > OVERDUE_AFTER)
    }

    /// One that nobody asked for means that the window was uncovered or resized.
    pub fn frame_came(&mut self, now: Instant) {
        if self.asked_at.take().is_none() {
            self.wake(now);
        }
    }

    /// Begins a step that is painted, and returns the seconds since the last step.
    pub fn begin_frame(&mut self, now: Instant, refresh: Duration, screen_keeps_time: bool) -> f32 {
        self.frames_owed = self.frames_owed.saturating_sub(1);
        // Where the screen keeps time, this only stops a hidden window from spinning.
        self.next_step = if screen_keeps_time { now + refresh / 2 } else { (self.next_step + refresh).max(now) };
        (now - std::mem::replace(&mut self.last_step, now)).as_secs_f32()
    }

    /// The same for a step that is not.
    pub fn begin_rest(&mut self, now: Instant) -> f32 {
        self.next_step = now + REST_PERIOD;
        (now - std::mem::replace(&mut self.last_step, now)).as_secs_f32()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trembling_stick_lets_the_picture_rest_and_a_slow_push_wakes_it() {
        let start = Instant::now();
        let mut pacing = Pacing::new(start);
        let mut rests_after = |step: u32, value| {
            let (source, now) = (Source { device: "Stick".into(), number: 0 }, start + step * REST_PERIOD);
            pacing.note_input(&Input::Axis { source, usually: None, value }, now);
            pacing.begin_frame(now, REST_PERIOD, false);
            pacing.is_resting(now)
        };
        let trembling: Vec<bool> = (0..40).map(|step| rests_after(step, 0.01 * (step % 2) as f32)).collect();
        assert!(!trembling[0] && trembling[39]);
        assert!((1..6).any(|step| !rests_after(40 + step, 0.01 * step as f32)));
    }

    #[test]
    fn an_uncovered_window_wakes_and_a_frame_that_was_asked_for_does_not() {
        let start = Instant::now();
        let (mut pacing, later) = (Pacing::new(start), start + 2 * LINGER);
        pacing.ask_for_frame(start);
        assert!(pacing.is_overdue(later));
        pacing.frame_came(later);
        pacing.begin_frame(later, REST_PERIOD, false);
        assert!(pacing.is_resting(later) && !pacing.is_overdue(later));
        pacing.frame_came(later);
        assert!(!pacing.is_resting(later + 2 * LINGER), "it is painted even after a stall");
    }
}
