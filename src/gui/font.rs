//! Letters and icons, rasterised once for each size.

use std::collections::HashMap;
use std::sync::Arc;

use ab_glyph::{Font as _, FontRef, ScaleFont};
use glam::{IVec2, ivec2};

use crate::raster::Mask;

/// Dragging a window's edge goes through many sizes: start afresh when there are this many glyphs.
const MAX_GLYPHS: usize = 4000;

/// A letter itself, bold or light, or the slightly wider shade that is put under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Ink,
    Light,
    Halo,
}

#[derive(Clone, Debug)]
pub struct Glyph {
    pub mask: Option<Arc<Mask>>,
    /// The offset from the pen, on the baseline, to the mask's corner.
    pub offset: IVec2,
    pub advance: f32,
}

#[derive(Debug)]
pub struct Font {
    face: FontRef<'static>,
    light_face: FontRef<'static>,
    glyphs: HashMap<(char, u16, Layer), Glyph, fnv::FnvBuildHasher>,
}

impl Default for Font {
    fn default() -> Self {
        let [face, light_face] = [dejavu::sans_condensed::bold(), dejavu::sans_condensed::regular()]
            .map(|it| FontRef::try_from_slice(it).expect("the font crate holds valid fonts"));
        Self { face, light_face, glyphs: HashMap::default() }
    }
}

impl Font {
    pub fn has(&self, letter: char) -> bool {
        self.face.glyph_id(letter).0 != 0
    }

    pub fn glyph(&mut self, letter: char, pixels: u16, layer: Layer) -> &Glyph {
        if self.glyphs.len() > MAX_GLYPHS {
            self.glyphs.clear();
        }
        self.glyphs.entry((letter, pixels, layer)).or_insert_with(|| {
            let is_light = layer == Layer::Light && self.light_face.glyph_id(letter).0 != 0;
            let scaled = if is_light { &self.light_face } else { &self.face }.as_scaled(f32::from(pixels));
            let advance = scaled.h_advance(scaled.glyph_id(letter));
            let Some(outline) = scaled.outline_glyph(scaled.scaled_glyph(letter)) else {
                return Glyph { mask: None, offset: IVec2::ZERO, advance };
            };
            let (bounds, margin) =
                (outline.px_bounds(), if layer == Layer::Halo { 1 + usize::from(pixels / 14).min(5) } else { 0 });
            let width = bounds.width() as usize + 2 * margin;
            let mut coverage = vec![0.0; width * (bounds.height() as usize + 2 * margin)];
            outline.draw(|x, y, cover| coverage[(y as usize + margin) * width + x as usize + margin] = cover);
            let offset = ivec2(bounds.min.x as i32, bounds.min.y as i32) - margin as i32;
            Glyph { mask: Some(Arc::new(Mask::new(width, &spread(&coverage, width, margin as i32)))), offset, advance }
        })
    }
}

/// Each pixel takes the most ink within `reach`, thinning out towards that distance.
fn spread(coverage: &[f32], width: usize, reach: i32) -> Vec<f32> {
    let around = || (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| ivec2(x, y)));
    let most = |pixel: usize| {
        let ink = |step: IVec2| {
            let at = ivec2((pixel % width) as i32, (pixel / width) as i32) + step;
            let index = (at.min_element() >= 0 && at.x < width as i32).then(|| at.y as usize * width + at.x as usize);
            index
                .and_then(|it| coverage.get(it))
                .map_or(0.0, |it| it * (0.8 * (reach as f32 + 1.25 - step.as_vec2().length())).clamp(0.0, 1.0))
        };
        around().map(ink).fold(0.0, f32::max)
    };
    (0..coverage.len()).map(most).collect()
}
