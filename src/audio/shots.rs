//! Sounds that play once: on their way through the air, and then in the ear.
//!
//! Each keeps its own time whether it has a voice or not, so it can lose one, or sit out a pause,
//! and go on from the right place.

use rand::{RngExt, SeedableRng};

use super::chorus::{Call, Chorus, DEVICE_LAG_S, Playing};
use super::ear::{Place, SOUND_MPS};
use super::sounds::{Sound, Spec};
use crate::math::{Random, lerp};

/// Beyond this many, the faintest are forgotten.
const MAX_SHOTS: usize = 400;
/// Anything this close is heard at once.
const AT_HAND_M: f32 = 8.0;
/// An ear this far behind a wave's front got there by a cut, and has missed it.
const MISSED_M: f32 = 150.0;

#[derive(Clone, Copy, Debug)]
enum Progress {
    /// The wave has gone this many metres.
    Travelling(f32),
    /// This file is playing, and has played for this many seconds.
    Playing(usize, f32),
}

#[derive(Debug)]
struct Shot {
    call: Call,
    number: usize,
    progress: Progress,
}

/// The latest playing of one sound.
#[derive(Clone, Copy, Debug, Default)]
struct Latest {
    ago_s: f32,
    gain: f32,
    file: usize,
    /// Where its pitch lay in the sound's range, from 0 to 1.
    share: f32,
}

#[derive(Debug)]
pub struct Shots {
    shots: Vec<Shot>,
    latest: [Latest; Sound::COUNT],
    count: usize,
    /// Its own, so that nothing heard can change a battle.
    pub random: Random,
}

impl Shots {
    pub fn new() -> Self {
        let latest = [Latest::default(); Sound::COUNT];
        Self { shots: Vec::new(), latest, count: 0, random: Random::seed_from_u64(1898) }
    }

    pub fn play(&mut self, call: Call) {
        self.count = self.count.wrapping_add(1);
        self.shots.push(Shot { call, number: self.count, progress: Progress::Travelling(0.0) });
    }

    pub fn forget_the_world(&mut self) {
        self.shots.retain(|shot| matches!(shot.call.place, Place::Head));
    }

    /// Since the last frame, `step_s` has passed for the listener and `world_s` in the world.
    pub fn sing(&mut self, chorus: &mut Chorus, step_s: f32, world_s: f32) {
        for latest in &mut self.latest {
            latest.ago_s += step_s;
        }
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            let held = chorus.hearing.paused && !matches!(shot.call.place, Place::Head);
            held || self.advance(shot, chorus, step_s, world_s)
        });
        if shots.len() > MAX_SHOTS {
            // The bits of positive floats sort as the floats do.
            shots.sort_by_cached_key(|shot| !chorus.heard(shot.call).map_or(0.0, |it| it.gain).to_bits());
            shots.truncate(MAX_SHOTS);
        }
        self.shots = shots;
    }

    /// Returns whether there is more of it to come.
    fn advance(&mut self, shot: &mut Shot, chorus: &mut Chorus, step_s: f32, world_s: f32) -> bool {
        let (file, played_s) = match shot.progress {
            Progress::Playing(file, played_s) => {
                let pitch = chorus.heard(shot.call).map_or(shot.call.pitch, |it| it.pitch);
                (file, played_s + step_s * pitch)
            }
            Progress::Travelling(front_m) => {
                let distance = if let Place::Still(at) = shot.call.place { chorus.ear.distance(at) } else { 0.0 };
                if distance > front_m + AT_HAND_M {
                    shot.progress = Progress::Travelling(front_m + SOUND_MPS * world_s);
                    return distance < chorus.bank.spec(shot.call.sound).reach_m;
                }
                let missed = front_m - distance > MISSED_M + 2.0 * SOUND_MPS * world_s;
                let gain = chorus.heard(shot.call).filter(|_| !missed).map(|it| it.gain);
                let Some((file, pitch)) =
                    gain.and_then(|gain| self.vary(chorus.bank.spec(shot.call.sound), shot.call.sound, gain))
                else {
                    return false;
                };
                shot.call = shot.call.pitch(pitch);
                (file, 0.0)
            }
        };
        shot.progress = Progress::Playing(file, played_s);
        let pitch = chorus.add(shot.call, file, shot.number, Playing::Once(played_s)).unwrap_or(1.0);
        played_s < chorus.bank.clip(chorus.bank.id(shot.call.sound, file)).seconds() + DEVICE_LAG_S * pitch
    }

    /// A file and a pitch unlike the last time's; or nothing, if the last time would mask it.
    fn vary(&mut self, spec: &Spec, sound: Sound, gain: f32) -> Option<(usize, f32)> {
        let latest = &mut self.latest[sound as usize];
        if latest.ago_s < spec.gap_s && gain < 2.0 * latest.gain {
            return None;
        }
        let file = (latest.file + self.random.random_range(1..spec.files.len().max(2))) % spec.files.len();
        // A step round a circle leaves every pitch as likely, but never two alike in a row.
        let share = (latest.share + self.random.random_range(0.15..0.85)).fract();
        *latest = Latest { ago_s: 0.0, gain, file, share };
        Some((file, lerp(spec.pitch[0].ln(), spec.pitch[1].ln(), share).exp()))
    }
}
