//! A picture as the height of the land, with north at the top: shades of grey, or elevation data in metres.

mod encoding;
mod picture;

use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::remark::Remark;
pub use encoding::Encoding;
use encoding::{SHORE_M, has_colour};
use picture::Picture;

pub const SIDE: usize = 128;
pub const HEIGHT_STEP_M: f32 = 6.0;
/// The height byte of the water's surface. It lies between two steps, so no corner is on a shore.
pub const SEA_LEVEL_STEPS: f32 = 7.5;
const LOWEST_M: f32 = -SEA_LEVEL_STEPS * HEIGHT_STEP_M;
const HIGHEST_M: f32 = (255.0 - SEA_LEVEL_STEPS) * HEIGHT_STEP_M;
/// Elevation data often gives the whole sea as 0, and the map needs it to have some depth.
const SHALLOWEST_M: f32 = -15.0;

/// Land that is nowhere lower than the first is brought down, until its floor is at the second.
const PLATEAU_M: f32 = 400.0;
const PLAIN_M: f32 = 30.0;

#[derive(Debug)]
pub struct Heightmap {
    /// The heights run from 0 to 255, row by row from the south.
    pub steps: Vec<f32>,
    pub encoding: Encoding,
    /// The lowest and the highest pixel, in metres.
    range_m: (f32, f32),
    /// What was taken off the land's heights, and what they were then multiplied by, to fit the map.
    lowered_m: f32,
    scale: f32,
    /// Whether it has colours that were read as greys without being asked for.
    is_painted: bool,
}

impl Heightmap {
    pub fn read(path: &Path, setting: Option<Encoding>) -> Result<Self> {
        let read = || {
            ensure!(path.metadata()?.is_file(), "it is not a file");
            Self::decode(BufReader::new(File::open(path)?), setting)
        };
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    /// With no `setting`, the encoding is told from the picture.
    pub fn decode(png: impl BufRead + Seek, setting: Option<Encoding>) -> Result<Self> {
        let picture = Picture::decode(png)?;
        match setting.map_or_else(|| Encoding::of(&picture), Ok)? {
            Encoding::Grey => {
                Ok(Self { is_painted: setting.is_none() && has_colour(&picture), ..Self::of_greys(&picture) })
            }
            encoding => Ok(Self::of_elevations(&picture, encoding)),
        }
    }

    /// Colours count by their mean, and what is transparent as black.
    fn of_greys(picture: &Picture) -> Self {
        let (mut darkest, mut lightest) = (f32::MAX, f32::MIN);
        let steps = resample(picture, |x, y| {
            let pixel = picture.pixel(x, y);
            let [red, green, blue] = pixel.colour.map(|it| f32::from(it) / 257.0);
            let grey = f32::from(pixel.alpha) / 65_535.0 * ((red + green + blue) / 3.0);
            (darkest, lightest) = (darkest.min(grey), lightest.max(grey));
            Some(grey)
        });
        let metres = |steps: f32| (steps - SEA_LEVEL_STEPS) * HEIGHT_STEP_M;
        Self {
            steps: steps.into_iter().map(Option::unwrap_or_default).collect(),
            encoding: Encoding::Grey,
            range_m: (metres(darkest), metres(lightest)),
            lowered_m: 0.0,
            scale: 1.0,
            is_painted: false,
        }
    }

    fn of_elevations(picture: &Picture, encoding: Encoding) -> Self {
        let (mut lowest, mut highest) = (f32::MAX, f32::MIN);
        let heights = resample(picture, |x, y| {
            let metres = encoding.metres(picture.pixel(x, y), picture.is_deep)?;
            (lowest, highest) = (lowest.min(metres), highest.max(metres));
            // Depths are cut off before they are averaged, or an ocean would drown the coast beside it.
            Some(if metres < SHORE_M { metres.clamp(LOWEST_M, SHALLOWEST_M) } else { metres })
        });
        // Airfields are low, and would be at the bottom of trenches in a plateau.
        let floor = heights.iter().flatten().copied().reduce(f32::min).unwrap_or(0.0);
        let lowered_m = if floor > PLATEAU_M { floor - PLAIN_M } else { 0.0 };
        let heights: Vec<_> = heights.into_iter().map(|it| it.map(|it| it - lowered_m)).collect();
        let scale = HIGHEST_M / heights.iter().flatten().copied().fold(HIGHEST_M, f32::max);
        let steps =
            |metres: f32| (if metres > 0.0 { metres * scale } else { metres }) / HEIGHT_STEP_M + SEA_LEVEL_STEPS;
        Self {
            steps: heights.into_iter().map(|it| steps(it.unwrap_or(LOWEST_M))).collect(),
            encoding,
            range_m: if lowest <= highest { (lowest, highest) } else { (0.0, 0.0) },
            lowered_m,
            scale,
            is_painted: false,
        }
    }

    /// How it was read, for `check`.
    pub fn remarks(&self, path: &Path) -> Vec<Remark> {
        let land = self.steps.iter().filter(|&&it| it > SEA_LEVEL_STEPS).count() as f32 / self.steps.len() as f32;
        let (place, (lowest, highest)) = (path.display().to_string(), self.range_m);
        let mut text = format!(
            "read as {} (heightmap = \"{}\"): heights from {lowest:.0} to {highest:.0} m, {:.0}% land",
            self.encoding.title(),
            self.encoding.name(),
            100.0 * land
        );
        if self.lowered_m > 0.0 {
            text += &format!(", lowered by {:.0} m", self.lowered_m);
        }
        if self.scale < 1.0 {
            text += &format!(", scaled by {:.2} to fit under {HIGHEST_M} m", self.scale);
        }
        let mut remarks = vec![Remark::finding(place.clone(), text)];
        if self.is_painted {
            let text = "its colours are in no encoding of heights, so the lighter counts as the higher; \
                if that is meant, put heightmap = \"grey\" in landscape.toml";
            remarks.push(Remark::warning(place.clone(), text.into()));
        }
        if land < 0.01 {
            remarks.push(Remark::warning(place, "it is nearly all sea, so the airfields will be islands".into()));
        }
        remarks
    }
}

/// The mean of `value` around each place of the map. Small gaps in the data are bridged, and a place that is mostly
/// gap has nothing.
fn resample(picture: &Picture, mut value: impl FnMut(usize, usize) -> Option<f32>) -> Vec<Option<f32>> {
    let mut means = Vec::with_capacity(SIDE * SIDE);
    for place in 0..SIDE * SIDE {
        let (columns, rows) = (taps(place % SIDE, picture.width), taps(SIDE - 1 - place / SIDE, picture.height));
        let (mut sum, mut known, mut unknown) = (0.0, 0.0, 0.0);
        for &(y, down) in &rows {
            for &(x, across) in &columns {
                let weight = across * down;
                match value(x, y) {
                    Some(value) => (sum, known) = (sum + value * weight, known + weight),
                    None => unknown += weight,
                }
            }
        }
        means.push((known > unknown).then(|| sum / known));
    }
    means
}

/// The pixels under a tent over one place, each with its weight. So a small picture is blended and a large one averaged.
fn taps(place: usize, pixels: usize) -> Vec<(usize, f32)> {
    let step = pixels as f32 / SIDE as f32;
    let (middle, reach) = ((place as f32 + 0.5) * step - 0.5, step.max(1.0));
    let near = (middle - reach) as usize..((middle + reach) as usize + 1).min(pixels);
    near.map(|it| (it, (1.0 - (it as f32 - middle).abs() / reach).max(0.0))).collect()
}

#[cfg(test)]
mod tests;
