//! Brings every sound to one loudness, and writes it.

use std::f32::consts::PI;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use libm::{cosf, exp10f, log10f, sinf, tanhf};

use crate::wave::{RATE, Wave, curve};

const LOUDNESS_LUFS: f32 = -13.0;
/// About as long as the ear sums a sound, so that a click and a drone measure alike.
const WINDOW_S: f32 = 0.1;
/// Peaks are rounded off between these two levels.
const KNEE: f32 = 0.6;
const CEILING: f32 = 0.92;

/// Half the rate is half the size, for a sound with little above 10 kHz.
#[derive(Clone, Copy, PartialEq)]
pub enum Band {
    Full,
    Half,
}

/// Returns its line of the table that the synthesiser prints.
pub fn write(wave: &Wave, band: Band, path: &Path) -> hound::Result<String> {
    let wave = levelled(&tidied(wave));
    let (samples, rate) = if band == Band::Half { (halved(&wave), RATE / 2.0) } else { (wave.samples.clone(), RATE) };
    let spec = WavSpec { channels: 1, sample_rate: rate as u32, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut writer = WavWriter::create(path, spec)?;
    samples.iter().try_for_each(|it| writer.write_sample((it * 32_767.0).round() as i16))?;
    writer.finalize()?;
    let peak_db = 20.0 * log10f(Wave { samples, ..wave }.peak());
    Ok(format!("{:5.2} s {rate:6} Hz {:6.1} LUFS  peak {peak_db:5.1} dB", wave.seconds(), loudness(&wave)))
}

/// Without what no loudspeaker plays and, unless it loops, with both ends at rest.
fn tidied(wave: &Wave) -> Wave {
    let (wave, end) = (wave.high(28.0), wave.seconds());
    if wave.looped {
        return wave;
    }
    wave.shaped(|t| curve(&[(0.0, 0.0), (0.0003, 1.0), (0.75 * end, 1.0), (end, 0.0)], t))
}

fn levelled(wave: &Wave) -> Wave {
    let rounded = |gain: f32| {
        wave.map(|_, it| {
            let (level, room) = ((it * gain).abs(), CEILING - KNEE);
            (level.min(KNEE) + room * tanhf((level - KNEE).max(0.0) / room)).copysign(it)
        })
    };
    // Rounding takes some loudness away, so the gain is found in steps.
    rounded((0..8).fold(KNEE / wave.peak(), |gain, _| gain * exp10f((LOUDNESS_LUFS - loudness(&rounded(gain))) / 20.0)))
}

/// Of the loudest moment, weighted as in ITU-R BS.1770.
fn loudness(wave: &Wave) -> f32 {
    let head = biquad(wave, [1.530_841_23, -2.650_979_995, 1.169_079_08], [-1.663_655_113, 0.712_595_428]);
    let weighted = biquad(&head, [1.0, -2.0, 1.0], [-1.989_169_674, 0.989_199_036]);
    let window = (WINDOW_S * RATE) as usize;
    let energy = |start| weighted.samples.iter().skip(start).take(window).map(|it| it * it).sum::<f32>();
    let most = (0..wave.samples.len()).step_by(window / 10).map(energy).fold(0.0, f32::max);
    10.0 * log10f(most / window as f32) - 0.691
}

fn biquad(wave: &Wave, forward: [f64; 3], back: [f64; 2]) -> Wave {
    let mut held = [0.0; 2];
    wave.through(|_, input| {
        let input = f64::from(input);
        let output = forward[0] * input + held[0];
        held = [forward[1] * input - back[0] * output + held[1], forward[2] * input - back[1] * output];
        output as f32
    })
}

/// Every second sample, after a windowed sinc has removed what would fold back.
fn halved(wave: &Wave) -> Vec<f32> {
    const REACH: i32 = 32;
    const CUTOFF: f32 = 0.46;
    let mut smooth = wave.map(|_, it| CUTOFF * it);
    for offset in (-REACH..=REACH).filter(|&it| it != 0).map(|it| it as f32) {
        let window = 0.5 + 0.5 * cosf(PI * offset / REACH as f32);
        smooth.add(offset / RATE, wave, window * sinf(PI * CUTOFF * offset) / (PI * offset));
    }
    smooth.samples.into_iter().step_by(2).collect()
}
