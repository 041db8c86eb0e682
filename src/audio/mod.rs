//! Events in, OpenAL voices out.
//!
//! Each frame the soundscape lists every note that the camera could hear, and the mixer gives the
//! device's voices to the most audible of them.

mod bank;
mod chorus;
mod cues;
mod ear;
mod engines;
mod happenings;
mod mixer;
#[allow(unsafe_code, reason = "the binding to OpenAL")]
mod openal;
mod shots;
mod sounds;
mod soundscape;
mod subject;
#[cfg(test)]
mod tests;
mod wav;

use std::path::Path;

use glam::Vec3;

use crate::assets::files::{Faults, Files};
use crate::scene::{Blaze, Camera, Snapshot};
use crate::sim::{AircraftId, Event};
use crate::terrain::Terrain;
use bank::Bank;
pub use cues::{Cue, Volumes, Warning};
use mixer::Mixer;
use openal::Device;
use soundscape::Soundscape;

/// A lost device is looked for after the first wait, and then ever less often, as looking holds up a frame.
const RETRY_S: (f32, f32) = (1.0, 16.0);

/// One frame, as the sound needs it.
#[derive(Clone, Copy)]
pub struct Hearing<'a> {
    /// The moment that is drawn. A leap in its time, either way, is taken for another battle.
    pub snapshot: &'a Snapshot,
    pub terrain: &'a Terrain,
    /// The picture's.
    pub blazes: &'a [Blaze],
    /// Of all the ticks since the last frame.
    pub events: &'a [Event],
    pub cues: &'a [Cue],
    pub camera: &'a Camera,
    /// Whom the camera follows.
    pub subject: Option<AircraftId>,
    /// The subject's stall buffet, from 0 to 1.
    pub buffet: f32,
    /// Sounds for as long as it is set.
    pub warning: Option<Warning>,
    /// Those within a few hundred metres.
    pub cows: &'a [Vec3],
    /// The world is silent, but cues still play.
    pub paused: bool,
    /// Seconds of the world to each real one.
    pub time_scale: f32,
    /// Real time since the last frame.
    pub step_s: f32,
    pub volumes: Volumes,
}

/// Each with its file's name.
pub fn built_in_sounds() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
    bank::BUILT_IN.files().map(|it| (it.path(), it.contents()))
}

pub fn faults_in(files: &Files) -> Faults {
    let of_sounds = |specs: Vec<_>| files.sounds.iter().flat_map(|it| Bank::of(&specs).take_from(it)).collect();
    sounds::read_specs(files).map_or_else(|faults| faults, of_sounds)
}

enum Output {
    Open(Box<Mixer>),
    Lost { waited_s: f32, wait_s: f32 },
}

pub struct Audio {
    bank: Bank,
    soundscape: Soundscape,
    output: Output,
}

impl Audio {
    /// WAVs in `own_sounds` replace the built-in ones of the same name; a line comes back for each that
    /// was refused. The error is one line, which says what is missing and what to install.
    pub fn open(own_sounds: Option<&Path>) -> Result<(Self, Vec<String>), String> {
        Ok(Self::on(Device::open()?, own_sounds))
    }

    fn on(mut device: Device, own_sounds: Option<&Path>) -> (Self, Vec<String>) {
        let mut bank = Bank::built_in();
        let refusals =
            own_sounds.into_iter().chain(Files::in_use().sounds.as_deref()).flat_map(|it| bank.take_from(it)).collect();
        device.load(&bank);
        (Self { bank, soundscape: Soundscape::new(), output: Output::Open(Box::new(Mixer::new(device))) }, refusals)
    }

    /// Call it once a frame, in menus too: loops go on as they are until the next call.
    pub fn hear(&mut self, hearing: &Hearing) {
        let step_s = if hearing.step_s.is_finite() { hearing.step_s.max(0.0) } else { 0.0 };
        let notes = self.soundscape.notes(hearing, &self.bank, step_s);
        match &mut self.output {
            Output::Open(mixer) if mixer.device.is_connected() => {
                mixer.play(notes, &self.bank, sounds::slider_gain(hearing.volumes.master), step_s);
            }
            Output::Open(_) => self.output = Output::Lost { waited_s: 0.0, wait_s: RETRY_S.0 },
            Output::Lost { waited_s, wait_s } if *waited_s < *wait_s => *waited_s += step_s,
            &mut Output::Lost { wait_s, .. } => {
                self.output = match Device::open() {
                    Ok(mut device) => {
                        device.load(&self.bank);
                        Output::Open(Box::new(Mixer::new(device)))
                    }
                    Err(_) => Output::Lost { waited_s: 0.0, wait_s: (2.0 * wait_s).min(RETRY_S.1) },
                };
            }
        }
    }
}
