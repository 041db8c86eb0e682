//! Where the others are shown: between two rows if there is one on either side, and else beyond the last.
//!
//! A row that shows such a guess to have been wrong moves nothing at once. The error is kept, and fades.

use glam::{Quat, Vec3};

use super::track::Track;
use crate::assets::Content;
use crate::math::{Pose, trig};
use crate::net::rows::{AIRCRAFT, Audience, Row, TARGETS, motion_in};
use crate::sim::{Aircraft, TICK_S, Target, TargetKind};
use crate::terrain::Terrain;

/// This share of an error is left after a tick.
const FADING: f32 = 0.88;
/// A larger error is no error, but a leap.
const LEAP_M: f32 = 25.0;
/// An aircraft is taken to go on turning for this long after its last row, and on flying for that long.
const TURNING_S: f32 = 0.5;
const FLYING_S: f32 = 3.0;
const DRIVING_S: f32 = 15.0;

/// How far what is shown is from the best estimate.
#[derive(Clone, Copy)]
pub struct Error(Pose);

#[derive(Clone, Copy)]
pub struct Motion {
    pub pose: Pose,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    /// It is in the world's axes.
    pub spin: Vec3,
}

#[derive(Default)]
pub struct FlightPath {
    track: Track,
    error: Error,
    /// The aircraft was last filled in from the row of this tick.
    filled_from: Option<u64>,
}

#[derive(Default)]
pub struct GroundPath {
    pub track: Track,
    /// The target as its last row has it, with that row's tick, until it has come to rest there.
    goal: Option<(u64, Target)>,
}

impl Default for Error {
    fn default() -> Self {
        Self(Pose { position: Vec3::ZERO, attitude: Quat::IDENTITY })
    }
}

impl Error {
    /// The estimate has changed, and what is shown is to stay as it is for now.
    pub fn absorb(&mut self, before: Pose, after: Pose) {
        let shown = self.shown(before);
        let error = Pose {
            position: shown.position - after.position,
            attitude: (shown.attitude * after.attitude.conjugate()).normalize(),
        };
        *self = if error.position.length() < LEAP_M { Self(error) } else { Self::default() };
    }

    pub fn fade(&mut self) {
        self.0 = Self::default().0.lerp(&self.0, FADING);
    }

    pub fn shown(&self, estimate: Pose) -> Pose {
        Pose {
            position: estimate.position + self.0.position,
            attitude: (self.0.attitude * estimate.attitude).normalize(),
        }
    }
}

/// Returns the motion `seconds` after the first of two rows, unless it leapt from one to the other.
fn between(first: &(u64, Row), second: &(u64, Row), seconds: f32) -> Option<Motion> {
    let ((from, leaving), (to, arriving)) = (motion_in(&first.1), motion_in(&second.1));
    let (span, chord) = ((second.0 - first.0) as f32 * TICK_S, to.position - from.position);
    let is_seen = |row: &Row| Audience::of(row).has(Audience::IN_SIGHT);
    if span > FLYING_S
        || chord.distance((leaving + arriving) * span / 2.0) > 3.0 + 20.0 * span
        || !is_seen(&first.1)
        || !is_seen(&second.1)
    {
        return None;
    }
    let (share, turn) = (seconds / span, to.attitude * from.attitude.conjugate());
    // It is a cubic Hermite curve, as a straight line and a bulge.
    let bulge = ((leaving * span - chord) * (1.0 - share) + (chord - arriving * span) * share) * share * (1.0 - share);
    let straight = from.lerp(&to, share);
    Some(Motion {
        pose: Pose { position: straight.position + bulge, ..straight },
        velocity: leaving.lerp(arriving, share),
        acceleration: (arriving - leaving) / span,
        spin: if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis() / span,
    })
}

impl FlightPath {
    pub fn track(&self) -> &Track {
        &self.track
    }

    pub fn push(&mut self, tick: u64, row: Row, baseline: Option<u64>, shown: f64) {
        let before = self.motion_at(shown);
        self.track.push(tick, row, baseline, shown);
        if let Some((before, after)) = before.zip(self.motion_at(shown)) {
            self.error.absorb(before.pose, after.pose);
        }
    }

    /// Finds the last row that is not after a time, or else the first.
    fn place_of(&self, time: f64) -> usize {
        self.track.rows.partition_point(|it| it.0 as f64 <= time).saturating_sub(1)
    }

