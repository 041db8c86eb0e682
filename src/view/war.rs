//! How a war stands, and how a player stands in it.

use crate::battle::war::aces::Taunt;
use crate::battle::war::{Absence, Contract, Mercenary};
use crate::sim::{Camp, Dispatch, SiteId, Situation, World};

#[derive(Clone, Debug, PartialEq)]
pub struct WarView {
    pub attacks: Vec<Attack>,
    /// They are in the order of the camps.
    pub supplies: [u32; 4],
    /// The latest is last, and each comes with its tick.
    pub news: Vec<(u64, Dispatch)>,
}

/// A camp's tanks are on the way from one site to an enemy's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attack {
    pub camp: Camp,
    pub from: SiteId,
    pub site: SiteId,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MercenaryView {
    pub contract: Option<Contract>,
    pub net_worth: i32,
    /// The rank goes by this.
    pub best_worth: i32,
    pub absence: Option<Absence>,
    pub taunt: Option<Taunt>,
}

impl WarView {
    pub(super) fn of(world: &World) -> Option<Self> {
        let theatre = world.theatre.as_ref()?;
        let marching = theatre.standing(world).filter(|(unit, tank)| {
            unit.from != unit.post && world.are_enemies(tank.camp, world.holders.of_site(unit.post))
        });
        let mut attacks: Vec<Attack> =
            marching.map(|(unit, tank)| Attack { camp: tank.camp, from: unit.from, site: unit.post }).collect();
        attacks.sort_unstable();
        attacks.dedup();
        Some(Self { attacks, supplies: theatre.stores.map(|it| it.supplies), news: theatre.news.clone() })
    }
}

impl MercenaryView {
    pub fn of(mercenary: &Mercenary, world: &World) -> Self {
        Self {
            contract: mercenary.contract().cloned(),
            net_worth: mercenary.net_worth(world),
            best_worth: mercenary.career.best_worth,
            absence: mercenary.absence,
            taunt: mercenary.taunt,
        }
    }
}
