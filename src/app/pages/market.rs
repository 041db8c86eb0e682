//! The aircraft for sale at the airfield where the player is parked.

use super::hangar::{WIDTH, figures_of};
use super::{App, Item, Page, Sheet};
use crate::app::gameplay::Gameplay;
use crate::assets::{AircraftType, Airframe};
use crate::gui::menu::Cursor;

/// Each with its place in the world's lots.
pub type Offers = Vec<(usize, AircraftType)>;

impl App {
    pub(in crate::app) fn open_market(&mut self) {
        let Some(game) = &mut self.game else { return };
        let Some(own) = game.player.as_ref().map(|it| game.battle.world.aircraft(it.aircraft)) else { return };
        let world = &game.battle.world;
        let mut offers: Offers = world.lots_for(own).map(|it| (it, world.lots[it].kind)).collect();
        offers.sort_by_key(|it| (Airframe::of(it.1).spec.price, it.1));
        offers.dedup_by_key(|it| it.1);
        if offers.is_empty() {
            let reason = if world.rules.money { "news.nothing_to_buy" } else { "news.no_trade" };
            return game.announce(self.words.say(reason));
        }
        let beside = offers.iter().position(|it| world.lot_by(own).is_some_and(|lot| world.lots[lot].kind == it.1));
        self.pages.push((Page::Market(offers), Cursor::at(beside.unwrap_or(0))));
        self.controller.release_all();
    }

    pub(super) fn market_page(&self, game: &Gameplay, offers: &Offers, shown: AircraftType) -> Option<Sheet> {
        let (words, world) = (&self.words, &game.battle.world);
        let own = world.aircraft(game.player.as_ref()?.aircraft);
        let item = |&(place, kind): &(usize, AircraftType)| {
            let (lot, name) = (&world.lots[place], &Airframe::of(kind).spec.name);
            let price = lot.price_for(own);
            let (value, note) = match price {
                _ if !lot.is_within_means_of(own) => ("market.too_dear", "news.too_dear"),
                ..0 => ("market.back", "hint.sell"),
                _ => ("market.pay", "hint.buy"),
            };
            let (amount, short) = (words.money(price.abs()), words.money(price - own.money));
            let say = |text| words.with(text, &[("aircraft", name), ("price", &amount), ("short", &short)]);
            let refusal = (!lot.is_within_means_of(own)).then(|| say(note));
            let buy = move |app: &mut App| match &refusal {
                Some(refusal) => app.notices.tell(refusal.clone()),
                None => app.buy(place),
            };
            Item::button(name.clone(), buy).showing(say(value)).noted(say(note))
        };
        let items = offers.iter().map(item).chain([self.back_button()]).collect();
        let intro =
            words.with("market.intro", &[("money", &words.money(own.money)), ("aircraft", &own.frame.spec.name)]);
        let title = words.with("market.title", &[("aircraft", &Airframe::of(shown).spec.name)]);
        Some(Sheet {
            intro,
            body: Some(figures_of(shown, words)),
            aside: true,
            ..Sheet::new(title, WIDTH + 48.0, items)
        })
    }

    fn buy(&mut self, lot: usize) {
        if let Some(player) = self.game.as_mut().and_then(|it| it.player.as_mut()) {
            player.buy(lot);
        }
        self.fly_on();
    }
}
