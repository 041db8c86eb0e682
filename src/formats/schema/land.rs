//! The stored land, and what people have built on it.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::theatre::{Lane, Link};
use super::{Schema, Scope, check};
use crate::assets::{self, Content};
use crate::sim;
use crate::terrain::{self, HALF_MAP_M, SubmapId, TILES};

#[derive(Clone, Serialize, Deserialize)]
pub struct Terrain {
    tiles: Vec<Tile>,
    submaps: Submaps,
    pub airfields: Vec<Airfield>,
    #[serde(default)]
    nature: Option<Nature>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Tile {
    height: u8,
    submap: u8,
}

#[derive(Clone, Serialize, Deserialize)]
struct Submaps {
    relief: [[[i8; 8]; 8]; 10],
}

/// Its id is its place in the list.
#[derive(Clone, Serialize, Deserialize)]
pub struct Airfield {
    centre: [f32; 3],
    heading: f32,
}

impl Schema<terrain::Terrain> for Terrain {
    fn store(live: &terrain::Terrain, content: &Content) -> Self {
        Self {
            tiles: live.tiles.iter().map(|it| Tile { height: it.height, submap: it.submap.0 }).collect(),
            submaps: Submaps { relief: live.submaps.relief },
            airfields: live
                .airfields()
                .iter()
                .map(|it| Airfield { centre: it.centre.into(), heading: it.heading })
                .collect(),
            nature: Some(Schema::store(&live.nature, content)),
        }
    }

    fn load(self, scope: &Scope) -> Result<terrain::Terrain> {
        let tiles: Vec<_> =
            self.tiles.iter().map(|it| terrain::Tile { height: it.height, submap: SubmapId(it.submap) }).collect();
        check(tiles.len() == (TILES * TILES) as usize && tiles.iter().all(|it| it.submap.exists()), "the land")?;
        let is_on_the_map =
            |it: &Airfield| it.centre.iter().all(|it| it.abs() < HALF_MAP_M) && it.heading.abs() < 100.0;
        let most = sim::Camp::ALL.len() * terrain::Airfield::PER_CAMP;
        check((1..=most).contains(&self.airfields.len()) && self.airfields.iter().all(is_on_the_map), "an airfield")?;
        let airfield =
            |(id, it): (u8, &Airfield)| terrain::Airfield::new(terrain::AirfieldId(id), it.centre.into(), it.heading);
        let airfields = (0..).zip(&self.airfields).map(airfield).collect();
        let nature = Schema::<Option<terrain::Nature>>::load(self.nature, scope)?.unwrap_or_default();
        Ok(terrain::Terrain::new(tiles, terrain::Submaps { relief: self.submaps.relief }, airfields, nature))
    }
}

stored_struct! {
    Relief for terrain::Relief { hilliness: u8, smoothness: u8, #[serde(default)] biome: Biome }
    if |it| it.hilliness.max(it.smoothness) <= terrain::Relief::MOST
}

stored_struct! {
    Country for sim::Country {
        seed: u64, villages: Vec<Village>, roads: Vec<Road>, pastures: Vec<[f32; 2]>,
        #[serde(default)] sites: Vec<[f32; 2]>, #[serde(default)] links: Vec<Link>, #[serde(default)] lanes: Vec<Lane>,
    }
    with |_scope| { clearings: Default::default() }
    if |it| it.is_valid()
}

stored_struct! { Village for sim::Village { name: String, place: [f32; 2] } }

stored_struct! { Road for sim::Road { points: Vec<[f32; 2]> } }

stored_enum! { #[derive(Default)] Biome for assets::Biome { #[default] Island, Desert, Alpine, Archipelago } }
stored_enum! { #[derive(Default)] Weather for assets::Weather { Clear, #[default] Cloudy, Overcast, Rain, Storm, Fog } }

stored_struct! {
    Nature for terrain::Nature { biome: Biome, growth: Growth, headwater: Vec<[f32; 2]> }
    if |it| it.headwater.len() != 1 && it.headwater.len() < 100 && it.headwater.windows(2).all(|it| (1.0..2000.0).contains(&it[0].distance(it[1])))
}

stored_struct! {
    Growth for assets::Growth { woods: f32, tree_line_m: f32, farm_line_m: f32, field_m: [f32; 2] }
    if |it| it.woods >= 0.0 && it.tree_line_m.min(it.farm_line_m).min(it.field_m.min_element()) >= 10.0
}
