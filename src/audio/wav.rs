//! Reads a WAV file, whoever wrote it, as one channel.
//!
//! hound decodes the samples, but loses its way after a chunk of odd size, trusts the lengths that
//! piped files get wrong, and misreads 24 bits kept in 32. So it is handed a plain header instead.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use hound::{SampleFormat, WavReader};

const MAX_SECONDS: usize = 60;
const MIN_RATE: u32 = 1000;
const MAX_RATE: u32 = 768_000;
/// Faster files are thinned, as OpenAL limits how many samples it will step over.
const MAX_PLAYED_RATE: u32 = 96_000;
const PCM: u16 = 1;
const FLOAT: u16 = 3;
const EXTENSIBLE: u16 = 0xfffe;

#[derive(Clone, Debug)]
pub struct Wave {
    pub rate: u32,
    /// There is always at least one sample.
    pub samples: Vec<i16>,
}

struct Format {
    encoding: u16,
    channels: u16,
    rate: u32,
    /// The size of one sample of one channel, with any padding.
    bytes: u16,
}

pub fn decode(file: &[u8]) -> Result<Wave> {
    ensure!(!file.is_empty(), "it is empty");
    ensure!(!file.starts_with(b"RF64") && !file.starts_with(b"RIFX"), "it is RF64 or big-endian; save it as plain WAV");
    ensure!(file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE"), "it is not a WAV file");
    let format = Format::read(chunk(file, b"fmt ").context("it has no format chunk")?)?;
    let data = chunk(file, b"data").context("it has no data chunk")?;
    let frames = data.len() / format.frame_bytes();
    ensure!(frames > 0, "it has no samples");
    ensure!(frames <= MAX_SECONDS * format.rate as usize, "it is longer than {MAX_SECONDS} seconds");
    let samples = format.samples(&data[..frames * format.frame_bytes()]).context("its samples cannot be read")?;
    ensure!(samples.iter().all(|it| it.is_finite()), "it has samples that are not numbers");

    let thinning = format.rate.div_ceil(MAX_PLAYED_RATE);
    let mono = means(&one_channel(&samples, format.channels.into()), thinning as usize);
    let peak = mono.iter().fold(1.0_f64, |peak, it| peak.max(it.abs()));
    let samples = mono.iter().map(|it| (it / peak * 32_768.0).round() as i16).collect();
    Ok(Wave { rate: format.rate / thinning, samples })
}

/// The body of the first chunk with a name, or as much of it as the file holds.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (&[a, b, c, d, length @ ..], body) = rest.split_first_chunk::<8>()?;
        let (found, after) = body.split_at(body.len().min(u32::from_le_bytes(length) as usize));
        if [a, b, c, d] == *name {
            // A program that writes to a pipe cannot go back to fill in the length, and some leave it at 0.
            return Some(if found.is_empty() && !starts_with_chunk(after) { after } else { found });
        }
        // An odd chunk should be padded with a zero, but not every editor does so.
        rest = if found.len() % 2 == 1 { after.strip_prefix(&[0]).unwrap_or(after) } else { after };
    }
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    let Some((&[a, b, c, d, length @ ..], body)) = bytes.split_first_chunk::<8>() else { return false };
    [a, b, c, d].iter().all(|it| it.is_ascii_alphanumeric() || *it == b' ')
        && u32::from_le_bytes(length) as usize <= body.len()
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self> {
        let word = |at: usize| {
            let bytes = chunk.get(at..).and_then(<[u8]>::first_chunk).context("its format chunk is cut short");
            bytes.map(|&bytes| u16::from_le_bytes(bytes))
        };
        let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
        let (channels, rate, bits) = (word(2)?, u32::from(word(4)?) | u32::from(word(6)?) << 16, word(14)?);
        let name = match encoding {
            PCM | FLOAT => None,
            2 | 0x11 => Some("ADPCM"),
            6 => Some("A-law"),
            7 => Some("mu-law"),
            0x55 => Some("MP3"),
            _ => Some("an unknown method"),
        };
        if let Some(name) = name {
            bail!("it is compressed with {name}; save it as PCM or float");
        }
        ensure!((1..=32).contains(&channels), "it has {channels} channels, and must have 1 to 32");
        ensure!((MIN_RATE..=MAX_RATE).contains(&rate), "its rate is {rate} Hz, and must be {MIN_RATE} to {MAX_RATE}");
        let readable = if encoding == FLOAT { bits == 32 || bits == 64 } else { (8..=32).contains(&bits) };
        ensure!(readable, "it has {bits}-bit samples; save it as PCM of 8 to 32 bits or as float of 32 or 64");
        let bytes = word(12)? / channels;
        let widest = if encoding == FLOAT { bits / 8 } else { 4 };
        ensure!((bits.div_ceil(8)..=widest).contains(&bytes), "its block size does not fit its {bits}-bit samples");
        Ok(Self { encoding, channels, rate, bytes })
    }

    fn frame_bytes(&self) -> usize {
        usize::from(self.channels * self.bytes)
    }

    /// Full scale is 1. Spare bits are the low ones, so a sample can be read as if it filled its bytes.
    fn samples(&self, data: &[u8]) -> hound::Result<Vec<f32>> {
        let (block, bits) = (self.channels * self.bytes, 8 * self.bytes);
        // hound has no 64-bit floats.
        if bits == 64 {
            return Ok(data.as_chunks().0.iter().map(|&it| f64::from_le_bytes(it) as f32).collect());
        }
        let header = [
            &b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0"[..],
            &self.encoding.to_le_bytes(),
            &self.channels.to_le_bytes(),
            &self.rate.to_le_bytes(),
            &(self.rate * u32::from(block)).to_le_bytes(),
            &block.to_le_bytes(),
            &bits.to_le_bytes(),
            b"data",
            &(data.len() as u32).to_le_bytes(),
        ]
        .concat();
        let (reader, full_scale) = (WavReader::new(header.chain(data))?, (1_u32 << (bits - 1)) as f32);
        match reader.spec().sample_format {
            SampleFormat::Float => reader.into_samples().collect(),
            SampleFormat::Int => reader.into_samples().map(|it| it.map(|it: i32| it as f32 / full_scale)).collect(),
        }
    }
}

/// OpenAL gives a place only to mono. Channels that would cancel are not mixed: the first stands for them.
fn one_channel(samples: &[f32], channels: usize) -> Vec<f64> {
    let samples: Vec<f64> = samples.iter().copied().map(f64::from).collect();
    let (mixed, first) = (means(&samples, channels), samples.iter().copied().step_by(channels).collect::<Vec<_>>());
    let energy = |samples: &[f64]| samples.iter().map(|it| it * it).sum::<f64>();
    if energy(&mixed) < 0.1 * energy(&first) { first } else { mixed }
}

fn means(samples: &[f64], group: usize) -> Vec<f64> {
    samples.chunks(group).map(|group| group.iter().sum::<f64>() / group.len() as f64).collect()
}
