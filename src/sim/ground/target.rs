//! Whatever is not an aircraft and can be destroyed.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::assets::{Assets, TARGET_NAMES, TargetSpec, WIDEST_TARGET_M};
use crate::math::{direction_of, segment_enters_box};
use crate::sim::{Camp, TargetId};

/// What a target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TargetKind {
    /// Sheds and a chimney.
    Factory,
    /// Fuel tanks.
    Depot,
    /// On an airfield.
    Hangar,
    /// An airfield's control tower.
    Tower,
    /// In the middle of a village.
    Church,
    /// With turning sails.
    Windmill,
    /// A house, a barn and a silo.
    Farm,
    /// Of two floors.
    TownHouse,
    /// Of one floor.
    House,
    /// It drives, shells what it meets, and fires at low aircraft.
    Tank,
    /// It floats, and fires at aircraft.
    Zeppelin,
}

/// A building, tank or zeppelin that belongs to a camp.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Target {
    /// Its name in events and on the radio.
    pub id: TargetId,
    /// Its owner.
    pub camp: Camp,
    /// What it is.
    pub kind: TargetKind,
    /// The ground at its middle, or the middle of a zeppelin.
    pub position: Vec3,
    /// In m/s.
    pub velocity: Vec3,
    pub(crate) heading: f32,
    /// Where its turret points.
    pub(crate) aim: f32,
    /// From 0 to 1, at which it falls.
    pub(crate) harm: f32,
    /// The tick at which it last fell or was put back, if it has.
    pub(crate) changed_at: Option<u64>,
}

impl TargetKind {
    pub(crate) const ALL: &[Self] = &[
        Self::Factory,
        Self::Depot,
        Self::Hangar,
        Self::Tower,
        Self::Church,
        Self::Windmill,
        Self::Farm,
        Self::TownHouse,
        Self::House,
        Self::Tank,
        Self::Zeppelin,
    ];

    /// As data files, models and texts name it.
    pub(crate) fn name(self) -> &'static str {
        TARGET_NAMES[self as usize]
    }

    /// Whether it stays where it is.
    pub fn is_building(self) -> bool {
        !matches!(self, Self::Tank | Self::Zeppelin)
    }

    /// What a raid goes for when it has no other orders.
    pub(crate) fn is_industry(self) -> bool {
        matches!(self, Self::Factory | Self::Depot)
    }

    pub(crate) fn spec(self) -> &'static TargetSpec {
        &Assets::in_use().ground.targets[self as usize]
    }

    /// How far around it nothing else stands.
    pub(crate) fn plot_m(self) -> f32 {
        if self.is_industry() { 52.0 } else { 0.68 * self.spec().size_m.max_element() }
    }
}

impl Target {
    /// No target reaches further from its position, sideways.
    pub(crate) const REACH_M: f32 = WIDEST_TARGET_M / 2.0;

    pub(crate) fn new(id: TargetId, camp: Camp, kind: TargetKind, position: Vec3, heading: f32) -> Self {
        Self { id, camp, kind, position, velocity: Vec3::ZERO, heading, aim: heading, harm: 0.0, changed_at: None }
    }

    /// Outside missions, a fallen target is put back after some minutes.
    pub fn stands(&self) -> bool {
        self.harm < 1.0
    }

    pub(crate) fn place(&self) -> Vec2 {
        self.position.truncate()
    }

    /// What to aim at.
    pub(crate) fn middle(&self) -> Vec3 {
        let rise = if self.kind == TargetKind::Zeppelin { 0.0 } else { self.kind.spec().size_m.z / 2.0 };
        self.position + Vec3::Z * rise
    }

    /// The share of `travel` after which something `radius` wide meets it, if it does.
    pub(crate) fn struck_by(&self, from: Vec3, travel: Vec3, radius: f32) -> Option<f32> {
        let (half, offset) = (self.kind.spec().size_m / 2.0 + radius, from - self.middle());
        if !self.stands() || offset.z.abs() > half.z + travel.z.abs() {
            return None;
        }
        let along = direction_of(self.heading);
        let own_axes = |it: Vec3| Vec3::new(along.dot(it.truncate()), along.perp_dot(it.truncate()), it.z);
        segment_enters_box(own_axes(offset), own_axes(travel), -half, half)
    }
}
