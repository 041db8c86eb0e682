//! Air combat: pursuit, energy, and getting out of the way.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::autopilot::{FLAT_OUT, Goal, lasting_climb, steepest_climb, track};
use super::gunnery::{Sight, friend_in_the_way};
use super::targeting::{choose_target, is_on_the_tail, should_dive_and_climb};
use super::{Activity, Contact, Intent, Observation, Skill, THINK_S, navigation};
use crate::math::{Random, in_ball, ramp, trig};
use crate::math::{angle_between, heading_of};
use crate::sim::{Aircraft, AircraftId, Quarry, Radio};

/// Beyond this the pilot flies to cut the target off, and within it to shoot.
const KNIFE_RANGE_M: f32 = 900.0;
/// Where an attacker likes to sit behind its target.
const SADDLE_M: f32 = 130.0;
/// A pilot who dives and climbs turns back for another pass only this far from a better turner.
const ROOM_TO_TURN_M: f32 = 750.0;
/// A pilot who has not won that room after this long never will, and turns to fight.
const LONGEST_RUN_S: f32 = 30.0;
/// A fight without a shot for about this long is a stalemate, and the pilot breaks it.
const PATIENCE_S: f32 = 30.0;
/// Below the tops of the hills around, a pilot must keep climbing and cannot bring its guns to bear. It takes a
/// stalemate there out into the open, for this long.
const CHANGE_OF_GROUND_S: f32 = 35.0;
/// A short run breaks most stalemates, so it does that only after this long spent on those with no shot.
const FRUITLESS_S: f32 = 10.0;
/// Pilots fire in bursts, which saves rounds and gives a target time to react.
const BURST_TICKS: u64 = 45;
const PAUSE_TICKS: u64 = 35;
const CHOICE_S: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Pursue,
    /// Turn hard across an attacker's nose, a little out of its plane.
    Break {
        from: AircraftId,
        twist: Vec3,
    },
    /// Spoil the aim of an attacker too close to out-turn.
    Jink {
        direction: Vec3,
    },
    /// Run straight to win room, and height if `climb`, for the next pass.
    Extend {
        heading: f32,
        climb: bool,
    },
    /// Lead the fight away from the hills.
    Withdraw {
        heading: f32,
    },
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Dogfight {
    skill: Skill,
    sight: Option<Sight>,
    /// Whether the target is one that it has been sent for, and so cannot take its time over.
    pressed: bool,
    current: Move,
    move_left_s: f32,
    choice_in_s: f32,
    without_shot_s: f32,
    /// The time spent extending since the last shot.
    running_s: f32,
    damage_known: f32,
    /// Whether the line of fire was clear of friends when the burst began or was last checked.
    line_clear: Option<bool>,
}

impl Dogfight {
    pub(super) fn named(&self) -> impl Iterator<Item = Quarry> {
        let attacker = if let Move::Break { from, .. } = self.current { Some(from) } else { None };
        self.sight.map(|it| it.target).into_iter().chain(attacker).map(Quarry::Aircraft)
    }

    pub fn new(skill: Skill) -> Self {
        Self {
            skill,
            sight: None,
            pressed: false,
            current: Move::Pursue,
            move_left_s: 0.0,
            choice_in_s: 0.0,
            without_shot_s: 0.0,
            running_s: 0.0,
            damage_known: 0.0,
            line_clear: None,
        }
    }

    pub fn target(&self) -> Option<AircraftId> {
        self.sight.map(|sight| sight.target)
    }

    /// Gives nothing if there is no fight.
    pub fn intent(&self) -> Option<Intent> {
        let (activity, other) = match self.current {
            Move::Pursue => (Activity::Attacking, Some(self.target()?)),
            Move::Break { from, .. } => (Activity::Breaking, Some(from)),
            Move::Jink { .. } => (Activity::Jinking, None),
            Move::Extend { .. } | Move::Withdraw { .. } => (Activity::Extending, None),
        };
        Some(Intent { activity, quarry: other.map(Quarry::Aircraft) })
    }

