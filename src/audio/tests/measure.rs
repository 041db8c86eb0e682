//! Levels, pitches and times of what the device played.

use std::f64::consts::TAU;

use crate::audio::device::LOOPBACK_RATE;

const RATE: f32 = LOOPBACK_RATE as f32;
/// Silence is 80 dB down.
const SILENCE: f32 = 1e-4;

/// Each frame holds the left sample, then the right.
pub struct Tape(pub Vec<[f32; 2]>);

pub fn decibels(ratio: f32) -> f32 {
    20.0 * ratio.log10()
}

impl Tape {
    pub fn between(&self, from_s: f32, to_s: f32) -> Self {
        Self(self.0[(from_s * RATE) as usize..((to_s * RATE) as usize).min(self.0.len())].to_vec())
    }

    pub fn after(&self, from_s: f32) -> Self {
        self.between(from_s, f32::MAX)
    }

    pub fn peak(&self) -> f32 {
        assert!(self.0.as_flattened().iter().all(|it| it.is_finite()));
        self.0.as_flattened().iter().fold(0.0, |peak, it| it.abs().max(peak))
    }

    pub fn is_silent(&self) -> bool {
        self.peak() < SILENCE
    }

    pub fn sides(&self) -> [f32; 2] {
        let energy = |side: usize| self.0.iter().map(|it| f64::from(it[side]).powi(2)).sum::<f64>();
        [0, 1].map(|side| (energy(side) / self.0.len() as f64).sqrt() as f32)
    }

    pub fn rms(&self) -> f32 {
        let [left, right] = self.sides();
        left.hypot(right) / 2_f32.sqrt()
    }

    pub fn onset_s(&self) -> Option<f32> {
        self.0.iter().position(|it| it[0].abs().max(it[1].abs()) > SILENCE).map(|index| index as f32 / RATE)
    }

    /// The level of the slope over that of the sound, as a frequency: a tone's own, and higher for more treble.
    pub fn brightness_hz(&self) -> f32 {
        let slopes = self.0.windows(2).map(|pair| [0, 1].map(|side| pair[1][side] - pair[0][side]));
        (Self(slopes.collect()).rms() / self.rms() / 2.0).asin() * RATE / std::f32::consts::PI
    }

    /// The strongest frequency in a range, to a third of a per cent, by Goertzel's filter.
    pub fn strongest_hz(&self, from_hz: f32, to_hz: f32) -> f32 {
        let power = |hz: f32| {
            let turn = 2.0 * (TAU * f64::from(hz / RATE)).cos();
            let step =
                |(last, before): (f64, f64), it: &[f32; 2]| (f64::from(it[0] + it[1]) + turn * last - before, last);
            let (last, before) = self.0.iter().fold((0.0, 0.0), step);
            last * last + before * before - turn * last * before
        };
        let tried = std::iter::successors(Some(from_hz), |hz| Some(hz * 1.003)).take_while(|&hz| hz < to_hz);
        tried.map(|hz| (hz, power(hz))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    }

    /// Keeps it for a listener or a spectrogram, if `FACHODA_TAPES` names a folder.
    pub fn keep(&self, name: &str) {
        let Some(folder) = std::env::var_os("FACHODA_TAPES") else { return };
        let (sample_rate, sample_format) = (RATE as u32, hound::SampleFormat::Float);
        let spec = hound::WavSpec { channels: 2, sample_rate, bits_per_sample: 32, sample_format };
        let mut writer =
            hound::WavWriter::create(std::path::Path::new(&folder).join(format!("{name}.wav")), spec).unwrap();
        self.0.as_flattened().iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
    }
}
