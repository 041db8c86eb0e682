//! The rounds of a duel: who flies what, and where each starts.

use std::f32::consts::{PI, TAU};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use glam::{Vec2, vec2};
use rand::RngExt;
use strum::{IntoStaticStr, VariantArray};

use super::controllers::Controllers;

use crate::assets::{AircraftType, Airframe, Content};
use crate::math::{Pose, Random, Stream, direction_of, random_stream};
use crate::pilot::{Orders, Skill, WingOrder};
use crate::sim::{Aircraft, AircraftId, Arena, BareLand, Camp, Rules, World};

/// No team is larger.
pub const MAX_TEAM: u32 = 32;
/// The arena's top is this far above the start.
const HEADROOM_M: f32 = 1800.0;
/// A team starts in line abreast, this far apart and each this far behind the last.
const TEAM_GAP_M: Vec2 = vec2(-25.0, 70.0);

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    BuiltIn(Skill),
    Robot(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Start {
    /// They are side by side and going opposite ways, so that neither has a shot.
    #[default]
    Abeam,
    HeadOn,
    /// The first entrant is behind the second.
    Offensive,
    Defensive,
    Random,
}

/// What is the same in every round of a contest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// Each entrant flies this many aircraft.
    pub team: u32,
    /// These are the entrants' types. With none, the rounds go through all the types.
    pub planes: Option<[AircraftType; 2]>,
    pub start: Start,
    /// The start is this far above the highest land near it.
    pub height_m: f32,
    pub arena: bool,
}

/// Rounds come in pairs that differ only in who starts where.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub entrants: [Entrant; 2],
    /// Rounds count from 0.
    pub number: u32,
    pub format: Format,
}

/// Bots of one camp and type, who start in the air and look for a fight at once.
pub struct Team<'a> {
    /// They are the next ids of their world, and the leader's is first.
    pub ids: Vec<AircraftId>,
    pub camp: Camp,
    pub frame: &'a Arc<Airframe>,
    pub skill: Skill,
}

impl Team<'_> {
    /// Sends them in line abreast about a `leader`, and this much above it.
    pub fn send_in(&self, leader: Pose, above_m: f32, world: &mut World, controllers: &mut Controllers) {
        for (number, &id) in self.ids.iter().enumerate() {
            let station = TEAM_GAP_M * number.div_ceil(2) as f32 * vec2(1.0, if number % 2 == 0 { -1.0 } else { 1.0 });
            let pose = Pose { position: leader.to_world(station.extend(above_m)), ..leader };
            world.send_in(Aircraft::flying(id, self.camp, self.frame, pose, self.frame.spec.handling.cruise_mps));
            controllers.add(self.skill, Orders::Hunt).fight_at_once();
        }
        for four in self.ids.chunks(4) {
            controllers.form_flight(four, WingOrder::Engage);
        }
    }
}

impl Start {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Default for Format {
    fn default() -> Self {
        Self { team: 1, planes: None, start: Start::default(), height_m: 700.0, arena: false }
    }
}

impl FromStr for Entrant {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let skill = Skill::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        let robot =
            text.split_once(':').filter(|it| it.0.trim().eq_ignore_ascii_case("exec") && !it.1.trim().is_empty());
        let found = skill.map(|&it| Self::BuiltIn(it)).or(robot.map(|it| Self::Robot(it.1.to_owned())));
        found.ok_or("give rookie, veteran, ace, legend, or a robot like 'exec:python3 robot.py'")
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
    /// The chances of each pair of rounds have a seed of their own.
    pub fn seed_of(contest: u64, pair: u32) -> u64 {
        contest.wrapping_add(u64::from(pair) << 32)
    }

    /// The type that the entrant in this place flies.
    pub fn airframe<'a>(&self, place: usize, content: &'a Content) -> &'a Arc<Airframe> {
        let in_turn = &content.airframes[self.number as usize / 2 % content.airframes.len()];
        self.format.planes.map_or(in_turn, |it| content.airframe(it[place]))
    }

    /// An entrant's side; and, the same way, a side's entrant.
    pub fn swapped(&self, place: usize) -> usize {
        (place + self.number as usize) % 2
    }

    /// Lists the robots, each with its entrant's place.
    pub fn robots(&self) -> impl Iterator<Item = (usize, &String)> {
        (0..2).filter_map(|place| if let Entrant::Robot(it) = &self.entrants[place] { Some((place, it)) } else { None })
    }

    /// Lists the aircraft of the entrant in this place.
    pub fn team_of(&self, place: usize) -> Vec<AircraftId> {
        (0..self.format.team).map(|it| AircraftId(self.swapped(place) as u32 * self.format.team + it)).collect()
    }

    /// Lists the aircraft that each robot flies.
    pub(crate) fn seats(&self) -> Vec<Vec<AircraftId>> {
        self.robots().map(|it| self.team_of(it.0)).collect()
    }

    /// Sets the round up in calm air, over bare land.
    pub(super) fn stage(
        &self,
        content: &Arc<Content>,
        land: &BareLand,
        seed: u64,
        rules: Rules,
    ) -> (World, Controllers) {
        let seed = Self::seed_of(seed, self.number / 2);
        let (mut controllers, mut random) = (Controllers::new(seed), random_stream(seed, Stream::Deployment));
        let leaders = self.leaders(&mut random);
        let terrain = &land.terrain;
        let ground = leaders
            .iter()
            .map(|it| terrain.ceiling(it.position.truncate()))
            .fold(terrain.ceiling(Vec2::ZERO), f32::max);
        let height = ground + self.format.height_m;
        let mut world = World::over(content.clone(), seed, land, Vec::new());
        world.rules = Rules { arena: self.format.arena.then_some(Arena { ceiling: height + HEADROOM_M }), ..rules };
        for (side, leader) in leaders.into_iter().enumerate() {
            let place = self.swapped(side);

            let skill = if let Entrant::BuiltIn(skill) = self.entrants[place] { skill } else { Skill::default() };
            let team = Team {
                ids: self.team_of(place),
                camp: Camp::ALL[2 * side],
                frame: self.airframe(place, content),
                skill,
            };
            team.send_in(leader, height, &mut world, &mut controllers);
        }
        world.events.clear();
        world.index_aircraft();
        (world, controllers)
    }

    /// Gives each side's leader, with its height as an offset from the start's.
    fn leaders(&self, random: &mut Random) -> [Pose; 2] {
        let (bearing, spread) = (random.random_range(0.0..TAU), random.random_range(0.0..1.0));
        let room = TEAM_GAP_M.y * (self.format.team - 1) as f32 / 2.0;
        let stagger = (self.format.height_m / 8.0).min(80.0);
        [0, 1].map(|side| {
            let is_first = self.swapped(side) == 0;
            let (end, out, turn) = match self.format.start {
                Start::Abeam => (side, 200.0 + 250.0 * spread + room, random.random_range(1.2..1.9)),
                Start::HeadOn => (side, 1000.0 + 500.0 * spread, PI + random.random_range(-0.1..0.1)),
                Start::Random => (side, 300.0 + 1200.0 * spread + room, random.random_range(0.0..TAU)),
                start => {
                    let is_behind = is_first == (start == Start::Offensive);
                    (
                        usize::from(is_behind),
                        250.0 + 150.0 * spread + room,
                        PI * f32::from(is_behind) + random.random_range(-0.2..0.2),
                    )
                }
            };
            let bearing = bearing + PI * end as f32;
            Pose::level((direction_of(bearing) * out).extend(random.random_range(-stagger..=stagger)), bearing + turn)
        })
    }
}
