//! Which pages are open, and where the pointer and the focus are in them.

use glam::{UVec2, Vec2};

use super::pages::{Capture, MAIN_BUTTONS, Page};
use crate::gui::menu::{Cursor, Ring};
use crate::view::Cue;

pub struct Menus {
    /// The last is the one that shows. With none, the game has the controls.
    pub pages: Vec<(Page, Cursor)>,
    pub ring: Ring,
    /// These buttons of the main menu have no file to offer. Each comes with the text that says so.
    pub empty_lists: Vec<(&'static str, &'static str)>,
    pub capture: Option<Capture>,
    /// Whether a slider or the seek bar has the mouse.
    pub dragging: bool,
    pub pointer: Vec2,
    /// The last frame was of this size.
    pub size: UVec2,
    /// The menu takes no choice for this much longer.
    pub deaf_s: f32,
    /// An aircraft on show turns by this clock.
    pub clock_s: f32,
}

impl Default for Menus {
    fn default() -> Self {
        Self {
            pages: vec![(Page::Main, Cursor::default())],
            ring: Ring::new(MAIN_BUTTONS),
            empty_lists: Vec::new(),
            capture: None,
            dragging: false,
            pointer: Vec2::ZERO,
            size: UVec2::ONE,
            deaf_s: 0.0,
            clock_s: 0.0,
        }
    }
}

impl Menus {
    pub fn page(&self) -> Option<&Page> {
        self.pages.last().map(|it| &it.0)
    }

    pub fn open(&mut self, page: Page) {
        self.pages.push((page, Cursor::default()));
    }

    pub fn focus(&self) -> usize {
        self.pages
            .last()
            .map_or(0, |(page, cursor)| if matches!(page, Page::Main) { self.ring.focus } else { cursor.focus })
    }

    /// Returns a sound if the main menu's discs have knocked together.
    pub fn advance(&mut self, step_s: f32) -> Option<Cue> {
        self.clock_s = (self.clock_s + step_s) % 3600.0;
        self.deaf_s = (self.deaf_s - step_s).max(0.0);
        let knock = if matches!(self.page(), Some(Page::Main)) { self.ring.advance(step_s) } else { 0.0 };
        (knock > 0.05).then_some(Cue::MenuKnock(knock))
    }
}