    fn motion_at(&self, time: f64) -> Option<Motion> {
        let (rows, place) = (&self.track.rows, self.place_of(time));
        let last = rows.get(place)?;
        let seconds = ((time - last.0 as f64) as f32 * TICK_S).clamp(-FLYING_S, FLYING_S);
        if let Some(motion) =
            rows.get(place + 1).filter(|_| seconds >= 0.0).and_then(|next| between(last, next, seconds))
        {
            return Some(motion);
        }
        let trend = place.checked_sub(1).and_then(|it| between(&rows[it], last, 0.0));
        let (acceleration, spin) = trend.map_or((Vec3::ZERO, Vec3::ZERO), |it| (it.acceleration, it.spin));
        let ((pose, velocity), turning_s) = (motion_in(&last.1), seconds.min(TURNING_S));
        // What has stopped gets no more rows, and must not go on as it was slowing.
        let turning_s = if velocity == Vec3::ZERO { 0.0 } else { turning_s };
        Some(Motion {
            pose: Pose {
                position: pose.position + velocity * seconds + acceleration * turning_s * (seconds - turning_s / 2.0),
                attitude: Quat::from_scaled_axis(spin * turning_s) * pose.attitude,
            },
            velocity: velocity + acceleration * turning_s,
            acceleration,
            spin,
        })
    }

    /// Has the aircraft filled in afresh at the next tick, as something else has been shown in it.
    pub fn interrupt(&mut self) {
        self.filled_from = None;
    }

    /// Moves an aircraft on to a time, and returns its acceleration if it is there to be seen.
    pub fn pose(&mut self, aircraft: &mut Aircraft, time: f64, content: &Content) -> Option<Vec3> {
        let (tick, row) = self.track.rows.get(self.place_of(time))?;
        if self.filled_from.replace(*tick) != Some(*tick) {
            fill(aircraft, row, content);
        }
        self.error.fade();
        let motion = self.motion_at(time).filter(|_| aircraft.shows())?;
        (aircraft.pose, aircraft.velocity) = (self.error.shown(motion.pose), motion.velocity);
        aircraft.spin = aircraft.pose.attitude.conjugate() * motion.spin;
        Some(motion.acceleration)
    }
}

/// Makes an aircraft as a row has it. What the row keeps back is taken to be as it should be.
pub fn fill(aircraft: &mut Aircraft, row: &Row, content: &Content) {
    AIRCRAFT.fill(aircraft, row, content);
    (aircraft.pose, aircraft.velocity) = motion_in(row);
    aircraft.is_plotted = !Audience::of(row).has(Audience::IN_SIGHT);
    if !Audience::of(row).has(Audience::ABOARD) {
        (aircraft.rounds, aircraft.fuel_kg) =
            (aircraft.frame.spec.guns.rounds, aircraft.frame.spec.engine.fuel_kg / 2.0);
        aircraft.controls.throttle = aircraft.power;
    }
}

impl GroundPath {
    /// A target is slow, so it is shown as late as is known.
    pub fn push(&mut self, target: &mut Target, tick: u64, row: Row, baseline: Option<u64>, content: &Content) {
        let shown = target.clone();
        TARGETS.fill(target, &row, content);
        self.goal = Some((tick, target.clone()));
        if !target.kind.is_building() && !self.track.rows.is_empty() {
            (target.position, target.heading, target.aim) = (shown.position, shown.heading, shown.aim);
        }
        self.track.push(tick, row, baseline, tick as f64);
    }

    /// It is shown at the time of the client's own aircraft, as the server does not rewind the ground.
    pub fn pose(&mut self, target: &mut Target, tick: u64, terrain: &Terrain) {
        let Some((then, goal)) = &self.goal else { return };
        let seconds = (tick.saturating_sub(*then) as f32 * TICK_S).min(DRIVING_S);
        let mut place = goal.position + goal.velocity * seconds;
        if goal.kind != TargetKind::Zeppelin && goal.velocity != Vec3::ZERO {
            place.z = goal.position.z + terrain.height(place.truncate()) - terrain.height(goal.position.truncate());
        }
        let is_settled = seconds >= DRIVING_S || goal.kind.is_building();
        let share = if is_settled || target.position.distance(place) > LEAP_M { 1.0 } else { 1.0 - FADING };
        target.position = (target.position + goal.velocity * TICK_S).lerp(place, share);
        target.heading = trig::wrap(target.heading + trig::wrap(goal.heading - target.heading) * share);
        target.aim = trig::wrap(target.aim + trig::wrap(goal.aim - target.aim) * share);
        self.goal.take_if(|_| is_settled);
    }
}
