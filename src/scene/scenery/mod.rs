//! What stands on the land and moves over it, for the eye only: nothing here is in the simulation.

mod airfields;
mod countryside;
mod lamps;
mod markings;
mod props;
mod roads;
mod trees;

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
pub use trees::TALLEST_TREE_M;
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
}

impl Scenery {
    pub fn seed(&self) -> u64 {
        self.country.seed
    }

    pub fn new(land: &Land, snapshot: &Snapshot, random: &mut Random) -> Self {
        let country = &snapshot.setting.country;
        let mut site = Site { scenery: Self { country: country.clone(), ..Self::default() }, land, random };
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
        site.dress_villages(country);
        for &pasture in &country.pastures {
            site.graze(pasture);
        }
        for building in snapshot
            .targets
            .iter()
            .filter(|it| it.kind.is_building() && !matches!(it.kind, TargetKind::Bridge | TargetKind::Runway))
        {
            site.surround(building);
        }
        site.scenery
    }
}

/// How a prop moves.
#[derive(Clone, Copy, Debug)]
enum Habit {
    Still,
    Downwind,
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
