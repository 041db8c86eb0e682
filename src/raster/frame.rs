//! A picture in memory.

use std::io::{self, Write};

use glam::UVec2;
use rayon::prelude::*;

/// Rows of `0x00RRGGBB` pixels, from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    width: u32,
    height: u32,
    pub(crate) pixels: Vec<u32>,
}

impl Frame {
    /// The longest side that a frame may have.
    pub const MAX_SIDE: u32 = 8192;

    /// Makes a frame that is all black. Each side is brought within 1 to [`Self::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE));
        Self { width, height, pixels: vec![0; (width * height) as usize] }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Rows of `0x00RRGGBB`, from the top.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    pub(crate) fn size(&self) -> UVec2 {
        UVec2::new(self.width, self.height)
    }

    /// Gives the two pixels `of` a picture that one of `count` lies between, and how far along it is out of 256.
    pub(super) fn tap(at: u32, count: u32, of: u32) -> (usize, usize, u32) {
        let place = (((at as f32 + 0.5) * of as f32 / count as f32 - 0.5).max(0.0) * 256.0) as u32;
        ((place / 256).min(of - 1) as usize, (place / 256 + 1).min(of - 1) as usize, place % 256)
    }

    /// Fills it with a smaller picture, smoothly enlarged.
    pub(crate) fn stretch_from(&mut self, small: &Self) {
        let taps = |count: u32, of: u32| -> Vec<_> { (0..count).map(|at| Self::tap(at, count, of)).collect() };
        let (columns, rows, width) =
            (taps(self.width, small.width), taps(self.height, small.height), small.width as usize);
        self.pixels.par_chunks_mut(self.width as usize).zip(rows).for_each_init(
            Vec::new,
            |between, (row, (above, below, down))| {
                let pairs = small.pixels[above * width..][..width].iter().zip(&small.pixels[below * width..]);
                between.clear();
                between.extend(pairs.map(|(&above, &below)| mix(above, below, down)));
                row.iter_mut()
                    .zip(&columns)
                    .for_each(|(pixel, &(left, right, across))| *pixel = mix(between[left], between[right], across));
            },
        );
    }

    /// Copies it to a window's buffer of the same size, on every thread.
    pub(crate) fn copy_to(&self, buffer: &mut [u32]) {
        let rows = 128 * self.width as usize;
        buffer.par_chunks_mut(rows).zip(self.pixels.par_chunks(rows)).for_each(|(to, from)| to.copy_from_slice(from));
    }

    /// Gives a byte each of red, green and blue.
    pub(crate) fn to_rgb(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect()
    }

    /// Writes the frame as an 8-bit RGB PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);

        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.to_rgb())?;
        Ok(writer.finish()?)
    }
}

/// `share` is out of 256.
#[inline]
pub(super) fn mix(from: u32, to: u32, share: u32) -> u32 {
    let part = |mask: u32| (((from & mask) * (256 - share) + (to & mask) * share) >> 8) & mask;
    part(0xff_00ff) | part(0xff00)
}
