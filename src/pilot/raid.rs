//! Flying to a ground target, as a pair where there is company, and bombing or strafing it.

use glam::Vec3;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::autopilot::{FLAT_OUT, Goal, track};
use super::navigation::{cruise_to, keep_station, pair_speed, safe_height};
use super::strafe::Strafe;
use super::{Contact, Observation};
use crate::math::{GRAVITY, Random, angle_between, in_ball};
use crate::sim::bombs::fall_to;
use crate::sim::{Aircraft, AircraftId, Command, Quarry, Radio, Target, TargetId, TargetKind};

const PAIRING_M: f32 = 3000.0;
/// The pair splits up here, and each makes its own run.
const RUN_IN_M: f32 = 2200.0;
const RELEASE_HEIGHT_M: f32 = 170.0;
/// Room enough to turn round and line up again.
const GO_AGAIN_M: f32 = 1400.0;
/// With guns, the pilot is off by this share of its error with bombs.
const STRAFING_ERROR: f32 = 0.08;
const LISTENS_TO: usize = 64;
/// A pilot fires a rocket from this near, and waits this long to see where it goes.
const ROCKET_M: f32 = 560.0;
const ROCKET_TICKS: u64 = 85;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Raid {
    target: Option<TargetId>,
    leader: Option<AircraftId>,
    wingman: Option<AircraftId>,
    /// How far off this pilot's judgement is, this time.
    error: Vec3,
    going_round: bool,
    /// The bombs aboard at the last tick.
    bombs: usize,
    /// The last rocket went at this tick.
    fired_at: u64,
    /// Only for a target that is wanted: any other is not worth flying low for.
    strafe: Option<Strafe>,
    /// Whether the pilot has been over a target.
    pub arrived: bool,
}

impl Raid {
    pub(super) fn named(&self) -> impl Iterator<Item = Quarry> {
        [self.leader, self.wingman].into_iter().flatten().map(Quarry::Aircraft).chain(self.target.map(Quarry::Target))
    }

    fn radio(&self) -> Radio {
        self.leader.map(Radio::Following).or(self.target.map(Radio::Raiding)).unwrap_or_default()
    }

    /// Call this about once a second.
    pub fn plan(&mut self, seen: &Observation, wanted: &[Quarry], bomb_error_m: f32, random: &mut Random) {
        let own = seen.own();
        let friends: Vec<Contact> = seen.friends_within(PAIRING_M).take(LISTENS_TO).collect();
        let wingman_of = |leader| friends.iter().find(|it| it.radio() == Radio::Following(leader)).map(Contact::id);
        self.wingman = wingman_of(own.id);
        let is_fair_game =
            |it: &Target| it.stands() && (seen.is_at_war_with(it.camp) || wanted.contains(&Quarry::Target(it.id)));
        self.target = self.target.filter(|id| is_fair_game(&seen.targets()[id.index()]));
        let named = wanted.iter().filter_map(|it| if let Quarry::Target(id) = it { Some(*id) } else { None });
        if !named.clone().any(|id| Some(id) == self.target) {
            self.strafe = None;
            // The nearest, so that a pass is not thrown away on one across the map.
            if let Some(id) =
                named.min_by_key(|id| seen.targets()[id.index()].position.distance(own.pose.position) as u32)
            {
                (self.target, self.leader, self.arrived, self.strafe) = (Some(id), None, false, Some(Strafe::Closing));
                self.error = in_ball(random).with_z(0.0) * 2.2 * bomb_error_m;
            }
        }
        if self.target.is_none() {
            // A pilot far slower than the leader would only hold it to the edge of a stall.
            let keeps_up =
                |leader: &Contact| own.frame.spec.handling.cruise_mps > 0.68 * leader.frame().spec.handling.cruise_mps;
            let mut leaders =
                friends.iter().filter(|it| self.wingman.is_none() && wingman_of(it.id()).is_none() && keeps_up(it));
            let joined = leaders
                .find_map(|it| if let Radio::Raiding(target) = it.radio() { Some((it.id(), target)) } else { None });
            self.leader = joined.map(|(leader, _)| leader);
            self.target = joined.map(|(_, target)| target).or_else(|| choose_target(seen, random));
            self.error = in_ball(random).with_z(0.0) * 2.2 * bomb_error_m;
        }
        let range = self.target.map(|id| seen.targets()[id.index()].position.distance(own.pose.position));
        let led = |id: &AircraftId| {
            seen.contact(*id).is_some_and(|it| matches!(it.radio(), Radio::Raiding(_) | Radio::Attacking(_)))
        };
        self.leader = self.leader.filter(led).filter(|_| range.is_some_and(|range| range > RUN_IN_M));
        self.arrived |= range.is_none_or(|range| range < 800.0);
    }

