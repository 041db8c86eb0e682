//! The back end for where there is no OpenAL: the voices are mixed here, and cpal plays them.

#[cfg(not(target_os = "linux"))]
mod output;
mod voice;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::bank::{Bank, ClipId};
use super::device::{Device, SOURCES};
use super::ear::Heard;
use super::wav::Wave;
#[cfg(not(target_os = "linux"))]
pub use output::Cpal;
use voice::Voice;

/// Voices that nobody has steered for this long are silent, or a game that has crashed or hung would drone on.
const UNATTENDED_S: u32 = 2;

/// The game and the output's own thread share it.
#[derive(Clone)]
struct Desk(Arc<Mutex<Channels>>);

struct Channels {
    rate: u32,
    clips: Vec<Wave>,
    voices: [Option<Voice>; SOURCES],
    is_connected: bool,
    /// This many frames have been mixed since a voice was last started or steered.
    unattended: usize,
}

pub struct Speaker<Stream> {
    desk: Desk,
    /// It plays for as long as it is kept.
    _stream: Stream,
}

impl Desk {
    fn new(rate: u32) -> Self {
        Self(Arc::new(Mutex::new(Channels {
            rate,
            clips: Vec::new(),
            voices: [const { None }; SOURCES],
            is_connected: true,
            unattended: 0,
        })))
    }

    fn channels(&self) -> MutexGuard<'_, Channels> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn attend(&self) -> MutexGuard<'_, Channels> {
        let mut channels = self.channels();
        channels.unattended = 0;
        channels
    }

    /// Each frame holds the left sample, then the right.
    fn mix(&self, output: &mut [[f32; 2]]) {
        output.fill([0.0; 2]);
        let Channels { rate, clips, voices, unattended, .. } = &mut *self.channels();
        *unattended = unattended.saturating_add(output.len());
        if *unattended > (UNATTENDED_S * *rate) as usize {
            return;
        }
        for slot in voices {
            slot.take_if(|voice| !voice.add_to(output, &clips[voice.clip.0], *rate));
        }
    }
}

#[cfg(test)]
impl Speaker<()> {
    pub fn loopback() -> Self {
        Self { desk: Desk::new(super::device::LOOPBACK_RATE as u32), _stream: () }
    }
}

impl<Stream> Device for Speaker<Stream> {
    fn load(&mut self, bank: &Bank) {
        self.desk.channels().clips = bank.clips.iter().map(|it| it.recording.clone()).collect();
    }

    fn is_connected(&self) -> bool {
        self.desk.channels().is_connected
    }

    fn start(&self, source: usize, clip: ClipId, from: usize, looping: bool, heard: &Heard) {
        self.desk.attend().voices[source] = Some(Voice::new(clip, from, looping, *heard));
    }

    fn steer(&self, source: usize, heard: &Heard) {
        if let Some(voice) = &mut self.desk.attend().voices[source] {
            voice.heard = *heard;
        }
    }

    fn stop(&self, source: usize) {
        self.desk.channels().voices[source] = None;
    }

    #[cfg(test)]
    fn render(&self, frames: usize) -> Vec<[f32; 2]> {
        let mut output = vec![[0.0; 2]; frames];
        self.desk.mix(&mut output);
        output
    }
}
