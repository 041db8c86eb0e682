//! A bot in the player's seat. It has a player's choices and no others, and makes them by rule of thumb.

use super::career::price_of;
use super::{Choice, Contract, Forces, JobKind, Mercenary, Purchase, SECOND, Sortie, War};
use crate::assets::{Load, Upgrade};
use crate::pilot::{Errand, Orders};
use crate::sim::{Situation, World};

/// It gives up on a target after this long.
const PATIENCE_TICKS: u64 = 270 * SECOND;

impl Mercenary {
    /// What a built-in pilot in their seat is to do now.
    pub fn duty(&self, world: &World) -> (Orders, Errand) {
        match (self.job(), &self.sortie) {
            (_, Some(sortie)) if sortie.has_flown && !world.aircraft(self.aircraft).in_flight => {
                (Orders::Land, Errand::None)
            }
            _ if self.is_hero
                && self.contract().and_then(|it| it.arrived_at).is_some_and(|it| world.tick > it + PATIENCE_TICKS) =>
            {
                (Orders::Land, Errand::None)
            }
            (Some(job), _) => job.duty(world),
            // What is left on the rails is worth piecework.
            (None, Some(Sortie { contract: Some(contract), .. }))
                if self.is_hero
                    && contract.job.kind.is_a_strike()
                    && !contract.job.is_over()
                    && world.aircraft(self.aircraft).bombs > 0 =>
            {
                contract.job.duty(world)
            }
            (None, Some(sortie)) if sortie.contract.is_none() => (Orders::Raid, Errand::None),
            _ => (Orders::Land, Errand::None),
        }
    }

    /// It fills its flight, then saves for a spare and the dearest aircraft, and then spends on the rest.
    fn next_purchase(&self, world: &World) -> Option<Purchase> {
        let content = &world.content;
        let best = content.types().into_iter().max_by_key(|&it| price_of(it, content))?;
        let spare = (self.career.spares == 0).then_some(Purchase::Spare);
        let mut upgrades = [Upgrade::Armour, Upgrade::Guns, Upgrade::Engine, Upgrade::Wings];
        upgrades.sort_by_key(|&it| self.career.kit.level(it));
        let wishes = [Purchase::Wingman]
            .into_iter()
            .chain(spare)
            .chain([Purchase::Aircraft(best)])
            .chain(upgrades.map(Purchase::Upgrade));
        wishes.into_iter().find(|it| it.price(&self.career, content).is_some()).filter(|&it| self.can_afford(it, world))
    }
}

impl War {
    /// Call this once a second.
    pub(super) fn play_the_hero(&mut self, number: usize, forces: &mut Forces) {
        let (hero, world) = (&self.mercenaries[number], &*forces.world);
        let own = world.aircraft(hero.aircraft);
        if hero.is_at_the_board(world) && world.home_under(own).is_some_and(|it| world.is_open(it)) {
            // Tanks decide a war, but not from a hospital.
            let is_about_tanks = |it: &Contract| matches!(it.job.kind, JobKind::Column | JobKind::Garrison);
            let offer = (0..hero.offers.len())
                .min_by_key(|&it| (hero.offers[it].risk == 3, !is_about_tanks(&hero.offers[it])))
                .unwrap_or(0);
            let load = if hero.offers[offer].job.kind.needs_stores() { Load::Bombs } else { Load::Rockets };
            let choices = match hero.next_purchase(world) {
                Some(purchase) => vec![Choice::Buy(purchase)],
                None => vec![Choice::Load(load), Choice::Fly { offer: Some(offer), wingmen: usize::MAX }],
            };
            for choice in choices {
                self.carry_out(number, choice, forces);
            }
        }
        let (hero, world) = (&self.mercenaries[number], &*forces.world);
        let own = world.aircraft(hero.aircraft);
        let Some(bot) = forces.controllers.bot(hero.aircraft) else { return };
        let has_just_chosen = hero.sortie.as_ref().is_some_and(|it| !it.has_flown) && bot.duty().1 == Orders::Land;
        if has_just_chosen {
            // It has been towed to the runway, so it looks afresh at where it is.
            bot.restart();
        }
        bot.carry_out(hero.duty(world), own);
    }
}
