//! Chooses the picture's quality from how long its frames take.

use crate::hud::timings::percentile;
use crate::raster::Quality;

/// It decides after this long, so that a hitch or one explosion changes nothing.
const TRIAL_S: f32 = 2.0;
/// It steps down above the first of these shares of the screen's period, and up below the second. A step changes the
/// time by less than their ratio, so it does not go to and fro.
const LOAD: (f32, f32) = (0.95, 0.45);

#[derive(Debug, Default)]
pub struct Governor {
    pub quality: Quality,
    /// These frames have been drawn in this trial, each in this many seconds.
    frames_s: Vec<f32>,
    tried_s: f32,
}

impl Governor {
    /// Notes a frame whose picture took `drawn_s`, on a screen that shows one in each `period_s`.
    pub fn note(&mut self, drawn_s: f32, period_s: f32) {
        self.frames_s.push(drawn_s);
        self.tried_s += drawn_s.clamp(period_s, 0.25_f32.max(period_s));
        if self.tried_s > TRIAL_S {
            let (load, level) = (percentile(self.frames_s.drain(..), 0.5) / period_s, self.quality as usize);
            let level = if load > LOAD.0 { level.saturating_sub(1) } else { level + usize::from(load < LOAD.1) };
            (self.quality, self.tried_s) = (Quality::ALL[level.min(Quality::ALL.len() - 1)], 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lists the quality after each of a minute's frames, which take these milliseconds at each quality.
    fn governed(governor: &mut Governor, milliseconds: [f32; 3]) -> Vec<Quality> {
        let frame = |number: i32| {
            let hitch = if number % 50 == 0 { 300.0 } else { 0.0 };
            governor.note((milliseconds[governor.quality as usize] + hitch) / 1000.0, 1.0 / 60.0);
            governor.quality
        };
        let mut qualities: Vec<_> = (0..3600).map(frame).collect();
        qualities.dedup();
        qualities
    }

    #[test]
    fn it_settles_at_the_best_that_holds_the_rate_and_comes_back() {
        use Quality::{High, Low, Medium};
        let mut governor = Governor::default();
        assert_eq!(governed(&mut governor, [6.0, 9.0, 12.0]), [High]);
        assert_eq!(governed(&mut governor, [10.0, 14.0, 19.0]), [High, Medium]);
        assert_eq!(governed(&mut governor, [25.0, 35.0, 45.0]), [Medium, Low]);
        assert_eq!(governed(&mut governor, [3.0, 4.0, 6.0]), [Low, Medium, High]);
    }
}
