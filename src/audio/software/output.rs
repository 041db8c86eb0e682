//! The system's own sound, through cpal: WASAPI on Windows, Core Audio on macOS and Web Audio in a browser.

use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Error, ErrorKind, OutputCallbackInfo, Stream};

use super::{Desk, Speaker};
use crate::audio::device::{BackEnd, Change, Device};

/// A browser asks for sound between two frames, and after a hitch asks for all that it has missed, to play it in a
/// heap. So what is later than the first of these is silent, and after the second the stream is begun afresh.
const TOO_LATE: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(1500)];

pub struct Cpal;

fn play(device: &cpal::Device) -> Result<Speaker<Stream>, Error> {
    let config = device.default_output_config()?.config();
    let (desk, channels, mut mixed) = (Desk::new(config.sample_rate), usize::from(config.channels), Vec::new());
    let (played, troubled) = (desk.clone(), desk.clone());
    let fill = move |output: &mut [f32], about: &OutputCallbackInfo| {
        output.fill(0.0);
        let late = about.timestamp().callback.saturating_duration_since(about.timestamp().playback);
        if late > TOO_LATE[0] {
            return played.channels().is_connected &= late < TOO_LATE[1];
        }
        mixed.resize(output.len() / channels, [0.0; 2]);
        played.mix(&mut mixed);
        for (frame, [left, right]) in
            output.chunks_mut(channels).zip(mixed.iter().map(|it| it.map(|it| it.clamp(-1.0, 1.0))))
        {
            match frame {
                [first, second, ..] => (*first, *second) = (left, right),
                mono => mono.fill((left + right) / 2.0),
            }
        }
    };
    let note = move |error: Error| {
        troubled.channels().is_connected &=
            matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied);
    };
    let stream = device.build_output_stream(config, fill, note, None)?;
    stream.play()?;
    Ok(Speaker { desk, _stream: stream })
}

impl BackEnd for Cpal {
    fn open(&self) -> Result<Box<dyn Device>, String> {
        let device =
            cpal::default_host().default_output_device().ok_or("there is no device to play on; connect one.")?;
        Ok(Box::new(play(&device).map_err(|error| format!("the device cannot be opened ({error})."))?))
    }

    /// cpal follows the default device, or else ends the stream.
    fn change(&self) -> Option<Change> {
        None
    }

    fn longest_wait_s(&self) -> f32 {
        4.0
    }
}
