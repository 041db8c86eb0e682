//! The board of contracts, over a map that shows where each one is.

use glam::{Vec2, Vec4, vec2};

use super::pins::{Pin, WIDTH};
use super::{Item, Page, Question, Sheet};
use crate::app::App;
use crate::assets::Load;
use crate::battle::campaign::Task;
use crate::battle::war::{Choice, Contract, Mercenary};
use crate::gui::canvas::{AMBER, Align, Canvas, DIM, GREEN, RED, WHITE};
use crate::gui::menu::Side;
use crate::hud::war::{job_text, site_name};
use crate::session::Action;
use crate::sim::Situation;
use crate::view::Snapshot;

/// What the player has said at the board.
#[derive(Debug, Default)]
pub struct Desk {
    /// Whether they have closed it, so that it stays closed until they are next back.
    is_dismissed: bool,
    /// This many wingmen are to stay at home.
    resting: usize,
}

impl App {
    /// Returns the player of a war, with their money and their view.
    pub(super) fn mercenary(&self) -> Option<(&Mercenary, i32, &Snapshot)> {
        let game = self.game.as_ref()?;
        let mercenary =
            game.remote().map_or_else(|| game.live()?.mercenary(), |it| it.replica().standing.mercenary.as_ref());
        Some((mercenary?, game.player()?.money, game.view()))
    }

    /// Opens the report and the board for a player who has just come home. Call it for each frame in flight.
    pub(in crate::app) fn attend_the_board(&mut self) {
        let Some(game) = self.game.as_ref().filter(|it| !it.is_over()) else { return };
        let is_home = game.flyer().is_some_and(|it| it.task == Some(Task::Choose));
        self.desk.is_dismissed &= is_home && !game.is_skipping();
        if is_home && !self.desk.is_dismissed && !game.is_skipping() {
            self.open_board();
        }
    }

    pub(in crate::app) fn open_board(&mut self) {
        self.fly_on();
        let has_report = self.mercenary().is_some_and(|it| it.0.report.is_some());
        self.menus.open(if has_report { Page::Report } else { Page::Board });
        self.menus.deaf_s = 0.4;
    }

    pub(super) fn leave_the_board(&mut self) {
        self.desk.is_dismissed = true;
        self.fly_on();
        self.pause();
    }

    pub(super) fn make_choice(&mut self, choice: Choice) {
        if let Some(game) = &mut self.game {
            game.send(Action::Choose(choice));
        }
    }

    pub(super) fn skip_ahead(&mut self) {
        self.fly_on();
        if let Some(game) = &mut self.game {
            game.skip_ahead();
        }
    }

    pub(super) fn bail_out(&mut self) {
        self.fly_on();
        self.make_choice(Choice::Leave);
    }

    fn set_out(&mut self, offer: Option<usize>) {
        let hired = self.mercenary().map_or(0, |it| it.0.career.wingmen.len());
        self.make_choice(Choice::Fly { offer, wingmen: hired.saturating_sub(self.desk.resting) });
        // A server takes a moment to say that they have gone.
        self.desk.is_dismissed = true;
        self.fly_on();
    }

    /// Lists what the open page marks on the map, if it has the map behind it.
    pub(in crate::app) fn pins(&self) -> Option<(Vec<Pin>, Vec2)> {
        if matches!(self.menus.page(), Some(Page::Briefing)) {
            return super::flight::route_of(self.game.as_ref()?.live()?.battle());
        }
        let (mercenary, _, view) = self.mercenary()?;
        let own = view.aircraft(mercenary.aircraft).pose.position.truncate();
        let pin = |(number, offer): (usize, &Contract)| {
            let from = Some(own).filter(|_| number == self.menus.focus());
            Pin {
                place: offer.job.place,
                sign: (number + 1).to_string(),
                colour: if from.is_some() { AMBER } else { WHITE },
                from,
            }
        };
        match self.menus.page()? {
            Page::Board => Some((mercenary.offers.iter().enumerate().map(pin).collect(), own)),
            Page::Report => Some((super::report::pins(mercenary, view)?, own)),
            _ => None,
        }
    }

