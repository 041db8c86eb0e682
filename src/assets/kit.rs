//! What is hung on an aircraft and what has been done to it. A kit changes a type's figures, so the flight model, the
//! pilots and the ground crew need not know of it.

use std::sync::Arc;

use glam::{Vec3, vec3};
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::aircraft::Bombs;
use super::{AircraftSpec, Airframe};

/// A rocket leaves its rail this much faster than the aircraft.
pub const ROCKET_MPS: f32 = 340.0;
/// The rails point up by this many radians, so that a rocket comes down to the line of the guns at about 500 m.
pub const RAIL_TILT: f32 = 0.012;
/// Drop tanks hold this share of the main tank.
const DROP_TANKS: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Load {
    #[default]
    Bombs,
    Rockets,
    Fuel,
}

/// Each gives something and takes something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Upgrade {
    Engine,
    Armour,
    Guns,
    Wings,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Kit {
    pub load: Load,
    /// They are in the order of [`Upgrade::ALL`].
    pub levels: [u8; 4],
    /// An ace's own paint has a number from 1. With 0, the aircraft has its type's.
    pub livery: u8,
}

impl Load {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Upgrade {
    pub const ALL: &[Self] = Self::VARIANTS;
    pub const LEVELS: u8 = 3;

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn apply(self, spec: &mut AircraftSpec) {
        match self {
            Self::Engine => {
                spec.engine.power_kw *= 1.08;
                spec.engine.endurance_min *= 0.86;
            }
            Self::Armour => {
                spec.body.toughness *= 1.25;
                spec.body.empty_kg *= 1.035;
            }
            Self::Guns => {
                spec.guns.damage *= 1.2;
                spec.guns.rounds = (spec.guns.rounds * 7).div_ceil(8);
            }
            Self::Wings => {
                spec.handling.roll_deg_s *= 1.12;
                spec.drag.parasite *= 0.95;
                spec.wing.area_m2 *= 0.97;
            }
        }
    }
}

impl Kit {
    pub const LIVERIES: u8 = 8;

    pub fn level(&self, upgrade: Upgrade) -> u8 {
        self.levels[upgrade as usize]
    }

    pub fn is_valid(&self) -> bool {
        self.levels.iter().all(|&it| it <= Upgrade::LEVELS) && self.livery <= Self::LIVERIES
    }

    /// `plain` is the type as its file gives it.
    pub fn fitted_to(&self, plain: &Arc<Airframe>) -> Arc<Airframe> {
        if (self.load, self.levels) == Default::default() {
            return plain.clone();
        }
        let mut spec = plain.spec.clone();
        for &upgrade in Upgrade::ALL {
            for _ in 0..self.level(upgrade) {
                upgrade.apply(&mut spec);
            }
        }
        match self.load {
            Load::Bombs => {}
            Load::Rockets => spec.bombs = Bombs { racks: rails(&spec), mass_kg: 18.0, drag_m2: 0.008, blast_m: 18.0 },
            Load::Fuel => {
                spec.bombs.racks.clear();
                spec.engine.fuel_kg *= 1.0 + DROP_TANKS;
                spec.engine.endurance_min *= 1.0 + DROP_TANKS;
            }
        }
        Arc::new(Airframe::new(plain.kind, spec))
    }
}

/// Any type can carry a pair, and two more for each of its bombs.
fn rails(spec: &AircraftSpec) -> Vec<Vec3> {
    let (racks, half_span) = (&spec.bombs.racks, spec.wing.span_m / 2.0);
    let height = racks.first().filter(|it| it.y != 0.0).map_or(-0.7, |it| it.z + 0.12);
    let pair =
        |number: usize| [1.0, -1.0].map(|side| vec3(0.3, side * half_span * (0.42 + 0.07 * number as f32), height));
    (0..=racks.len().min(4)).flat_map(pair).collect()
}
