//! One against one, in equal aircraft.

use std::f32::consts::{PI, TAU};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rand::RngExt;

use super::controllers::Controllers;
use crate::assets::{Airframe, Content};
use crate::math::{Pose, Stream, direction_of, random_stream};
use crate::pilot::{Orders, Skill};
use crate::sim::{Aircraft, AircraftId, Camp, World};
use crate::terrain::Terrain;

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    BuiltIn(Skill),
    Robot(String),
}

/// Rounds come in pairs that differ only in who starts where, and the pairs go through the types of aircraft.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub entrants: [Entrant; 2],
    /// Rounds count from 0.
    pub number: u32,
}

impl FromStr for Entrant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let skill = Skill::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        let robot =
            text.split_once(':').filter(|it| it.0.trim().eq_ignore_ascii_case("exec") && !it.1.trim().is_empty());
        let found = skill.map(|&it| Self::BuiltIn(it)).or(robot.map(|it| Self::Robot(it.1.to_owned())));
        found.ok_or("give rookie, veteran, ace, or a robot like 'exec:python3 robot.py'")
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BuiltIn(skill) => write!(out, "{}", skill.name()),
            Self::Robot(command) => write!(out, "exec:{command}"),
        }
    }
}

impl Round {
    pub fn airframe<'a>(&self, content: &'a Content) -> &'a Arc<Airframe> {
        &content.airframes[self.number as usize / 2 % content.airframes.len()]
    }

    /// An entrant's aircraft; and, the same way, an aircraft's entrant.
    pub fn swapped(&self, place: usize) -> usize {
        (place + self.number as usize) % 2
    }

    /// Lists the robots, each with its entrant's place.
    pub fn robots(&self) -> impl Iterator<Item = (usize, &String)> {
        (0..2).filter_map(|place| if let Entrant::Robot(it) = &self.entrants[place] { Some((place, it)) } else { None })
    }

    pub(super) fn entrant_in(&self, side: usize) -> &Entrant {
        &self.entrants[self.swapped(side)]
    }

    /// Lists the aircraft that each robot flies.
    pub(crate) fn seats(&self) -> Vec<Vec<AircraftId>> {
        self.robots().map(|it| vec![AircraftId(self.swapped(it.0) as u32)]).collect()
    }

    /// Sets the round up in calm air, over bare land.
    pub(super) fn stage(&self, content: &Arc<Content>, terrain: Arc<Terrain>, seed: u64) -> (World, Controllers) {
        let seed = seed.wrapping_add(u64::from(self.number / 2) << 32);
        let (mut controllers, aircraft) =
            (Controllers::new(seed), starting_pair(self.airframe(content), &terrain, seed));
        for side in 0..2 {
            let skill =
                if let Entrant::BuiltIn(skill) = self.entrants[self.swapped(side)] { skill } else { Skill::default() };
            controllers.add(skill, Orders::Hunt);
        }
        (World::new(content.clone(), seed, terrain, aircraft), controllers)
    }
}

/// Abeam of each other and going opposite ways, so that neither starts with a shot.
fn starting_pair(frame: &Arc<Airframe>, terrain: &Terrain, seed: u64) -> Vec<Aircraft> {
    let mut random = random_stream(seed, Stream::Deployment);
    let (bearing, apart) = (random.random_range(0.0..TAU), random.random_range(200.0..450.0));
    let height = terrain.ceiling(glam::Vec2::ZERO) + 700.0;
    let side = |side: usize| {
        let bearing = bearing + PI * side as f32;
        let position = (direction_of(bearing) * apart).extend(height + random.random_range(-80.0..80.0));
        let pose = Pose::level(position, bearing + random.random_range(1.2..1.9));
        Aircraft::flying(AircraftId(side as u32), Camp::ALL[2 * side], frame, pose, frame.spec.handling.cruise_mps)
    };
    (0..2).map(side).collect()
}
