//! What a mercenary can buy, and who would buy the mercenary.

use super::career::{Career, SPARE_DOLLARS, UPGRADE_DOLLARS, Wingman, price_of};
use super::squadrons::stand_near;
use super::{Mercenary, Offer, Purchase, War, diplomacy};
use crate::assets::{Content, Upgrade};
use crate::battle::pilot_name;
use crate::sim::{Payment, Situation, World};

const MOST_SPARES: u32 = 3;
const HIRE_DOLLARS: i32 = 2000;
/// Another camp asks after every this many contracts. It pays this much, and the second for each rank.
const OFFER_EVERY: u32 = 4;
const SIGNING_DOLLARS: (i32, i32) = (3000, 1500);
/// Wingmen are numbered from here, to keep clear of the names of the camps' own pilots.
const FIRST_NAME: u32 = 600;

impl Purchase {
    /// Gives nothing if it is not to be had, or is had already. Below 0, money comes back.
    pub fn price(self, career: &Career, content: &Content) -> Option<i32> {
        let level = |upgrade| career.kit.level(upgrade);
        match self {
            Self::Aircraft(kind) => (kind != career.kind && kind.index() < content.airframes.len())
                .then(|| price_of(kind, content) - price_of(career.kind, content)),
            Self::Upgrade(it) => (level(it) < Upgrade::LEVELS).then(|| UPGRADE_DOLLARS * i32::from(level(it) + 1)),
            Self::Downgrade(it) => (level(it) > 0).then(|| -UPGRADE_DOLLARS * i32::from(level(it))),
            Self::Spare => (career.spares < MOST_SPARES).then_some(SPARE_DOLLARS),
            Self::Wingman => (career.wingmen.len() < career.most_wingmen()).then_some(HIRE_DOLLARS),
        }
    }

    pub fn is_affordable(self, career: &Career, money: i32, content: &Content) -> bool {
        self.price(career, content).is_some_and(|it| it <= money.max(0))
    }
}

impl Mercenary {
    pub fn can_afford(&self, purchase: Purchase, world: &World) -> bool {
        purchase.is_affordable(&self.career, self.money(world), &world.content)
    }

    pub(super) fn buy(&mut self, purchase: Purchase, world: &mut World, seed: u64) {
        let Some(price) = purchase.price(&self.career, &world.content).filter(|_| self.can_afford(purchase, world))
        else {
            return;
        };
        let career = &mut self.career;
        match purchase {
            Purchase::Aircraft(kind) => career.kind = kind,
            Purchase::Upgrade(it) => career.kit.levels[it as usize] += 1,
            Purchase::Downgrade(it) => career.kit.levels[it as usize] -= 1,
            Purchase::Spare => career.spares += 1,
            Purchase::Wingman => {
                career.wingmen.push(Wingman {
                    name: pilot_name(seed, FIRST_NAME.wrapping_add(career.hired)),
                    sorties: 0,
                    kills: 0,
                });
                career.hired = career.hired.wrapping_add(1);
            }
        }
        world.pay(self.aircraft, -price, if purchase == Purchase::Wingman { Payment::Wages } else { Payment::Trade });
        world.refit(self.aircraft, career.kind, career.kit);
    }

    /// The weakest of the other camps has the most need.
    pub(super) fn rival_offer(&self, world: &World) -> Option<Offer> {
        let is_due = self.career.contracts().is_multiple_of(OFFER_EVERY)
            && self.career.logbook.last().is_some_and(|it| it.done == 100 && it.war == self.career.war);
        let rivals = world
            .holders
            .camps_left()
            .filter(|&it| it != self.camp && is_due && self.career.contracts() / OFFER_EVERY > self.career.defections);
        let camp = rivals.min_by_key(|&it| diplomacy::strength_of(it, world))?;
        Some(Offer { camp, dollars: SIGNING_DOLLARS.0 + SIGNING_DOLLARS.1 * self.career.rank() as i32 })
    }
}

impl War {
    /// The wingmen come along, and the old camp's aces take it personally.
    pub(super) fn change_sides(&mut self, number: usize, world: &mut World) {
        let old = self.mercenaries[number].camp;
        let jilted: Vec<usize> = self.aces().filter(|it| world.aircraft(it.0).camp == old).map(|it| it.1).collect();
        let mercenary = &mut self.mercenaries[number];
        let Some(Offer { camp, dollars }) = mercenary.rival_offer else { return };
        let Some((ground, heading)) =
            stand_near(world.aircraft(mercenary.aircraft).pose.position.truncate(), camp, world)
        else {
            return;
        };
        for id in mercenary.crew.iter().chain([&mercenary.aircraft]) {
            world.aircraft[id.index()].camp = camp;
        }
        world.tow(mercenary.aircraft, ground, heading);
        world.pay(mercenary.aircraft, dollars, Payment::Contract);
        for ace in jilted {
            mercenary.career.feuds[ace].is_open = true;
        }
        mercenary.career.defections += 1;
        (mercenary.camp, mercenary.rival_offer) = (camp, None);
        self.mercenaries[number].offers = self.offers_for(number, world);
    }
}
