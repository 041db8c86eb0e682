//! What is heard only of the aircraft that the camera follows: the air, its machinery, its wheels,
//! and the bullets that go by it.

use glam::Vec3;

use super::chorus::Chorus;
use super::ear::Place;
use super::shots::Shots;
use super::sounds::Sound;
use crate::math::{lerp, ramp};
use crate::sim::{Aircraft, Event, Situation, TICK_S};
use crate::view::Snapshot;

const NEAR_MISS_M: f32 = 22.0;
/// Wheels that left the ground for less than this did not land again.
const SKIP_S: f32 = 0.25;
/// Frames may come faster than ticks, so a part that has not moved for one frame may not have stopped.
const STOPPED_S: f32 = 3.0 * TICK_S;

#[derive(Clone, Copy, Debug, Default)]
struct Motor {
    runs_for_s: f32,
}

#[derive(Debug, Default)]
pub struct Subject {
    before: Option<Aircraft>,
    gear: Motor,
    flaps: Motor,
    airborne_s: f32,
}

impl Motor {
    /// Returns whether it has just stopped.
    fn turn(&mut self, sound: Sound, moved: f32, world_s: f32, place: Place, chorus: &mut Chorus) -> bool {
        let ran = self.runs_for_s > 0.0;
        self.runs_for_s = if moved == 0.0 { self.runs_for_s - world_s } else { STOPPED_S };
        if self.runs_for_s > 0.0 {
            chorus.drone(sound.at(place));
        }
        ran && self.runs_for_s <= 0.0
    }
}

impl Subject {
    pub fn sing(&mut self, chorus: &mut Chorus, shots: &mut Shots, world_s: f32) {
        let hearing = chorus.hearing;
        let aircraft = hearing.subject.and_then(|id| hearing.snapshot.aircraft.get(id.index()));
        let Some(now) = aircraft.filter(|it| it.shows()) else { return *self = Self::default() };
        let replaced = |event: &Event| matches!(*event, Event::Replaced { aircraft, .. } if aircraft == now.id);
        if self.before.as_ref().is_none_or(|it| (it.id, it.kind) != (now.id, now.kind))
            || hearing.events.iter().any(replaced)
        {
            *self = Self::default();
        }
        let (before, place) =
            (self.before.replace(now.clone()).unwrap_or_else(|| now.clone()), Place::On(now.id, Vec3::ZERO));

        let airspeed = (now.velocity - hearing.snapshot.wind(hearing.snapshot.wheel_height(now))).length();
        // Whatever hangs out or pulls hard stirs the air more.
        let stirring = 0.75 + 0.1 * now.gear + 0.1 * now.flaps + 0.25 * ramp(1.5, 6.0, now.air.load.abs());
        let wind = Sound::Wind.at(place).gain(ramp(5.0, 140.0, airspeed).powf(1.5) * stirring);
        chorus.drone(wind.pitch(lerp(0.55, 1.5, ramp(10.0, 170.0, airspeed))));
        chorus.drone(Sound::Buffet.at(place).gain(hearing.buffet).pitch(lerp(0.85, 1.25, ramp(20.0, 100.0, airspeed))));
        if !now.is_alive() {
            return;
        }
        if self.gear.turn(Sound::GearMotor, now.gear - before.gear, world_s, place, chorus) {
            shots.play(Sound::Lock.at(place));
        }
        if self.flaps.turn(Sound::FlapMotor, now.flaps - before.flaps, world_s, place, chorus) {
            shots.play(Sound::Lock.at(place).gain(0.45).pitch(1.4));
        }
        self.roll(now, before.velocity.z, chorus, shots, world_s);
        near_misses(now, hearing.snapshot, shots, world_s);
    }

    fn roll(&mut self, now: &Aircraft, climb_mps: f32, chorus: &mut Chorus, shots: &mut Shots, world_s: f32) {
        if !now.on_ground {
            return self.airborne_s += world_s;
        }
        let (place, speed) = (Place::On(now.id, Vec3::NEG_Z), now.velocity.length());
        if std::mem::take(&mut self.airborne_s) > SKIP_S {
            shots.play(Sound::TyreChirp.at(place).gain(ramp(8.0, 35.0, speed)));
            shots.play(Sound::Touchdown.at(place).gain(ramp(1.0, -4.0, climb_mps)));
        }
        let rumble = Sound::Rolling.at(place).gain(ramp(0.3, 30.0, speed).sqrt());
        chorus.drone(rumble.pitch(lerp(0.55, 1.5, ramp(0.0, 50.0, speed))));
    }
}

/// Sounds the bullets that were at their nearest during the last `world_s`.
fn near_misses(aircraft: &Aircraft, snapshot: &Snapshot, shots: &mut Shots, world_s: f32) {
    for bullet in snapshot.bullets.iter().filter(|bullet| bullet.by != crate::sim::Shooter::Aircraft(aircraft.id)) {
        let (offset, velocity) = (bullet.position - aircraft.pose.position, bullet.velocity - aircraft.velocity);
        let ago_s = offset.dot(velocity) / velocity.length_squared();
        let nearest = offset - velocity * ago_s;
        if (0.0..world_s.min(bullet.age_s)).contains(&ago_s) && nearest.length() < NEAR_MISS_M {
            let place = Place::On(aircraft.id, aircraft.pose.attitude.conjugate() * nearest);
            shots.play(Sound::NearMiss.at(place).gain(ramp(NEAR_MISS_M, 4.0, nearest.length())));
        }
    }
}
