//! The groups of fields that observations are made of. Each list of names stands beside the code that fills it.
//!
//! Vectors are along the aircraft's forward, right and up axes, so that their signs agree with the stick's.

use glam::{Mat3, Vec2, Vec3};

use super::horizon::Horizon;
use crate::math::{larger, within};
use crate::pilot::{Contact, Observation};
use crate::sim::{Aircraft, bombs};
use crate::terrain::Airfield;

/// Every field is clipped to this, either way.
pub const LIMIT: f32 = 5.0;

/// One observation, while it is being written.
pub struct Row<'a> {
    own: &'a Aircraft,
    to_body: Mat3,
    pub horizon: Horizon,
    out: &'a mut Vec<f32>,
}

pub const OWN: [&str; 19] = [
    "airspeed",
    "stall_speed",
    "cruise_speed",
    "climb",
    "height",
    "clearance",
    "sky_forward",
    "sky_right",
    "sky_up",
    "attack",
    "slip",
    "roll_rate",
    "pitch_rate",
    "yaw_rate",
    "load",
    "power",
    "damage",
    "blackout",
    "spin",
];

impl<'a> Row<'a> {
    /// Every observation begins with [`OWN`].
    pub fn begin(seen: &Observation<'a>, horizon: Horizon, out: &'a mut Vec<f32>) -> Self {
        let (own, axes) = (seen.own(), seen.own().pose.axes());
        let to_body = Mat3::from_cols(axes.x_axis, -axes.y_axis, axes.z_axis).transpose();
        let (mut row, position, sky) = (Self { own, to_body, horizon, out }, own.pose.position, to_body.z_axis);
        row.put(
            &OWN,
            [
                own.airspeed() / 100.0,
                own.stall_speed() / 100.0,
                own.frame.spec.handling.cruise_mps / 100.0,
                own.velocity.z / 50.0,
                seen.terrain().clearance(position) / 1000.0,
                (position.z - seen.terrain().ceiling(position.truncate())) / 1000.0,
                sky.x,
                sky.y,
                sky.z,
                own.air.attack / own.frame.stall_angle,
                own.air.slip / 0.2,
                own.spin.x / 2.0,
                -own.spin.y,
                -own.spin.z,
                own.air.load / 5.0,
                own.power,
                own.damage.worst().min(1.0),
                own.strain.blackout,
                own.strain.autorotation,
            ],
        );
        row
    }

    /// The names are there so that the compiler counts the values.
    fn put<const COUNT: usize>(&mut self, _names: &[&str; COUNT], values: [f32; COUNT]) {
        self.out.extend(values.map(|it| within(it, -LIMIT, LIMIT)));
    }

    pub fn blank(&mut self, count: usize) {
        self.out.resize(self.out.len() + count, 0.0);
    }
}

pub const STEER: [&str; 2] = ["steer_right", "steer_up"];
pub const PLACE: [&str; 4] = ["forward", "right", "up", "range"];

impl Row<'_> {
    pub fn steer(&mut self, direction: Vec3) -> Vec2 {
        let steer = self.horizon.encode(direction);
        self.put(&STEER, steer.to_array());
        steer
    }

    pub fn place(&mut self, offset: Vec3) {
        let (line, range) = (self.to_body * offset).normalize_and_length();
        self.put(&PLACE, [line.x, line.y, line.z, range / 1000.0]);
    }
}

pub const APPROACH: [&str; 11] = [
    "to_go",
    "right_of_line",
    "above_path",
    "runway_ahead",
    "runway_right",
    "drift",
    "headwind",
    "crosswind",
    "gear",
    "flaps",
    "on_ground",
];

impl Row<'_> {
    /// `off` is how far the wheels are short of the aim point, right of the centre line and above the glide path.
    pub fn approach(&mut self, seen: &Observation, field: &Airfield, off: Vec3) {
        let (own, along, wind) = (self.own, field.along(), seen.wind().truncate());
        let nose = own.pose.forward().truncate().normalize_or(along);
        self.put(
            &APPROACH,
            [
                off.x / 1000.0,
                off.y / 200.0,
                off.z / 50.0,
                nose.dot(along),
                along.perp_dot(nose),
                -along.perp_dot(own.velocity.truncate()) / 20.0,
                -along.dot(wind) / 10.0,
                -along.perp_dot(wind) / 10.0,
                own.gear,
                own.flaps,
                f32::from(own.on_ground),
            ],
        );
    }
}

pub const BOMB_SIGHT: [&str; 3] = ["falls_long", "falls_right", "bombs"];

impl Row<'_> {
    /// Returns how far from the target a bomb would fall.
    pub fn bomb_sight(&mut self, target: Vec3) -> f32 {
        let own = self.own;
        let miss = (bombs::fall_to(target.z, own.pose.position, own.velocity) - target).truncate();
        let (track, racks) = (own.velocity.truncate().normalize_or(Vec2::Y), own.frame.spec.bombs.racks.len());
        let left = own.bombs as f32 / racks.max(1) as f32;
        self.put(&BOMB_SIGHT, [track.dot(miss) / 200.0, -track.perp_dot(miss) / 200.0, left]);
        miss.length()
    }
}

pub const GUN_SIGHT: [&str; 7] = ["lead_forward", "lead_right", "lead_up", "drift_right", "drift_up", "miss", "rounds"];
pub const CONTACT: [&str; 12] = [
    "known",
    "forward",
    "right",
    "up",
    "range",
    "above",
    "closing",
    "velocity_forward",
    "velocity_right",
    "velocity_up",
    "nose_on",
    "lift_on",
];

impl Row<'_> {
    /// An enemy comes with the way for the nose to point to hit it.
    pub fn gun_sight(&mut self, aim: Option<(&Contact, Vec3)>) {
        let own = self.own;
        let (lead, drift, miss) = aim.map_or((Vec3::ZERO, Vec2::ZERO, f32::MAX), |(enemy, lead)| {
            let (line, range) = (enemy.position() - own.pose.position).normalize_and_length();
            let swing = (enemy.velocity() - own.velocity).reject_from_normalized(line) / larger(range, 1.0);
            let lead = self.to_body * lead;
            (lead, self.horizon.across(swing), lead.distance(Vec3::X) * range)
        });
        let rounds = own.rounds as f32 / own.frame.spec.guns.rounds.max(1) as f32;
        self.put(&GUN_SIGHT, [lead.x, lead.y, lead.z, drift.x / 0.5, drift.y / 0.5, miss / 50.0, rounds]);
    }

    /// Those that are missing from the `count` are all zeros.
    pub fn contacts(&mut self, contacts: &[Contact], count: usize) {
        for other in contacts {
            let (offset, pose) = (other.position() - self.own.pose.position, other.pose());
            let (line, range) = offset.normalize_and_length();
            let (seen_at, velocity) = (self.to_body * line, self.to_body * other.velocity() / 100.0);
            self.put(
                &CONTACT,
                [
                    1.0,
                    seen_at.x,
                    seen_at.y,
                    seen_at.z,
                    range / 1000.0,
                    offset.z / 500.0,
                    line.dot(self.own.velocity - other.velocity()) / 100.0,
                    velocity.x,
                    velocity.y,
                    velocity.z,
                    -line.dot(pose.forward()),
                    -line.dot(pose.up()),
                ],
            );
        }
        self.blank((count - contacts.len()) * CONTACT.len());
    }
}
