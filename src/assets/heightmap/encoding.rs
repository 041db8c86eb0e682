//! The ways that a picture holds heights, and how to tell which one it uses.
//!
//! Nothing in a PNG says. But the Earth's heights fill only a narrow part of each encoding's range, and a number that
//! is spread over several bytes leaves a mark: where one byte steps, the next wraps round, as no painted colour does.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};
use strum::{IntoStaticStr, VariantArray};

use super::picture::{Picture, Pixel};

/// Heights on Earth run from the deepest trench to the highest peak, in metres.
const ON_EARTH: RangeInclusive<f32> = -11_000.0..=9000.0;
/// Lower than this is sea. Elevation data gives the sea as 0.
pub const SHORE_M: f32 = 0.5;
/// Tiles have a few wild pixels, so this share of them may be off the Earth.
const STRAY_SHARE: f32 = 0.01;
/// Where a byte of a number steps, the next changes by 85 or more on average. In a painting it changes by a few.
const WRAP: f32 = 40.0;
/// Channels no further apart than this are a grey with a slight tint.
const TINT: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Encoding {
    /// From black to white is the map's whole range.
    Grey,
    /// One step is a metre. Sixteen bits may be signed.
    Metres,
    /// 256 red + green + blue / 256 - 32,768 m.
    Terrarium,
    /// (65,536 red + 256 green + blue) / 10 - 10,000 m.
    TerrainRgb,
}

impl Encoding {
    pub const ALL: &[Self] = Self::VARIANTS;

    /// As `landscape.toml` names it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn title(self) -> &'static str {
        ["shades of grey", "one step to the metre", "Terrarium", "Mapbox Terrain-RGB"][self as usize]
    }

    /// Decodes a height. There is none where the picture has no data, or for [`Self::Grey`], which holds steps of the
    /// map.
    #[inline]
    pub(super) fn metres(self, pixel: Pixel, is_deep: bool) -> Option<f32> {
        if is_blank(pixel, self) {
            return None;
        }
        let [red, green, blue] = pixel.bytes().map(f32::from);
        let on_earth = |metres: f32| ON_EARTH.contains(&metres).then_some(metres);
        match self {
            Self::Grey => None,
            Self::Metres if !is_deep => Some(red),
            Self::Metres => {
                let signed = f32::from(pixel.colour[0] as i16);
                Some(if signed >= *ON_EARTH.start() { signed } else { f32::from(pixel.colour[0]) })
            }
            Self::Terrarium => on_earth(256.0 * red + green + blue / 256.0 - 32_768.0),
            Self::TerrainRgb => on_earth((65_536.0 * red + 256.0 * green + blue - 100_000.0) / 10.0),
        }
    }

    pub(super) fn of(picture: &Picture) -> Result<Self> {
        if has_colour(picture) {
            of_colours(picture)
        } else if picture.is_deep {
            of_deep_greys(picture)
        } else {
            Ok(Self::Grey)
        }
    }
}

/// Whether it is one of the marks that elevation data uses for a place with no height.
#[inline]
fn is_blank(pixel: Pixel, encoding: Encoding) -> bool {
    pixel.is_clear()
        || match encoding {
            Encoding::Grey => false,
            Encoding::Metres => matches!(pixel.colour[0] as i16, i16::MIN | -32_767 | -9999 | i16::MAX),
            Encoding::Terrarium | Encoding::TerrainRgb => matches!(pixel.bytes(), [0, 0, 0] | [255, 255, 255]),
        }
}

fn visible(picture: &Picture) -> impl Iterator<Item = Pixel> + Clone {
    picture.sample().map(|(x, y)| picture.pixel(x, y)).filter(|it| !it.is_clear())
}

pub(super) fn has_colour(picture: &Picture) -> bool {
    visible(picture).map(Pixel::bytes).any(|[red, green, blue]| red.abs_diff(green).max(red.abs_diff(blue)) > TINT)
}

fn ambiguous(encoding: Encoding) -> Result<Encoding> {
    bail!(
        "it could be read as {} or as shades of grey: put heightmap = \"{}\" or heightmap = \"grey\" in landscape.toml",
        encoding.title(),
        encoding.name()
    )
}

fn of_deep_greys(picture: &Picture) -> Result<Encoding> {
    let was_eight_bits = visible(picture).all(|it| it.colour[0].is_multiple_of(257));
    let heights = visible(picture).filter_map(|it| Encoding::Metres.metres(it, true));
    let highest = heights.clone().fold(0.0, f32::max);
    if was_eight_bits || !(SHORE_M..=*ON_EARTH.end()).contains(&highest) {
        return Ok(Encoding::Grey);
    }
    // A sea bed comes up to its shore. Depths that never do may well be the near-white of a high plateau.
    let shallowest = heights.filter(|&it| it < -1.0).reduce(f32::max);
    if shallowest.is_some_and(|it| it < -1000.0) { ambiguous(Encoding::Metres) } else { Ok(Encoding::Metres) }
}

fn of_colours(picture: &Picture) -> Result<Encoding> {
    for encoding in [Encoding::Terrarium, Encoding::TerrainRgb] {
        let heights = visible(picture).filter(|&it| !is_blank(it, encoding)).map(|it| encoding.metres(it, false));
        if heights.clone().filter(Option::is_none).count() as f32 > STRAY_SHARE * heights.clone().count() as f32 {
            continue;
        }
        let has_land = heights.flatten().any(|it| it >= SHORE_M);
        return match (has_land, is_one_number(picture, encoding)) {
            (true, true) => Ok(encoding),
            (false, false) => Ok(Encoding::Grey),
            _ => ambiguous(encoding),
        };
    }
    Ok(Encoding::Grey)
}

/// Whether the three channels behave as the bytes of one number.
fn is_one_number(picture: &Picture, encoding: Encoding) -> bool {
    let data_at = |x: usize, y: usize| {
        let pixel = picture.pixel(x.min(picture.width - 1), y.min(picture.height - 1));
        encoding.metres(pixel, false).map(|_| pixel.bytes())
    };
    let neighbours = picture.sample().flat_map(|(x, y)| [(x + 1, y), (x, y + 1)].map(|next| ((x, y), next)));
    let mut pairs = neighbours.filter_map(|(here, next)| data_at(here.0, here.1).zip(data_at(next.0, next.1)));
    // This gives nothing if the byte never steps.
    let wraps_under = |byte: usize| {
        let steps = pairs.clone().filter(|(a, b)| a[byte] != b[byte]);
        let (sum, count) = steps
            .fold((0.0, 0), |(sum, count), (a, b)| (sum + f64::from(a[byte + 1].abs_diff(b[byte + 1])), count + 1));
        (count > 0).then(|| sum / f64::from(count) > f64::from(WRAP))
    };
    let (green_wraps, blue_wraps) = (wraps_under(0), wraps_under(1));
    // Heights that were rounded leave the last byte unused.
    let blue_fits = blue_wraps.unwrap_or(true) || pairs.clone().all(|(a, b)| a[2] == b[2]);
    match encoding {
        // Terrarium's red is 128 from the sea up to 256 m, which a painting has no reason to keep to.
        Encoding::Terrarium => green_wraps.unwrap_or_else(|| blue_fits || pairs.all(|it| it.0[0] == 128)),
        _ => blue_fits,
    }
}
