//! Drawing on top of the picture, in units that keep their size as a share of the window.

use glam::{UVec2, Vec2, Vec3, Vec4, vec2, vec4};

use super::font::Font;
use crate::raster::{DrawList, Facing, Lens, Outline, Paint, Sprite};
use crate::sim::Camp;

/// A window shows at least this many units each way.
const LEAST_SIZE: Vec2 = vec2(1000.0, 720.0);
/// Half the height of a capital, as a share of the text's size.
const HALF_CAPITAL: f32 = 0.31;

pub const WHITE: Vec4 = vec4(1.0, 0.99, 0.95, 1.0);
pub const DIM: Vec4 = vec4(0.78, 0.82, 0.86, 1.0);
pub const AMBER: Vec4 = vec4(1.0, 0.78, 0.25, 1.0);
pub const RED: Vec4 = vec4(1.0, 0.32, 0.26, 1.0);
pub const GREEN: Vec4 = vec4(0.5, 0.95, 0.55, 1.0);
pub const INK: Vec4 = vec4(0.04, 0.06, 0.1, 0.55);

/// Which part of a text is put at its place. It is always centred from top to bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Canvas<'a> {
    list: &'a mut DrawList,
    font: &'a mut Font,
    /// Pixels in a unit.
    pub scale: f32,
    /// In units.
    pub size: Vec2,
}

pub fn faded(colour: Vec4, share: f32) -> Vec4 {
    colour.with_w(colour.w * share)
}

pub fn camp_ink(camp: Camp) -> Vec4 {
    crate::scene::camp_colour(camp).lerp(Vec3::ONE, 0.12).extend(1.0)
}

impl<'a> Canvas<'a> {
    pub fn new(list: &'a mut DrawList, font: &'a mut Font, pixels: UVec2) -> Self {
        list.start(Lens::flat(pixels));
        let scale = (pixels.as_vec2() / LEAST_SIZE).min_element();
        Self { list, font, scale, size: pixels.as_vec2() / scale }
    }

    /// Its measures are in pixels.
    pub fn outline(&mut self, outline: Outline) {
        self.list.sprite(Sprite::Outline(outline));
    }

    pub fn panel(&mut self, centre: Vec2, size: Vec2, corner: f32, colour: Vec4) {
        self.outline(Outline::panel(
            centre * self.scale,
            size * self.scale / 2.0,
            corner.min(size.min_element() / 2.0) * self.scale,
            colour,
        ));
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, colour: Vec4) {
        self.outline(Outline::disc(centre * self.scale, radius * self.scale, colour));
    }

    pub fn ring(&mut self, centre: Vec2, radius: f32, width: f32, colour: Vec4) {
        let disc = Outline::disc(centre * self.scale, (radius + width / 2.0) * self.scale, colour);
        self.outline(Outline { thickness: width * self.scale, ..disc });
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Vec4) {
        self.outline(Outline::line(from * self.scale, to * self.scale, width * self.scale, colour));
    }

    /// Lines over a darker, wider copy of themselves, so that they show against snow and sky.
    pub fn strokes(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Vec4) {
        for (width, colour) in [(width + 1.8, faded(INK, 0.7 * colour.w)), (width, colour)] {
            lines.iter().for_each(|&[from, to]| self.line(from, to, width, colour));
        }
    }

    /// Convex, with a colour at each corner.
    pub fn polygon(&mut self, corners: &[(Vec2, Vec4)]) {
        let lens = self.list.lens;
        for fan in 2..corners.len() {
            let three = [corners[0], corners[fan - 1], corners[fan]];
            let points = three.map(|(at, _)| lens.project((at * self.scale).extend(1.0)));
            let values = three.map(|(_, colour)| (colour.truncate() * colour.w).extend(colour.w).to_array());
            self.list.triangle(points.each_ref(), Facing::Both, || (Paint::Decal, values));
        }
    }

    /// Each camp has a shape as well as a colour: disc, diamond, square and cross.
    pub fn emblem(&mut self, camp: Camp, centre: Vec2, radius: f32, opacity: f32) {
        for (radius, colour) in [(radius + 1.0, faded(INK, opacity)), (radius, faded(camp_ink(camp), opacity))] {
            match camp {
                Camp::Rditvu => self.disc(centre, radius, colour),
                Camp::LowWanana => {
                    let square =
                        Outline::panel(centre * self.scale, Vec2::splat(0.85 * radius * self.scale), 0.0, colour);
                    self.outline(Outline { axes: glam::Mat2::from_angle(std::f32::consts::FRAC_PI_4), ..square });
                }
                Camp::SierraFreedom => self.panel(centre, Vec2::splat(1.75 * radius), 0.0, colour),
                Camp::Almouchy => [vec2(2.2, 0.9), vec2(0.9, 2.2)]
                    .into_iter()
                    .for_each(|size| self.panel(centre, size * radius, 0.0, colour)),
            }
        }
    }

    fn text_pixels(&self, size: f32) -> u16 {
        (size * self.scale).round().clamp(1.0, 1000.0) as u16
    }

    pub fn width_of(&mut self, text: &str, size: f32) -> f32 {
        let pixels = self.text_pixels(size);
        text.chars().map(|letter| self.font.glyph(letter, pixels).advance).sum::<f32>() / self.scale
    }

    /// With a shadow, to be read against the landscape. Returns its width.
    pub fn text(&mut self, at: Vec2, align: Align, size: f32, colour: Vec4, text: &str) -> f32 {
        let drop = (0.07 * size).max(1.0 / self.scale);
        self.print(at + drop, align, size, INK.with_w(0.75 * colour.w), text);
        self.print(at, align, size, colour, text)
    }

    /// Centred on a dark plate, for what must be read against anything.
    pub fn label(&mut self, at: Vec2, size: f32, colour: Vec4, text: &str) {
        let width = self.width_of(text, size);
        self.panel(at, vec2(width + 1.3 * size, 1.55 * size), size, faded(INK, 1.1 * colour.w));
        self.print(at, Align::Centre, size, colour, text);
    }

    /// With no shadow. Returns its width.
    pub fn print(&mut self, at: Vec2, align: Align, size: f32, colour: Vec4, text: &str) -> f32 {
        let (pixels, width) = (self.text_pixels(size), self.width_of(text, size));
        let back = width * [0.0, 0.5, 1.0][align as usize];
        let mut pen =
            ((at + vec2(-back, HALF_CAPITAL * size)) * self.scale).clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).round();
        for letter in text.chars() {
            let glyph = self.font.glyph(letter, pixels);
            if let Some(mask) = glyph.mask.clone() {
                self.list.sprite(Sprite::Stencil { corner: pen.round().as_ivec2() + glyph.offset, mask, colour });
            }
            pen.x += glyph.advance;
        }
        width
    }

    /// A level from 0 to 1 in a bar that starts at `left`.
    pub fn bar(&mut self, left: Vec2, size: Vec2, level: f32, colour: Vec4) {
        self.panel(left + Vec2::X * size.x / 2.0, size, size.y, vec4(1.0, 1.0, 1.0, 0.18));
        let filled = size.x * level.clamp(0.0, 1.0);
        if filled > 0.5 {
            self.panel(left + Vec2::X * filled / 2.0, size.with_x(filled), size.y, colour);
        }
    }
}
