//! Drawing over the picture: a canvas, text and menus. It knows nothing of battles or of keys.
//!
//! Sizes are in units that scale with the window, so one layout suits every size of it.

pub mod canvas;
pub mod font;
pub mod labels;
pub mod menu;
pub mod typeset;
pub mod words;
