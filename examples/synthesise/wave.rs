//! A stretch of sound, and the ways to make and shape one.
//!
//! A looped wave is a circle: what is added runs over its end into its start, tones fit it a whole
//! number of times, and filters go round twice. So it has no seam, and needs no cross-fade.

use std::f32::consts::TAU;

use libm::{expf, sinf, tanhf};
use rand::RngExt;

pub type Random = rand_pcg::Pcg32;

pub const RATE: f32 = 44_100.0;

#[derive(Clone)]
pub struct Wave {
    pub samples: Vec<f32>,
    pub looped: bool,
}

/// Silence that plays once. Its length is even, so that its rate can be halved.
pub fn once(seconds: f32) -> Wave {
    Wave { samples: vec![0.0; 2 * (seconds * RATE / 2.0).round() as usize], looped: false }
}

pub fn looped(seconds: f32) -> Wave {
    Wave { looped: true, ..once(seconds) }
}

/// A struck body, from each mode's frequency, decay time and strength.
pub fn modes(seconds: f32, modes: &[(f32, f32, f32)]) -> Wave {
    let ringing =
        |t: f32| modes.iter().map(|&(hz, decay_s, level)| level * expf(-t / decay_s) * sinf(TAU * hz * t)).sum();
    once(seconds).map(|t, _| ringing(t))
}

/// Noise that starts at once and dies away.
pub fn burst(decay_s: f32, random: &mut Random) -> Wave {
    once(8.0 * decay_s + 0.01).noise(random).struck(0.0002, decay_s)
}

/// The pressure of a blast (Friedlander's curve): a shock, a push that lasts `push_s`, then a long suck.
pub fn shock(push_s: f32) -> Wave {
    once(12.0 * push_s).map(|t, _| (1.0 - t / push_s) * expf(-t / push_s))
}

/// A low blow whose pitch drops as it dies.
pub fn thump(hz: f32, decay_s: f32) -> Wave {
    once(7.0 * decay_s).tone(|t| hz * glide(1.8, 1.0, 0.5 * decay_s, t), &[1.0, 0.3, 0.1]).struck(0.001, decay_s)
}

/// The value at `t` of something that settles from `from` to `to`.
pub fn glide(from: f32, to: f32, lag_s: f32, t: f32) -> f32 {
    to + (from - to) * expf(-t / lag_s)
}

/// A smooth line through points of time and value, level beyond them.
pub fn curve(points: &[(f32, f32)], t: f32) -> f32 {
    points.windows(2).fold(points[0].1, |value, pair| {
        let share = ((t - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0);
        value + (pair[1].1 - pair[0].1) * share * share * (3.0 - 2.0 * share)
    })
}

impl Wave {
    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / RATE
    }

    pub fn at(&self, t: f32) -> f32 {
        self.samples[(t * RATE) as usize % self.samples.len()]
    }

    pub fn peak(&self) -> f32 {
        self.samples.iter().fold(0.0, |peak, it| it.abs().max(peak))
    }

    pub fn rms(&self) -> f32 {
        (self.samples.iter().map(|it| it * it).sum::<f32>() / self.samples.len() as f32).sqrt()
    }

    /// A wave of the same length, from each sample's time and value.
    pub fn map(&self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        let samples = self.samples.iter().enumerate().map(|(index, &it)| change(index as f32 / RATE, it));
        Self { samples: samples.collect(), looped: self.looped }
    }

    pub fn noise(&self, random: &mut Random) -> Self {
        self.map(|_, _| random.random_range(-1.0..1.0))
    }

    /// A smooth random drift within ±1, which turns about `hz` times a second.
    pub fn wander(&self, hz: f32, random: &mut Random) -> Self {
        let count = (hz * self.seconds()).round().max(2.0);
        let points: Vec<f32> = (0..count as usize).map(|_| random.random_range(-1.0..1.0)).collect();
        self.map(|t, _| {
            let place = t / self.seconds() * count;
            let [from, to] = [0, 1].map(|step| points[(place as usize + step) % points.len()]);
            curve(&[(0.0, from), (1.0, to)], place.fract())
        })
    }

    /// A tone that follows `hz`, with harmonics of these strengths.
    pub fn tone(&self, hz: impl Fn(f32) -> f32, harmonics: &[f32]) -> Self {
        let steps = self.map(|t, _| hz(t) / RATE);
        let turns: f64 = steps.samples.iter().copied().map(f64::from).sum();
        let (fit, mut phase) = (if self.looped { turns.round() / turns } else { 1.0 }, 0.0);
        steps.map(|_, step| {
            let angle = TAU * phase as f32;
            phase = (phase + f64::from(step) * fit).fract();
            let audible = harmonics.iter().take((0.5 / step) as usize);
            audible.enumerate().map(|(index, level)| level * sinf(angle * (index + 1) as f32)).sum()
        })
    }

    pub fn shaped(&self, gain: impl Fn(f32) -> f32) -> Self {
        self.map(|t, it| it * gain(t))
    }

    pub fn struck(&self, attack_s: f32, decay_s: f32) -> Self {
        self.shaped(|t| glide(0.0, 1.0, attack_s, t) * expf(-t / decay_s))
    }

    /// Swells and sinks at random, by up to `depth` nepers.
    pub fn fluttering(&self, hz: f32, depth: f32, random: &mut Random) -> Self {
        let drift = self.wander(hz, random);
        self.shaped(|t| expf(depth * drift.at(t)))
    }

    /// Overloaded, as the air and the ear are by anything very loud.
    pub fn driven(&self, drive: f32) -> Self {
        let gain = drive / self.peak();
        self.map(|_, it| tanhf(it * gain))
    }

    pub fn add(&mut self, at_s: f32, other: &Self, gain: f32) {
        let (start, length) = ((at_s * RATE).round() as isize, self.samples.len() as isize);
        for (index, sample) in (start..).zip(&other.samples) {
            if self.looped || (0..length).contains(&index) {
                self.samples[index.rem_euclid(length) as usize] += sample * gain;
            }
        }
    }

    /// With a passing sound added, scaled to a peak.
    pub fn with(mut self, at_s: f32, other: Self, peak: f32) -> Self {
        self.add(at_s, &other, peak / other.peak());
        self
    }

    /// With a lasting sound added, scaled to a mean level.
    pub fn over(mut self, other: Self, rms: f32) -> Self {
        self.add(0.0, &other, rms / other.rms());
        self
    }

    /// With `count` small sounds added, most of them faint. `when` turns an even chance into a time and a gain.
    pub fn strewn(
        mut self,
        count: usize,
        random: &mut Random,
        when: impl Fn(f32) -> (f32, f32),
        grain: impl Fn(&mut Random) -> Self,
    ) -> Self {
        for _ in 0..count {
            let ((at_s, gain), luck) = (when(random.random()), random.random_range(0.3..1.0_f32));
            self = self.with(at_s, grain(random), gain * luck * luck);
        }
        self
    }
}
