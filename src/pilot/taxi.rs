//! On the ground: from the runway to a stand, the turnaround, and back out to the take-off.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::autopilot::{FLAT_OUT, Goal, lasting_climb, track};
use super::circuit::{is_on_final, is_slow};
use super::navigation::along_line;
use super::pattern::Pattern;
use super::{Contact, Observation};
use crate::math::{direction_of, heading_of, lerp, ramp, trig};
use crate::sim::{Aircraft, Radio, Situation, World};
use crate::terrain::{Airfield, AirfieldId};

const TAXI_MPS: f32 = 8.0;
const RUNWAY_MPS: f32 = 15.0;
const CORNER_MPS: f32 = 4.0;
/// A corner is begun this far before its point.
const CORNER_M: f32 = 8.0;
/// Further than this from the line of the runway, in radians, a pilot does not open the throttle.
const ASKEW: f32 = 0.4;
const HOLDING_POINT: Vec2 = vec2(Airfield::ENTRY, 42.0);
/// The space that a pilot keeps clear ahead, and to each side of that.
const GAP_M: Vec2 = vec2(24.0, 8.0);
/// An enemy in the air this near is a reason to scramble.
const ALARM_M: f32 = 3500.0;
/// In a scramble, each lines up when the one before is this far down the runway.
const SCRAMBLE_GAP_M: f32 = 45.0;
/// An aircraft on final within this distance has the runway.
const LANDING_PRIORITY_M: f32 = 1300.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Stage {
    Arriving { stand: usize },
    Parked { stand: usize },
    Leaving,
    Holding,
    LiningUp,
    TakingOff,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Taxi {
    airfield: AirfieldId,
    stage: Stage,
    /// The route is in plan coordinates, with the next point last.
    route: Vec<Vec2>,
    blocked: bool,
    /// With an enemy overhead it hurries, and joins the runway straight in front of its stand.
    scrambles: bool,
}

impl Taxi {
    pub(super) fn fits(&self, world: &World) -> bool {
        world.census().understands(self.radio())
            && !matches!(self.radio(), Radio::Parking(_, stand) if stand >= Airfield::STANDS)
            && self.airfield.index() < world.terrain.airfields().len()
    }

    /// From wherever the aircraft is on the ground. One that `may_leave` and needs no crew goes on its way;
    /// any other heads for a stand.
    pub fn begin(seen: &Observation, may_leave: bool) -> Self {
        let own = seen.own();
        let place = own.pose.position.truncate();
        let fields = seen.terrain().airfields().iter();
        let nearest = fields.min_by(|a, b| a.distance_from(place).total_cmp(&b.distance_from(place)));
        let field = seen.terrain().airfield(nearest.map_or(AirfieldId(0), |field| field.id));
        let plan = field.to_plan(place);
        let (stage, route) = match (0..Airfield::STANDS).find(|&stand| Airfield::stand(stand).distance(plan) < 12.0) {
            Some(stand) => (Stage::Parked { stand }, Vec::new()),
            None if field.distance_from(place) > 0.0 => (Stage::TakingOff, Vec::new()),
            None if may_leave && can_leave(seen, field) => {
                let lined_up = field.runway_holds(place)
                    && own.pose.forward().truncate().dot(field.along()) > 0.95
                    && plan.x < 0.0;
                if lined_up { (Stage::TakingOff, Vec::new()) } else { (Stage::Leaving, route_out(plan.x)) }
            }
            None => {
                let stand = free_stand(seen, field);
                let exit = Airfield::EXITS
                    .into_iter()
                    .find(|&exit| exit > plan.x + CORNER_M)
                    .unwrap_or(plan.x + 2.0 * CORNER_M);
                let at = Airfield::stand(stand);
                let lane = Airfield::ARRIVAL_LANE;
                (
                    Stage::Arriving { stand },
                    vec![at - Vec2::Y * CORNER_M, vec2(at.x, lane), vec2(exit, lane), vec2(exit, plan.y.max(0.0))],
                )
            }
        };
        Self { airfield: field.id, stage, route, blocked: false, scrambles: false }
    }

    pub fn is_scrambling(&self) -> bool {
        self.scrambles
    }

    pub fn radio(&self) -> Radio {
        match self.stage {
            Stage::Arriving { stand } | Stage::Parked { stand } => Radio::Parking(self.airfield, stand),
            Stage::Leaving | Stage::Holding => Radio::Leaving(self.airfield),
            Stage::LiningUp | Stage::TakingOff => Radio::TakingOff(self.airfield),
        }
    }

    /// Returns whether the take-off is over. An aircraft leaves its stand only if `may_leave`.
    pub fn think(&mut self, seen: &Observation, may_leave: bool) -> bool {
        let (own, field) = (seen.own(), seen.terrain().airfield(self.airfield));
        let place = own.pose.position.truncate();
        if self.route.last().is_some_and(|&next| has_reached(own, field.to_world(next).truncate())) {
            self.route.pop();
        }
        self.blocked = !self.route.is_empty() && seen.contacts_within(GAP_M.length()).any(|it| gives_way_to(own, &it));
        let along = field.to_plan(place).x;
        let can_scramble = matches!(self.stage, Stage::Leaving | Stage::Holding)
            && !self.scrambles
            && along < 0.2 * Airfield::HALF_LENGTH;
        if can_scramble && seen.enemies_within(ALARM_M).any(|it| !it.on_ground()) {
            self.scrambles = true;
            if self.stage == Stage::Leaving {
                self.route = vec![vec2(along.max(Airfield::ENTRY), HOLDING_POINT.y)];
            }
        }
        if self.stage == Stage::TakingOff && own.on_ground && !seen.is_open(field) && field.runway_holds(place) {
            *self = Self::begin(seen, false);
        }
        let arrived = self.route.is_empty();
        match self.stage {
            Stage::Arriving { stand } if arrived => self.stage = Stage::Parked { stand },
            Stage::Parked { stand } if (may_leave || seen.holder_of(field) != own.camp) && can_leave(seen, field) => {
                self.route = route_out(Airfield::stand(stand).x);
                self.stage = Stage::Leaving;
            }
            Stage::Leaving if arrived => self.stage = Stage::Holding,
            Stage::Holding if !seen.is_open(field) => {}
            Stage::Holding if self.scrambles && is_next_to_scramble(seen, field) => {
                self.route = vec![vec2(along + 35.0, 0.0), vec2(along + 7.0, 0.0)];
                self.stage = Stage::LiningUp;
            }
            Stage::Holding if !self.scrambles && runway_is_free(seen, field) => {
                self.route = vec![vec2(Airfield::ENTRY + 28.0, 0.0), vec2(Airfield::ENTRY, 0.0)];
                self.stage = Stage::LiningUp;
            }
            Stage::LiningUp if arrived => self.stage = Stage::TakingOff,
            _ => {}
        }
        let height = Pattern::of(&own.frame).climb_out_m() * if self.scrambles { 0.7 } else { 1.0 };
        own.pose.position.z > seen.terrain().height(place) + height
    }

    pub fn goal(&self, seen: &Observation) -> Goal {
        let (own, field) = (seen.own(), seen.terrain().airfield(self.airfield));
        let place = own.pose.position.truncate();
        if self.stage == Stage::TakingOff {
            let off_field = own.on_ground && field.distance_from(place) > 0.0;
            let heading =
                if off_field { own.pose.heading() } else { along_line(field.heading, field.to_plan(place).y, 250.0) };
            let slope = (0.8 * lasting_climb(own)).max(0.05) * ramp(0.9, 1.35, own.airspeed() / own.stall_speed());
            let is_askew = trig::wrap(heading - own.pose.heading()).abs() > ASKEW;
            if is_askew && own.on_ground && own.velocity.length() < 2.0 * CORNER_MPS {
                return Goal::Roll { heading, speed: CORNER_MPS.min(Pattern::of(&own.frame).fastest_taxi_mps()) };
            }
            let flying = !own.on_ground && own.airspeed() > own.stall_speed();
            return if flying {
                // Just off the ground there is no room to drop a wing.
                let turn = 0.01 * seen.terrain().clearance(own.pose.position);
                let heading = track(own) + trig::wrap(heading - track(own)).clamp(-turn.abs(), turn.abs());
                Goal::Slope { heading, slope, speed: FLAT_OUT, load: 1.4 }
            } else {
                Goal::Roll { heading, speed: FLAT_OUT }
            };
        }
        let Some(&next) = self.route.last().filter(|_| !self.blocked) else { return Goal::STAND };
        let offset = field.to_world(next).truncate() - place;
        let heading = heading_of(offset);
        let straight = ramp(0.5, 0.1, trig::wrap(heading - own.pose.heading()).abs());
        let fastest = if field.runway_holds(place) || self.scrambles { RUNWAY_MPS } else { TAXI_MPS };
        let speed = lerp(CORNER_MPS, fastest, straight * ramp(12.0, 4.0 * fastest, offset.length()));
        Goal::Roll { heading, speed: speed.min(Pattern::of(&own.frame).fastest_taxi_mps()) }
    }
}

/// An aircraft that turns wide begins its corners sooner, and lets go a point that it could only circle.
fn has_reached(own: &Aircraft, point: Vec2) -> bool {
    let (offset, gear) = (point - own.pose.position.truncate(), &own.frame.spec.gear);
    let radius = (gear.main_wheel.x - gear.steering_wheel.x).abs() / trig::tan(gear.steer_deg.to_radians());
    let is_behind = offset.dot(own.pose.forward().truncate()) < 0.0;
    offset.length() < (0.9 * radius).clamp(CORNER_M, 2.0 * CORNER_M) || (is_behind && offset.length() < 2.0 * radius)
}

/// Leads to the holding point, from this far along the airfield.
fn route_out(along: f32) -> Vec<Vec2> {
    let lane = Airfield::DEPARTURE_LANE;
    vec![HOLDING_POINT, vec2(Airfield::ENTRY, lane), vec2(along.max(Airfield::ENTRY), lane)]
}

/// At an enemy's airfield no crew will come, so there is nothing to wait for.
fn can_leave(seen: &Observation, field: &Airfield) -> bool {
    seen.is_open(field) && (seen.holder_of(field) != seen.own().camp || seen.own().serviced)
}

/// The first stand that nobody has claimed or stands on. With none, the pilot queues behind one.
fn free_stand(seen: &Observation, field: &Airfield) -> usize {
    let here: Vec<Contact> = seen.contacts_within(2.5 * Airfield::HALF_LENGTH).filter(Contact::on_ground).collect();
    let taken = |stand: usize| {
        let at = field.to_world(Airfield::stand(stand));
        here.iter().any(|it| it.radio() == Radio::Parking(field.id, stand) || it.position().distance(at) < 15.0)
    };
    (0..Airfield::STANDS).rev().find(|&stand| !taken(stand)).unwrap_or(seen.own().id.index() % Airfield::STANDS)
}

/// When each is in the other's way, the lower id goes first.
fn gives_way_to(own: &Aircraft, other: &Contact) -> bool {
    let offset = (other.position() - own.pose.position).truncate();
    let is_ahead = |heading: f32, offset: Vec2| {
        let along = direction_of(heading);
        (1.0..GAP_M.x).contains(&along.dot(offset)) && along.perp_dot(offset).abs() < GAP_M.y
    };
    other.on_ground()
        && is_ahead(own.pose.heading(), offset)
        && !(own.id < other.id() && is_ahead(other.pose().heading(), -offset))
}

/// The furthest down the runway goes first, so that nobody crosses in front of one that is rolling.
fn is_next_to_scramble(seen: &Observation, field: &Airfield) -> bool {
    let own = field.to_plan(seen.own().pose.position.truncate());
    !seen.contacts_within(LANDING_PRIORITY_M + 100.0).any(|other| {
        let plan = field.to_plan(other.position().truncate());
        let (ahead, is_holding) = (plan.x - own.x, (plan.y - HOLDING_POINT.y).abs() < 10.0);
        let is_low = other.position().z < field.centre.z + 20.0;
        match other.radio() {
            Radio::TakingOff(id) if id == field.id => is_low && (ahead < SCRAMBLE_GAP_M || is_slower(seen, &other)),
            Radio::Leaving(id) if id == field.id => is_holding && ahead > GAP_M.x,
            _ => is_on_final(field, &other, LANDING_PRIORITY_M),
        }
    })
}

/// Whether the pilot would catch the other up on the runway.
fn is_slower(seen: &Observation, other: &Contact) -> bool {
    other.frame().stall_mps < 0.75 * seen.own().frame.stall_mps
}

fn runway_is_free(seen: &Observation, field: &Airfield) -> bool {
    !seen.contacts_within(LANDING_PRIORITY_M + 100.0).any(|other| {
        let has_left = !other.on_ground() && other.radio() == Radio::TakingOff(field.id) && !is_slow(&other);
        !has_left && (other.radio() == Radio::TakingOff(field.id) || is_on_final(field, &other, LANDING_PRIORITY_M))
    })
}