    pub fn disengage(&mut self) {
        *self = Self::new(self.skill);
    }

    /// Decides what to do about enemies, going after those within `reach` and those that are `wanted`.
    pub fn think(
        &mut self,
        seen: &Observation,
        nearby: &[Contact],
        reach: f32,
        wanted: &[Quarry],
        random: &mut Random,
    ) {
        self.line_clear = None;
        self.running_s += if matches!(self.current, Move::Extend { .. }) { THINK_S } else { 0.0 };
        self.move_left_s -= THINK_S;
        if self.move_left_s <= 0.0 {
            self.current = Move::Pursue;
        }
        self.choice_in_s -= THINK_S;
        if self.choice_in_s <= 0.0 {
            self.choice_in_s = CHOICE_S;
            self.choose(seen, reach, wanted);
        }
        if matches!(self.current, Move::Pursue | Move::Extend { .. } | Move::Withdraw { .. })
            && let Some(attacker) = self.noticed_attacker(seen.own(), nearby, random)
        {
            self.defend(seen, &attacker, random);
        } else if self.current == Move::Pursue
            && let Some(target) = self.target().and_then(|id| seen.contact(id))
        {
            self.consider_extending(seen, &target, random);
        }
    }

    fn choose(&mut self, seen: &Observation, reach: f32, wanted: &[Quarry]) {
        let chosen = (reach > 0.0).then(|| choose_target(seen, reach, wanted, self.target())).flatten();
        self.pressed = chosen.is_some_and(|it| wanted.contains(&Quarry::Aircraft(it.id())));
        if chosen.map(|it| it.id()) != self.target() {
            self.sight = chosen.map(|target| Sight::on(&target, seen.tick()));
        }
    }

