//! Drawing on top of the picture, in units that keep their size as a share of the window.
//!
//! The canvas only appends shapes to a draw list, which the rasteriser paints last. It also notes the texts and marks
//! that it shows, so that tests can read the screen as a player would.

use std::sync::Arc;

use glam::{UVec2, Vec2, Vec4, vec2, vec4};

use super::font::{Font, Layer};
use super::typeset::letters_of;
use super::words::Words;
use crate::raster::{DrawList, Facing, Frame, Inlay, Lens, Outline, Paint, Sprite, Stencil};

/// A window shows at least this many units each way.
const LEAST_SIZE: Vec2 = vec2(1000.0, 720.0);
/// Half the height of a capital, as a share of the text's size.
const HALF_CAPITAL: f32 = 0.31;

/// The distance between lines, as a share of the text's size.
pub const LINE_PITCH: f32 = 1.28;
const TALLEST_PLAQUE: f32 = 230.0;
const SMALLEST_TEXT: f32 = 9.0;

pub const WHITE: Vec4 = vec4(1.0, 0.99, 0.95, 1.0);
pub const DIM: Vec4 = vec4(0.78, 0.82, 0.86, 1.0);
pub const AMBER: Vec4 = vec4(1.0, 0.78, 0.25, 1.0);
pub const RED: Vec4 = vec4(1.0, 0.32, 0.26, 1.0);
pub const GREEN: Vec4 = vec4(0.5, 0.95, 0.55, 1.0);
pub const SKY: Vec4 = vec4(0.5, 0.88, 1.0, 1.0);
pub const BOARD: Vec4 = vec4(0.05, 0.075, 0.125, 0.985);
pub const INK: Vec4 = vec4(0.04, 0.06, 0.1, 0.55);

/// Which part of a text is put at its place. It is always centred from top to bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// What a marker or a sight stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Cross,
    /// The mouse's ring.
    Ring,
    Lead {
        is_red: bool,
    },
    BombRing {
        is_red: bool,
    },
    /// The far end of the bomb line.
    BombLine,
    Enemy,
    Quarry,
    Waypoint,
    Home,
    Landing,
    Taxi,
}

/// What has been drawn, for tests that may know only what the screen shows.
#[cfg(test)]
#[derive(Clone, Debug)]
pub enum Shown {
    Mark(Mark, Vec2),
    Text(String, Vec2),
}

pub struct Canvas<'a> {
    ink: Layer,
    list: &'a mut DrawList,
    font: &'a mut Font,
    /// Pixels in a unit.
    pub scale: f32,
    /// The size is in units, not pixels.
    pub size: Vec2,
    pub words: Words,
    #[cfg(test)]
    pub shown: Vec<Shown>,
}

pub fn faded(colour: Vec4, share: f32) -> Vec4 {
    colour.with_w(colour.w * share)
}

impl<'a> Canvas<'a> {
    pub fn new(list: &'a mut DrawList, font: &'a mut Font, pixels: UVec2, words: Words) -> Self {
        list.start(Lens::flat(pixels));
        let scale = Self::scale_for(pixels, &words);
        Self {
            ink: Layer::Ink,
            list,
            font,
            scale,
            size: pixels.as_vec2() / scale,
            words,
            #[cfg(test)]
            shown: Vec::new(),
        }
    }

    /// Says what has just been drawn there. Only tests listen.
    #[cfg_attr(not(test), expect(unused_variables))]
    pub fn note(&mut self, mark: Mark, at: Vec2) {
        #[cfg(test)]
        self.shown.push(Shown::Mark(mark, at));
    }

    /// Larger text takes room from the height, as the widest pages need all the width.
    pub fn scale_for(pixels: UVec2, words: &Words) -> f32 {
        let fitting = pixels.as_vec2() / LEAST_SIZE;
        (fitting.min_element() * words.text_size).min(fitting.x)
    }

