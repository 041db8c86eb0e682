//! The built-in pilot: which part of the sortie it is in, and which goal comes first.

use glam::Vec2;

use super::autopilot::{self, Goal};
use super::circuit::Circuit;
use super::dogfight::Dogfight;
use super::ground_guard::GroundGuard;
use super::raid::Raid;
use super::taxi::Taxi;
use super::*;
use crate::math::{Random, Stream, random_stream};
use crate::sim::{Aircraft, Radio, TICKS_PER_S};

/// A raider turns aside for an enemy this near.
const SELF_DEFENCE_M: f32 = 1000.0;
/// A fighter with nothing to bomb goes after an enemy this near.
const PATROL_M: f32 = 3500.0;
const RESERVE_FUEL: f32 = 0.3;
/// A raider this badly damaged goes home.
const TOO_DAMAGED: f32 = 0.4;
/// A raider goes home after this long, whatever it has done.
const LONGEST_SORTIE_S: u64 = 600;
/// At the start of a battle, hunters keep their formation and their course for this long.
const OPENING_TICKS: u64 = 9 * TICKS_PER_S as u64;
/// A swerve lasts at least this many thoughts.
const SWERVE_THOUGHTS: u8 = 4;

/// What a built-in pilot is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orders {
    /// Hunt enemy aircraft anywhere, landing only for fuel and ammunition.
    Hunt,
    /// Bomb a ground target, fight what is in the way, go home, and leave again.
    Raid,
    /// Keep the heading and the height, taking off first if need be.
    Hold,
    /// Land at home and park.
    Land,
}

#[derive(Debug)]
enum Phase {
    Ground(Taxi),
    Out { since: u64, raid: Raid, heading: f32, height: f32 },
    Home(Circuit),
}

/// The built-in pilot.
#[derive(Debug)]
pub struct Bot {
    skill: Skill,
    orders: Orders,
    random: Random,
    /// Unknown until the pilot has seen where it is.
    phase: Option<Phase>,
    dogfight: Dogfight,
    guard: GroundGuard,
    pull_out: Option<Goal>,
    swerve: Option<(Goal, u8)>,
}

impl Bot {
    /// Pilots with the same `seed` and `number` make the same choices.
    pub fn new(skill: Skill, orders: Orders, seed: u64, number: u32) -> Self {
        Self {
            skill,
            orders,
            random: random_stream(seed, Stream::Pilot(number)),
            phase: None,
            dogfight: Dogfight::new(skill.traits()),
            guard: GroundGuard::default(),
            pull_out: None,
            swerve: None,
        }
    }

    pub(crate) fn orders(&self) -> Orders {
        self.orders
    }

    /// Sends the pilot to land at one airfield.
    #[cfg(test)]
    pub(crate) fn bound_for(self, airfield: crate::terrain::AirfieldId) -> Self {
        Self { phase: Some(Phase::Home(Circuit::to(airfield))), ..self }
    }

    fn think(&mut self, seen: &Observation, phase: Phase) -> Phase {
        let own = seen.own();
        let mut phase = self.advance(seen, phase);
        let low_on_purpose = match &phase {
            Phase::Ground(_) => true,
            Phase::Home(circuit) => circuit.is_committed(),
            Phase::Out { .. } => false,
        };
        if low_on_purpose {
            (self.pull_out, self.swerve) = (None, None);
            self.dogfight.disengage();
            return phase;
        }
        let nearby: Vec<Contact> = seen.contacts_within(traffic::LOOKOUT_M).collect();
        self.pull_out = self.guard.check(own, seen.terrain());
        let lingering = self.swerve.and_then(|(goal, left)| Some((goal, left.checked_sub(1)?)));
        self.swerve = traffic::avoid(seen, &nearby).map(|goal| (goal, SWERVE_THOUGHTS)).or(lingering);
        if matches!(self.orders, Orders::Hunt | Orders::Raid) {
            let reach = self.reach(seen, &phase);
            self.dogfight.think(seen, &nearby, reach, &mut self.random);
        }
        if let Phase::Out { raid, .. } = &mut phase
            && self.orders == Orders::Raid
            && (seen.tick() + own.id.index() as u64) % u64::from(TICKS_PER_S) < THINK_TICKS
        {
            raid.plan(seen, self.skill.traits().bomb_error_m, &mut self.random);
        }
        phase
    }

    fn advance(&self, seen: &Observation, mut phase: Phase) -> Phase {
        let own = seen.own();
        match &mut phase {
            Phase::Ground(taxi) => {
                return if taxi.think(seen, self.orders != Orders::Land) { setting_out(seen) } else { phase };
            }
            Phase::Home(_) if own.on_ground && !own.in_flight => return Phase::Ground(Taxi::begin(seen, false)),
            Phase::Home(circuit) => circuit.think(seen),
            Phase::Out { .. } if own.on_ground => return Phase::Ground(Taxi::begin(seen, self.orders != Orders::Land)),
            Phase::Out { since, raid, .. } => {
                if self.is_done(own, raid, seen.tick() - *since) {
                    return Phase::Home(Circuit::home(seen));
                }
            }
        }
        phase
    }

