//! Drawing over the picture: a canvas, text and menus. It knows nothing of battles.

pub mod canvas;
pub mod font;
pub mod labels;
pub mod menu;
pub mod typeset;
pub mod words;
