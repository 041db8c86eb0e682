//! Whatever is not an aircraft and can be destroyed.

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::assets::{GroundSpecs, TargetKind, TargetSpec, WIDEST_TARGET_M};
use crate::math::{direction_of, segment_enters_box};
use crate::sim::{Camp, TargetId};
use crate::terrain::Tree;

/// A building, tank or zeppelin that belongs to a camp.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Target {
    /// Its name in events and on the radio.
    pub id: TargetId,
    /// The camp that owns it.
    pub camp: Camp,
    /// What it is.
    pub kind: TargetKind,
    /// The ground at its middle, or the middle of a zeppelin.
    pub position: Vec3,
    /// Its velocity in m/s.
    pub velocity: Vec3,
    /// Its figures.
    #[serde(skip)]
    pub spec: TargetSpec,
    pub(crate) heading: f32,
    /// Where its turret points.
    pub(crate) aim: f32,
    /// From 0 to 1, at which it falls.
    pub(crate) harm: f32,
    /// The tick at which it last fell or was put back, if it has.
    pub(crate) changed_at: Option<u64>,
}

impl Target {
    /// No target reaches further from its position, sideways.
    pub(crate) const REACH_M: f32 = WIDEST_TARGET_M / 2.0;

    pub(crate) fn new(
        specs: &GroundSpecs,
        id: TargetId,
        camp: Camp,
        kind: TargetKind,
        position: Vec3,
        heading: f32,
    ) -> Self {
        Self {
            id,
            camp,
            kind,
            spec: *specs.target(kind),
            position,
            velocity: Vec3::ZERO,
            heading,
            aim: heading,
            harm: 0.0,
            changed_at: None,
        }
    }

    /// Outside missions, a fallen target is put back after some minutes.
    pub fn stands(&self) -> bool {
        self.harm < 1.0
    }

    pub(crate) fn place(&self) -> Vec2 {
        self.position.truncate()
    }

    /// What to aim at.
    pub fn middle(&self) -> Vec3 {
        let rise = if self.kind == TargetKind::Zeppelin { 0.0 } else { self.spec.size_m.z / 2.0 };
        self.position + Vec3::Z * rise
    }

    /// The share of `travel` after which something `radius` wide meets it, if it does.
    pub(crate) fn struck_by(&self, from: Vec3, travel: Vec3, radius: f32) -> Option<f32> {
        let (half, offset) = (self.spec.size_m / 2.0 + radius, from - self.middle());
        if !self.stands() || self.kind == TargetKind::Runway || offset.z.abs() > half.z + travel.z.abs() {
            return None;
        }
        let along = direction_of(self.heading);
        let own_axes = |it: Vec3| Vec3::new(along.dot(it.truncate()), along.perp_dot(it.truncate()), it.z);
        segment_enters_box(own_axes(offset), own_axes(travel), -half, half)
    }
}

impl Target {
    /// Whether it is a building with a tree's place on its plot, so that no tree stands there.
    pub(crate) fn displaces(&self, tree: &Tree) -> bool {
        self.kind.is_building() && self.place().distance(tree.at) < self.spec.plot_m + 6.0
    }
}
