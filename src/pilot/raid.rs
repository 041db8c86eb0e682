//! Flying to a ground target, as a pair where there is company, and bombing it.

use glam::Vec3;
use rand::RngExt;

use super::autopilot::{FLAT_OUT, Goal, track};
use super::navigation::{cruise_to, keep_station, pair_speed, safe_height};
use super::{Contact, Observation};
use crate::math::{Random, angle_between, in_ball};
use crate::sim::bombs::fall_to;
use crate::sim::{AircraftId, Airframe, Radio, TargetId};

const PAIRING_M: f32 = 3000.0;
/// The pair splits up here, and each makes its own run.
const RUN_IN_M: f32 = 2200.0;
const RELEASE_HEIGHT_M: f32 = 170.0;
/// Room enough to turn round and line up again.
const GO_AGAIN_M: f32 = 1400.0;
const LISTENS_TO: usize = 64;

#[derive(Debug, Default)]
pub struct Raid {
    target: Option<TargetId>,
    leader: Option<AircraftId>,
    wingman: Option<AircraftId>,
    /// How far off this pilot's judgement is, this time.
    error: Vec3,
    going_round: bool,
    /// Whether the pilot has been over a target.
    pub arrived: bool,
}

impl Raid {
    pub fn radio(&self) -> Radio {
        self.leader.map(Radio::Following).or(self.target.map(Radio::Raiding)).unwrap_or_default()
    }

    /// To be called about once a second.
    pub fn plan(&mut self, seen: &Observation, bomb_error_m: f32, random: &mut Random) {
        let own = seen.own();
        let friends: Vec<Contact> =
            seen.contacts_within(PAIRING_M).filter(Contact::is_friend).take(LISTENS_TO).collect();
        let wingman_of = |leader| friends.iter().find(|it| it.radio() == Radio::Following(leader)).map(Contact::id);
        self.wingman = wingman_of(own.id);
        self.target = self.target.filter(|id| seen.targets()[id.index()].stands());
        if self.target.is_none() {
            // A pilot far slower than the leader would only hold it to the edge of a stall.
            let keeps_up = |leader: &Contact| {
                own.frame.spec.handling.cruise_mps > 0.68 * Airframe::of(leader.kind()).spec.handling.cruise_mps
            };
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

    /// This tick's goal, and whether to let a bomb go.
    pub fn fly(&mut self, seen: &Observation) -> (Goal, bool) {
        let own = seen.own();
        let cruise = own.frame.spec.handling.cruise_mps;
        if let Some(leader) = self.leader.and_then(|id| seen.contact(id)) {
            return (keep_station(seen, &leader), false);
        }
        let Some(aim) = self.target.map(|id| seen.targets()[id.index()].position + self.error) else {
            return (cruise_to(seen, glam::Vec2::ZERO, cruise), false);
        };
        let offset = (aim - own.pose.position).with_z(0.0);
        if offset.length() > RUN_IN_M {
            let wingman = self.wingman.and_then(|id| seen.contact(id));
            return (cruise_to(seen, aim.truncate(), wingman.map_or(cruise, |it| pair_speed(own, &it))), false);
        }
        let miss = aim - fall_to(aim.z, own.pose.position, own.velocity);
        let ahead = miss.dot(own.velocity.with_z(0.0).normalize_or_zero());
        let blast = own.frame.spec.bombs.blast_m;
        let passed = ahead < -blast && angle_between(offset, own.velocity) < 1.0;
        self.going_round = (self.going_round || passed || offset.length() < 150.0) && offset.length() < GO_AGAIN_M;
        if self.going_round {
            return (Goal::Course { heading: track(own), height: safe_height(seen), speed: FLAT_OUT }, false);
        }
        let height = (aim.z + RELEASE_HEIGHT_M).max(safe_height(seen) - 110.0);
        // The stick of bombs straddles the target.
        let half_stick = 0.1 * own.velocity.length() * own.bombs.saturating_sub(1) as f32;
        (Goal::towards(own, aim.truncate(), height, 1.1 * cruise), ahead < half_stick && miss.length() < 0.8 * blast)
    }
}

/// One of the nearer enemy targets, with enough chance in it to spread the raids.
fn choose_target(seen: &Observation, random: &mut Random) -> Option<TargetId> {
    let own = seen.own();
    let standing = seen.targets().iter().filter(|target| target.camp != own.camp && target.stands());
    let costs = standing.map(|it| (it.position.distance(own.pose.position) * random.random_range(1.0..1.8), it.id));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}
