//! Holding the pointer, and reading the mouse while it is held.
//!
//! winit passes on every raw report as a movement, but tablets, virtual machines and remote desktops report positions.
//! Nothing says which kind a report is, so it is judged by its size and by where the cursor went. An absolute pointer
//! then steers by the cursor's own travel.

use std::time::{Duration, Instant};

use glam::{Vec2, vec2};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{CursorGrabMode, Window};

/// The pointer jumps when it is caught, and that is not the player steering.
const SETTLES: Duration = Duration::from_millis(150);
/// No mouse moves this far in one report. Absolute devices mostly count to 32,767 or 65,535.
const SURELY_A_POSITION: f32 = 2000.0;
/// As a position, this would be the very corner of the screen.
const SURELY_A_MOVEMENT: f32 = 16.0;

#[derive(Default)]
pub struct Pointer {
    held_since: Option<Instant>,
    locked: bool,
    /// X11 reports each movement twice to a window that holds the pointer.
    echoes: bool,
    unechoed: Option<Vec2>,
    absolute: bool,
    /// The reports since the last frame.
    reports: Vec<Vec2>,
    /// The cursor's place now and at the last frame, in the window's pixels.
    cursor: Vec2,
    cursor_before: Vec2,
}

impl Pointer {
    pub fn is_held(&self) -> bool {
        self.held_since.is_some()
    }

    pub fn hold(&mut self, window: &Window, size: PhysicalSize<u32>, held: bool) {
        if held && !self.absolute && !cfg!(target_os = "linux") {
            // Windows and macOS lock it where it lies, and the first shot would click whatever is there.
            let _ = window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2));
        }
        // X11 cannot lock the pointer and macOS cannot confine it. With neither, it just roams. An absolute pointer
        // needs a cursor that moves, and Windows pins a hidden one even when it is only confined.
        let modes: &[_] = if held && (!self.absolute || cfg!(target_os = "linux")) {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        let mode = modes.iter().find(|&&mode| window.set_cursor_grab(mode).is_ok());
        window.set_cursor_visible(!held);
        self.locked = mode == Some(&CursorGrabMode::Locked);
        self.echoes = cfg!(target_os = "linux") && mode == Some(&CursorGrabMode::Confined);
        (self.held_since, self.unechoed) = (held.then(Instant::now), None);
    }

    /// Makes it be caught afresh.
    pub fn forget_hold(&mut self) {
        self.held_since = None;
    }

    pub fn report(&mut self, counts: Vec2) {
        let is_echo = self.unechoed.take() == Some(counts);
        if !is_echo {
            self.unechoed = self.echoes.then_some(counts);
            self.reports.push(counts);
        }
    }

    pub fn cursor_moved(&mut self, pixel: Vec2) {
        self.cursor = pixel;
    }

    /// How far the player has steered since the last call.
    pub fn take_motion(&mut self, window: &Window, size: PhysicalSize<u32>) -> Vec2 {
        let was_absolute = self.absolute;
        let origin = || window.inner_position().ok().map(|it| vec2(it.x as f32, it.y as f32));
        let motion = self.motion(origin, vec2(size.width as f32, size.height as f32));
        let steers = self.held_since.is_some_and(|it| it.elapsed() > SETTLES);
        if self.absolute != was_absolute && self.is_held() && !cfg!(target_os = "linux") {
            self.hold(window, size, true);
        }
        if steers { motion } else { Vec2::ZERO }
    }

    /// `origin` gives the window's place on the screen, which takes a round trip to ask for.
    fn motion(&mut self, origin: impl FnOnce() -> Option<Vec2>, size: Vec2) -> Vec2 {
        let reports = std::mem::take(&mut self.reports);
        let (before, was_absolute) = (std::mem::replace(&mut self.cursor_before, self.cursor), self.absolute);
        let sum: Vec2 = reports.iter().sum();
        let is_cursor_at = |pixel: Vec2| pixel.min(size - 1.0).max(Vec2::ZERO).distance(self.cursor) < 1.5;
        if reports.iter().any(|it| it.min_element() < 0.0 || it.length() < SURELY_A_MOVEMENT) {
            self.absolute = false;
        } else if let Some(&last) = reports.last() {
            let in_own_units = last.min_element() > 0.0 && last.length() > SURELY_A_POSITION;
            // VNC servers and the like give the screen's pixels.
            let in_pixels =
                || !self.locked && !is_cursor_at(before + sum) && origin().is_some_and(|it| is_cursor_at(last - it));
            self.absolute = self.absolute || in_own_units || in_pixels();
        }
        match (was_absolute, self.absolute) {
            (_, false) => sum,
            // The cursor has leapt to where the new device points.
            (false, true) => Vec2::ZERO,
            (true, true) => self.cursor - before,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ORIGIN: Vec2 = vec2(300.0, 200.0);
    const SIZE: Vec2 = vec2(640.0, 480.0);

    /// Each frame has one report, and leaves the cursor at a pixel of the window.
    fn steered(pointer: &mut Pointer, frames: impl IntoIterator<Item = (Vec2, Vec2)>) -> Vec2 {
        let mut total = Vec2::ZERO;
        for (report, cursor) in frames {
            pointer.report(report);
            pointer.cursor_moved(cursor.clamp(Vec2::ZERO, SIZE - 1.0));
            total += pointer.motion(|| Some(ORIGIN), SIZE);
        }
        total
    }

    #[test]
    fn a_movement_counts_once_whether_or_not_the_system_repeats_it() {
        for repeats in [1, 2] {
            let mut pointer = Pointer { echoes: repeats == 2, ..Pointer::default() };
            for report in [Vec2::X, Vec2::X, Vec2::Y, Vec2::X].into_iter().flat_map(|it| vec![it; repeats]) {
                pointer.report(report);
            }
            assert_eq!(pointer.motion(|| None, SIZE), vec2(3.0, 1.0));
        }
    }

    #[test]
    fn an_absolute_pointer_steers_by_its_travel_in_any_units_until_a_mouse_takes_over() {
        for units_per_pixel in [1.0, 17.0, 34.1] {
            let mut pointer = Pointer::default();
            let pixels = (0..5).map(|step| vec2(200.0 - step as f32, 150.0));
            let frames = pixels.map(|pixel| ((ORIGIN + pixel) * units_per_pixel, pixel));
            assert_eq!(steered(&mut pointer, frames), vec2(-4.0, 0.0), "{units_per_pixel}");
            assert_eq!(steered(&mut pointer, [(vec2(3.0, 1.0), Vec2::ZERO)]), vec2(3.0, 1.0));
        }
    }

    #[test]
    fn a_fast_mouse_goes_on_steering_with_the_cursor_in_a_corner() {
        for report in [vec2(40.0, 25.0), vec2(300.0, 200.0), vec2(1000.0, 900.0), vec2(3000.0, 0.0)] {
            let mut pointer = Pointer { cursor_before: SIZE / 2.0, ..Pointer::default() };
            let frames = (1..=20).map(|step| (report, SIZE / 2.0 + report * step as f32));
            assert_eq!(steered(&mut pointer, frames), 20.0 * report);
        }
    }
}
