//! Who holds each airfield, who is at peace with whom, and which runways are shut. A camp's pilots land, are served
//! and trade only at the airfields that it holds.

use serde::Serialize;

use super::{Camp, SiteId};
use crate::terrain::{Airfield, AirfieldId, Terrain};

/// The camps are in the order of the airfields' ids. In a war, those of the other sites follow.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Holders(pub Vec<Camp>);

/// Each pair of camps has a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Truces(pub u16);

/// Each airfield has a bit, which is set while its runway is cratered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Closures(pub u16);

impl Holders {
    /// Each camp begins with the airfields in its quarter of the map.
    pub fn at_start(terrain: &Terrain) -> Self {
        Self(terrain.airfields().iter().map(Camp::native_to).collect())
    }

    pub fn of(&self, airfield: &Airfield) -> Camp {
        self.0[airfield.id.index()]
    }

    pub fn of_site(&self, site: SiteId) -> Camp {
        self.0[site.index()]
    }

    pub fn sites_of(&self, camp: Camp) -> impl Iterator<Item = SiteId> + Clone {
        (0..self.0.len() as u8).map(SiteId).filter(move |&it| self.of_site(it) == camp)
    }

    pub fn airfields_of(&self, camp: Camp) -> usize {
        self.sites_of(camp).filter_map(SiteId::airfield).count()
    }

    /// Lists the camps that hold an airfield. The others are out of a war.
    pub fn camps_left(&self) -> impl Iterator<Item = Camp> + Clone {
        Camp::ALL.into_iter().filter(|&it| self.airfields_of(it) > 0)
    }
}

impl Truces {
    #[inline]
    fn bit(one: Camp, other: Camp) -> u16 {
        1 << (4 * one.index().min(other.index()) + one.index().max(other.index()))
    }

    #[inline]
    pub fn holds(self, one: Camp, other: Camp) -> bool {
        self.0 & Self::bit(one, other) != 0
    }

    pub fn set(&mut self, one: Camp, other: Camp, holds: bool) {
        self.0 = self.0 & !Self::bit(one, other) | if holds { Self::bit(one, other) } else { 0 };
    }

    pub fn pairs(self) -> impl Iterator<Item = (Camp, Camp)> {
        Camp::pairs().filter(move |&(one, other)| self.holds(one, other))
    }
}

impl Closures {
    pub fn has(self, airfield: AirfieldId) -> bool {
        self.0 >> airfield.index() & 1 == 1
    }
}