    fn is_done(&self, own: &Aircraft, raid: &Raid, ticks_out: u64) -> bool {
        // A holed tank must last the five minutes that getting down may take.
        let spent = own.fuel_share() < RESERVE_FUEL + 200.0 * own.damage.leak || own.rounds == 0;
        let delivered = own.bombs == 0 && raid.arrived && self.dogfight.target().is_none();
        let overdue = ticks_out > LONGEST_SORTIE_S * u64::from(TICKS_PER_S);
        match self.orders {
            Orders::Hunt => spent,
            Orders::Raid => spent || delivered || overdue || own.damage.worst() > TOO_DAMAGED,
            Orders::Hold => false,
            Orders::Land => true,
        }
    }

    /// How far off an enemy may be for the pilot to go after it.
    fn reach(&self, seen: &Observation, phase: &Phase) -> f32 {
        let own = seen.own();
        let engaged = if self.dogfight.target().is_some() { 1.4 } else { 1.0 };
        match (phase, self.orders) {
            _ if own.rounds == 0 || navigation::is_out_of_bounds(own.pose.position.truncate()) => 0.0,
            (Phase::Out { .. }, Orders::Hunt) if seen.tick() < OPENING_TICKS => SELF_DEFENCE_M,
            (Phase::Out { .. }, Orders::Hunt) => f32::MAX,
            (Phase::Out { .. }, _) if own.frame.spec.bombs.racks.is_empty() => PATROL_M,
            (Phase::Out { .. }, _) => SELF_DEFENCE_M * engaged,
            _ if own.fuel_share() > RESERVE_FUEL / 2.0 => SELF_DEFENCE_M / 2.0 * engaged,
            _ => 0.0,
        }
    }

    /// What the sortie asks for when no enemy, hill or other aircraft is in the way.
    fn routine(&self, seen: &Observation, phase: &mut Phase) -> (Goal, Command) {
        let own = seen.own();
        let (cruise, place) = (own.frame.spec.handling.cruise_mps, own.pose.position.truncate());
        let plain = Command::default();
        match phase {
            Phase::Ground(taxi) => {
                let low = own.pose.position.z < seen.terrain().height(place) + 15.0;
                (taxi.goal(seen), Command { gear: low, radio: taxi.radio(), ..plain })
            }
            Phase::Home(circuit) => {
                let landing = circuit.wants_gear();
                let flaps = landing && !own.on_ground;
                (circuit.goal(seen), Command { gear: landing, flaps, radio: circuit.radio(), ..plain })
            }
            Phase::Out { raid, .. } if self.orders == Orders::Raid => {
                let (goal, bomb) = raid.fly(seen);
                (goal, Command { bomb, radio: raid.radio(), ..plain })
            }
            Phase::Out { heading, height, .. } if self.orders == Orders::Hold || seen.tick() < OPENING_TICKS => {
                if navigation::is_out_of_bounds(place) {
                    *heading = crate::math::heading_of(-place);
                }
                let height = height.max(navigation::safe_height(seen) - 60.0);
                (Goal::Course { heading: *heading, height, speed: cruise }, plain)
            }
            Phase::Out { .. } => {
                let heading = navigation::around(own, Vec2::ZERO, 2500.0);
                (Goal::Course { heading, height: navigation::safe_height(seen) + 200.0, speed: cruise }, plain)
            }
        }
    }
}

fn setting_out(seen: &Observation) -> Phase {
    let own = seen.own();
    Phase::Out {
        since: seen.tick(),
        raid: Raid::default(),
        heading: autopilot::track(own),
        height: own.pose.position.z,
    }
}

impl Pilot for Bot {
    fn take_new_aircraft(&mut self) {
        *self = Self { random: self.random.clone(), ..Self::new(self.skill, self.orders, 0, 0) };
    }

    fn fly(&mut self, seen: &Observation) -> Command {
        let own = seen.own();
        // Thoughts are spread over the ticks by id, so that no tick has them all.
        let due = (seen.tick() + own.id.index() as u64).is_multiple_of(THINK_TICKS);
        let mut phase = match self.phase.take() {
            Some(phase) if due => self.think(seen, phase),
            Some(phase) => phase,
            None => self.think(seen, setting_out(seen)),
        };
        let (goal, switches) = match self.dogfight.fly(seen, &mut self.random) {
            Some((goal, fire)) => {
                let radio = match (&phase, self.dogfight.target()) {
                    (Phase::Out { .. }, Some(target)) => Radio::Attacking(target),
                    _ => own.controls.radio,
                };
                (goal, Command { fire, radio, ..Command::default() })
            }
            None => self.routine(seen, &mut phase),
        };
        self.phase = Some(phase);
        let stick = autopilot::steer(own, self.pull_out.or(self.swerve.map(|(goal, _)| goal)).unwrap_or(goal));
        let Command { flaps, fire, bomb, radio, .. } = switches;
        Command { gear: switches.gear || stick.gear, flaps, fire, bomb, radio, ..stick }
    }
}
