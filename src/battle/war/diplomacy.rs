//! Truces. Camps gang up on whichever is ahead, and fall out when that has worked.

use rand::RngExt;
use serde::Serialize;

use super::{SECOND, War};
use crate::sim::{Camp, Dispatch, Situation, World};

/// The camps talk once in this many seconds.
pub const TALKS_S: u64 = 60;
/// A camp leads when it holds this many times the mean of the others.
const LEAD: f32 = 1.35;
const TRUCE_S: std::ops::Range<u64> = 600..1200;
/// At each talk, these are the chances that two who trail make peace, and that one breaks its word for no reason.
const CHANCES: (f64, f64) = (0.12, 0.02);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pact {
    pub camps: (Camp, Camp),
    pub until: u64,
}

/// An airfield counts twice.
pub fn strength_of(camp: Camp, world: &World) -> usize {
    world.holders.sites_of(camp).count() + world.holders.airfields_of(camp)
}

pub fn leader(world: &World) -> Option<Camp> {
    let camps = world.holders.camps_left();
    let (total, count) = (camps.clone().map(|it| strength_of(it, world)).sum::<usize>(), camps.clone().count());
    let first = camps.clone().max_by_key(|&it| strength_of(it, world))?;
    let most = strength_of(first, world);
    let is_alone = camps.filter(|&it| strength_of(it, world) == most).count() == 1;
    (count > 2 && is_alone && (most * (count - 1)) as f32 > LEAD * (total - most) as f32).then_some(first)
}

impl War {
    /// A staff does not make peace under a mercenary whom it has just sent out.
    fn has_a_contract_between(&self, one: Camp, other: Camp, world: &World) -> bool {
        self.mercenaries.iter().any(|mercenary| {
            let jobs = mercenary
                .job()
                .into_iter()
                .chain(mercenary.offers.iter().map(|it| &it.job).filter(|_| mercenary.sortie.is_none()));
            let mut foes = jobs.flat_map(|it| &it.quarries).map(|&it| world.camp_of(it));
            foes.any(|foe| [(one, other), (other, one)].contains(&(mercenary.camp, foe)))
        })
    }

    pub(super) fn negotiate(&mut self, world: &mut World) {
        let (leader, tick) = (leader(world), world.tick);
        self.pacts.retain(|it| world.truces.holds(it.camps.0, it.camps.1));
        for (one, other) in Camp::pairs() {
            let (by, with) = if self.random.random() { (one, other) } else { (other, one) };
            let dispatch = match self.pacts.iter().position(|it| it.camps == (one, other)) {
                Some(pact) => {
                    let has_lapsed = tick > self.pacts[pact].until || world.holders.camps_left().count() < 3;
                    let is_pointless =
                        leader.is_some_and(|it| it == one || it == other) || !has_a_front(by, None, world);
                    if !(has_lapsed || is_pointless || self.random.random_bool(CHANCES.1)) {
                        continue;
                    }
                    self.pacts.remove(pact);
                    Dispatch::TruceBroken { by, with }
                }
                None => {
                    let trail = leader.is_some_and(|it| it != one && it != other);
                    if !(trail
                        && !self.has_a_contract_between(one, other, world)
                        && has_a_front(one, Some(other), world)
                        && has_a_front(other, Some(one), world)
                        && self.random.random_bool(CHANCES.0))
                    {
                        continue;
                    }
                    self.pacts
                        .push(Pact { camps: (one, other), until: tick + SECOND * self.random.random_range(TRUCE_S) });
                    Dispatch::Truce { by, with }
                }
            };
            world.truces.set(one, other, matches!(dispatch, Dispatch::Truce { .. }));
            world.with_theatre(|_, theatre| theatre.report(tick, dispatch));
        }
    }
}

/// Whether a camp borders on any enemy but `spared`.
fn has_a_front(camp: Camp, spared: Option<Camp>, world: &World) -> bool {
    let neighbours = world.holders.sites_of(camp).flat_map(|it| world.country.links_of(it));
    neighbours.map(|it| world.holders.of_site(it.1)).any(|it| Some(it) != spared && world.are_enemies(it, camp))
}
