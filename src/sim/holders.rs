//! Who holds each airfield. A camp's pilots land, are served and trade only at the airfields that it holds.

use serde::Serialize;

use super::ids::Camp;
use crate::terrain::{Airfield, Terrain};

/// The camps are in the order of the airfields' ids.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Holders(pub Vec<Camp>);

impl Holders {
    /// Each camp begins with the airfields in its quarter of the map.
    pub fn at_start(terrain: &Terrain) -> Self {
        Self(terrain.airfields().iter().map(Camp::native_to).collect())
    }

    pub fn of(&self, airfield: &Airfield) -> Camp {
        self.0[airfield.id.index()]
    }
}
