//! Gives a fixed number of voices to the most audible notes, and keeps their sum from clipping.

use super::bank::Bank;
use super::chorus::{DEVICE_LAG_S, Note, Playing};
use super::device::{Device, SOURCES};
use super::ear::Heard;
use crate::math::{approach, lerp, ramp, square, unit_hash};

/// The other sources are left to notes that are fading out.
pub const VOICES: usize = SOURCES * 5 / 8;
/// A note must be this much louder than one that has a voice to take it, or near equals would flutter.
const INCUMBENCY: f32 = 1.5;
const URGENCY: f32 = 30.0;
const FADE_IN_S: f32 = 0.07;
const FADE_OUT_S: f32 = 0.025;
const CEILING: f32 = 0.95;
/// The mix comes back up after a loud moment at this many times its level a second.
const RECOVERY: f32 = 1.2;

#[derive(Clone, Copy, Debug)]
struct Voice {
    note: Note,
    /// Whether its note is still sung. If not it fades, for a source stopped short clicks.
    held: bool,
    started: bool,
    fade: f32,
    silent_s: f32,
}

pub struct Mixer {
    pub device: Box<dyn Device>,
    /// One for each of the device's sources.
    voices: [Option<Voice>; SOURCES],
    /// The gain on everything, below 1 while the battle is too loud.
    headroom: f32,
}

impl Voice {
    fn sings(&self, note: &Note) -> bool {
        self.held && (self.note.clip, self.note.number) == (note.clip, note.number)
    }

    /// The peak in the louder ear, since a sound from the middle is shared between both.
    fn peak(&self) -> f32 {
        self.fade * self.note.peak() * lerp(0.72, 1.05, ramp(0.0, 0.5, self.note.heard.direction.x.abs()))
    }
}

impl Mixer {
    pub fn new(device: Box<dyn Device>) -> Self {
        Self { device, voices: [None; SOURCES], headroom: 1.0 }
    }

    pub fn play(&mut self, notes: Vec<Note>, bank: &Bank, master: f32, step_s: f32) {
        let notes = self.most_audible(notes);
        self.fade(&notes, step_s);
        for note in notes {
            if !self.voices.iter().flatten().any(|voice| voice.sings(&note)) {
                let fade = f32::from(matches!(note.playing, Playing::Beat(_) | Playing::Once(0.0)));
                self.voices[self.spare()] = Some(Voice { note, held: true, started: false, fade, silent_s: 0.0 });
            }
        }
        self.headroom = (self.headroom * (1.0 + RECOVERY * step_s)).min(CEILING / self.likely_peak()).min(1.0);
        // Those that play are turned down before anything new joins them.
        for started in [true, false] {
            for (source, voice) in self.voices.iter_mut().enumerate() {
                let Some(voice) = voice.as_mut().filter(|it| it.started == started) else { continue };
                let Note { clip, number, playing, heard, .. } = voice.note;
                let heard = Heard { gain: heard.gain * voice.fade * self.headroom * master, ..heard };
                if std::mem::replace(&mut voice.started, true) {
                    self.device.steer(source, &heard);
                    continue;
                }
                let (length, rate) = (bank.clip(clip).recording.samples.len(), bank.clip(clip).recording.rate);
                let (from, looping) = match playing {
                    Playing::Once(from_s) => ((from_s * rate as f32) as usize, false),
                    Playing::Drone => ((unit_hash(2, number as i32, 0) * length as f32) as usize, true),
                    Playing::Beat(share) => ((share * length as f32) as usize, true),
                };
                self.device.start(source, clip, from.min(length - 1), looping, &heard);
            }
        }
    }

    fn most_audible(&self, mut notes: Vec<Note>) -> Vec<Note> {
        let claim = |note: &Note| note.peak() * if note.urgent { URGENCY } else { 1.0 };
        let mut keep = |count: usize, claim: &dyn Fn(&Note) -> f32| {
            if notes.len() > count {
                notes.select_nth_unstable_by(count, |a, b| claim(b).total_cmp(&claim(a)));
                notes.truncate(count);
            }
        };
        // A first cut spares looking for the voices of thousands.
        keep(3 * VOICES, &claim);
        let has_voice = |note: &Note| self.voices.iter().flatten().any(|voice| voice.sings(note));
        keep(VOICES, &|note| claim(note) * if has_voice(note) { INCUMBENCY } else { 1.0 });
        notes
    }

    /// Voices follow their notes in, and fade out without them.
    fn fade(&mut self, notes: &[Note], step_s: f32) {
        for (source, slot) in self.voices.iter_mut().enumerate() {
            let Some(voice) = slot else { continue };
            if let Some(note) = notes.iter().find(|note| voice.sings(note)) {
                (voice.note, voice.fade) = (*note, approach(voice.fade, 1.0, step_s / FADE_IN_S));
            } else if voice.held || voice.fade > 0.0 {
                (voice.held, voice.fade) = (false, approach(voice.fade, 0.0, step_s / FADE_OUT_S));
            } else if voice.silent_s < DEVICE_LAG_S {
                voice.silent_s += step_s;
            } else {
                self.device.stop(source);
                *slot = None;
            }
        }
    }

    /// A free source, or else the one that has faded furthest.
    fn spare(&self) -> usize {
        let worth = |source: usize| match &self.voices[source] {
            None => f32::NEG_INFINITY,
            Some(voice) if voice.held => f32::INFINITY,
            Some(voice) => voice.peak() - voice.silent_s,
        };
        (0..SOURCES).min_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0)
    }

    /// Two voices may well peak together, but many do not: they add as noise does, and this allows for
    /// half as much again.
    fn likely_peak(&self) -> f32 {
        let peaks = self.voices.iter().flatten().map(Voice::peak);
        peaks.clone().sum::<f32>().min(1.5 * peaks.map(square).sum::<f32>().sqrt()).max(f32::EPSILON)
    }

    #[cfg(test)]
    pub fn voices_held(&self) -> usize {
        self.voices.iter().flatten().filter(|voice| voice.held).count()
    }
}
