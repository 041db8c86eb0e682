//! A picture as the height of the land: white is high, and north is at the top.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub const SIDE: usize = 128;
const MAX_SIDE: u32 = 4097;

/// From 0 to 255, row by row from the south.
#[derive(Debug)]
pub struct Heightmap(pub Vec<f32>);

impl Heightmap {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            ensure!(path.metadata()?.is_file(), "it is not a file");
            Self::decode(BufReader::new(File::open(path)?))
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Colours count by their mean, and what is transparent as black.
    pub fn decode(png: impl BufRead + Seek) -> Result<Self> {
        let mut decoder = png::Decoder::new(png);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().context("it is damaged, or is not a PNG")?;
        let (width, height) = reader.info().size();
        ensure!(width.max(height) <= MAX_SIDE, "it is {width} by {height} pixels, and the limit is {MAX_SIDE} a side");
        let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
        let frame = reader.next_frame(&mut bytes).context("it is damaged")?;
        let (channels, size) = (frame.color_type.samples(), [frame.width, frame.height].map(|it| it as usize));
        let grey = |x: usize, y: usize| {
            let pixel = &bytes[y * frame.line_size + x * channels..][..channels];
            let (colour, alpha) = pixel.split_at(if channels < 3 { 1 } else { 3 });
            let opacity = alpha.first().map_or(1.0, |&it| f32::from(it) / 255.0);
            opacity * colour.iter().map(|&it| f32::from(it)).sum::<f32>() / colour.len() as f32
        };
        let height_at = |place: usize| {
            let [columns, rows] =
                [(place % SIDE, size[0]), (SIDE - 1 - place / SIDE, size[1])].map(|(at, of)| taps(at, of));
            let weighed =
                rows.iter().flat_map(|&(y, down)| columns.iter().map(move |&(x, across)| (x, y, across * down)));
            let (sum, weight) =
                weighed.fold((0.0, 0.0), |(sum, all), (x, y, weight)| (sum + grey(x, y) * weight, all + weight));
            sum / weight
        };
        Ok(Self((0..SIDE * SIDE).map(height_at).collect()))
    }
}

/// The pixels under a tent over one place, each with its weight. So a small picture is blended and a large one averaged.
fn taps(place: usize, pixels: usize) -> Vec<(usize, f32)> {
    let step = pixels as f32 / SIDE as f32;
    let (middle, reach) = ((place as f32 + 0.5) * step - 0.5, step.max(1.0));
    let near = (middle - reach) as usize..((middle + reach) as usize + 1).min(pixels);
    near.map(|it| (it, (1.0 - (it as f32 - middle).abs() / reach).max(0.0))).collect()
}
