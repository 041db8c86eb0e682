//! A PNG's pixels, whatever its depth and its kind of colour.

use std::io::{BufRead, Seek};

use anyhow::{Context, Result, ensure};

const MAX_SIDE: u32 = 4097;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Whether it has 16 bits to a channel.
    pub is_deep: bool,
    channels: usize,
    bytes: Vec<u8>,
}

/// Each channel is from 0 to 65,535. One of 8 bits is multiplied by 257, so both its bytes are the 8.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub colour: [u16; 3],
    pub alpha: u16,
}

impl Pixel {
    pub fn bytes(self) -> [u8; 3] {
        self.colour.map(|it| (it >> 8) as u8)
    }

    pub fn is_clear(self) -> bool {
        self.alpha < u16::MAX / 2
    }
}

impl Picture {
    pub fn decode(png: impl BufRead + Seek) -> Result<Self> {
        let mut decoder = png::Decoder::new(png);
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().context("it is damaged, or is not a PNG")?;
        let (width, height) = reader.info().size();
        ensure!(width.max(height) <= MAX_SIDE, "it is {width} by {height} pixels, and the limit is {MAX_SIDE} a side");
        let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
        let frame = reader.next_frame(&mut bytes).context("it is damaged")?;
        let (is_deep, channels) = (frame.bit_depth == png::BitDepth::Sixteen, frame.color_type.samples());
        Ok(Self { width: frame.width as usize, height: frame.height as usize, is_deep, channels, bytes })
    }

    /// Coordinates count from the top left.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> Pixel {
        let channel = |number: usize| {
            let at = (y * self.width + x) * self.channels + number;
            let bytes = if self.is_deep { [self.bytes[2 * at], self.bytes[2 * at + 1]] } else { [self.bytes[at]; 2] };
            u16::from_be_bytes(bytes)
        };
        let colour = if self.channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
        Pixel { colour, alpha: if self.channels.is_multiple_of(2) { channel(self.channels - 1) } else { u16::MAX } }
    }

    /// Enough of its places to judge it by: every row of a small picture, and some hundreds of a large one.
    pub fn sample(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        let rows = (0..self.height).step_by((self.height / 256).max(1));
        rows.flat_map(|y| (0..self.width).map(move |x| (x, y)))
    }
}
