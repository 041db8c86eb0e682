//! One tick of the ground war: crews think in turn, and then every vehicle moves and shoots.

use super::crew::{Crew, Gun, Route, THINK_TICKS};
use super::target::Target;
use crate::sim::TICK_S;
use crate::sim::ids::TargetId;
use crate::sim::world::World;

impl World {
    /// A vehicle also gets a crew.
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

    /// A building takes no orders.
    pub fn order_vehicle(&mut self, id: TargetId, route: Route, advances: bool, peaceful: bool) {
        if let Ok(crew) = self.crews.binary_search_by_key(&id, |crew| crew.vehicle) {
            let crew = &mut self.crews[crew];
            (crew.route, crew.advances, crew.peaceful) = (route, advances, peaceful);
        }
    }

    pub(in crate::sim) fn run_ground_war(&mut self) {
        if self.targets.is_empty() {
            return;
        }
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
            if crew.has_work_for_its_guns(self.tick) && vehicle.stands() {
                self.shoot(crew);
            }
        }
        self.crews = crews;
    }
}
