//! How long the stages of recent frames took.

use std::collections::VecDeque;
use std::time::Duration;

use strum::IntoStaticStr;

const FRAMES: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    /// Every tick of the frame, with its smoke and its recording.
    Simulation,
    /// The camera, and the draw lists of the world and the display.
    Geometry,
    Painting,
    /// Handing the frame to the screen, and the sound to its device.
    Output,
}

/// The milliseconds of each of [`Stage::ALL`].
pub type Laps = [f32; Stage::ALL.len()];

#[derive(Debug, Default)]
pub struct Timings {
    /// The newest frame comes last.
    pub frames: VecDeque<Laps>,
}

impl Stage {
    pub const ALL: [Self; 4] = [Self::Simulation, Self::Geometry, Self::Painting, Self::Output];

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Timings {
    pub fn begin_frame(&mut self) {
        self.frames.drain(..self.frames.len().saturating_sub(FRAMES - 1));
        self.frames.push_back(Laps::default());
    }

    pub fn add(&mut self, stage: Stage, taken: Duration) {
        if let Some(laps) = self.frames.back_mut() {
            laps[stage as usize] += 1000.0 * taken.as_secs_f32();
        }
    }
}

/// Returns 0 if there are no values.
pub fn percentile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f32 * share).round() as usize).copied().unwrap_or_default()
}
