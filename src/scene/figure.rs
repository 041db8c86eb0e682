//! One copy of a model: where it is, how its pieces have moved, and what it is painted in.

use glam::{Affine3A, Quat, Vec3, vec3};

use crate::assets::model::{Material, Model, Motion, Piece};
use crate::math::Pose;
use crate::sim::Camp;
use crate::terrain::Surface;

#[derive(Clone, Copy)]
pub struct Figure<'a> {
    /// It is sunk into this.
    pub ground: Option<Surface>,
    pub model: &'a Model,
    pub pose: Pose,
    pub scale: f32,
    pub tint: Vec3,
    /// It wears this camp's livery and emblem.
    pub camp: Option<Camp>,
    /// These two colours take the place of the livery's dark paints and of its pale ones.
    pub livery: Option<[Vec3; 2]>,
    /// Multiplies every colour: less than 1 for what is burnt.
    pub brightness: f32,
    /// How far each motion has gone, or nothing to leave its pieces out.
    pub motion: &'a dyn Fn(Motion) -> Option<f32>,
    /// Gives the soot at a place in the model, from 0 to 1. Above 1 the skin is gone.
    pub wear: Option<&'a dyn Fn(Vec3) -> f32>,
}

impl<'a> Figure<'a> {
    /// A control surface falls off where there is more soot than this.
    const HINGE_WEAR: f32 = 0.55;

    pub fn still(model: &'a Model, pose: Pose) -> Self {
        Self {
            model,
            pose,
            scale: 1.0,
            tint: Vec3::ONE,
            camp: None,
            livery: None,
            ground: None,
            brightness: 1.0,
            motion: &|_| Some(0.0),
            wear: None,
        }
    }

    /// The pieces of a level that show, each with its place in the model.
    pub fn pieces(&self, level: usize) -> impl Iterator<Item = (&'a Piece, Quat, Affine3A)> {
        let camp = self.camp.unwrap_or_default().index() as u8;
        self.model.levels[level].iter().filter(move |it| it.camp.is_none_or(|it| it == camp)).filter_map(|piece| {
            let Some(joint) = piece.joint else { return Some((piece, Quat::IDENTITY, Affine3A::IDENTITY)) };
            let travel = match joint.motion {
                Motion::Stick => vec3((self.motion)(Motion::Aileron)?, -(self.motion)(Motion::Elevator)?, 0.0),
                Motion::Aileron | Motion::Elevator
                    if self.wear.is_some_and(|it| it(joint.pivot) > Self::HINGE_WEAR) =>
                {
                    return None;
                }
                motion => Vec3::splat((self.motion)(motion)?),
            };
            let turn = Quat::from_scaled_axis(joint.turn * travel);
            Some((piece, turn, Affine3A::from_rotation_translation(turn, joint.pivot - turn * joint.pivot)))
        })
    }

    #[inline]
    pub fn colour_of(&self, material: &Material) -> Vec3 {
        let colour = material.colour.0;
        match (material.camps, self.livery, self.camp) {
            _ if material.tinted => colour * self.tint,
            (Some(_), Some([body, trim]), _) => {
                if colour.element_sum() > 1.9 {
                    trim
                } else {
                    body
                }
            }
            (Some(camps), None, Some(camp)) => camps[camp.index()].0,
            _ => colour,
        }
    }
}
