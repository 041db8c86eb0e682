//! One clip on its way to the two ears: resampled to its pitch, muffled, and panned.

use std::f32::consts::FRAC_PI_4;

use biquad::{Biquad, Coefficients, DirectForm1, Q_BUTTERWORTH_F32, ToHertz, Type};
use glam::{Vec2, vec2};

use crate::audio::bank::ClipId;
use crate::audio::ear::Heard;
use crate::audio::wav::Wave;

/// A sound at one side goes this far towards that ear, so that the other is not deaf.
const WIDEST_PAN: f32 = 0.85;
/// It is where [`Heard::treble`] is measured.
const TREBLE_HZ: f32 = 5000.0;
/// The level moves to a new one over this many frames, as a step would click.
const RAMP_FRAMES: usize = 512;
const FLAT: Coefficients<f32> = Coefficients { a1: 0.0, a2: 0.0, b0: 1.0, b1: 0.0, b2: 0.0 };

pub struct Voice {
    pub clip: ClipId,
    pub heard: Heard,
    looping: bool,
    /// It counts the clip's samples.
    place: f64,
    /// These are the left and the right, as they last were.
    gains: Vec2,
    shelf: DirectForm1<f32>,
}

/// The power is the same from any direction.
fn gains_of(heard: &Heard) -> Vec2 {
    let angle = FRAC_PI_4 * (1.0 + WIDEST_PAN * heard.direction.x);
    heard.gain * vec2(angle.cos(), angle.sin())
}

/// Gives the Catmull-Rom curve between the middle two.
fn cubic([before, from, to, after]: [f32; 4], share: f32) -> f32 {
    let (bend, twist) = (2.0 * before - 5.0 * from + 4.0 * to - after, 3.0 * (from - to) + after - before);
    from + 0.5 * share * (to - before + share * (bend + share * twist))
}

impl Voice {
    pub fn new(clip: ClipId, from: usize, looping: bool, heard: Heard) -> Self {
        Self { clip, heard, looping, place: from as f64, gains: gains_of(&heard), shelf: DirectForm1::new(FLAT) }
    }

    fn sample(&self, samples: &[i16]) -> f32 {
        let index = self.place as usize;
        let at_an_end = |offset: usize| match self.looping {
            true => samples[(index + offset + samples.len() - 1) % samples.len()],
            false => samples.get((index + offset).wrapping_sub(1)).copied().unwrap_or(0),
        };
        let around = samples.get(index.wrapping_sub(1)..).and_then(<[i16]>::first_chunk).copied();
        let around = around.unwrap_or_else(|| std::array::from_fn(at_an_end));
        cubic(around.map(f32::from), (self.place - index as f64) as f32) / 32_768.0
    }

    /// Returns whether there is more to come.
    pub fn add_to(&mut self, output: &mut [[f32; 2]], clip: &Wave, rate: u32) -> bool {
        // A shelf has half its decibels at its own frequency.
        let shelf = Type::HighShelf(40.0 * self.heard.treble.log10());
        let shelf = Coefficients::from_params(shelf, (rate as f32).hz(), TREBLE_HZ.hz(), Q_BUTTERWORTH_F32);
        self.shelf.update_coefficients(shelf.unwrap_or(FLAT));
        let (step, length) = (f64::from(self.heard.pitch * clip.rate as f32 / rate as f32), clip.samples.len() as f64);
        let (wanted, ramp) = (gains_of(&self.heard), output.len().min(RAMP_FRAMES));
        let slope = (wanted - self.gains) / ramp as f32;
        for (number, frame) in output.iter_mut().enumerate() {
            self.gains = if number + 1 < ramp { self.gains + slope } else { wanted };
            let sample = self.shelf.run(self.sample(&clip.samples));
            *frame = (Vec2::from(*frame) + sample * self.gains).into();
            self.place += step;
            if self.place >= length {
                if !self.looping {
                    return false;
                }
                self.place %= length;
            }
        }
        true
    }
}
