//! What people have built on the land, laid out once from the seed.

mod industry;
mod network;
mod roads;
mod villages;

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;
use std::sync::OnceLock;

use glam::{Vec2, vec2};
use rand::RngExt;
use serde::Serialize;

use super::{Camp, Target, TargetId, TargetKind};
use crate::assets::Content;
use crate::math::{Random, Stream, direction_of, random_stream};
use crate::terrain::{Clearings, HALF_MAP_M, Terrain};
pub use network::{Lane, Link, SiteId};
pub use roads::Road;

/// Twenty times what a country has.
const MAX_PLACES: usize = 100_000;

/// Whatever is not a [`Target`].
#[derive(Debug, Default, Serialize)]
pub struct Country {
    /// Chooses the woods, the clouds and all else that is only seen.
    pub seed: u64,
    pub villages: Vec<Village>,
    pub roads: Vec<Road>,
    /// The middle of each herd of cows.
    pub pastures: Vec<Vec2>,
    /// Only a country at war has these three. The sites are in the order of their ids.
    pub sites: Vec<Vec2>,
    pub links: Vec<Link>,
    pub lanes: Vec<Lane>,
    #[serde(skip)]
    pub clearings: OnceLock<Clearings>,
}

#[derive(Debug, Serialize)]
pub struct Village {
    pub name: String,
    pub place: Vec2,
}

/// A country while it is being laid out.
struct Plan<'a> {
    country: Country,
    buildings: Vec<Target>,
    content: &'a Content,
    terrain: &'a Terrain,
    taken: Clearings,
    random: Random,
}

impl Country {
    pub const PASTURE_M: f32 = 34.0;
    pub const VILLAGE_M: f32 = 230.0;

    /// With its buildings. A country `at_war` has a network of roads, and its industry stands by them.
    pub fn settle(content: &Content, seed: u64, terrain: &Terrain, at_war: bool) -> (Self, Vec<Target>) {
        let (country, random) = (Self { seed, ..Self::default() }, random_stream(seed, Stream::Targets));
        let mut plan = Plan { country, buildings: Vec::new(), content, terrain, taken: Clearings::default(), random };
        if !at_war {
            plan.site_industry();
        }
        plan.equip_airfields();
        plan.found_villages();
        if at_war {
            plan.lay_network();
        } else {
            plan.lay_roads();
        }
        plan.build_villages();
        plan.fill_countryside();
        (plan.country, plan.buildings)
    }

    /// Whether one that was read from a file can be drawn.
    pub fn is_valid(&self) -> bool {
        let points = self.roads.iter().flat_map(|it| &it.points);
        let mut places = points.chain(&self.pastures).chain(self.villages.iter().map(|it| &it.place));
        let is_a_road = |road: &Road| {
            road.points.len() > 1
                && road.points.windows(2).all(|it| (1.0..4.0 * Road::STEP_M).contains(&it[0].distance(it[1])))
        };
        places.clone().count() < MAX_PLACES
            && self.villages.len().max(self.pastures.len()) < MAX_PLACES / 100
            && self.villages.iter().all(|it| it.name.len() < 200)
            && places.all(|it| it.abs().cmple(Vec2::splat(HALF_MAP_M)).all())
            && self.roads.iter().all(is_a_road)
            && self.has_a_valid_network()
    }

    /// The ground that is kept free of trees, other than around each building.
    pub fn clearings(&self, terrain: &Terrain) -> &Clearings {
        self.clearings.get_or_init(|| {
            let mut taken = Clearings::default();
            for field in terrain.airfields() {
                taken.clear_airfield(field);
                taken.clear_approaches(field);
            }
            self.roads.iter().for_each(|it| it.clear_way(&mut taken));
            self.villages.iter().for_each(|it| taken.clear(it.place, 50.0));
            self.pastures.iter().for_each(|&it| taken.clear(it, Self::PASTURE_M));
            taken
        })
    }

    pub fn village_near(&self, place: Vec2) -> Option<&Village> {
        self.villages.iter().min_by(|a, b| a.place.distance(place).total_cmp(&b.place.distance(place)))
    }
}

/// Anywhere in a camp's quarter, at a distance from the middle of the map.
pub(super) fn somewhere_in(camp: Camp, reach: Range<f32>, random: &mut Random) -> Vec2 {
    direction_of((camp.index() as f32 + random.random_range(0.06..0.94)) * FRAC_PI_2) * random.random_range(reach)
}

/// Places on the level ground around a camp's airfields, which may be all the land that it has.
pub(super) fn beside_the_airfields(camp: Camp, terrain: &Terrain) -> impl Iterator<Item = Vec2> {
    let plots = (-6..=6).flat_map(|step| [-260.0, 400.0].map(|left| vec2(110.0 * step as f32, left)));
    let fields = terrain.airfields().iter().filter(move |it| Camp::native_to(it) == camp);
    fields.flat_map(move |field| plots.clone().map(|plan| field.to_world(plan).truncate()))
}

impl Plan<'_> {
    fn build(&mut self, kind: TargetKind, camp: Camp, at: Vec2, heading: f32) {
        self.taken.clear(at, self.content.ground.target(kind).plot_m);
        let id = TargetId(self.buildings.len() as u32);
        self.buildings.push(Target::new(
            &self.content.ground,
            id,
            camp,
            kind,
            at.extend(self.terrain.height(at)),
            heading,
        ));
    }

    fn can_build(&self, at: Vec2, reach: f32) -> bool {
        self.taken.can_build(self.terrain, at, reach)
    }
}
