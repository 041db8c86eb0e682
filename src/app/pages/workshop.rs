//! Where a mercenary's money goes: aircraft, upgrades, spares and wingmen.

use super::hangar::{WIDTH, figures_of};
use super::{Item, Page, Sheet};
use crate::app::App;
use crate::assets::{AircraftType, Upgrade};
use crate::battle::war::{Choice, Purchase};
use crate::gui::menu::{Touch, Value};

impl App {
    /// Says why not, if it cannot be bought.
    fn purchase(&mut self, purchase: Purchase) {
        let Some((mercenary, money, _)) = self.mercenary() else { return };
        match purchase.price(&mercenary.career, self.content()) {
            Some(_) if purchase.is_affordable(&mercenary.career, money, self.content()) => {
                self.make_choice(Choice::Buy(purchase));
                self.cues.push(crate::view::Cue::Cost);
            }
            Some(price) => self
                .notices
                .tell(self.words.with("shop.short", &[("short", &self.words.money(price.saturating_sub(money)))])),
            None => {}
        }
    }

    fn price_text(&self, purchase: Purchase, otherwise: &str) -> Option<String> {
        let (mercenary, money, _) = self.mercenary()?;
        let Some(price) = purchase.price(&mercenary.career, self.content()) else {
            return Some(self.words.say(otherwise));
        };
        let name = match price {
            _ if !purchase.is_affordable(&mercenary.career, money, self.content()) => "market.too_dear",
            ..0 => "market.back",
            0 => "shop.even",
            _ => "market.pay",
        };
        Some(self.words.with(name, &[("price", &self.words.money(price.abs()))]))
    }

    pub(super) fn workshop_page(&self) -> Option<Sheet> {
        let ((mercenary, money, _), words) = (self.mercenary()?, &self.words);
        let career = &mercenary.career;
        let mut items = vec![
            self.button("shop.aircraft", |app| app.menus.open(Page::Dealer))
                .showing(self.content().airframe(career.kind).spec.name.clone()),
        ];
        for &upgrade in Upgrade::ALL {
            let level = usize::from(career.kit.level(upgrade));
            let label = format!(
                "{}{}  {}",
                "●".repeat(level),
                "○".repeat(usize::from(Upgrade::LEVELS) - level),
                words.of("upgrade", upgrade.name())
            );
            let act = move |app: &mut App, touch| {
                app.purchase(if touch == Touch::Less {
                    Purchase::Downgrade(upgrade)
                } else {
                    Purchase::Upgrade(upgrade)
                })
            };
            let item =
                Item::new(label, Value::Text(self.price_text(Purchase::Upgrade(upgrade), "shop.complete")?), act);
            items.push(item.noted(words.of("upgrade", format_args!("{}_note", upgrade.name()))));
        }
        let extras = [
            ("shop.spare", Purchase::Spare, career.spares as usize, "shop.complete"),
            ("shop.wingman", Purchase::Wingman, career.wingmen.len(), "shop.outranked"),
        ];
        for (name, purchase, count, otherwise) in extras {
            let item = Item::button(words.with(name, &[("count", &count)]), move |app| app.purchase(purchase));
            items.push(item.showing(self.price_text(purchase, otherwise)?).noted(words.say(&format!("{name}_note"))));
        }
        items.push(self.back_button());
        let intro = words.with("shop.intro", &[("money", &words.money(money))]);
        Some(Sheet { intro, aside: true, ..Sheet::new(words.say("board.workshop"), 500.0, items) })
    }

    pub(super) fn dealer_page(&self, shown: AircraftType) -> Option<Sheet> {
        let ((mercenary, money, _), words) = (self.mercenary()?, &self.words);
        let item = |kind: AircraftType| {
            let item = Item::button(self.content().airframe(kind).spec.name.clone(), move |app| {
                app.purchase(Purchase::Aircraft(kind))
            });
            Some(
                item.showing(self.price_text(Purchase::Aircraft(kind), "shop.yours")?)
                    .noted(words.say("shop.aircraft_note")),
            )
        };
        let items = self.content().types().into_iter().filter_map(item).chain([self.back_button()]).collect();
        let own = &self.content().airframe(mercenary.career.kind).spec.name;
        let intro = words.with("market.intro", &[("money", &words.money(money)), ("aircraft", own)]);
        let title = self.content().airframe(shown).spec.name.clone();
        Some(Sheet {
            intro,
            body: Some(figures_of(shown, self)),
            aside: true,
            ..Sheet::new(title, WIDTH + 48.0, items)
        })
    }
}
