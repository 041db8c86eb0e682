//! The stored land, and what people have built on it.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::theatre::{Lane, Link};
use super::{Schema, Scope, check};
use crate::assets::Content;
use crate::sim;
use crate::terrain::{self, HALF_MAP_M, SubmapId, TILES};

#[derive(Clone, Serialize, Deserialize)]
pub struct Terrain {
    tiles: Vec<Tile>,
    submaps: Submaps,
    pub airfields: Vec<Airfield>,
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
    fn store(live: &terrain::Terrain, _: &Content) -> Self {
        Self {
            tiles: live.tiles.iter().map(|it| Tile { height: it.height, submap: it.submap.0 }).collect(),
            submaps: Submaps { relief: live.submaps.relief },
            airfields: live
                .airfields()
                .iter()
                .map(|it| Airfield { centre: it.centre.into(), heading: it.heading })
                .collect(),
        }
    }

    fn load(self, _: &Scope) -> Result<terrain::Terrain> {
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
        Ok(terrain::Terrain::new(tiles, terrain::Submaps { relief: self.submaps.relief }, airfields))
    }
}

stored_struct! {
    Relief for terrain::Relief { hilliness: u8, smoothness: u8 }
    if |it| it.hilliness.max(it.smoothness) <= terrain::Relief::MOST
}

stored_struct! {
    Country for sim::Country {
        seed: u64, villages: Vec<Village>, roads: Vec<Road>, pastures: Vec<[f32; 2]>,
        #[serde(default)] sites: Vec<[f32; 2]>, #[serde(default)] links: Vec<Link>, #[serde(default)] lanes: Vec<Lane>,
    }
    if |it| it.is_valid()
}

stored_struct! { Village for sim::Village { name: String, place: [f32; 2] } }

stored_struct! { Road for sim::Road { points: Vec<[f32; 2]> } }