    /// Stretches a picture over a rectangle.
    pub fn picture(&mut self, corner: Vec2, size: Vec2, picture: &Arc<Frame>) {
        let (corner, size) = ((corner * self.scale).round().as_ivec2(), (size * self.scale).round().as_uvec2());
        self.list.inlay(Inlay { corner, size, picture: picture.clone() });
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

    /// What light things are read against: as dark as the picture beneath it needs.
    pub fn plate(&mut self, centre: Vec2, size: Vec2, corner: f32, opacity: f32) {
        let corner = corner.min(size.min_element() / 2.0) * self.scale;
        self.outline(Outline {
            shades: true,
            ..Outline::panel(centre * self.scale, size * self.scale / 2.0, corner, INK.with_w(0.9 * opacity))
        });
    }

    /// Lines over a darker, wider copy of themselves, so that they show against snow and sky.
    pub fn strokes(&mut self, lines: &[[Vec2; 2]], width: f32, colour: Vec4) {
        for &[from, to] in lines {
            let under = Outline::line(
                from * self.scale,
                to * self.scale,
                (width + 2.0) * self.scale,
                INK.with_w(0.75 * colour.w),
            );
            self.outline(Outline { shades: true, ..under });
        }
        for &[from, to] in lines.iter() {
            self.line(from, to, width, colour);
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

    fn text_pixels(&self, size: f32) -> u16 {
        (size * self.scale).round().clamp(1.0, 1000.0) as u16
    }

    pub fn width_of(&mut self, text: &str, size: f32) -> f32 {
        let pixels = self.text_pixels(size);
        letters_of(text).into_iter().map(|it| self.font.glyph(it.0, pixels, self.ink).advance).sum::<f32>() / self.scale
    }

    /// Draws text to be read against the landscape: its halo is as dark as what lies beneath needs. Returns its width.
    pub fn text(&mut self, at: Vec2, align: Align, size: f32, colour: Vec4, text: &str) -> f32 {
        self.letters(Layer::Halo, at, align, size, INK.with_w(colour.w), text);
        self.print(at, align, size, colour, text)
    }

    /// Centred on a plate, and kept within the picture.
    pub fn label(&mut self, at: Vec2, size: f32, colour: Vec4, text: &str) {
        let extent = self.label_size(size, text);
        let at = at.with_x(at.x.min(self.size.x - extent.x / 2.0).max(extent.x / 2.0));
        self.plate(at, extent, size, colour.w);
        self.print(at, Align::Centre, size, colour, text);
    }

    pub fn label_size(&mut self, size: f32, text: &str) -> Vec2 {
        vec2(self.width_of(text, size) + 1.3 * size, 1.55 * size)
    }

    /// Centred lines on a plate that hangs from `top`. Returns the height at which it ends.
    pub fn plaque(&mut self, top: Vec2, width: f32, size: f32, colour: Vec4, text: &str) -> f32 {
        let (lines, size) = self.wrap_within(text, size, vec2(width - 1.4 * size, TALLEST_PLAQUE));
        let pitch = LINE_PITCH * size;
        let widest = lines.iter().map(|it| self.width_of(it, size)).fold(0.0, f32::max);
        let extent = vec2(widest + 1.4 * size, pitch * lines.len() as f32 + 0.5 * size);
        self.plate(top + Vec2::Y * extent.y / 2.0, extent, 0.8 * size, colour.w);
        self.lines(top + Vec2::Y * (0.25 * size + pitch / 2.0), Align::Centre, size, pitch, colour, &lines);
        top.y + extent.y
    }

    /// Breaks at spaces and at the text's own line ends, and within a word that is too long by itself.
    pub fn wrap(&mut self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let (mut line, mut used) = (String::new(), 0.0);
            for letter in paragraph.chars() {
                line.push(letter);
                used += self.width_of(letter.encode_utf8(&mut [0; 4]), size);
                if used > width && letter != ' ' && line.chars().count() > 1 {
                    let rest =
                        line.split_off(line.rfind(' ').map_or(line.len() - letter.len_utf8(), |space| space + 1));
                    lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                    used = self.width_of(&line, size);
                }
            }
            lines.push(line);
        }
        lines
    }

    /// Shrinks a text that cannot be scrolled until it fits. If it is too tall, its lines are run together and then
    /// made smaller.
    pub fn wrap_within(&mut self, text: &str, mut size: f32, room: Vec2) -> (Vec<String>, f32) {
        let mut lines = self.wrap(text, size, room.x);
        while lines.len() as f32 * LINE_PITCH * size > room.y && size > SMALLEST_TEXT {
            size -= 1.0;
            lines = self.wrap(&text.split_whitespace().collect::<Vec<_>>().join(" "), size, room.x);
        }
        (lines, size)
    }

    /// `first` is the place of the first line, and each is `pitch` below the last.
    pub fn lines(&mut self, first: Vec2, align: Align, size: f32, pitch: f32, colour: Vec4, lines: &[String]) {
        for (row, line) in lines.iter().enumerate() {
            self.print(first + Vec2::Y * pitch * row as f32, align, size, colour, line);
        }
    }

    /// Whatever `write` measures or prints is in the light face, which suits long texts on a board.
    pub fn lightly<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        self.ink = Layer::Light;
        let written = write(self);
        self.ink = Layer::Ink;
        written
    }

    /// A little smaller if that makes it fit within `width`, and cut short if that is not enough.
    pub fn fitted(&mut self, at: Vec2, align: Align, size: f32, width: f32, colour: Vec4, text: &str) -> f32 {
        let size = (size * width / self.width_of(text, size)).clamp(0.72 * size, size).floor();
        let mut text = text.to_owned();
        while self.width_of(&text, size) > width + 0.5 * size && text.chars().count() > 2 {
            text = text.chars().take((text.chars().count() - 2).min(200)).chain(['…']).collect();
        }
        self.print(at, align, size, colour, &text)
    }

    /// Draws text with no halo, on something that is known to be dark. Returns its width.
    pub fn print(&mut self, at: Vec2, align: Align, size: f32, colour: Vec4, text: &str) -> f32 {
        #[cfg(test)]
        self.shown.push(Shown::Text(text.to_owned(), at));
        self.letters(self.ink, at, align, size, colour, text)
    }

    /// The names of keys stand out.
    fn letters(&mut self, layer: Layer, at: Vec2, align: Align, size: f32, colour: Vec4, text: &str) -> f32 {
        let (pixels, width) = (self.text_pixels(size), self.width_of(text, size));
        let back = width * [0.0, 0.5, 1.0][align as usize];
        let mut pen =
            ((at + vec2(-back, HALF_CAPITAL * size)) * self.scale).clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).round();
        for (letter, in_key) in letters_of(text) {
            let (glyph, shades) = (self.font.glyph(letter, pixels, layer), layer == Layer::Halo);
            let colour = if in_key && !shades && colour.x > 0.4 { AMBER.with_w(colour.w) } else { colour };
            if let Some(mask) = glyph.mask.clone() {
                self.list.stencil(Stencil { corner: pen.round().as_ivec2() + glyph.offset, mask, colour, shades });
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

#[cfg(test)]
mod tests;
