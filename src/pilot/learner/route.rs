//! An endless course of gates, laid out as it is flown.

use glam::Vec3;
use rand::RngExt;

use crate::math::{Pose, Random, Stream, direction_of, heading_of, random_stream};
use crate::terrain::Terrain;

/// Beyond this distance from the middle of the map, the course bends back.
const BOUNDS_M: f32 = 9000.0;

#[derive(Debug)]
pub struct Route {
    random: Random,
    /// The gate to pass now, and the one after it.
    pub gates: [Vec3; 2],
    pub passed: usize,
}

impl Route {
    /// A gate is passed from this near.
    pub const GATE_M: f32 = 60.0;

    pub fn starting_from(pose: &Pose, terrain: &Terrain, seed: u64) -> Self {
        let behind = pose.position - direction_of(pose.heading()).extend(0.0);
        let mut route = Self { random: random_stream(seed, Stream::Route), gates: [behind, pose.position], passed: 0 };
        route.lay_gate(terrain);
        route.lay_gate(terrain);
        route
    }

    pub fn follow(&mut self, position: Vec3, terrain: &Terrain) {
        if position.distance(self.gates[0]) < Self::GATE_M {
            self.passed += 1;
            self.lay_gate(terrain);
        }
    }

    fn lay_gate(&mut self, terrain: &Terrain) {
        let [before, last] = self.gates;
        let onward = if last.truncate().length() > BOUNDS_M { -last } else { last - before };
        let heading = heading_of(onward.truncate()) + self.random.random_range(-1.4..1.4);
        let place = last.truncate() + direction_of(heading) * self.random.random_range(900.0..1250.0);
        // The ceiling holds for further than a leg is long, so the next leg clears the land too.
        let height = (last.z + self.random.random_range(-100.0..70.0)).max(terrain.ceiling(place) + 100.0);
        self.gates = [last, place.extend(height)];
    }
}
