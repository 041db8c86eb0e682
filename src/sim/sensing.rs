//! Who knows what. Pilots' observations and players' views both ask here, so that nobody knows more than the rest.
//!
//! A pilot always knows where friends are. An enemy is known while the pilot sees it, or while a friend who sees it
//! calls it on the radio.

use glam::{IVec2, Vec2, Vec3, vec3};
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::Conditions;
use super::aircraft::Aircraft;
use super::command::Radio;
use super::economy::Bounty;
use super::ids::{AircraftId, Camp};
use super::situation::Situation;
use crate::math::{lerp, square};
use crate::terrain::{Clouds, TILE_M, Terrain};

/// An enemy is on the map within this distance of any friend, or of a friendly airfield.
const SIGHT_M: f32 = 4000.0;
/// One lookout stands for all those in a square this wide, or a large battle would take too long to ask.
const LOOKOUT_CELL_M: f32 = 400.0;

/// An aircraft of the usual size is seen this far off from the side, and at that share of it from nose or tail.
const EYESIGHT_M: f32 = 5000.0;
const END_ON: f32 = 0.7;
const USUAL_RADIUS_M: f32 = 6.6;
/// The fuselage hides what is within 28 degrees of this axis, which is 30 degrees below the tail.
const BLIND_AXIS: Vec3 = vec3(-0.866, 0.0, -0.5);
const BLIND_COSINE: f32 = 0.883;
/// Tracers give an aircraft away from this far, even in the blind cone.
const TRACERS_M: f32 = 900.0;
/// No cloud or ridge hides what is this near.
const AT_HAND_M: f32 = 200.0;
/// A friend's call is of use for an enemy within this distance.
const CALLED_M: f32 = 7000.0;
/// A player is shown where a lost contact was going for this long.
pub const REMEMBERED_S: f32 = 10.0;
/// Ground observers give an aircraft's place to the nearest multiple of this.
const PLOT_M: f32 = 400.0;

/// What a robot or a [`Pilot`](crate::Pilot) of your own knows of its enemies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Sensing {
    /// It knows where every aircraft is.
    #[default]
    Perfect,
    /// It knows what it sees and what its friends call, as the built-in pilots and the player do.
    Pilot,
}

impl Sensing {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// What can stand between two aircraft.
#[derive(Clone, Copy)]
pub struct Cover<'a> {
    pub terrain: &'a Terrain,
    pub clouds: &'a Clouds,
    pub conditions: &'a Conditions,
}

impl Cover<'_> {
    /// Whether one aircraft's pilot sees another.
    pub fn shows(self, observer: &Aircraft, other: &Aircraft) -> bool {
        let (eye, at) = (observer.pose.position, other.pose.position);
        let (offset, range_squared) = (at - eye, at.distance_squared(eye));
        let behind = offset.dot(observer.pose.attitude * BLIND_AXIS);
        let is_blind = behind > 0.0 && square(behind) > square(BLIND_COSINE) * range_squared && !observer.on_ground;
        if other.is_plotted || is_blind && !(other.is_firing() && range_squared < square(TRACERS_M)) {
            return false;
        }
        if range_squared < square(AT_HAND_M) {
            return true;
        }
        let end_on = square(other.pose.forward().dot(offset)) / range_squared;
        let reach_m = EYESIGHT_M * lerp(1.0, END_ON, end_on) * self.conditions.visibility(eye.z, at.z);
        let reach_squared = square(reach_m) * other.frame.radius / USUAL_RADIUS_M;
        range_squared < reach_squared
            && !(self.conditions.cumulus > 0.5 && self.clouds.hide(eye, at))
            && !self.hill_hides(eye, at)
    }

    fn hill_hides(self, eye: Vec3, at: Vec3) -> bool {
        let (span, middle) = ((at - eye).truncate().length(), (eye + at).truncate() / 2.0);
        if span < Terrain::CEILING_REACH_M * 2.0 && eye.z.min(at.z) > self.terrain.ceiling(middle) {
            return false;
        }
        let steps = (span / (0.5 * TILE_M)) as u32 + 2;
        (1..steps).any(|step| self.terrain.is_under(eye.lerp(at, step as f32 / steps as f32)))
    }

    /// Lists the enemies that a pilot both calls on the radio and sees.
    pub fn called_by<'a>(self, speaker: &'a Aircraft, all: &'a [Aircraft]) -> impl Iterator<Item = AircraftId> {
        let called = [speaker.attacking(), speaker.controls.warning].into_iter().flatten();
        called.filter(move |id| all.get(id.index()).is_some_and(|it| self.shows(speaker, it)))
    }

    /// Whether a pilot knows where another aircraft is, given whether a friend has called it.
    #[inline]
    pub fn reveals(self, observer: &Aircraft, other: &Aircraft, is_called: bool) -> bool {
        observer.camp == other.camp
            || is_called
                && !other.is_plotted
                && observer.pose.position.distance_squared(other.pose.position) < square(CALLED_M)
            || self.shows(observer, other)
    }
}

/// Where ground observers say that an aircraft is. It is enough to find it by, and not to shoot.
pub fn plot_of(aircraft: &Aircraft) -> Vec3 {
    plot_at(aircraft.pose.position)
}

pub fn plot_at(place: Vec3) -> Vec3 {
    (place / PLOT_M).round() * PLOT_M
}

/// Only an aircraft's own camp hears its radio.
#[inline]
pub fn radio_heard(listener: Camp, speaker: &Aircraft) -> Radio {
    if speaker.camp == listener { speaker.controls.radio } else { Radio::Quiet }
}

/// A bounty is known only to the camp that offers it.
pub fn bounties_heard(listener: Camp, bounties: &[Bounty]) -> impl Iterator<Item = &Bounty> {
    bounties.iter().filter(move |it| it.camp == listener)
}

/// The places from which one camp watches the map.
pub struct Lookouts {
    camp: Camp,
    cells: Vec<[i32; 2]>,
}

impl Lookouts {
    pub fn of(camp: Camp, situation: &impl Situation) -> Self {
        let aircraft = situation.living().filter(|it| it.camp == camp).map(|it| it.pose.position);
        let vehicles = situation.vehicles().filter(|it| it.camp == camp && it.stands()).map(|it| it.position);
        let places = aircraft.chain(vehicles).chain(situation.homes(camp).map(|it| it.centre));
        let mut cells: Vec<_> =
            places.map(|it| (it.truncate() / LOOKOUT_CELL_M).round().as_ivec2().to_array()).collect();
        cells.sort_unstable();
        cells.dedup();
        Self { camp, cells }
    }

    /// Whether they know of something of this `camp` at this `place`.
    pub fn know_of(&self, camp: Camp, place: Vec2) -> bool {
        let sees = |&cell: &[i32; 2]| {
            (IVec2::from(cell).as_vec2() * LOOKOUT_CELL_M).distance_squared(place) < SIGHT_M * SIGHT_M
        };
        camp == self.camp || self.cells.iter().any(sees)
    }
}
