//! A pilot that is told what to do a few times a second, and does it at every tick.

use glam::Vec3;
use serde::Deserialize;

use super::autopilot::{FLAT_OUT, Goal, steer};
use super::bot::{Bot, Orders};
use super::ground_guard::GroundGuard;
use super::observation::Observation;
use super::skill::Skill;
use super::{Pilot, THINK_TICKS, gunnery, traffic};
use crate::math::angle_between;
use crate::sim::{AircraftId, Command, Radio, TICK_S};

/// No figure in an instruction is larger.
const LARGEST: f32 = 1e6;
/// A point is carried on along its path for no longer than this.
const FORESEEN_S: f32 = 1.0;

/// `docs/robots.md` explains each field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instruction {
    pub id: u32,
    stick: Option<Stick>,
    course: Option<Course>,
    aim: Option<Aim>,
    #[serde(default)]
    land: bool,
    #[serde(default)]
    fire: bool,
    #[serde(default)]
    bomb: bool,
    #[serde(default)]
    gear: bool,
    #[serde(default)]
    flaps: bool,
    #[serde(default)]
    brakes: bool,
    #[serde(default)]
    trade: bool,
    attacking: Option<u32>,
    #[serde(default)]
    pub debug: String,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stick {
    pitch: f32,
    roll: f32,
    yaw: f32,
    throttle: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Course {
    heading_deg: f32,
    height: f32,
    speed: Option<f32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Aim {
    at: Vec3,
    velocity: Option<Vec3>,
    #[serde(default)]
    acceleration: Vec3,
    speed: Option<f32>,
    #[serde(default)]
    fire_within_deg: f32,
}

#[derive(Debug)]
pub struct Remote {
    pub instruction: Instruction,
    given_at: u64,
    /// It takes off, lands, and holds the course while there is nothing else to do.
    helper: Option<Bot>,
    guard: GroundGuard,
    escape: Option<Goal>,
}

impl Instruction {
    pub fn fault(&self) -> Option<String> {
        let stick = self.stick.map(|it| vec![it.pitch, it.roll, it.yaw, it.throttle]);
        let course = self.course.map(|it| vec![it.heading_deg, it.height, it.speed.unwrap_or(0.0)]);
        let aim = self.aim.map(|it| {
            let vectors = [it.at, it.velocity.unwrap_or_default(), it.acceleration].map(|it| it.abs().max_element());
            [&vectors[..], &[it.speed.unwrap_or(0.0), it.fire_within_deg]].concat()
        });
        let ways = [("stick", stick), ("course", course), ("aim", aim), ("land", self.land.then(Vec::new))];
        let mut given = ways.into_iter().filter_map(|(name, figures)| Some((name, figures?)));
        match (given.next()?, given.next()) {
            ((first, _), Some((second, _))) => Some(format!("give only one of {first} and {second}")),
            ((name, figures), None) => {
                figures.iter().any(|it| it.abs() > LARGEST).then(|| format!("{name} has a figure over 1,000,000"))
            }
        }
    }
}

impl Aim {
    /// With whether the nose is near enough to fire.
    fn goal(&self, seen: &Observation, age_s: f32) -> (Goal, bool) {
        let (own, before) = (seen.own(), self.velocity.unwrap_or_default());
        let velocity = before + self.acceleration * age_s;
        let at = self.at + (before + velocity) / 2.0 * age_s;
        let (line, range) = (at - own.pose.position).normalize_and_length();
        let direction =
            if self.velocity.is_some() { gunnery::lead(own, at, velocity, self.acceleration) } else { line };
        let direction = direction.normalize_or(own.pose.forward());
        let drift = ((velocity - own.velocity).reject_from_normalized(line) / range.max(1.0)).clamp_length_max(1.0);
        let goal = Goal::Point { direction, drift, speed: self.speed.unwrap_or(FLAT_OUT), nerve: 0.95 };
        (goal, angle_between(direction, own.pose.forward()) < self.fire_within_deg.to_radians())
    }
}

impl Remote {
    pub fn new(id: AircraftId) -> Self {
        let instruction = Instruction { id: id.0, ..Instruction::default() };
        Self { instruction, given_at: 0, helper: None, guard: GroundGuard::default(), escape: None }
    }

    pub fn instruct(&mut self, instruction: Instruction, tick: u64) {
        self.helper = self.helper.take().filter(|_| instruction.land == self.instruction.land);
        (self.instruction, self.given_at) = (instruction, tick);
    }

    /// Gives nothing while the helper flies.
    fn steering(&mut self, seen: &Observation) -> Option<Command> {
        let (own, told) = (seen.own(), &self.instruction);
        if let Some(Stick { pitch, roll, yaw, throttle }) = told.stick {
            return Some(Command { pitch, roll, yaw, throttle, ..Command::default() });
        }
        let cruise = own.frame.spec.handling.cruise_mps;
        let (goal, fire) = match (told.course, told.aim) {
            _ if !own.in_flight || own.on_ground => return None,
            (Some(Course { heading_deg, height, speed }), _) => {
                (Goal::Course { heading: heading_deg.to_radians(), height, speed: speed.unwrap_or(cruise) }, false)
            }
            (_, Some(aim)) => aim.goal(seen, ((seen.tick() - self.given_at) as f32 * TICK_S).min(FORESEEN_S)),
            _ => return None,
        };
        if seen.tick().is_multiple_of(THINK_TICKS) {
            self.escape = self.guard.check(own, seen.terrain()).or_else(|| traffic::avoid(seen, None));
        }
        Some(Command { fire, ..steer(own, self.escape.unwrap_or(goal)) })
    }
}

impl Pilot for Remote {
    fn fly(&mut self, seen: &Observation) -> Command {
        let steering = self.steering(seen);
        let (told, helper) = (&self.instruction, self.helper.take());
        let flown = steering.unwrap_or_else(|| {
            let orders = if told.land { Orders::Land } else { Orders::Hold };
            self.helper.insert(helper.unwrap_or_else(|| Bot::new(Skill::Veteran, orders, 0, told.id))).fly(seen)
        });
        let attacking = told.attacking.and_then(|id| seen.contact(AircraftId(id))).filter(|_| steering.is_some());
        Command {
            fire: flown.fire || told.fire,
            bomb: told.bomb,
            gear: flown.gear || told.gear,
            flaps: flown.flaps || told.flaps,
            brakes: flown.brakes || told.brakes,
            trade: told.trade,
            radio: attacking.map_or(flown.radio, |it| Radio::Attacking(it.id())),
            ..flown
        }
    }
}
