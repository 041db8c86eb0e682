//! The kinds of building and vehicle.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

/// What a target is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum TargetKind {
    /// Sheds and a chimney.
    Factory,
    /// A group of fuel tanks.
    Depot,
    /// A hangar, which stands on an airfield.
    Hangar,
    /// An airfield's control tower.
    Tower,
    /// A church, which stands in the middle of a village.
    Church,
    /// A windmill, whose sails turn.
    Windmill,
    /// A house, a barn and a silo.
    Farm,
    /// A house of two floors.
    TownHouse,
    /// A house of one floor.
    House,
    /// It drives, shells what it meets, and fires at low aircraft.
    Tank,
    /// It floats, and fires at aircraft.
    Zeppelin,
    /// It guards an airfield, with shells that burst in the air and a quick gun for what is near.
    Flak,
    /// It carries a depot's supplies by road.
    Lorry,
    /// It brings supplies from overseas.
    Ship,
    /// In a war, nothing crosses the water on this road while it is down.
    Bridge,
    /// In a war, its airfield is shut while it is cratered. Only bombs and rockets harm it.
    Runway,
}

impl TargetKind {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    /// Data files, models and texts know it by this name.
    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it has no crew and no guns.
    pub fn is_building(self) -> bool {
        !matches!(self, Self::Tank | Self::Zeppelin | Self::Flak | Self::Lorry | Self::Ship)
    }

    /// Whether a raid goes for it when it has no other orders.
    pub fn is_industry(self) -> bool {
        matches!(self, Self::Factory | Self::Depot)
    }
}
