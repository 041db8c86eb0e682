//! Coming home: the wait overhead, the circuit, the approach and the landing roll.
//!
//! There is no tower. Pilots take their turns by what they see and what they hear on the radio.

use std::f32::consts::PI;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::autopilot::{FLAT_OUT, Goal, lasting_climb, track};
use super::navigation::{along_line, around, cruise_to, safe_height};
use super::pattern::Pattern;
use super::{Contact, Observation};
use crate::math::{lerp, ramp, trig};
use crate::sim::Radio;
use crate::terrain::{Airfield, AirfieldId};

/// Five degrees: steep enough to clear the hills around, and to see the runway over the nose.
pub const GLIDE_SLOPE: f32 = 0.0875;

/// No circuit comes down this fast.
const DIVING_MPS: f32 = 12.0;
const STACK_STEP_M: f32 = 45.0;
/// A pilot within this distance is in the queue.
const OVERHEAD_M: f32 = 1600.0;
const AIRFIELD_AREA_M: f32 = 4000.0;
/// A pilot flies this much further rather than wait for a runway to be mended, or land under the guns of tanks.
const SHUT_M: f32 = 14_000.0;
/// Below this share of fuel a pilot goes to the head of the queue.
const EMERGENCY_FUEL: f32 = 0.1;
/// A glide aims this far along the runway. One that is steeper than the second has height to spare for the gear.
const GLIDE_AIM: f32 = -330.0;
const SURE_GLIDE: f32 = 0.15;
const LOOKOUT_TICKS: u64 = 120;
const FLARE_M: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Leg {
    Homing,
    /// Overhead since this tick, with this many ahead.
    Waiting {
        since: u64,
        ahead: usize,
    },
    Downwind,
    Final,
    GoAround,
    Rollout,
    /// With no engine, it makes straight for the runway, and lowers the gear once it is sure to get there.
    Glide {
        is_sure: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Circuit {
    pub airfield: AirfieldId,
    leg: Leg,
}

impl Circuit {
    /// Heads for the camp's nearest airfield, counting each aircraft in a queue as some kilometres more.
    pub fn home(seen: &Observation) -> Self {
        let own = seen.own();
        let mut costs: Vec<f32> =
            seen.terrain().airfields().iter().map(|it| it.centre.distance(own.pose.position)).collect();
        for friend in seen.contacts_within(f32::MAX) {
            if let Some(airfield) = friend.radio().airfield() {
                costs[airfield.index()] += 2500.0;
            }
        }
        for field in seen.terrain().airfields().iter().filter(|it| seen.holder_of(it) == own.camp && !seen.is_safe(it))
        {
            costs[field.id.index()] += SHUT_M;
        }
        let friendly = seen.terrain().airfields().iter().filter(|it| seen.holder_of(it) == own.camp);
        let best = friendly.min_by(|a, b| costs[a.id.index()].total_cmp(&costs[b.id.index()]));
        Self::to(best.map_or(AirfieldId(0), |airfield| airfield.id))
    }

    pub fn to(airfield: AirfieldId) -> Self {
        Self { airfield, leg: Leg::Homing }
    }

    pub fn radio(&self) -> Radio {
        match self.leg {
            Leg::Homing => Radio::Inbound(self.airfield, u64::MAX),
            Leg::Waiting { since, .. } => Radio::Inbound(self.airfield, since),
            _ => Radio::Landing(self.airfield),
        }
    }

    /// Whether the pilot means to be near the ground, and has no time for anything else.
    pub fn is_committed(&self) -> bool {
        matches!(self.leg, Leg::Final | Leg::GoAround | Leg::Rollout | Leg::Glide { .. })
    }

    /// Whether its airfield has been taken, shut or besieged, and there is a better one to go to.
    pub fn is_barred(&self, seen: &Observation) -> bool {
        let field = seen.terrain().airfield(self.airfield);
        // Looking for tanks takes long, and they come slowly.
        let looks = (seen.tick() + seen.own().id.index() as u64) % LOOKOUT_TICKS < super::THINK_TICKS;
        let is_lost = seen.holder_of(field) != seen.own().camp || looks && !seen.is_safe(field);
        is_lost && !self.is_committed() && Self::home(seen).airfield != self.airfield
    }

    pub fn wants_gear(&self) -> bool {
        matches!(self.leg, Leg::Final | Leg::Rollout | Leg::Glide { is_sure: true })
    }

    pub fn think(&mut self, seen: &Observation) {
        let (own, field) = (seen.own(), seen.terrain().airfield(self.airfield));
        let plan = field.to_plan(own.pose.position.truncate());
        let height = own.pose.position.z - field.centre.z;
        let pattern = Pattern::of(&own.frame);
        self.leg = match self.leg {
            Leg::Glide { .. } if height < FLARE_M => Leg::Final,
            leg if own.fuel_kg == 0.0 && !matches!(leg, Leg::Final | Leg::Rollout) => {
                let was_sure = leg == Leg::Glide { is_sure: true };
                Leg::Glide {
                    is_sure: glide_to(plan, height) > if was_sure { SURE_GLIDE - 0.03 } else { SURE_GLIDE }
                        || plan.x > GLIDE_AIM - 450.0,
                }
            }
            Leg::Homing if plan.length() < OVERHEAD_M => Leg::Waiting { since: seen.tick(), ahead: 0 },
            Leg::Waiting { .. } if plan.length() > 2.0 * OVERHEAD_M => Leg::Homing,
            Leg::Waiting { since, .. } => {
                let since = if own.fuel_share() < EMERGENCY_FUEL { 0 } else { since };
                let (ahead, circuit_free) = self.queue(seen, since);
                let placed = height < pattern.stack_floor_m() + pattern.height_m()
                    && plan.x > pattern.base_turn() + 900.0 * pattern.scale
                    && plan.y.abs() < pattern.stack_radius_m() + 280.0;
                if ahead == 0 && circuit_free && placed && (seen.is_open(field) || since == 0) {
                    Leg::Downwind
                } else {
                    Leg::Waiting { since, ahead }
                }
            }
            Leg::Downwind if plan.length() > AIRFIELD_AREA_M * pattern.scale.max(1.0) => Leg::Homing,
            // On final nothing guards it from the ground, so one that has been fighting pulls out first.
            Leg::Downwind if plan.x < pattern.base_turn() && own.velocity.z > -DIVING_MPS => Leg::Final,
            Leg::Final if own.on_ground => Leg::Rollout,
            Leg::Final if own.fuel_kg > 0.0 && must_go_around(seen, field, plan, height) => Leg::GoAround,
            Leg::GoAround if height > pattern.height_m() => Leg::Waiting { since: 1, ahead: 0 },
            Leg::Rollout if height > 12.0 => Leg::GoAround,
            leg => leg,
        };
    }

    /// How many have waited longer, and whether the one before is down or nearly so.
    fn queue(&self, seen: &Observation, since: u64) -> (usize, bool) {
        let field = seen.terrain().airfield(self.airfield);
        let (mut ahead, mut free, mut runway_used, mut departing) = (0, true, false, false);
        for other in seen.contacts_within(AIRFIELD_AREA_M) {
            runway_used |= is_on_final(field, &other, 700.0) && other.radio() != Radio::TakingOff(self.airfield);
            match other.radio() {
                Radio::Leaving(airfield) => departing |= airfield == self.airfield,
                Radio::Inbound(airfield, theirs) if airfield == self.airfield => {
                    ahead += usize::from((theirs, other.id()) < (since, seen.own().id));
                }
                Radio::Landing(airfield) if airfield == self.airfield => {
                    free &= is_on_final(field, &other, 700.0) && (other.on_ground() || !is_slow(&other));
                }
                _ => {}
            }
        }
        // With a queue on the ground, landings are spaced to let a take-off in between.
        (ahead, free && !(departing && runway_used))
    }

    pub fn goal(&self, seen: &Observation) -> Goal {
        let (own, field) = (seen.own(), seen.terrain().airfield(self.airfield));
        let plan = field.to_plan(own.pose.position.truncate());
        let stall = own.frame.spec.wing.stall_speed(own.mass() / own.damage.lift_left(), own.air.density, 0.0);
        let (cruise, pattern) = (own.frame.spec.handling.cruise_mps, Pattern::of(&own.frame));
        let (radius, base_turn) = (pattern.stack_radius_m(), pattern.base_turn());
        let centre_line = |look_ahead| along_line(field.heading, plan.y, look_ahead);
        match self.leg {
            Leg::Homing => cruise_to(seen, field.centre.truncate(), 1.1 * cruise),
            Leg::Waiting { ahead, .. } => {
                let level = field.centre.z + pattern.stack_floor_m() + STACK_STEP_M * ahead.min(30) as f32;
                let height = if plan.length() < 2.0 * radius { level } else { level.max(safe_height(seen) - 80.0) };
                Goal::Course { heading: around(own, field.centre.truncate(), radius), height, speed: 1.7 * stall }
            }
            Leg::Downwind => {
                let heading = along_line(field.heading + PI, -pattern.downwind_m() - plan.y, 350.0 * pattern.scale);
                let haste = ramp(base_turn + 500.0 * pattern.scale, base_turn + 1300.0 * pattern.scale, plan.x);
                let speed = lerp(1.55 * stall, cruise.max(1.55 * stall), haste);
                Goal::Course { heading, height: field.centre.z + pattern.height_m(), speed }
            }
            Leg::Final => approach(seen, field, plan),
            Leg::Glide { .. } => {
                let best = -0.07 + 0.02 * (own.airspeed() - 1.4 * own.stall_speed());
                let slope = best.min(-glide_to(plan, own.pose.position.z - field.centre.z)).max(-0.3);
                Goal::Slope {
                    heading: centre_line((0.3 * (GLIDE_AIM - plan.x)).max(250.0)),
                    slope,
                    speed: 0.0,
                    load: 1.5,
                }
            }
            Leg::GoAround => Goal::Slope {
                heading: centre_line(600.0),
                slope: (0.7 * lasting_climb(own)).max(0.04),
                speed: FLAT_OUT,
                load: 1.6,
            },
            Leg::Rollout => Goal::roll_out(own, centre_line(80.0)),
        }
    }
}

/// The slope down to where a glide aims.
fn glide_to(plan: Vec2, height: f32) -> f32 {
    height / (GLIDE_AIM - plan.x).max(50.0)
}

fn approach(seen: &Observation, field: &Airfield, plan: Vec2) -> Goal {
    let own = seen.own();
    let ground_speed = own.velocity.length().max(1.0);
    let height = own.pose.position.z + own.frame.spec.gear.main_wheel.z - field.centre.z;
    let pattern = Pattern::of(&own.frame);
    let (path, top) = (GLIDE_SLOPE * (pattern.aim_point() - plan.x), pattern.height_m());
    let on_path = if path < top { GLIDE_SLOPE * own.velocity.truncate().dot(field.along()).max(0.0) } else { 0.0 };
    let sink = on_path + 0.3 * (height - path.min(top));
    // The flare: the sink eases off with the height that is left.
    let sink = sink.clamp(-3.0, 0.2 * ground_speed).min(0.8 + 0.4 * height);
    let lined_up = ramp(200.0, 30.0, plan.y.abs());
    let speed = own.stall_speed() * (lerp(1.6, 1.35, lined_up) - 0.25 * ramp(6.0, 1.0, height));
    // From downwind the turn is to the right, whichever way seems shorter.
    let wanted = along_line(field.heading, plan.y, 4.5 * ground_speed);
    let heading = if trig::wrap(wanted - track(own)) < -2.0 { track(own) + 2.0 } else { wanted };
    Goal::Slope { heading, slope: -sink / ground_speed, speed, load: 1.7 }
}

fn must_go_around(seen: &Observation, field: &Airfield, plan: Vec2, height: f32) -> bool {
    let (own, pattern) = (seen.own(), Pattern::of(&seen.own().frame));
    let out = pattern.aim_point() - plan.x;
    let astray = plan.y.abs() > 12.0 + 0.15 * out.max(0.0) || height > 25.0 + 0.15 * out.max(0.0) || own.gear < 1.0;
    let too_low = plan.x < -Airfield::HALF_LENGTH - 250.0
        && own.pose.position.z < seen.terrain().height(own.pose.position.truncate()) + 12.0;
    let blocks = |other: Contact| {
        let is_low = other.on_ground() || (is_slow(&other) && other.position().z < field.centre.z + 30.0);
        is_low && field.runway_holds(other.position().truncate())
    };
    let short_final = out < 350.0 * pattern.scale.min(1.0);
    too_low
        || plan.x > pattern.aim_point() + 400.0
        || plan.length() > AIRFIELD_AREA_M * pattern.scale.max(1.0)
        || (short_final && (astray || seen.contacts_within(1300.0).any(blocks)))
}

pub(super) fn is_slow(other: &Contact) -> bool {
    Pattern::of(other.frame()).is_slow()
}

/// Whether an aircraft is lined up within `distance` of the runway, or is on it.
pub fn is_on_final(field: &Airfield, other: &Contact, distance: f32) -> bool {
    let (plan, aim) = (field.to_plan(other.position().truncate()), Pattern::of(other.frame()).aim_point());
    (-Airfield::HALF_LENGTH - distance..Airfield::HALF_LENGTH).contains(&plan.x)
        && plan.y.abs() < Airfield::HALF_WIDTH + 0.1 * (-Airfield::HALF_LENGTH - plan.x).max(0.0)
        && other.position().z < field.centre.z + 30.0 + 0.15 * (aim - plan.x).max(0.0)
        && (other.on_ground() || other.velocity().truncate().dot(field.along()) > 0.0)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::assets::{AircraftType, Airframe, Content};
    use crate::math::Pose;
    use crate::sim::{Aircraft, AircraftId, Camp, World};
    use crate::terrain::Terrain;

    #[test]
    fn a_pilot_in_a_dive_does_not_turn_onto_final() {
        let commits = |dive: f32| {
            let (terrain, frame) = (Terrain::flat(), Airframe::of(AircraftType::Bogoplane));
            let place = terrain.airfields()[0].to_world(glam::vec2(Pattern::of(frame).base_turn() - 50.0, 300.0));
            let pose = Pose::facing(place + Vec3::Z * 190.0, Vec3::new(0.0, -1.0, -dive), Vec3::Z);
            let own = Aircraft::flying(AircraftId(0), Camp::Rditvu, frame, pose, 65.0);
            let world = World::new(Content::built_in(), 1, terrain.into(), vec![own]);
            let mut circuit = Circuit { airfield: AirfieldId(0), leg: Leg::Downwind };
            circuit.think(&Observation::new(&world, AircraftId(0)));
            circuit.is_committed()
        };
        assert_eq!([0.05, 0.8].map(commits), [true, false]);
    }
}
