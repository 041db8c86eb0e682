//! Everything that could be heard in one frame.
//!
//! It is listed afresh each time, and the mixer silences whatever is no longer on the list. So no
//! pause, cut or new battle can leave a sound stuck.

use super::Hearing;
use super::bank::{Bank, ClipId};
use super::ear::{Ear, Heard, Place};
use super::sounds::{Sound, Volume};

/// Peaks below this, 66 dB down, are not worth a voice.
const FAINTEST: f32 = 0.0005;
/// What a device plays lags the frame by up to this.
pub const DEVICE_LAG_S: f32 = 0.06;

/// A sound as it leaves its place.
#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub sound: Sound,
    pub place: Place,
    pub gain: f32,
    pub pitch: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Playing {
    /// With how far into its clip it is.
    Once(f32),
    /// A loop that swells in from anywhere, so that two of a kind are not in step.
    Drone,
    /// A loop that starts at once, this share of the way round.
    Beat(f32),
}

/// A sound as it reaches the ear.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub clip: ClipId,
    /// Tells it from other notes of the same clip, from frame to frame.
    pub number: usize,
    pub playing: Playing,
    pub heard: Heard,
    /// The highest that it will reach from now on, at a gain of 1.
    pub clip_peak: f32,
    /// It counts as far louder than it is, when voices are shared out.
    pub urgent: bool,
}

pub struct Chorus<'a> {
    pub hearing: &'a Hearing<'a>,
    pub ear: &'a Ear,
    pub bank: &'a Bank,
    pub notes: Vec<Note>,
}

impl Sound {
    pub fn at(self, place: Place) -> Call {
        Call { sound: self, place, gain: 1.0, pitch: 1.0 }
    }
}

impl Call {
    pub fn gain(self, gain: f32) -> Self {
        Self { gain: self.gain * gain.clamp(0.0, 1.0), ..self }
    }

    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch: self.pitch * pitch, ..self }
    }
}

impl Note {
    pub fn peak(&self) -> f32 {
        self.heard.gain * self.clip_peak
    }
}

impl Chorus<'_> {
    pub fn heard(&self, call: Call) -> Option<Heard> {
        let spec = self.bank.spec(call.sound);
        let heard = self.ear.hears(spec, call.place, self.hearing.snapshot)?;
        let gain = heard.gain * call.gain * spec.gain * spec.volume.gain(&self.hearing.volumes);
        let pitch = (heard.pitch * call.pitch).clamp(0.25, 3.0);
        (gain > FAINTEST && pitch.is_finite()).then_some(Heard { gain, pitch, ..heard })
    }

    /// `file` picks among the sound's files. Returns the pitch at which it is heard, if it is.
    pub fn add(&mut self, call: Call, file: usize, number: usize, playing: Playing) -> Option<f32> {
        let (heard, clip) = (self.heard(call)?, self.bank.id(call.sound, file));
        let from_s = if let Playing::Once(from_s) = playing { from_s - DEVICE_LAG_S * heard.pitch } else { 0.0 };
        let clip_peak = self.bank.clip(clip).peak_after(from_s);
        let own = matches!(call.place, Place::On(id, _) if Some(id) == self.hearing.subject);
        let urgent = own || matches!(self.bank.spec(call.sound).volume, Volume::Interface | Volume::Music);
        self.notes.push(Note { clip, number, playing, heard, clip_peak, urgent });
        Some(heard.pitch)
    }

    /// Adds a loop of which there is only one.
    pub fn drone(&mut self, call: Call) {
        self.add(call, 0, 0, Playing::Drone);
    }
}