    pub(super) fn board_page(&self, focus: usize) -> Option<Sheet> {
        let ((mercenary, money, view), words) = (self.mercenary()?, &self.words);
        let (own, career) = (view.aircraft(mercenary.aircraft), &mercenary.career);
        let is_shut = view.home_under(own).is_some_and(|it| !view.is_open(it));
        let offer = |(number, offer): (usize, &Contract)| {
            let lacks_stores = offer.job.kind.needs_stores() && own.bombs == 0;
            let note = if is_shut {
                "board.shut"
            } else if lacks_stores {
                "board.no_stores"
            } else {
                "board.take"
            };
            let item =
                Item::button(format!("{}  {}", number + 1, job_text("job", &offer.job, view, words)), move |app| {
                    app.set_out(Some(number))
                });
            item.showing(words.money(offer.dollars)).noted(words.say(note))
        };
        let mut items: Vec<Item> = mercenary.offers.iter().enumerate().map(offer).collect();
        let load = words.with(&format!("load.{}", career.kit.load.name()), &[("count", &own.bombs)]);
        let item =
            self.choice("board.load", Load::ALL, (career.kit.load, load), |app, it| app.make_choice(Choice::Load(it)));
        items.push(item.noted(words.of("load", format_args!("{}_note", career.kit.load.name()))));
        items.extend(self.wingmen_item(mercenary));
        if let Some(offer) = mercenary.rival_offer {
            let item = Item::button(words.with("board.rival", &[("camp", &offer.camp.name())]), |app| {
                app.menus.open(Page::Confirm(Question::ChangeSides))
            });
            items.push(Item {
                lit: true,
                ..item.showing(words.money(offer.dollars)).noted(words.say("board.rival_note"))
            });
        }
        items.extend([
            self.button("board.workshop", |app| app.menus.open(Page::Workshop)).showing(own.frame.spec.name.clone()),
            self.button("board.logbook", |app| app.menus.open(Page::Logbook))
                .showing(words.of("rank", career.rank() + 1)),
            self.button("board.freelance", |app| app.set_out(None)),
        ]);
        items.extend(self.remote().is_none().then(|| self.button("board.wait", App::skip_ahead)));
        let place =
            site_name(view.country().site_at(view.terrain(), own.pose.position.truncate()), view.country(), words);
        let heading = words.with("board.purse", &[("place", &place), ("money", &words.money(money))]);
        let body = self.details(heading, mercenary.offers.get(focus), own.pose.position.truncate(), view);
        Some(Sheet {
            body: Some(body),
            colour: AMBER,
            aside: true,
            ..Sheet::new(words.say("board.title"), WIDTH, items)
        })
    }

    fn wingmen_item(&self, mercenary: &Mercenary) -> Option<Item> {
        let wingmen = Some(&mercenary.career.wingmen).filter(|it| !it.is_empty())?;
        let (hired, count) = (wingmen.len(), wingmen.len().saturating_sub(self.desk.resting));
        let wages = self.words.money(wingmen[..count].iter().map(|it| it.wage()).sum::<i32>());
        let text = self.words.with("board.wages", &[("count", &count), ("price", &wages)]);
        Some(self.choice("board.wingmen", &Vec::from_iter(0..=hired), (count, text), move |app, it| {
            app.desk.resting = hired - it
        }))
    }

    /// Gives a contract's distance, risk and effect. With none, it says how the war works.
    fn details(&self, heading: String, offer: Option<&Contract>, own: Vec2, view: &Snapshot) -> Side {
        let words = &self.words;
        let text = offer.map_or_else(|| words.say("board.about"), |it| job_text("effect", &it.job, view, words));
        let terms = offer.map(|it| {
            (
                match it.needed {
                    count if it.job.quarries.len() > 1 => words.with("board.needed", &[("count", &count)]) + " · ",
                    _ => String::new(),
                } + &words.distance(it.job.place.distance(own)),
                words.of("risk", it.risk),
                [GREEN, AMBER, RED][usize::from(it.risk - 1)],
            )
        });
        let (width, height) = (WIDTH - 48.0, 132.0);
        let draw = move |canvas: &mut Canvas, corner: Vec2| {
            canvas.fitted(corner + Vec2::Y * 2.0, Align::Left, 17.0, width, DIM, &heading);
            canvas.panel(
                corner + vec2(width / 2.0, 77.0),
                vec2(width + 20.0, 110.0),
                8.0,
                Vec4::new(1.0, 1.0, 1.0, 0.07),
            );
            let mut top = corner + Vec2::Y * 39.0;
            if let Some((distance, risk, colour)) = &terms {
                canvas.print(top, Align::Left, 17.0, *colour, risk);
                canvas.print(top + Vec2::X * width, Align::Right, 17.0, WHITE, distance);
                top.y += 25.0;
            }
            let (lines, size) = canvas.wrap_within(&text, 16.0, vec2(width, corner.y + height + 8.0 - top.y));
            canvas.lines(top, Align::Left, size, 1.26 * size, WHITE, &lines);
        };
        Side { size: vec2(width, height), draw: Box::new(draw) }
    }
}
