//! The aircraft for sale at the airfield where the player is parked.

use super::hangar::{WIDTH, figures_of};
use super::{App, Item, Page, Sheet};
use crate::app::gameplay::Gameplay;
use crate::assets::AircraftType;
use crate::battle::campaign::Task;
use crate::gui::menu::Cursor;
use crate::session::Action;
use crate::sim::Situation;

/// The aircraft for sale, each with its index in the world's lots.
pub type Offers = Vec<(usize, AircraftType)>;

impl App {
    pub(in crate::app) fn open_market(&mut self) {
        if self.game.as_ref().and_then(|it| it.flyer()).is_some_and(|it| it.task == Some(Task::Choose)) {
            return self.open_board();
        }
        let Some(game) = &mut self.game else { return };
        let Some(own) = game.player().map(|it| game.view().aircraft(it.aircraft)) else { return };
        let view = game.view();
        let mut offers: Offers = view.lots_for(own).map(|it| (it, view.lots[it].frame.kind)).collect();
        offers.sort_by_key(|it| (view.lots[it.0].frame.spec.price, it.1));
        offers.dedup_by_key(|it| it.1);
        if offers.is_empty() {
            let reason = if view.setting.rules.money { "news.nothing_to_buy" } else { "news.no_trade" };
            return game.announce(self.words.say(reason));
        }
        let beside = offers.iter().position(|it| view.lot_by(own).is_some_and(|lot| view.lots[lot].frame.kind == it.1));
        self.menus.pages.push((Page::Market(offers), Cursor::at(beside.unwrap_or(0))));
        self.controller.release_all();
    }

    pub(super) fn market_page(&self, game: &Gameplay, offers: &Offers, shown: AircraftType) -> Option<Sheet> {
        let (words, view) = (&self.words, game.view());
        let (own, money) = game.player().map(|it| (view.aircraft(it.aircraft), it.money))?;
        let item = |&(place, kind): &(usize, AircraftType)| {
            let (lot, name) = (&view.lots[place], &self.content().airframe(kind).spec.name);
            let price = lot.price_for(own);
            let (value, note) = match price {
                _ if !lot.is_affordable(own, money) => ("market.too_dear", "news.too_dear"),
                ..0 => ("market.back", "hint.sell"),
                _ => ("market.pay", "hint.buy"),
            };
            let (amount, short) = (words.money(price.abs()), words.money(price - money));
            let say = |text| words.with(text, &[("aircraft", name), ("price", &amount), ("short", &short)]);
            let refusal = (!lot.is_affordable(own, money)).then(|| say(note));
            let buy = move |app: &mut App| match &refusal {
                Some(refusal) => app.notices.tell(refusal.clone()),
                None => app.buy(place),
            };
            Item::button(name.clone(), buy).showing(say(value)).noted(say(note))
        };
        let items = offers.iter().map(item).chain([self.back_button()]).collect();
        let intro = words.with("market.intro", &[("money", &words.money(money)), ("aircraft", &own.frame.spec.name)]);
        let title = words.with("market.title", &[("aircraft", &self.content().airframe(shown).spec.name)]);
        Some(Sheet {
            intro,
            body: Some(figures_of(shown, self)),
            aside: true,
            ..Sheet::new(title, WIDTH + 48.0, items)
        })
    }

    fn buy(&mut self, lot: usize) {
        if let Some(game) = &mut self.game {
            game.send(Action::Buy(lot));
        }
        self.fly_on();
    }
}
