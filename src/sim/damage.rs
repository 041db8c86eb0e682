//! Where an aircraft can be hit, and what that does to its flying.

use glam::{Vec3, vec3};
use rand::RngExt;
use serde::Serialize;

use super::{AircraftId, Shooter, TICK_S};
use crate::assets::Airframe;
use crate::math::{Random, segment_enters_box, smaller};

/// The share of the tank that one hole drains in a second.
const LEAK_PER_HOLE: f32 = 1.0 / 1500.0;
/// A fire burns for this long, and eats this share of the engine each second.
const FIRE_S: f32 = 15.0;
const FIRE_HARM: f32 = 0.025;
/// Above this many times its cruising speed, the wind puts a fire out four times as fast.
const BLOWS_OUT: f32 = 1.2;

/// Each part runs from 0 (whole) to 1 (gone). An aircraft is lost when any of them is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Damage {
    /// Every hit adds to this, and it adds drag.
    pub airframe: f32,
    /// Damage to the engine takes power.
    pub engine: f32,
    /// Takes lift and rolls the aircraft left.
    pub left_wing: f32,
    /// Takes lift and rolls the aircraft right.
    pub right_wing: f32,
    /// Slows the elevator and the rudder.
    pub tail: f32,
    /// The share of the tank lost each second.
    pub leak: f32,
    /// The pilot's wound. It weakens the ailerons, the elevator and the rudder.
    pub wound: f32,
    /// How much longer the engine will burn, in seconds.
    pub fire_s: f32,
    /// Who did the latest of it, if an aircraft did.
    pub by: Option<AircraftId>,
    pub(crate) from_ground: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Engine,
    Fuselage,
    LeftWing,
    RightWing,
    Tail,
}

/// The first part that a segment in body axes meets, and after what share of its `travel`.
pub fn part_struck(frame: &Airframe, from: Vec3, travel: Vec3) -> Option<(Part, f32)> {
    let (reach, length) = (frame.spec.wing.span_m / 2.0, frame.spec.body.length_m);
    let boxes = [
        (Part::Engine, vec3(0.15 * length, -0.8, -0.8), vec3(0.4 * length, 0.8, 0.8)),
        (Part::Fuselage, vec3(-0.45 * length, -0.8, -0.8), vec3(0.15 * length, 0.8, 1.1)),
        (Part::LeftWing, vec3(-1.2, 0.8, -0.8), vec3(1.2, reach, 0.4)),
        (Part::RightWing, vec3(-1.2, -reach, -0.8), vec3(1.2, -0.8, 0.4)),
        (Part::Tail, vec3(-0.62 * length, -0.3 * reach, 0.0), vec3(-0.45 * length, 0.3 * reach, 1.2)),
    ];
    let struck =
        boxes.into_iter().filter_map(|(part, low, high)| Some((part, segment_enters_box(from, travel, low, high)?)));
    struck.min_by(|a, b| a.1.total_cmp(&b.1))
}

impl Damage {
    /// Beyond this, an aircraft smokes and its engine coughs.
    pub(crate) const SMOKES_FROM: f32 = 0.25;

    /// `harm` is the share of the airframe's strength that the blow takes.
    pub(super) fn suffer(&mut self, part: Part, harm: f32, by: Shooter, random: &mut Random) {
        let luck: f32 = random.random_range(0.5..1.5);
        self.by = if let Shooter::Aircraft(id) = by { Some(id) } else { None };
        self.from_ground = self.by.is_none();
        self.airframe += harm * luck;
        match part {
            Part::Engine => {
                self.engine += 2.5 * harm * luck;
                self.fire_s = if luck > 1.35 && self.engine > 0.3 { FIRE_S } else { self.fire_s };
            }
            Part::LeftWing => self.left_wing += 1.2 * harm * luck,
            Part::RightWing => self.right_wing += 1.2 * harm * luck,
            Part::Tail => self.tail += 1.2 * harm * luck,
            Part::Fuselage if luck > 1.25 => self.leak += LEAK_PER_HOLE,
            Part::Fuselage if luck < 0.57 => self.wound += 4.0 * harm,
            // The bullet goes on forward, into the engine.
            Part::Fuselage => self.engine += harm * luck,
        }
    }

    /// Burns for one tick. `pace` is the airspeed over the cruising speed.
    pub(super) fn burn(&mut self, pace: f32) {
        self.engine += FIRE_HARM * TICK_S;
        self.fire_s = (self.fire_s - TICK_S * if pace > BLOWS_OUT { 4.0 } else { 1.0 }).max(0.0);
    }

    /// The state of the part that is nearest to failing.
    pub fn worst(&self) -> f32 {
        self.airframe.max(self.engine).max(self.left_wing).max(self.right_wing).max(self.tail).max(self.wound)
    }

    /// The share of the engine's power that is left.
    pub fn power_left(&self) -> f32 {
        1.0 - 0.45 * smaller(self.engine, 1.0)
    }

    /// The share of the wing's lift that is left.
    pub fn lift_left(&self) -> f32 {
        1.0 - 0.12 * smaller(self.left_wing + self.right_wing, 2.0)
    }

    pub(crate) fn ailerons_left(&self) -> f32 {
        1.0 - 0.25 * smaller(self.left_wing + self.right_wing, 2.0) - 0.2 * smaller(self.wound, 1.0)
    }

    pub(crate) fn tail_left(&self) -> f32 {
        1.0 - 0.35 * smaller(self.tail, 1.0) - 0.2 * smaller(self.wound, 1.0)
    }

    /// What the parasite drag is multiplied by.
    pub fn drag_factor(&self) -> f32 {
        1.0 + 0.4 * smaller(self.airframe, 1.0)
    }

    /// The pull to one side, as a share of full right aileron.
    pub fn roll_bias(&self) -> f32 {
        0.12 * (self.right_wing - self.left_wing).clamp(-1.0, 1.0)
    }
}
