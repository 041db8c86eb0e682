//! The target of the gunnery task, which weaves and never fires.

use rand::RngExt;

use crate::math::{Random, Stream, random_stream};
use crate::pilot::autopilot::{Goal, steer, track};
use crate::pilot::{Observation, Pilot, Skill};
use crate::sim::{Command, ticks_in};

/// It is slow enough to be caught by one of its own type.
const CRUISE_SHARE: f32 = 0.85;
const ABOVE_LAND_M: f32 = 300.0;

pub struct Drone {
    random: Random,
    load: f32,
    height: f32,
    /// It turns this way, or not at all, until that tick.
    side: f32,
    until: u64,
}

impl Drone {
    pub fn new(skill: Skill, height: f32, seed: u64) -> Self {
        let load = match skill {
            Skill::Rookie => 1.15,
            Skill::Veteran => 1.6,
            Skill::Ace => 2.5,
            Skill::Legend => 4.0,
        };
        Self { random: random_stream(seed, Stream::Route), load, height, side: 0.0, until: 0 }
    }
}

impl Pilot for Drone {
    fn fly(&mut self, seen: &Observation) -> Command {
        let own = seen.own();
        if seen.tick() >= self.until {
            self.side = self.random.random_range(-1..=1) as f32;
            self.until = seen.tick() + ticks_in(self.random.random_range(3.0..8.0));
        }
        let height = self.height.max(seen.terrain().ceiling(own.pose.position.truncate()) + ABOVE_LAND_M);
        let slope = ((height - own.pose.position.z) / 400.0).clamp(-0.1, 0.1);
        let speed = CRUISE_SHARE * own.frame.spec.handling.cruise_mps;
        steer(own, Goal::Slope { heading: track(own) + self.side, slope, speed, load: self.load })
    }
}
