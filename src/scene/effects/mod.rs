//! Smoke, fire, sparks, wreckage and craters. They follow from events, and change nothing.
//!
//! Each is stored as how it began, and its place at any later time is a formula, so it moves
//! smoothly at any frame rate. Each kind has a fixed ring of slots, so memory stays flat.

mod blasts;
mod debris;
mod emitters;
mod particles;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, vec3};

use super::Stage;
use super::land::Footing;
use super::placement::{Kind, Placement};
use crate::assets::AircraftType;
use crate::assets::model::Model;
use crate::math::{Random, Stream, ramp, random_stream, square};
use crate::sim::{Aircraft, AircraftId, Conditions};
use crate::view::{Blaze, Snapshot};
use debris::Debris;
use particles::Particle;

/// Explosions light the land for this long.
const FLASH_S: f32 = 0.9;
const MAX_FLASHES: usize = 3;

/// The newest `N` of something; each keeps its slot until it is overwritten.
#[derive(Debug)]
struct Ring<T, const N: usize> {
    slots: Vec<T>,
    next: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Flash {
    at: Vec3,
    reach_m: f32,
    strength: f32,
}

#[derive(Debug)]
pub struct Effects {
    random: Random,
    now: f64,
    particles: Ring<Particle, 9000>,
    debris: Ring<Debris, 200>,
    /// Each type is cut up the first time that one breaks.
    fragments: BTreeMap<AircraftType, Vec<(Vec3, Arc<Model>)>>,
    blazes: Ring<Blaze, 48>,
    /// Each crater has its radius.
    craters: Ring<(Footing, f32), 600>,
    /// Each flash has the time when it began.
    flashes: Ring<(Flash, f64), 16>,
    /// Each of these aircraft was hit at this time.
    hits: Ring<(AircraftId, f64), 32>,
}

impl<T, const N: usize> Ring<T, N> {
    const EMPTY: Self = Self { slots: Vec::new(), next: 0 };

    fn push(&mut self, item: T) {
        match self.slots.get_mut(self.next) {
            Some(slot) => *slot = item,
            None => self.slots.push(item),
        }
        self.next = (self.next + 1) % N;
    }
}

impl Flash {
    #[inline]
    pub fn light_at(&self, at: Vec3) -> Vec3 {
        let nearness = (1.0 - at.distance_squared(self.at) / square(self.reach_m)).max(0.0);
        vec3(1.0, 0.48, 0.08) * (self.strength * square(square(nearness)))
    }
}

impl Effects {
    pub fn new(seed: u64) -> Self {
        Self {
            random: random_stream(seed, Stream::Effects),
            now: 0.0,
            particles: Ring::EMPTY,
            debris: Ring::EMPTY,
            fragments: BTreeMap::new(),
            blazes: Ring::EMPTY,
            craters: Ring::EMPTY,
            flashes: Ring::EMPTY,
            hits: Ring::EMPTY,
        }
    }

    /// Some have burnt out.
    pub fn blazes(&self) -> &[Blaze] {
        &self.blazes.slots
    }

    /// How far blasts, hits, its own guns and rough air shake the camera that follows an aircraft, in radians.
    pub fn tremor(&self, snapshot: &Snapshot, aircraft: &Aircraft) -> f32 {
        let fading = |began: f64, lasts_s: f32| square(ramp(lasts_s, 0.0, (snapshot.seconds - began).abs() as f32));
        let blasts = self.flashes.slots.iter().map(|(it, began)| {
            0.014 * fading(*began, 0.9) * square(ramp(2.5 * it.reach_m, 0.0, it.at.distance(aircraft.pose.position)))
        });
        let hits = self.hits.slots.iter().filter(|it| it.0 == aircraft.id).map(|it| 0.005 * fading(it.1, 0.3));
        let rough = 0.00025 * snapshot.conditions().gusts_mps * f32::from(!aircraft.on_ground);
        blasts.chain(hits).fold(rough.max(0.0009 * f32::from(aircraft.is_firing() && aircraft.is_alive())), f32::max)
    }

    /// The few that matter most from `eye`.
    pub fn flashes(&self, seconds: f64, eye: Vec3) -> Vec<Flash> {
        let fading =
            |&(flash, began): &(Flash, f64)| Flash { strength: 1.0 - (seconds - began) as f32 / FLASH_S, ..flash };
        let burning = self.blazes.slots.iter().filter(|it| it.until > seconds);
        let steady = burning.map(|it| Flash { at: it.at, reach_m: 35.0 + 5.0 * it.size_m, strength: 0.3 });
        let near = |it: &Flash| it.strength > 0.0 && it.at.distance(eye) < 2000.0;
        let mut flashes: Vec<Flash> = self.flashes.slots.iter().map(fading).chain(steady).filter(near).collect();
        flashes.sort_by(|a, b| (a.at.distance(eye) / a.reach_m).total_cmp(&(b.at.distance(eye) / b.reach_m)));
        flashes.truncate(MAX_FLASHES);
        flashes
    }
}

impl Stage<'_> {
    pub(super) fn place_effects(&self, placement: &mut Placement) {
        let (effects, now, wind) = (self.effects, self.snapshot.seconds, self.snapshot.wind(particles::DRIFT_HEIGHT_M));
        let mut add = |kind, number, centre, radius| {
            if self.view.sees(centre, radius)
                && self.view.pixels(radius, centre) > 0.3
                && !(self.daylight.hides_the_land() && centre.z < Conditions::DECK_M.0)
            {
                placement.add(kind, number, centre, radius);
            }
        };
        for (number, (footing, radius)) in effects.craters.slots.iter().enumerate() {
            add(Kind::Crater, number, self.land.stand(footing, self.view.eye), *radius);
        }
        for (number, debris) in effects.debris.slots.iter().enumerate() {
            if let Some(pose) = debris.pose_at(now) {
                add(Kind::Debris, number, pose.position, 5.0);
            }
        }
        for (number, particle) in effects.particles.slots.iter().enumerate() {
            if let Some((centre, radius)) = particle.extent_at(now, wind) {
                add(Kind::Particle, number, centre, radius);
            }
        }
    }
}
