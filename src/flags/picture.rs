//! The flags that describe a picture.

use clap::{Args, value_parser};

use super::values::one_of;

use crate::assets::TimeOfDay;

use crate::raster::{Frame, Quality};

#[derive(Debug, Args)]
#[command(next_help_heading = "Picture")]
pub struct PictureFlags {
    /// Width in pixels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Frame::MAX_SIDE)))]
    x: Option<u32>,
    /// Height in pixels
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Frame::MAX_SIDE)))]
    y: Option<u32>,
    /// The time of day [default: day, or the mission's own]
    #[arg(long, ignore_case = true, value_parser = one_of(TimeOfDay::ALL, TimeOfDay::name))]
    time: Option<TimeOfDay>,
    /// The same as --time night
    #[arg(long, conflicts_with = "time")]
    night: bool,
    /// How much work each picture is given [default: high; in a window, the best that keeps up]
    #[arg(long, ignore_case = true, value_parser = one_of(Quality::ALL, Quality::name))]
    pub quality: Option<Quality>,
}

impl PictureFlags {
    pub fn time(&self) -> Option<TimeOfDay> {
        self.night.then_some(TimeOfDay::Night).or(self.time)
    }

    pub fn has_a_size(&self) -> bool {
        self.x.or(self.y).is_some()
    }

    /// A side that is not given keeps the usual shape.
    pub fn size(&self, usual: (u32, u32)) -> (u32, u32) {
        let scaled = |side: u32, from: u32, to: u32| (side * to / from).clamp(1, Frame::MAX_SIDE);
        match (self.x, self.y) {
            (Some(x), y) => (x, y.unwrap_or(scaled(x, usual.0, usual.1))),
            (None, Some(y)) => (scaled(y, usual.1, usual.0), y),
            (None, None) => usual,
        }
    }
}
