//! The way into a war and the way out of one.

use super::{Capture, Debriefing, Item, Page, Sheet};
use crate::app::gameplay::Live;
use crate::app::{App, Gameplay};
use crate::battle::Mode;
use crate::battle::war::{Fate, Mercenary};
use crate::formats::save::{self, Entry, Kind};
use crate::gui::canvas::{GREEN, RED, WHITE};
use crate::sim::Camp;

/// The newest this many careers are offered. The list of saves has them all.
const MOST_CAREERS: usize = 3;

impl App {
    pub(super) fn open_war(&mut self) {
        let mut careers = save::list(&self.folders);
        careers
            .retain(|entry| entry.summary.as_ref().is_ok_and(|it| it.automatic && matches!(it.kind, Kind::War { .. })));
        careers.truncate(MOST_CAREERS);
        self.menus.open(Page::War(careers));
    }

    pub(super) fn career_label(&self, number: u32, pilot: &str, worth: i32) -> String {
        let name = self.name_or_nobody(pilot);
        self.words.with("war.career", &[("pilot", &name), ("number", &number), ("price", &self.words.money(worth))])
    }

    pub(in crate::app) fn name_or_nobody(&self, name: &str) -> String {
        if name.is_empty() { self.words.say("hall.nobody") } else { crate::formats::records::tidy_name(name) }
    }

    pub(super) fn name_item(&self) -> Item {
        let name = if let Some(Capture::Name(typed)) = &self.menus.capture {
            format!("{typed}_")
        } else {
            self.name_or_nobody(&self.settings.name)
        };
        self.button("options.name", |app| app.menus.capture = Some(Capture::Name(app.settings.name.clone())))
            .showing(name)
    }

    pub(super) fn war_page(&self, careers: &[Entry]) -> Sheet {
        let resume = |entry: &Entry| {
            let (Kind::War { number, pilot, worth }, path) = (&entry.summary.as_ref().ok()?.kind, entry.path.clone())
            else {
                return None;
            };
            let item = Item::button(self.words.say("main.continue"), move |app| app.resume(&path));
            Some(item.showing(self.career_label(*number, pilot, *worth)))
        };
        let (setup, terms) = (&self.plan.options.setup, self.plan.options.terms);
        let (camp, kind) = setup.player.unwrap_or_default();

        let mut items: Vec<Item> = careers.iter().filter_map(resume).collect();
        items.extend([
            self.button("war.begin", |app| app.start(&app.plan.campaign(Mode::War))),
            self.name_item(),
            self.choice("setup.camp", &Camp::ALL, (camp, camp.name().to_owned()), move |app, camp| {
                app.plan.options.setup.player = Some((camp, kind))
            }),
            self.country_item(),
            self.difficulty_item(),
            self.switch("war.mortal", terms.mortal, |app, on| app.plan.options.terms.mortal = on),
            self.back_button(),
        ]);
        Sheet { intro: self.words.say("war.intro"), ..Sheet::new(self.words.say("main.war"), 620.0, items) }
    }

    /// Returns the title and the text.
    pub(super) fn war_briefing(&self, game: &Gameplay, camp: Camp) -> (String, String) {
        let number = game.live().and_then(Live::mercenary).map_or(1, |it| it.career.war);
        let blanks: [(&str, &dyn std::fmt::Display); 3] =
            [("camp", &camp.name()), ("badge", &self.words.of("badge", camp.index() + 1)), ("number", &number)];
        (
            self.words.with("war.title", &blanks),
            self.words.with(if number == 1 { "war.briefing" } else { "war.briefing_again" }, &blanks),
        )
    }

    pub(super) fn war_verdict(&self, live: &Live, mercenary: &Mercenary, debriefing: &Debriefing) -> Sheet {
        let world = &live.battle().world;
        let (name, colour) = match mercenary.absence.and_then(|it| it.fate) {
            Some(Fate::Killed) => ("killed", RED),
            _ if debriefing.retired => ("retired", WHITE),
            _ if world.holders.airfields_of(mercenary.camp) > 0 => ("conquest", GREEN),
            _ => ("overrun", RED),
        };
        let (rank, worth) =
            (self.words.of("rank", mercenary.career.rank() + 1), self.words.money(mercenary.net_worth(world)));
        let story = self.words.with(&format!("verdict.{name}_text"), &[("camp", &mercenary.camp.name())]);
        let intro = format!("{story} {}", self.words.with("verdict.standing", &[("rank", &rank), ("price", &worth)]));
        let next = if mercenary.goes_on() && !debriefing.retired {
            self.button("menu.next_war", App::start_next_war)
        } else {
            self.button("war.begin", App::start_again)
        };
        let items = vec![next, self.button("board.logbook", |app| app.menus.open(Page::Logbook))];
        Sheet { intro, colour, ..Sheet::new(self.words.of("verdict", name), 568.0, items) }
    }
}
