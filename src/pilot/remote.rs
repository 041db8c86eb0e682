//! A pilot that is told what to do a few times a second, and does it at every tick.

use glam::Vec3;
use serde::Deserialize;

use super::autopilot::{FLAT_OUT, Goal, steer};
use super::bot::{Bot, Orders};
use super::ground_guard::GroundGuard;
use super::observation::Observation;
use super::skill::Skill;
use super::{Pilot, STEER_TICKS, THINK_TICKS, gunnery, traffic};
use crate::math::angle_between;
use crate::sim::{AircraftId, Command, Radio, TICK_S};

/// Instructions come ten times a second.
pub const DECISION_TICKS: u64 = 6;
/// No figure in an instruction is larger.
const LARGEST: f32 = 1e6;
/// A point is carried on along its path for no longer than this.
const FORESEEN_S: f32 = 1.0;
/// An aim uses this share of the wing's lift.
pub(super) const AIMING_NERVE: f32 = 0.95;

/// `docs/robots.md` explains each field.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Instruction {
    pub id: u32,
    pub(super) stick: Option<Stick>,
    pub(super) course: Option<Course>,
    pub(super) aim: Option<Aim>,
    /// A [`Learner`](super::learner::Learner) turns this into the other fields.
    pub action: Option<Vec<f32>>,
    /// Only a learner gives these two. The second lets the goal lead down to the ground.
    #[serde(skip)]
    pub(super) goal: Option<Goal>,
    #[serde(skip)]
    pub(super) touches_down: bool,
    #[serde(default)]
    pub(super) land: bool,
    #[serde(default)]
    pub(super) fire: bool,
    #[serde(default)]
    pub(super) bomb: bool,
    #[serde(default)]
    pub(super) gear: bool,
    #[serde(default)]
    pub(super) flaps: bool,
    #[serde(default)]
    pub(super) brakes: bool,
    #[serde(default)]
    pub(super) trade: bool,
    pub(super) attacking: Option<u32>,
    #[serde(default)]
    pub debug: String,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Stick {
    pub(super) pitch: f32,
    pub(super) roll: f32,
    pub(super) yaw: f32,
    pub(super) throttle: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Course {
    heading_deg: f32,
    height: f32,
    speed: Option<f32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Aim {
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
    helper: Option<Box<Bot>>,
    guard: GroundGuard,
    escape: Option<Goal>,
    /// A learner's goal is steered for as often as a bot's, and this command stands in between.
    held: Option<Command>,
}

impl Instruction {
    /// Adds what a robot gave beside its action.
    pub fn with_extras_of(self, given: Self) -> Self {
        Self {
            fire: self.fire || given.fire,
            bomb: self.bomb || given.bomb,
            gear: self.gear || given.gear,
            flaps: self.flaps || given.flaps,
            brakes: self.brakes || given.brakes,
            trade: given.trade,
            attacking: given.attacking.or(self.attacking),
            debug: given.debug,
            ..self
        }
    }

    pub fn fault(&self) -> Option<String> {
        let stick = self.stick.map(|it| vec![it.pitch, it.roll, it.yaw, it.throttle]);
        let course = self.course.map(|it| vec![it.heading_deg, it.height, it.speed.unwrap_or(0.0)]);
        let aim = self.aim.map(|it| {
            let vectors = [it.at, it.velocity.unwrap_or_default(), it.acceleration].map(|it| it.abs().max_element());
            [&vectors[..], &[it.speed.unwrap_or(0.0), it.fire_within_deg]].concat()
        });
        let (land, action) = (self.land.then(Vec::new), self.action.as_ref().map(|_| Vec::new()));
        let ways = [("stick", stick), ("course", course), ("aim", aim), ("land", land), ("action", action)];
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
        let goal = Goal::Point { direction, drift, speed: self.speed.unwrap_or(FLAT_OUT), nerve: AIMING_NERVE };
        (goal, angle_between(direction, own.pose.forward()) < self.fire_within_deg.to_radians())
    }
}

impl Remote {
    pub fn new(id: AircraftId) -> Self {
        let instruction = Instruction { id: id.0, ..Instruction::default() };
        Self { instruction, given_at: 0, helper: None, guard: GroundGuard::default(), escape: None, held: None }
    }

    pub fn instruct(&mut self, instruction: Instruction, tick: u64) {
        self.helper = self.helper.take().filter(|_| instruction.land == self.instruction.land);
        (self.instruction, self.given_at, self.held) = (instruction, tick, None);
    }

    /// Whether the controls are to stay as they are at this tick.
    pub fn holds_still(&self, tick: u64) -> bool {
        self.held.is_some() && !tick.is_multiple_of(STEER_TICKS)
    }

    /// Gives nothing while the helper flies.
    fn steering(&mut self, seen: &Observation) -> Option<Command> {
        let (own, told) = (seen.own(), &self.instruction);
        if let Some(Stick { pitch, roll, yaw, throttle }) = told.stick {
            return Some(Command { pitch, roll, yaw, throttle, ..Command::default() });
        }
        if let Some(goal @ Goal::Slope { heading, .. }) = told.goal.filter(|_| told.touches_down) {
            return Some(steer(own, if own.on_ground { Goal::roll_out(own, heading) } else { goal }));
        }
        let cruise = own.frame.spec.handling.cruise_mps;
        let (goal, fire) = match (told.goal, told.course, told.aim) {
            _ if !own.in_flight || own.on_ground => return None,
            (Some(goal), ..) => (goal, false),
            (_, Some(Course { heading_deg, height, speed }), _) => {
                (Goal::Course { heading: heading_deg.to_radians(), height, speed: speed.unwrap_or(cruise) }, false)
            }
            (.., Some(aim)) => aim.goal(seen, ((seen.tick() - self.given_at) as f32 * TICK_S).min(FORESEEN_S)),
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
        if let Some(held) = self.held.filter(|_| self.holds_still(seen.tick())) {
            return held;
        }
        let steering = self.steering(seen);
        let told = &self.instruction;
        if steering.is_some() {
            self.helper = None;
        }
        let flown = steering.unwrap_or_else(|| {
            let orders = if told.land { Orders::Land } else { Orders::Hold };
            self.helper.get_or_insert_with(|| Box::new(Bot::new(Skill::Veteran, orders, 0, told.id))).fly(seen)
        });
        let attacking = told.attacking.and_then(|id| seen.contact(AircraftId(id))).filter(|_| steering.is_some());
        let command = Command {
            fire: flown.fire || told.fire,
            bomb: told.bomb,
            gear: flown.gear || told.gear,
            flaps: flown.flaps || told.flaps,
            brakes: flown.brakes || told.brakes,
            trade: told.trade,
            radio: attacking.map_or(flown.radio, |it| Radio::Attacking(it.id())),
            ..flown
        };
        self.held = Some(command).filter(|_| steering.is_some() && told.goal.is_some() && !told.touches_down);
        command
    }
}
