//! A frame of the game in, the notes that it sounds out. Nothing here knows of OpenAL.

use super::bank::Bank;
use super::chorus::{Chorus, Note, Playing};
use super::ear::{Ear, Place};
use super::engines::Engines;
use super::shots::Shots;
use super::sounds::Sound;
use super::subject::Subject;
use super::{Hearing, Warning, happenings, weather};

/// The world's clock may run back, or ahead of what was expected, by this much and be the same world.
const SLACK_S: (f32, f32) = (0.1, 1.0);

#[derive(Debug)]
pub struct Soundscape {
    seconds: f64,
    ear: Ear,
    shots: Shots,
    engines: Engines,
    subject: Subject,
}

impl Soundscape {
    pub fn new() -> Self {
        let (ear, engines, subject) = Default::default();
        Self { seconds: f64::NEG_INFINITY, ear, shots: Shots::new(), engines, subject }
    }

    pub fn notes(&mut self, hearing: &Hearing, bank: &Bank, step_s: f32) -> Vec<Note> {
        let world_s = self.keep_time(hearing, step_s);
        self.ear.follow(hearing, world_s);
        let (mut chorus, shots) = (Chorus { hearing, ear: &self.ear, bank, notes: Vec::new() }, &mut self.shots);
        for &cue in hearing.cues {
            shots.play(happenings::cued(cue));
        }
        if hearing.music {
            chorus.add(Sound::Theme.at(Place::Head), 0, 0, Playing::Beat(0.0));
        }
        if !hearing.paused {
            weather::sing(&mut chorus, shots, world_s);
            for &event in hearing.events {
                happenings::react(event, hearing, shots);
            }
            happenings::moo(hearing.cows, step_s, shots);
            happenings::sing(&mut chorus);
            self.engines.sing(&mut chorus, shots, step_s);
            self.subject.sing(&mut chorus, shots, world_s);
            if let Some(warning) = hearing.warning {
                let sound = match warning {
                    Warning::Stall => Sound::StallWarning,
                    Warning::PullUp => Sound::PullUpWarning,
                };
                chorus.add(sound.at(Place::Head), 0, 0, Playing::Beat(0.0));
            }
        }
        shots.sing(&mut chorus, step_s, world_s);
        chorus.notes
    }

    /// How far the world has moved on. After a leap it is another world, and the old one is forgotten.
    fn keep_time(&mut self, hearing: &Hearing, step_s: f32) -> f32 {
        let world_s = (hearing.snapshot.seconds - self.seconds) as f32;
        self.seconds = hearing.snapshot.seconds;
        if (-SLACK_S.0..step_s * hearing.time_scale.max(1.0) + SLACK_S.1).contains(&world_s) {
            return world_s.max(0.0);
        }
        self.shots.forget_the_world();
        (self.engines, self.subject) = Default::default();
        0.0
    }
}