    /// Whether the pilot is near enough to its target to make its own run at it.
    pub fn is_running_in(&self, seen: &Observation) -> bool {
        self.target.is_some_and(|id| seen.targets()[id.index()].position.distance(seen.own().pose.position) < RUN_IN_M)
    }

    /// Whether the pilot has nothing left to use on its target.
    pub fn is_over(&self, own: &Aircraft) -> bool {
        own.bombs == 0 && self.arrived && self.strafe.is_none()
    }

    /// This tick's goal, with the weapons' switches.
    pub fn fly(&mut self, seen: &Observation) -> (Goal, Command) {
        let target = self.target.map(|id| &seen.targets()[id.index()]);
        if let (Some(strafe), Some(target)) = (&mut self.strafe, target)
            && (seen.own().bombs == 0 || seen.has_rockets() || target.kind == TargetKind::Zeppelin)
        {
            let (goal, fire) = strafe.fly(seen, target, STRAFING_ERROR * self.error);

            let is_near = target.position.distance(seen.own().pose.position) < ROCKET_M;
            if seen.own().bombs < std::mem::replace(&mut self.bombs, seen.own().bombs) {
                self.fired_at = seen.tick();
            }
            let is_due = seen.tick().saturating_sub(self.fired_at) > ROCKET_TICKS;
            let (fire, bomb) =
                (fire && target.stands(), fire && target.stands() && is_near && is_due && seen.has_rockets());
            return (goal, Command { fire, bomb, radio: self.radio(), ..Command::default() });
        }
        let (goal, bomb) = self.bomb(seen, target);
        (goal, Command { bomb, radio: self.radio(), ..Command::default() })
    }

    fn bomb(&mut self, seen: &Observation, target: Option<&Target>) -> (Goal, bool) {
        let own = seen.own();
        let cruise = own.frame.spec.handling.cruise_mps;
        if let Some(leader) = self.leader.and_then(|id| seen.contact(id)) {
            return (keep_station(seen, &leader, 1.0), false);
        }
        let Some(target) = target else { return (cruise_to(seen, glam::Vec2::ZERO, cruise), false) };
        let fall_s = (2.0 * (own.pose.position.z - target.position.z).max(0.0) / GRAVITY).sqrt();
        let aim = target.position + target.velocity * fall_s + self.error;
        let offset = (aim - own.pose.position).with_z(0.0);
        if offset.length() > RUN_IN_M {
            let wingman = self.wingman.and_then(|id| seen.contact(id));
            return (cruise_to(seen, aim.truncate(), wingman.map_or(cruise, |it| pair_speed(own, &it))), false);
        }
        let miss = aim - fall_to(aim.z, own.pose.position, own.velocity);
        let ahead = miss.dot(own.velocity.with_z(0.0).normalize_or_zero());
        let blast = own.frame.spec.bombs.blast_m;
        let passed = ahead < -blast && angle_between(offset, own.velocity) < 1.0;
        // A pilot with a list of targets makes its bombs last.
        let (thrifty, dropped) = (self.strafe.is_some(), own.bombs < std::mem::replace(&mut self.bombs, own.bombs));
        self.going_round = (self.going_round || passed || (thrifty && dropped) || offset.length() < 150.0)
            && offset.length() < GO_AGAIN_M;
        if self.going_round {
            return (Goal::Course { heading: track(own), height: safe_height(seen), speed: FLAT_OUT }, false);
        }
        let height = (aim.z + RELEASE_HEIGHT_M).max(safe_height(seen) - 110.0);
        // The stick of bombs straddles the target.
        let half_stick = 0.1 * own.velocity.length() * if thrifty { 0.0 } else { own.bombs.saturating_sub(1) as f32 };
        (Goal::towards(own, aim.truncate(), height, 1.1 * cruise), ahead < half_stick && miss.length() < 0.8 * blast)
    }
}

/// One of the nearer enemy targets, with enough chance in it to spread the raids.
fn choose_target(seen: &Observation, random: &mut Random) -> Option<TargetId> {
    let own = seen.own();
    let standing = seen
        .targets()
        .iter()
        .filter(|target| seen.is_at_war_with(target.camp) && target.kind.is_industry() && target.stands());
    let costs = standing.map(|it| (it.position.distance(own.pose.position) * random.random_range(1.0..1.8), it.id));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}
