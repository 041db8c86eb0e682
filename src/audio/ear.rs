//! What the camera hears of a sound at a place: how loud, how high, how dull and from where.
//!
//! OpenAL could work out distance and Doppler, but the mixer needs the loudness before it hands out
//! voices, and OpenAL's Doppler has no bounds.

use glam::{Vec3, vec3};

use super::Hearing;
use super::sounds::{Spec, Volume};
use crate::math::Pose;
use crate::sim::AircraftId;
use crate::view::Snapshot;

pub const SOUND_MPS: f32 = 340.0;
/// No camera flies faster: one that seems to has cut.
const MAX_SPEED_MPS: f32 = 260.0;
const DOPPLER_RANGE: (f32, f32) = (0.55, 1.8);
/// A moving camera this close to its subject travels with it, however it swings.
const ESCORT_M: f32 = 150.0;
const VELOCITY_LAG_S: f32 = 0.1;
/// Sounds closer than this surround the head, and do not leap from ear to ear.
const SURROUNDING_M: f32 = 3.0;
/// The air takes two thirds of the treble in this distance.
const TREBLE_M: f32 = 650.0;
const MIN_TREBLE: f32 = 0.02;
/// The gain and the treble that reach a cockpit from outside, from its own engine, and from the rest of it.
const THROUGH_CANOPY: (f32, f32) = (0.6, 0.2);
const THROUGH_FIREWALL: (f32, f32) = (0.8, 0.04);
const THROUGH_AIRFRAME: (f32, f32) = (1.0, 0.6);

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Head,
    Still(Vec3),
    Moving {
        at: Vec3,
        velocity: Vec3,
    },
    /// A place in an aircraft's own axes.
    On(AircraftId, Vec3),
}

#[derive(Clone, Copy, Debug)]
pub struct Heard {
    pub gain: f32,
    pub pitch: f32,
    /// The gain at 5 kHz, as a share of the whole.
    pub treble: f32,
    /// A unit vector in OpenAL's axes: right, up and back.
    pub direction: Vec3,
}

#[derive(Debug, Default)]
pub struct Ear {
    pub pose: Pose,
    pub aboard: Option<AircraftId>,
    velocity: Vec3,
}

impl Heard {
    const IN_THE_HEAD: Self = Self { gain: 1.0, pitch: 1.0, treble: 1.0, direction: Vec3::NEG_Z };
}

impl Ear {
    /// The world has moved on by `world_s`.
    pub fn follow(&mut self, hearing: &Hearing, world_s: f32) {
        let (camera, moved) = (hearing.camera, hearing.camera.position - self.pose.position);
        (self.pose, self.aboard) = (camera, hearing.aboard);
        let escorted = self.aboard.or(hearing.subject).and_then(|id| hearing.snapshot.aircraft.get(id.index()));
        let escorted = escorted.filter(|it| it.shows() && it.pose.position.distance(self.pose.position) < ESCORT_M);
        if world_s > 0.0 && moved == Vec3::ZERO && self.aboard.is_none() {
            self.velocity = Vec3::ZERO;
        } else if let Some(aircraft) = escorted {
            self.velocity = aircraft.velocity;
        } else if moved.length() < MAX_SPEED_MPS * world_s {
            self.velocity = self.velocity.lerp(moved / world_s, (world_s / VELOCITY_LAG_S).min(1.0));
        }
        if !self.velocity.is_finite() {
            self.velocity = Vec3::ZERO;
        }
    }

    pub fn distance(&self, at: Vec3) -> f32 {
        self.pose.position.distance(at)
    }

    /// Says how a sound is heard. It is not if it is out of reach, or on an aircraft that is not there.
    pub fn hears(&self, spec: &Spec, place: Place, snapshot: &Snapshot) -> Option<Heard> {
        let (at, velocity) = match place {
            Place::Head => return Some(Heard::IN_THE_HEAD),
            Place::Still(at) => (at, Vec3::ZERO),
            Place::Moving { at, velocity } => (at, velocity),
            Place::On(id, part) => snapshot.aircraft.get(id.index()).map(|it| (it.pose.to_world(part), it.velocity))?,
        };
        let distance = Some(self.distance(at)).filter(|&it| it < spec.reach_m)?;
        let own = matches!(place, Place::On(id, _) if Some(id) == self.aboard);
        let (gain, treble) = match (self.aboard, own) {
            (Some(_), false) => THROUGH_CANOPY,
            (Some(_), true) if spec.volume == Volume::Engines => THROUGH_FIREWALL,
            (Some(_), true) => THROUGH_AIRFRAME,
            (None, _) => (1.0, 1.0),
        };
        let local = self.pose.to_local(at);
        let nearness = (2.0 - distance / SURROUNDING_M).clamp(0.0, 1.0);
        Some(Heard {
            gain: gain * spec.carries(distance),
            pitch: self.doppler((at - self.pose.position).normalize_or_zero(), velocity),
            treble: (treble * (-distance / TREBLE_M).exp()).max(MIN_TREBLE),
            direction: vec3(-local.y, local.z, -local.x - 2.0 * SURROUNDING_M * nearness).normalize_or(Vec3::NEG_Z),
        })
    }

    fn doppler(&self, towards: Vec3, velocity: Vec3) -> f32 {
        let closing = |velocity: Vec3| SOUND_MPS + velocity.dot(towards).clamp(-MAX_SPEED_MPS, MAX_SPEED_MPS);
        (closing(self.velocity) / closing(velocity)).clamp(DOPPLER_RANGE.0, DOPPLER_RANGE.1)
    }
}
