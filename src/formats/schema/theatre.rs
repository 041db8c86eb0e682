//! The stored ground of a war: its sites, its units and its industry.

use super::units::Camp;
use super::{Schema, Scope, Whole};
use crate::assets::Content;
use crate::sim;

stored_struct! { Link for sim::Link { ends: Vec<u8>, points: Vec<[f32; 2]> } }
stored_struct! { Lane for sim::Lane { port: u8, inshore: [f32; 2], offshore: [f32; 2] } }

stored_struct! {
    Theatre for sim::Theatre {
        tanks: Vec<Unit>, convoys: Vec<Convoy>, works: Vec<Works>, bridges: Vec<(usize, u32)>, runways: Vec<u32>,
        stores: Vec<Stores>, strength: (u32, u32), captures: Whole, news: Vec<(u64, Dispatch)>,
    }
    with |scope| {}
    if |it| it.runways.len() == scope.airfields && it.strength.0.max(it.strength.1) <= 20_000
}
stored_struct! { Unit for sim::Unit { vehicle: u32, from: u8, post: u8 } }
stored_struct! { Convoy for sim::Convoy { unit: Unit, base: u8, depot: Option<u32>, since: u64 } }
stored_struct! { Works for sim::Works { factory: u32, site: u8, job: Option<(Product, u64)> } }
stored_enum! { Product for sim::Product { Tank, Aircraft } }
stored_struct! { Stores for sim::Stores { supplies: Whole, airframes: Whole, bonds: Whole, grounded:  Whole } }
stored_enum! {
    Dispatch for sim::Dispatch {
        Offensive { by: Camp, site: u8 }, Captured { by: Camp, site: u8, from: Camp }, Surrendered { by: Camp, to: Camp },
        Truce { by: Camp, with: Camp }, TruceBroken { by: Camp, with: Camp }, BridgeCut { site: u8 },
        RunwayShut { site: u8 }, BanksTire,
    }
}

macro_rules! bit_sets {
    ($($live:ident),*) => {$(
        impl Schema<sim::$live> for u16 {
            fn store(live: &sim::$live, _: &Content) -> Self {
                live.0
            }

            fn load(self, _: &Scope) -> anyhow::Result<sim::$live> {
                Ok(sim::$live(self))
            }
        }
    )*};
}
bit_sets!(Truces, Closures);
