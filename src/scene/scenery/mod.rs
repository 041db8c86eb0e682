//! What stands on the land and moves over it, for the eye only: nothing here is in the simulation.

mod airfields;
mod countryside;
mod markings;
mod props;
mod roads;
mod trees;

use glam::{Vec2, Vec3};

use super::Land;
use super::land::Footing;
use crate::math::Random;
use crate::sim::Target;
use markings::Markings;
use props::Prop;
use roads::Road;
use trees::Woods;

#[derive(Debug)]
pub struct Village {
    pub name: &'static str,
    pub place: Vec2,
}

#[derive(Debug)]
struct Lamp {
    footing: Footing,
    height: f32,
    colour: Vec3,
    /// Runway lamps burn by day as well.
    always_on: bool,
}

#[derive(Debug, Default)]
pub struct Scenery {
    pub villages: Vec<Village>,
    pub roads: Vec<Road>,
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
    pub fn new(land: &Land, targets: &[Target], random: &mut Random) -> Self {
        let mut site = Site { scenery: Self::default(), land, random };
        land.terrain.airfields().iter().for_each(|airfield| site.lay_out_airfield(airfield));
        targets.iter().for_each(|target| site.build_target(target));
        site.found_villages();
        site.lay_roads(targets);
        site.build_villages();
        site.fill_countryside();
        site.scenery
    }
}
