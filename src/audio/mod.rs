//! A view in, voices out.
//!
//! Each frame the soundscape lists every note that the camera could hear, and the mixer gives the
//! device's voices to the most audible of them.

mod bank;
mod chorus;
mod cues;
mod device;
mod ear;
mod engines;
mod happenings;
mod mixer;
#[cfg(not(target_family = "wasm"))]
#[allow(unsafe_code, reason = "the binding to OpenAL")]
mod openal;
mod shots;
#[cfg(any(not(target_os = "linux"), test))]
mod software;
mod sounds;
mod soundscape;
mod subject;
#[cfg(test)]
mod tests;
mod wav;
mod weather;

use std::path::Path;

use glam::Vec3;

use crate::assets::files::{Faults, Files};
use crate::math::Pose;
use crate::sim::{AircraftId, Event};
use crate::view::{Blaze, Cue, Snapshot};
use bank::Bank;
pub use bank::{Recordings, built_in_sounds};
pub use cues::{Volumes, Warning};
use device::{BackEnd, Change, Device};
use mixer::Mixer;
use soundscape::Soundscape;

/// With no device, one is tried whenever the system's list changes. It is also tried after this long and then after
/// twice the last wait.
const FIRST_RETRY_S: f32 = 1.0;

/// One frame, as the sound needs it.
#[derive(Clone, Copy)]
pub struct Hearing<'a> {
    /// The moment that is drawn. A leap in its time, either way, is taken for another battle.
    pub snapshot: &'a Snapshot,

    /// The fires that the picture shows.
    pub blazes: &'a [Blaze],
    /// The events of all the ticks since the last frame.
    pub events: &'a [Event],
    pub cues: &'a [Cue],
    /// The camera's pose, and the aircraft whose cockpit it is in.
    pub camera: Pose,
    pub aboard: Option<AircraftId>,
    /// Whom the camera follows.
    pub subject: Option<AircraftId>,
    /// The subject's stall buffet, from 0 to 1.
    pub buffet: f32,
    /// Sounds for as long as it is set.
    pub warning: Option<Warning>,
    /// The cows within a few hundred metres.
    pub cows: &'a [Vec3],
    /// Whether the menus' theme plays.
    pub music: bool,
    /// The world is silent, but cues still play.
    pub paused: bool,
    /// Seconds of the world to each real one.
    pub time_scale: f32,
    /// Real time since the last frame.
    pub step_s: f32,
    pub volumes: Volumes,
}

pub fn faults_in(files: &Files) -> Faults {
    let recordings = built_in_sounds();
    let of_sounds =
        |specs| files.sounds.as_ref().map(|it| Bank::of(specs, &recordings).take_from(it)).unwrap_or_default();
    sounds::read_specs(files, &recordings).map_or_else(|faults| faults, of_sounds)
}

enum Output {
    Open(Box<Mixer>),
    Lost { waited_s: f32, wait_s: f32 },
}

/// What the player should be told.
#[derive(Debug, PartialEq)]
pub enum News {
    /// There is no sound. The text gives the reason, and what to do about it.
    Silent(String),
    Restored,
}

pub struct Audio {
    bank: Bank,
    soundscape: Soundscape,
    output: Output,
    back_end: Option<Box<dyn BackEnd>>,
    /// Whether the last try at a device failed.
    silent: bool,
    news: Option<News>,
}

/// OpenAL comes first. On Linux cpal would need ALSA's headers to build, and OpenAL is in every distribution.
fn best_back_end() -> Result<Box<dyn BackEnd>, String> {
    #[cfg(not(target_family = "wasm"))]
    let found = openal::Library::find().map(|it| Box::new(it) as Box<dyn BackEnd>);
    #[cfg(target_family = "wasm")]
    let found: Result<_, ()> = Err(());
    #[cfg(not(target_os = "linux"))]
    let found = found.or(Ok(Box::new(software::Cpal) as Box<dyn BackEnd>));
    found
}

impl Audio {
    /// WAVs in `own_sounds` replace the `recordings` of the same name; a line comes back for each that
    /// was refused. It fails only without a back end, and says what to install. A device may come later.
    pub fn open(
        files: &Files,
        recordings: &Recordings,
        own_sounds: Option<&Path>,
    ) -> Result<(Self, Vec<String>), String> {
        let back_end = best_back_end()?;
        let (mut audio, refusals) = Self::without_device(files, recordings, own_sounds)?;
        audio.back_end = Some(back_end);
        audio.open_default(FIRST_RETRY_S);
        Ok((audio, refusals))
    }

    fn without_device(
        files: &Files,
        recordings: &Recordings,
        own_sounds: Option<&Path>,
    ) -> Result<(Self, Vec<String>), String> {
        let mut bank = Bank::of(sounds::read_specs(files, recordings).map_err(|faults| faults.join(" "))?, recordings);
        let refusals =
            own_sounds.into_iter().chain(files.sounds.as_deref()).flat_map(|it| bank.take_from(it)).collect();
        let output = Output::Lost { waited_s: 0.0, wait_s: FIRST_RETRY_S };
        Ok((Self { bank, soundscape: Soundscape::new(), output, back_end: None, silent: false, news: None }, refusals))
    }

    fn play_on(&mut self, mut device: Box<dyn Device>) {
        device.load(&self.bank);
        self.output = Output::Open(Box::new(Mixer::new(device)));
    }

    /// If that fails, it is tried again after `wait_s`.
    fn open_default(&mut self, wait_s: f32) {
        let Some(back_end) = &self.back_end else { return };
        // The old device is closed first, as some systems let only one program's stream have a card.
        self.output = Output::Lost { waited_s: 0.0, wait_s: wait_s.min(back_end.longest_wait_s()) };
        let failure = back_end.open().map(|device| self.play_on(device)).err();
        if self.silent != failure.is_some() {
            self.silent = failure.is_some();
            self.news = Some(failure.map_or(News::Restored, News::Silent));
        }
    }

    pub fn take_news(&mut self) -> Option<News> {
        self.news.take()
    }

    /// Call it once a frame, in menus too: loops go on as they are until the next call.
    pub fn hear(&mut self, hearing: &Hearing) {
        let step_s = if hearing.step_s.is_finite() { hearing.step_s.max(0.0) } else { 0.0 };
        let notes = self.soundscape.notes(hearing, &self.bank, step_s);
        match (&mut self.output, self.back_end.as_ref().and_then(|it| it.change())) {
            (_, Some(Change::Default)) | (Output::Lost { .. }, Some(Change::List)) => self.open_default(FIRST_RETRY_S),
            (Output::Open(mixer), _) if mixer.device.is_connected() => {
                mixer.play(notes, &self.bank, sounds::slider_gain(hearing.volumes.master), step_s);
            }
            (Output::Open(_), _) => self.output = Output::Lost { waited_s: 0.0, wait_s: FIRST_RETRY_S },
            (Output::Lost { waited_s, wait_s }, _) if *waited_s < *wait_s => *waited_s += step_s,
            (&mut Output::Lost { wait_s, .. }, _) => self.open_default(2.0 * wait_s),
        }
    }
}
