//! What stands on the land and moves over it, for the eye only: nothing here is in the simulation.

mod airfields;
mod brooks;
mod countryside;
mod decals;
mod lamps;
mod markings;
mod props;
mod roads;
mod searchlights;
mod trees;
mod tufts;
mod villages;

use std::sync::Arc;

use glam::Vec2;

use super::Land;
use crate::math::Random;
use crate::sim::{Country, TargetKind};
use crate::view::Snapshot;
use lamps::Lamp;
use markings::Markings;
pub use props::HEADROOM_M;
use props::Prop;

use trees::Woods;

#[derive(Debug, Default)]
pub struct Scenery {
    country: Arc<Country>,
    props: Vec<Prop>,
    lamps: Vec<Lamp>,
    markings: Markings,
    woods: Woods,
}

/// A scenery while it is being laid out.
struct Site<'a> {
    scenery: Scenery,
    land: &'a Land,
    random: &'a mut Random,
    /// These places are in the brooks.
    brooks: Vec<Vec2>,
}

impl Scenery {
    pub fn seed(&self) -> u64 {
        self.country.seed
    }

    pub fn new(land: &Land, snapshot: &Snapshot, random: &mut Random) -> Self {
        let country = &snapshot.setting.country;
        let scenery = Self { country: country.clone(), woods: Woods::new(land, &snapshot.targets), ..Self::default() };
        let mut site = Site { scenery, land, random, brooks: Vec::new() };
        site.lay_brooks(country);
        site.lay_headwater();
        site.lay_out_villages(country, &snapshot.targets);
        for airfield in land.terrain.airfields() {
            // What is laid out once cannot follow an airfield that changes hands.
            site.lay_out_airfield(airfield, Some(snapshot.board.holders.of(airfield)).filter(|_| !snapshot.is_war()));
        }
        let bridges: Vec<Vec2> =
            snapshot.targets.iter().filter(|it| it.kind == TargetKind::Bridge).map(|it| it.place()).collect();
        for road in &country.roads {
            site.pave(road, &bridges);
        }
        // In a war the roads are the army's.
        if !snapshot.is_war() {
            site.send_cars(&country.roads);
        }
        site.light_villages(country);
        for &pasture in &country.pastures {
            site.graze(pasture);
        }
        for building in snapshot
            .targets
            .iter()
            .filter(|it| it.kind.is_building() && !matches!(it.kind, TargetKind::Bridge | TargetKind::Runway))
        {
            site.surround(building, country);
        }
        site.scenery
    }
}

/// How a prop moves.
#[derive(Clone, Copy, Debug)]
enum Habit {
    Still,
    Downwind,
    /// It is this many times the size of its model.
    Grown(f32),
    /// It stays at this height above the sea.
    Raised(f32),
    /// It circles its place.
    Circling {
        radius: f32,
        speed: f32,
    },
    /// Up and down a road, from this far along it.
    Driving {
        road: usize,
        start: f32,
        speed: f32,
    },
}
