//! All that a war keeps on the ground.

use serde::Serialize;

use crate::sim::{Camp, SiteId, TargetId};

const NEWS_KEPT: usize = 8;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Theatre {
    /// The fallen are among them, and lend their ids to new ones.
    pub tanks: Vec<Unit>,
    pub convoys: Vec<Convoy>,
    pub works: Vec<Works>,
    /// Each comes with the number of its link.
    pub bridges: Vec<(usize, TargetId)>,
    /// They are in the order of the airfields.
    pub runways: Vec<TargetId>,
    /// They are in the order of the camps.
    pub stores: [Stores; 4],
    /// The battle began with this many tanks and aircraft. Factories work to that scale.
    pub strength: (u32, u32),
    /// Airfields have changed hands this many times.
    pub captures: u32,
    /// The latest is last, and each comes with its tick.
    pub news: Vec<(u64, Dispatch)>,
}

/// A vehicle that is at its post, or on the link that leads there.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Unit {
    pub vehicle: TargetId,
    pub from: SiteId,
    pub post: SiteId,
}

/// A lorry or a ship, which works for whoever holds its base.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Convoy {
    pub unit: Unit,
    pub base: SiteId,
    /// A lorry loads here. A ship has none.
    pub depot: Option<TargetId>,
    /// Its load has been growing since this tick.
    pub since: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Works {
    pub factory: TargetId,
    pub site: SiteId,
    /// What it is making, and when that will be done.
    pub job: Option<(Product, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Product {
    Tank,
    Aircraft,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Stores {
    pub supplies: u32,
    /// These aircraft are built, and wait for a pilot and a stand.
    pub airframes: u32,
    /// The staff has this many pilots with nothing to fly.
    pub grounded: u32,
    /// The stories of its mercenaries' contracts have sold these, which count with the banks. A contract sells 100.
    pub bonds: u32,
}

/// A piece of news that every camp hears.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Dispatch {
    Offensive { by: Camp, site: SiteId },
    Captured { by: Camp, site: SiteId, from: Camp },
    Surrendered { by: Camp, to: Camp },
    Truce { by: Camp, with: Camp },
    TruceBroken { by: Camp, with: Camp },
    BridgeCut { site: SiteId },
    RunwayShut { site: SiteId },
    BanksTire,
}

impl Theatre {
    pub fn report(&mut self, tick: u64, dispatch: Dispatch) {
        self.news.push((tick, dispatch));
        self.news.drain(..self.news.len().saturating_sub(NEWS_KEPT));
    }
}
