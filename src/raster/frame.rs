//! A picture in memory.

use std::io::{self, Write};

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

    /// All black. Each side is brought within 1 to [`Self::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(1, Self::MAX_SIDE));
        Self { width, height, pixels: vec![0; (width * height) as usize] }
    }

    /// In pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Rows of `0x00RRGGBB`, from the top.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// As an 8-bit RGB PNG.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgb);
        let bytes: Vec<u8> = self.pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1)).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    }
}
