//! Filters, pipes and rooms.

use std::f32::consts::PI;

use libm::{expf, tanf};
use rand::RngExt;

use crate::wave::{RATE, Random, Wave};

const FLAT_Q: f32 = 0.707;

#[derive(Clone, Copy)]
pub enum Pass {
    Low,
    Band,
    High,
}

impl Wave {
    /// Runs something that has a memory. Round a loop it goes twice, to reach the start already ringing.
    pub fn through(&self, mut filter: impl FnMut(f32, f32) -> f32) -> Self {
        if self.looped {
            self.map(&mut filter);
        }
        self.map(filter)
    }

    /// A state-variable filter, which stays stable however fast `hz` moves.
    pub fn swept(&self, pass: Pass, hz: impl Fn(f32) -> f32, q: f32) -> Self {
        let (mut first, mut second) = (0.0, 0.0);
        self.through(|t, input| {
            let step = tanf(PI * (hz(t) / RATE).min(0.45));
            let high = (input - (1.0 / q + step) * first - second) / (1.0 + step * (step + 1.0 / q));
            let band = step * high + first;
            let low = step * band + second;
            (first, second) = (step * high + band, step * band + low);
            match pass {
                Pass::Low => low,
                Pass::Band => band / q,
                Pass::High => high,
            }
        })
    }

    pub fn low(&self, hz: f32) -> Self {
        self.swept(Pass::Low, |_| hz, FLAT_Q)
    }

    pub fn high(&self, hz: f32) -> Self {
        self.swept(Pass::High, |_| hz, FLAT_Q)
    }

    pub fn band(&self, hz: f32, q: f32) -> Self {
        self.swept(Pass::Band, |_| hz, q)
    }

    /// Falls by 6 dB an octave above `hz`, half as steeply as [`Self::low`].
    pub fn dulled(&self, hz: f32) -> Self {
        let (share, mut held) = (1.0 - expf(-2.0 * PI * hz / RATE), 0.0);
        self.through(|_, input| {
            held += share * (input - held);
            held
        })
    }

    /// Only what these resonances pick out: each has a frequency, a sharpness and a strength.
    pub fn resonating(&self, resonances: &[(f32, f32, f32)]) -> Self {
        let mut sum = self.map(|_, _| 0.0);
        resonances.iter().for_each(|&(hz, q, level)| sum.add(0.0, &self.band(hz, q), level));
        sum
    }

    /// Through a pipe whose open end sends part of each wave back inverted: it rings at odd quarter waves.
    pub fn piped(&self, length_m: f32, reflection: f32) -> Self {
        const HOT_GAS_MPS: f32 = 520.0;
        let mut pipe = vec![0.0; (2.0 * length_m / HOT_GAS_MPS * RATE) as usize];
        let (mut index, mut back) = (0, 0.0);
        self.through(|_, input| {
            index = (index + 1) % pipe.len();
            // High notes escape, and low ones return.
            back += 0.35 * (pipe[index] - back);
            pipe[index] = input - reflection * back;
            pipe[index]
        })
    }

    /// With echoes that fade over `decay_s` and hold nothing above `hz`; `wet` is their share of the level.
    pub fn echoing(mut self, decay_s: f32, hz: f32, wet: f32, random: &mut Random) -> Self {
        const ECHOES: usize = 500;
        let dull = self.low(hz);
        for _ in 0..ECHOES {
            let (late, sign) = (random.random_range(0.0..6.0), if random.random() { 1.0 } else { -1.0 });
            self.add(0.012 + late * decay_s, &dull, sign * wet * expf(-late) * (12.0 / ECHOES as f32).sqrt());
        }
        self
    }
}
