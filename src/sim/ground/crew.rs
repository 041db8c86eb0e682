//! Who drives a tank or flies a zeppelin, and the order in which they do things.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::gunnery::{Foe, Gun};
use super::{Target, TargetKind};
use crate::assets::{Assets, VehicleSpec};
use crate::sim::{TICK_S, TargetId, World};

/// Crews look around and steer twice a second, each at its own tick.
pub(super) const THINK_TICKS: u64 = 30;
pub(super) const THINK_S: f32 = THINK_TICKS as f32 * TICK_S;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Route {
    /// The next comes first.
    pub points: Vec<Vec2>,
    /// Each point goes to the back of the route once it is reached.
    pub repeats: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Crew {
    pub(super) vehicle: TargetId,
    /// Where it starts, and comes back when it is replaced.
    pub(super) home: Vec3,
    pub(super) route: Route,
    /// Whether it finds its own way to the enemy when its route runs out.
    pub(super) advances: bool,
    pub(super) foe: Option<Foe>,
    pub(super) machine_gun: Gun,
    pub(super) cannon: Gun,
    /// Whether it holds its fire.
    pub(super) peaceful: bool,
}

pub(super) fn spec_of(vehicle: &Target) -> &'static VehicleSpec {
    let specs = &Assets::in_use().ground;
    if vehicle.kind == TargetKind::Tank { &specs.tank } else { &specs.zeppelin }
}

impl World {
    /// With a crew, if it is a vehicle.
    pub fn add_target(&mut self, target: Target) {
        if !target.kind.is_building() {
            self.crews.push(Crew {
                vehicle: target.id,
                home: target.position,
                route: Route::default(),
                advances: false,
                foe: None,
                machine_gun: Gun::default(),
                cannon: Gun::default(),
                peaceful: false,
            });
        }
        self.targets.push(target);
    }

    /// For targets that were put in the world some other way, as a recording's are.
    pub fn recruit_crews(&mut self) {
        self.crews.clear();
        std::mem::take(&mut self.targets).into_iter().for_each(|target| self.add_target(target));
    }

    /// A building takes no orders.
    pub fn order_vehicle(&mut self, id: TargetId, route: Route, advances: bool, peaceful: bool) {
        if let Ok(crew) = self.crews.binary_search_by_key(&id, |crew| crew.vehicle) {
            let crew = &mut self.crews[crew];
            (crew.route, crew.advances, crew.peaceful) = (route, advances, peaceful);
        }
    }

    pub fn vehicles(&self) -> impl Iterator<Item = &Target> {
        self.crews.iter().map(|crew| self.target(crew.vehicle))
    }

    pub(in crate::sim) fn run_ground_war(&mut self) {
        if self.tick.is_multiple_of(THINK_TICKS) {
            self.put_back_the_fallen();
            self.index_vehicles();
        }
        let mut crews = std::mem::take(&mut self.crews);
        for crew in crews.iter_mut().skip((self.tick % THINK_TICKS) as usize).step_by(THINK_TICKS as usize) {
            crew.foe = self.choose_foe(crew);
            self.drive(crew);
        }
        for crew in &mut crews {
            let vehicle = &mut self.targets[crew.vehicle.index()];
            vehicle.position += vehicle.velocity * TICK_S;
            if crew.foe.is_some() && vehicle.stands() {
                self.shoot(crew);
            }
        }
        self.crews = crews;
    }
}
