//! What can be heard of any aircraft: its engine, its guns, and its burning.

use glam::{Vec3, vec3};

use super::chorus::{Chorus, Playing};
use super::ear::Place;
use super::shots::Shots;
use super::sounds::Sound;
use crate::math::{lerp, ramp, unit_hash};
use crate::sim::{Aircraft, AircraftId, Damage, Event, Situation};

/// The share of full revs at which the idling loops were made.
const IDLE_REVS: f32 = 0.4;
const NOSE: Vec3 = vec3(2.5, 0.0, 0.0);
/// Engines differ by this share of their pitch, so that a formation beats and does not drone as one.
const DETUNING: f32 = 0.025;
/// A damaged engine either runs or misses for this long at a time.
const MISFIRE_S: f64 = 0.13;

#[derive(Debug, Default)]
pub struct Engines {
    /// Real time, so that misfires keep their length under time acceleration.
    clock_s: f64,
    firing: Vec<AircraftId>,
}

impl Engines {
    pub fn sing(&mut self, chorus: &mut Chorus, shots: &mut Shots, step_s: f32) {
        let (hearing, before_s) = (chorus.hearing, self.clock_s);
        self.clock_s += f64::from(step_s);
        let reach_m = chorus.bank.spec(Sound::Guns).reach_m.max(chorus.bank.spec(Sound::Engine).reach_m);
        let (ear, was_firing) = (chorus.ear, std::mem::take(&mut self.firing));
        for aircraft in hearing.snapshot.aircraft.iter().filter(|it| it.shows()) {
            if ear.distance(aircraft.pose.position) > reach_m {
                continue;
            }
            let (id, missing) = (aircraft.id, misses(aircraft, self.clock_s));
            run(aircraft, missing, chorus);
            if !missing && misses(aircraft, before_s) {
                shots.play(Sound::Cough.at(Place::On(id, NOSE)));
            }
            if aircraft.damage.fire_s > 0.0 || !aircraft.is_alive() {
                chorus.add(Sound::Fire.at(Place::On(id, NOSE)).pitch(1.25), 0, id.index(), Playing::Drone);
            }
            // A tap of the trigger may begin and end between two frames.
            let tapped = || hearing.events.iter().any(|it| matches!(*it, Event::Fired { by, .. } if by == id));
            if aircraft.is_alive() && (aircraft.is_firing() || Some(id) == hearing.subject && tapped()) {
                // A loop keeps the guns' rhythm, which single rounds started once a frame would not.
                let guns = Sound::Guns.at(Place::On(id, NOSE)).pitch(detuning(id));
                // Others start anywhere in it, or guns that open fire together would add peak to peak.
                let from = if Some(id) == hearing.subject { 0.0 } else { unit_hash(3, id.index() as i32, 0) };
                chorus.add(guns, aircraft.frame.spec.like.index(), id.index(), Playing::Beat(from));
                self.firing.push(id);
            }
        }
        for id in was_firing.into_iter().filter(|id| self.firing.binary_search(id).is_err()) {
            shots.play(Sound::GunTail.at(Place::On(id, NOSE)));
        }
    }
}

/// Two loops at the same revs, one loaded and one idling, share the sound by the power given.
fn run(aircraft: &Aircraft, missing: bool, chorus: &mut Chorus) {
    let (id, file, power) = (aircraft.id, aircraft.frame.spec.like.index(), aircraft.power.clamp(0.0, 1.0));
    // The airstream drives the propeller too: it races in a dive and labours in a climb.
    let airspeed =
        (aircraft.velocity - chorus.hearing.snapshot.wind(chorus.hearing.snapshot.wheel_height(aircraft))).length();
    let revs = lerp(0.36, 0.88, power.powf(0.7)) + 0.22 * ramp(0.0, 170.0, airspeed);
    let revs = revs * detuning(id) * if missing { 0.95 } else { 1.0 };
    let (load, alive) = (
        ramp(0.05, 0.8, power),
        if aircraft.fuel_kg == 0.0 {
            0.0
        } else if missing {
            0.25
        } else {
            1.0
        },
    );
    let loaded = Sound::Engine.at(Place::On(id, NOSE)).gain(load.sqrt() * lerp(0.6, 1.0, power) * alive);
    let idling = Sound::Idle.at(Place::On(id, NOSE)).gain((1.0 - load).sqrt() * alive);
    chorus.add(loaded.pitch(revs), file, id.index(), Playing::Drone);
    chorus.add(idling.pitch(revs / IDLE_REVS), file, id.index(), Playing::Drone);
    if chorus.ear.aboard == Some(id) {
        chorus.drone(Sound::Cabin.at(Place::Head).gain(lerp(0.4, 1.0, power)).pitch(0.4 + 0.7 * revs));
    }
}

fn detuning(id: AircraftId) -> f32 {
    1.0 + DETUNING * (2.0 * unit_hash(0, id.index() as i32, 0) - 1.0)
}

fn misses(aircraft: &Aircraft, clock_s: f64) -> bool {
    let chance = lerp(0.02, 0.3, ramp(Damage::SMOKES_FROM, 1.0, aircraft.damage.worst()));
    aircraft.fuel_kg > 0.0
        && aircraft.damage.worst() > Damage::SMOKES_FROM
        && unit_hash(1, aircraft.id.index() as i32, (clock_s / MISFIRE_S) as i32) < chance
}
