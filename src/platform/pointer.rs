//! Holding the pointer, and reading the mouse while it is held.

use std::time::{Duration, Instant};

use glam::Vec2;
use winit::window::{CursorGrabMode, Window};

/// The pointer jumps when it is caught, and that is not the player steering.
const SETTLES: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Pointer {
    held_since: Option<Instant>,
    /// X11 reports each movement twice to a window that holds the pointer.
    echoes: bool,
    unechoed: Option<Vec2>,
}

impl Pointer {
    pub fn is_held(&self) -> bool {
        self.held_since.is_some()
    }

    pub fn hold(&mut self, window: &Window, held: bool) {
        // X11 cannot lock the pointer and macOS cannot confine it. With neither, it just roams.
        let modes: &[_] =
            if held { &[CursorGrabMode::Locked, CursorGrabMode::Confined] } else { &[CursorGrabMode::None] };
        let mode = modes.iter().find(|&&mode| window.set_cursor_grab(mode).is_ok());
        window.set_cursor_visible(!held);
        let echoes = cfg!(target_os = "linux") && mode == Some(&CursorGrabMode::Confined);
        *self = Self { held_since: held.then(Instant::now), echoes, unechoed: None };
    }

    /// Nothing if it is not the player steering.
    pub fn moved(&mut self, counts: Vec2) -> Option<Vec2> {
        let is_echo = self.unechoed.take() == Some(counts);
        self.unechoed = (self.echoes && !is_echo).then_some(counts);
        self.held_since.filter(|it| !is_echo && it.elapsed() > SETTLES).map(|_| counts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_movement_counts_once_whether_or_not_the_system_repeats_it() {
        for repeats in [1, 2] {
            let held_since = Instant::now().checked_sub(2 * SETTLES);
            let mut pointer = Pointer { held_since, echoes: repeats == 2, unechoed: None };
            let reports = [Vec2::X, Vec2::X, Vec2::Y, Vec2::X].into_iter().flat_map(|it| vec![it; repeats]);
            assert_eq!(reports.filter_map(|it| pointer.moved(it)).sum::<Vec2>(), Vec2::new(3.0, 1.0));
        }
    }
}
