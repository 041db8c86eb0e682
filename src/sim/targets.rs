//! What each camp has on the ground for the others to bomb.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::bombs::Bomb;
use super::{Camp, Event, TICK_S, TargetId, World};
use crate::math::{Stream, direction_of, random_stream};
use crate::terrain::Terrain;

const PER_CAMP: usize = 8;
const CANDIDATES: usize = 60;
const REBUILD_S: f32 = 240.0;
/// Two bombs at the edge of their reach do not bring a target down; one in the middle does.
const GLANCING_HARM: f32 = 0.4;

/// What a ground target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TargetKind {
    /// Sheds and a chimney.
    Factory,
    /// Fuel tanks.
    Depot,
}

/// A building that belongs to a camp.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Target {
    /// Its name in events and on the radio.
    pub id: TargetId,
    /// Its owner.
    pub camp: Camp,
    /// What it is.
    pub kind: TargetKind,
    /// The ground at its middle.
    pub position: Vec3,
    pub(crate) heading: f32,
    pub(crate) harm: f32,
    rebuilt_in_s: f32,
}

impl Target {
    /// A fallen target is rebuilt after four minutes.
    pub fn stands(&self) -> bool {
        self.harm < 1.0
    }

    pub(super) fn rebuild(&mut self) {
        if !self.stands() {
            self.rebuilt_in_s -= TICK_S;
            if self.rebuilt_in_s <= 0.0 {
                self.harm = 0.0;
            }
        }
    }
}

/// On level, open, dry ground, away from the airfields and each other.
pub fn site_targets(seed: u64, terrain: &Terrain) -> Vec<Target> {
    let mut random = random_stream(seed, Stream::Targets);
    let mut targets: Vec<Target> = Vec::new();
    for number in 0..4 * PER_CAMP {
        let camp = Camp::ALL[number % 4];
        let sites = (0..CANDIDATES).map(|_| {
            let bearing = (camp.index() as f32 + random.random_range(0.08..0.92)) * FRAC_PI_2;
            direction_of(bearing) * random.random_range(2000.0..9000.0)
        });
        let best = sites.map(|site| (site_cost(site, terrain, &targets), site)).min_by(|a, b| a.0.total_cmp(&b.0));
        let site = best.map_or(Vec2::ZERO, |(_, site)| site);
        targets.push(Target {
            id: TargetId(number as u32),
            camp,
            kind: if (number / 4).is_multiple_of(2) { TargetKind::Factory } else { TargetKind::Depot },
            position: site.extend(terrain.height(site)),
            heading: random.random_range(0.0..TAU),
            harm: 0.0,
            rebuilt_in_s: 0.0,
        });
    }
    targets
}

fn site_cost(site: Vec2, terrain: &Terrain, built: &[Target]) -> f32 {
    let height = terrain.height(site);
    let around = (0..6).map(|step| terrain.surface(site + 35.0 * direction_of(step as f32 * TAU / 6.0)));
    let uneven: f32 = around.map(|ground| if ground.water { 1000.0 } else { (ground.height - height).abs() }).sum();
    let by_airfields: f32 = terrain.airfields().iter().map(|field| (1800.0 - field.distance_from(site)).max(0.0)).sum();
    let by_others: f32 = built.iter().map(|other| (900.0 - other.position.truncate().distance(site)).max(0.0)).sum();
    20.0 * uneven + (terrain.ceiling(site) - height) + by_airfields + by_others
}

impl World {
    /// Returns whether the burst reached an enemy's target.
    pub(super) fn bomb_targets(&mut self, at: Vec3, bomb: &Bomb) -> bool {
        let bombers = self.aircraft(bomb.by).camp;
        let mut on_target = false;
        for target in &mut self.targets {
            let miss = target.position.distance(at) / bomb.blast_m;
            on_target |= miss <= 1.0 && target.camp != bombers;
            if miss <= 1.0 && target.stands() {
                target.harm += GLANCING_HARM + (1.0 - miss);
                if !target.stands() {
                    target.rebuilt_in_s = REBUILD_S;
                    self.events.push(Event::TargetDestroyed { by: bomb.by, target: target.id });
                }
            }
        }
        on_target
    }
}