    fn noticed_attacker<'a>(
        &mut self,
        own: &Aircraft,
        nearby: &[Contact<'a>],
        random: &mut Random,
    ) -> Option<Contact<'a>> {
        let was_hit = own.damage.airframe > std::mem::replace(&mut self.damage_known, own.damage.airframe);
        let range = |enemy: &Contact| enemy.position().distance(own.pose.position);
        let attackers = nearby.iter().filter(|it| {
            (!it.is_friend() || it.radio() == Radio::Attacking(own.id))
                && is_on_the_tail(it, own.pose.position, own.velocity)
        });
        let nearest = attackers.min_by(|a, b| range(a).total_cmp(&range(b)))?;
        let spotted = range(nearest) < self.skill.traits().rear_sight_m
            && random.random::<f32>() < THINK_S / self.skill.traits().notice_s;
        (was_hit || spotted).then_some(*nearest)
    }

    fn defend(&mut self, seen: &Observation, attacker: &Contact, random: &mut Random) {
        let own = seen.own();
        let range = attacker.position().distance(own.pose.position);
        let outruns = self.running_s < LONGEST_RUN_S && should_dive_and_climb(seen, attacker);
        (self.current, self.move_left_s) = if self.skill.traits().schooled && outruns {
            (Move::Extend { heading: track(own), climb: false }, 6.0)
        } else if self.skill.traits().schooled && range < 230.0 && random.random_bool(0.6) {
            let side = if random.random() { 1.0 } else { -1.0 };
            let direction = own.pose.attitude * vec3(0.0, side, random.random_range(-0.2..0.6)).normalize();
            (Move::Jink { direction }, random.random_range(1.0..1.6))
        } else {
            (Move::Break { from: attacker.id(), twist: in_ball(random) * 0.5 }, random.random_range(1.8..3.2))
        };
    }

    fn consider_extending(&mut self, seen: &Observation, target: &Contact, random: &mut Random) {
        let own = seen.own();
        let offset = target.position() - own.pose.position;
        let close = offset.length() < KNIFE_RANGE_M;
        self.without_shot_s = if close { self.without_shot_s + THINK_S * random.random_range(0.0..2.0) } else { 0.0 };
        let overshot = offset.length() < ROOM_TO_TURN_M && angle_between(own.pose.forward(), offset) > 1.1;
        let zoom = self.skill.traits().schooled
            && !self.pressed
            && overshot
            && self.running_s < LONGEST_RUN_S
            && should_dive_and_climb(seen, target);
        // The moment to leave a turning fight is when the two are going opposite ways.
        let parting = own.velocity.dot(target.velocity()) < 0.0 && own.velocity.dot(offset) < 0.0;
        if zoom || (self.without_shot_s > PATIENCE_S && parting) || self.without_shot_s > 2.0 * PATIENCE_S {
            self.current = Move::Extend { heading: track(own), climb: zoom };
            self.move_left_s = if zoom { 2.0 } else { random.random_range(5.0..8.0) };
            self.without_shot_s = 0.0;
            if !zoom
                && self.running_s > FRUITLESS_S
                && own.pose.position.z < seen.terrain().ceiling(own.pose.position.truncate())
            {
                let heading = navigation::towards_open_ground(seen);
                (self.current, self.move_left_s) = (Move::Withdraw { heading }, CHANGE_OF_GROUND_S);
            }
        }
    }

    /// This tick's goal and trigger, or nothing if there is no fight.
    pub fn fly(&mut self, seen: &Observation, random: &mut Random) -> Option<(Goal, bool)> {
        let own = seen.own();
        if let Some(sight) = &mut self.sight {
            match seen.contact(sight.target) {
                Some(target) => sight.follow(&target, seen.tick(), self.skill.traits(), random),
                None => (self.sight, self.choice_in_s) = (None, 0.0),
            }
        }
        let goal = match self.current {
            Move::Pursue => return self.sight.map(|sight| self.pursue(seen, &sight)),
            Move::Break { from, twist } => {
                let back = seen.contact(from).map_or(own.pose.up(), |it| it.position() - own.pose.position);
                let across = back.reject_from_normalized(own.pose.forward()).normalize_or_zero();
                self.turn_to(seen, (across + twist + 0.4 * own.pose.up()).normalize_or(Vec3::Z), Vec3::ZERO, FLAT_OUT)
            }
            Move::Jink { direction } => self.turn_to(seen, direction, Vec3::ZERO, FLAT_OUT),
            Move::Withdraw { heading } => {
                Goal::Slope { heading, slope: (0.5 * lasting_climb(own)).max(0.0), speed: FLAT_OUT, load: 3.0 }
            }
            Move::Extend { heading, climb } => {
                // Speed first, and height with what is left over; and a weave, so as not to be a sitting duck.
                let spare = own.airspeed() / own.frame.spec.handling.cruise_mps - 1.0;
                let room = own.pose.position.z - navigation::safe_height(seen);
                let slope = if climb { (1.5 * spare).clamp(-0.1, 0.3) } else { -0.2 }.max(-room / 500.0).min(0.3);
                let weave = if climb { 0.0 } else { 0.35 * trig::sin((seen.tick() % 200) as f32 * (TAU / 200.0)) };
                Goal::Slope { heading: heading + weave, slope, speed: FLAT_OUT, load: 3.0 }
            }
        };
        Some((goal, false))
    }

    fn pursue(&mut self, seen: &Observation, sight: &Sight) -> (Goal, bool) {
        let own = seen.own();
        let offset = sight.position - own.pose.position;
        let range = offset.length().max(1.0);
        let closing = (own.velocity - sight.velocity).dot(offset) / range;
        if range > KNIFE_RANGE_M + 2.0 * closing.max(0.0) {
            return (self.intercept(seen, sight, range), false);
        }
        let aim = sight.aim(own);
        let chasing = own.velocity.dot(sight.velocity) > 0.0 && own.pose.forward().dot(offset) > 0.7 * range;
        let slashing = self.skill.traits().schooled
            && !self.pressed
            && seen.contact(sight.target).is_some_and(|it| should_dive_and_climb(seen, &it));
        let holds_back = chasing && self.skill.traits().schooled && !slashing;
        let saddled = (sight.velocity.length() + 0.2 * (range - SADDLE_M)).max(1.6 * own.stall_speed());
        let speed = if chasing && !slashing { saddled } else { FLAT_OUT };
        let goal = if holds_back && range < 60.0 + 1.5 * closing {
            // Lag pursuit: aim behind the target, to stay behind it.
            self.turn_to(seen, (offset - sight.velocity * 0.8).normalize_or(aim), Vec3::ZERO, speed)
        } else if angle_between(own.pose.forward(), offset) > 0.8 {
            // Pure pursuit, until a shot is in prospect and worth leading.
            self.turn_to(seen, offset / range, Vec3::ZERO, speed)
        } else {
            self.turn_to(seen, aim, sight.drift(own), speed)
        };
        let mid_burst = (seen.tick() + 17 * own.id.index() as u64) % (BURST_TICKS + PAUSE_TICKS) < BURST_TICKS;
        let fire = mid_burst
            && sight.has_shot(own, aim, self.skill.traits())
            && *self.line_clear.get_or_insert_with(|| !friend_in_the_way(seen, sight.target));
        if fire {
            (self.without_shot_s, self.running_s) = (0.0, 0.0);
        }
        (goal, fire)
    }

    fn intercept(&self, seen: &Observation, sight: &Sight, range: f32) -> Goal {
        let own = seen.own();
        let meeting = sight.position + sight.velocity * (0.4 * range / own.airspeed().max(30.0)).min(12.0);
        let heading = heading_of((meeting - own.pose.position).truncate());
        let perch = if self.skill.traits().schooled { 120.0 * ramp(1200.0, 2500.0, range) } else { 0.0 };
        let height = (sight.position.z + perch).min(navigation::FIGHT_CEILING_M).max(navigation::safe_height(seen));
        let slope =
            (3.0 * (height - own.pose.position.z) / range).clamp(-0.3, 0.3).min(steepest_climb(own, own.airspeed()));
        Goal::Slope { heading, slope, speed: FLAT_OUT, load: 4.0 }
    }

    /// Points the nose as near to `direction` as speed and height allow.
    fn turn_to(&self, seen: &Observation, direction: Vec3, drift: Vec3, speed: f32) -> Goal {
        let own = seen.own();
        let pace = own.airspeed() / own.stall_speed();
        let room = own.pose.position.z - seen.terrain().ceiling(own.pose.position.truncate());
        let off = angle_between(own.pose.forward(), direction);
        // With a shot at hand the nose goes where it must; in a long turn it keeps speed and height.
        let care = ramp(0.15, 0.6, off);
        let highest = (pace - 1.35).clamp(-0.25, 1.0) + (1.0 - care) * ramp(0.9, 1.2, pace);
        let lowest = (0.15 - room / 450.0).clamp(-1.0, 0.15) - 0.4 * (1.0 - care);
        let mut direction = direction;
        if off > 1.4 {
            // Straight at a point behind would be half a loop: go round by the side.
            let side = own.pose.forward().cross(Vec3::Z).normalize_or(own.pose.left());
            let inward = side * (direction.dot(side) + 0.3 * own.pose.up().dot(side)).signum();
            direction = (inward + Vec3::Z * 0.8 * direction.z).normalize();
        }
        let slope = direction.z.max(lowest).min(highest.max(lowest - 0.2));
        let level = direction.with_z(0.0).normalize_or(own.pose.forward());
        let direction = level * (1.0 - slope * slope).max(0.0).sqrt() + Vec3::Z * slope;
        Goal::Point { direction, drift, speed, nerve: self.skill.traits().nerve }
    }
}
