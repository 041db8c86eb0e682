//! One against one, in equal aircraft.

use std::f32::consts::{PI, TAU};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use rand::RngExt;

use super::controllers::Cockpits;
use super::{Battle, Mode, Setup};
use crate::assets::{AircraftType, Airframe};
use crate::math::{Pose, Stream, direction_of, random_stream};
use crate::pilot::{Orders, Skill};
use crate::robot::{Forfeit, Manners, Squadrons};
use crate::session::robot_name::short_name;
use crate::sim::{Aircraft, AircraftId, Camp, TICKS_PER_S, World};
use crate::terrain::Terrain;

/// A round that lasts this long is a draw.
const ROUND_S: u64 = 300;
/// The winner must outlive the bullets that are still on their way.
const LAST_WORD_TICKS: u64 = 2 * TICKS_PER_S as u64;

#[derive(Clone, Debug, PartialEq)]
pub enum Entrant {
    BuiltIn(Skill),
    Robot(String),
}

/// Rounds come in pairs that differ only in who starts where, and the pairs go through the types of aircraft.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub entrants: [Entrant; 2],
    /// From 0.
    pub number: u32,
}

/// By entrant.
#[derive(Debug, PartialEq)]
pub struct Verdict {
    pub winner: Option<usize>,
    pub seconds: f64,
    pub forfeits: [Option<Forfeit>; 2],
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
    pub fn kind(&self) -> AircraftType {
        AircraftType::every()[self.number as usize / 2 % AircraftType::every().len()]
    }

    /// An entrant's aircraft; and, the same way, an aircraft's entrant.
    fn swapped(&self, place: usize) -> usize {
        (place + self.number as usize) % 2
    }

    /// Each with its entrant's place.
    fn robots(&self) -> impl Iterator<Item = (usize, &String)> {
        (0..2).filter_map(|place| if let Entrant::Robot(it) = &self.entrants[place] { Some((place, it)) } else { None })
    }

    /// In the order of their aircraft.
    pub(super) fn names(&self) -> [String; 2] {
        [0, 1].map(|side| match &self.entrants[self.swapped(side)] {
            Entrant::BuiltIn(skill) => skill.name().to_owned(),
            Entrant::Robot(command) => short_name(command),
        })
    }

    /// For each robot.
    pub(crate) fn seats(&self) -> Vec<Vec<AircraftId>> {
        self.robots().map(|it| vec![AircraftId(self.swapped(it.0) as u32)]).collect()
    }

    pub fn squadrons(&self, manners: Manners) -> Squadrons {
        Squadrons { commands: self.robots().map(|it| it.1.clone()).collect(), size: 1, camp: None, manners }
    }

    pub fn setup(&self, seed: u64) -> Setup {
        Setup { round: Some(self.clone()), ..Setup::new(Mode::KillEmAll, seed) }
    }

    /// In calm air, over bare land.
    pub(super) fn stage(&self, terrain: Arc<Terrain>, seed: u64) -> (World, Cockpits) {
        let seed = seed.wrapping_add(u64::from(self.number / 2) << 32);
        let (mut cockpits, aircraft) = (Cockpits::new(seed), starting_pair(self.kind(), &terrain, seed));
        for side in 0..2 {
            let skill =
                if let Entrant::BuiltIn(skill) = self.entrants[self.swapped(side)] { skill } else { Skill::default() };
            cockpits.add(skill, Orders::Hunt);
        }
        (World::new(seed, terrain, aircraft), cockpits)
    }

    /// With its robots. `terrain` is that of the `seed`.
    pub fn battle(&self, terrain: &Arc<Terrain>, seed: u64, manners: Manners) -> Battle {
        let mut battle = Battle::of_round(self, terrain.clone(), seed);
        self.squadrons(manners).seat(self.seats(), &mut battle);
        battle
    }

    /// `watch` sees the round's battle after every tick.
    pub fn fight(&self, battle: &mut Battle, mut watch: impl FnMut(&Battle)) -> Verdict {
        let mut end = ROUND_S * u64::from(TICKS_PER_S);
        while battle.world.tick < end && battle.forfeits().next().is_none() {
            battle.step();
            watch(battle);
            if battle.world.living().count() < 2 {
                end = end.min(battle.world.tick + LAST_WORD_TICKS);
            }
        }
        let mut forfeits = [None, None];
        self.robots().zip(&battle.robots).for_each(|((place, _), robot)| forfeits[place] = robot.forfeit.clone());
        let is_in = |place: usize| match forfeits {
            [None, None] => battle.aircraft()[self.swapped(place)].is_alive(),
            _ => forfeits[place].is_none(),
        };
        Verdict { winner: (0..2).find(|&it| is_in(it) && !is_in(1 - it)), seconds: battle.seconds(), forfeits }
    }
}

/// Abeam of each other and going opposite ways, so that neither starts with a shot.
fn starting_pair(kind: AircraftType, terrain: &Terrain, seed: u64) -> Vec<Aircraft> {
    let mut random = random_stream(seed, Stream::Deployment);
    let (bearing, apart) = (random.random_range(0.0..TAU), random.random_range(200.0..450.0));
    let height = terrain.ceiling(glam::Vec2::ZERO) + 700.0;
    let side = |side: usize| {
        let bearing = bearing + PI * side as f32;
        let position = (direction_of(bearing) * apart).extend(height + random.random_range(-80.0..80.0));
        let pose = Pose::level(position, bearing + random.random_range(1.2..1.9));
        Aircraft::flying(
            AircraftId(side as u32),
            Camp::ALL[2 * side],
            kind,
            pose,
            Airframe::of(kind).spec.handling.cruise_mps,
        )
    };
    (0..2).map(side).collect()
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;

    #[test]
    fn neither_starting_place_wins_more_than_chance_allows() {
        let terrain = Arc::new(Terrain::generate(1));
        let fight = |pair: u32| {
            let round = Round { entrants: [Skill::Ace; 2].map(Entrant::BuiltIn), number: 2 * pair };
            round.fight(&mut Battle::of_round(&round, terrain.clone(), 1), |_| ()).winner
        };
        let winners: Vec<usize> = (0..400).into_par_iter().filter_map(fight).collect();
        let lead = winners.len() as f32 - 2.0 * winners.iter().sum::<usize>() as f32;
        // Three standard deviations of a fair coin, which a 60% share is well past.
        assert!(lead.abs() < 3.0 * (winners.len() as f32).sqrt(), "the first place leads by {lead}");
    }
}
