//! Letters, rasterised once for each size.

use std::collections::HashMap;
use std::sync::Arc;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use glam::{IVec2, ivec2, uvec2};

use crate::raster::Mask;

/// Dragging a window's edge goes through many sizes: start afresh when there are this many glyphs.
const MAX_GLYPHS: usize = 4000;

#[derive(Clone, Debug)]
pub struct Glyph {
    pub mask: Option<Arc<Mask>>,
    /// From the pen, on the baseline, to the mask's corner.
    pub offset: IVec2,
    pub advance: f32,
}

#[derive(Debug)]
pub struct Font {
    face: FontRef<'static>,
    glyphs: HashMap<(char, u16), Glyph>,
}

impl Default for Font {
    fn default() -> Self {
        let face = FontRef::try_from_slice(dejavu::sans_condensed::bold()).expect("the font crate holds a valid font");
        Self { face, glyphs: HashMap::new() }
    }
}

impl Font {
    pub fn glyph(&mut self, letter: char, pixels: u16) -> &Glyph {
        if self.glyphs.len() > MAX_GLYPHS {
            self.glyphs.clear();
        }
        self.glyphs.entry((letter, pixels)).or_insert_with(|| {
            let scaled = self.face.as_scaled(f32::from(pixels));
            let advance = scaled.h_advance(scaled.glyph_id(letter));
            let Some(outline) = scaled.outline_glyph(scaled.scaled_glyph(letter)) else {
                return Glyph { mask: None, offset: IVec2::ZERO, advance };
            };
            let bounds = outline.px_bounds();
            let mut mask = Mask::new(uvec2(bounds.width() as u32, bounds.height() as u32));
            outline.draw(|x, y, coverage| mask.set(x, y, coverage));
            Glyph { mask: Some(Arc::new(mask)), offset: ivec2(bounds.min.x as i32, bounds.min.y as i32), advance }
        })
    }
}
