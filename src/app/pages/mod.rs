//! Each page of the menus, made afresh from the game's state whenever it is drawn or touched.
//!
//! No page keeps widgets between frames. The menu's stack holds only which pages are open and where their cursors are,
//! so a page cannot show a stale value.

mod board;
mod controls;
mod fields;
mod flight;
mod hall;
mod hangar;
mod in_game;
mod items;
mod lobby;
mod logbook;
mod main;
mod market;
mod missions;
mod network;
mod options;
mod pins;
mod replays;
mod report;
mod saves;
mod setup;
mod war;
mod workshop;

use std::rc::Rc;
use std::sync::Arc;

use super::thumbnails::Subject;
use super::{App, Venue};
use crate::assets::{AircraftType, Content};
use crate::battle::mission::Mission;
use crate::formats::save::Entry;
use crate::gui::menu::{self, Cursor};
pub use board::Desk;
pub use controls::Capture;
pub use flight::{FlightChart, draw_track};
pub use in_game::{Debriefing, Question};
pub use main::MAIN_BUTTONS;
pub use pins::Pin;

type Sheet = menu::Sheet<App>;
type Item = menu::Item<App>;

pub enum Page {
    Main,
    Missions(Vec<Arc<Mission>>),
    Saves(Vec<Entry>),
    Replays(Vec<replays::Listed>),
    Hall,
    Hangar,
    Market(market::Offers),
    /// The way into a war, with the careers that can be taken up.
    War(Vec<Entry>),
    Board,
    Workshop,
    Dealer,
    Logbook,
    Report,
    Setup(Rc<setup::Preview>),
    Options,
    Keys,
    Axes,
    Network,
    Host,
    Join,
    /// Who is on the server.
    People,
    Briefing,
    /// On a server it pauses nothing, and is the lobby too.
    Pause,
    /// The list of keys, over a paused game.
    Help,
    Confirm(Question),
    Debriefing(Debriefing),
}

impl Page {
    /// The aircraft that is shown behind it, in place of a battle.
    pub fn exhibit(&self, cursor: &Cursor, content: &Content) -> Option<AircraftType> {
        match self {
            Self::Hangar | Self::Dealer => content.types().into_iter().take(cursor.focus + 1).next_back(),
            Self::Market(offers) => offers.iter().take(cursor.focus + 1).next_back().map(|it| it.1),
            _ => None,
        }
    }
}

impl App {
    /// The page's list of items. There is none in flight, on the main menu or on the list of keys.
    pub(super) fn sheet(&self) -> Option<Sheet> {
        let (page, cursor) = self.menus.pages.last()?;
        let live = self.game.as_ref().and_then(|game| Some((game, game.live()?)));
        match page {
            Page::Main | Page::Help => None,
            Page::Missions(missions) => Some(self.missions_page(missions, cursor.focus)),
            Page::Saves(entries) => Some(self.saves_page(entries)),
            Page::Replays(recordings) => Some(self.replays_page(recordings)),
            Page::Hall => Some(self.hall_page()),
            Page::Hangar => page.exhibit(cursor, self.content()).map(|kind| self.hangar_page(kind)),
            Page::Market(offers) => {
                self.market_page(self.game.as_ref()?, offers, page.exhibit(cursor, self.content())?)
            }
            Page::War(careers) => Some(self.war_page(careers)),
            Page::Board => self.board_page(cursor.focus),
            Page::Workshop => self.workshop_page(),
            Page::Dealer => self.dealer_page(page.exhibit(cursor, self.content())?),
            Page::Logbook => self.logbook_page(),
            Page::Report => self.report_page(),
            Page::Setup(preview) => Some(self.setup_page(preview)),
            Page::Options => Some(self.options_page()),
            Page::Keys => Some(self.keys_page()),
            Page::Axes => Some(self.axes_page()),
            Page::Briefing => live.map(|(game, live)| self.briefing_page(game, live.battle())),
            Page::Network => Some(self.network_page()),
            Page::Host => Some(self.host_page()),
            Page::Join => Some(self.join_page()),
            Page::People => self.remote().map(|it| self.people_page(it)),
            Page::Pause if self.remote().is_some() => Some(self.lobby_page(self.game.as_ref()?, self.remote()?)),
            Page::Pause if self.game.as_ref()?.replay().is_some() => Some(self.replay_pause_page()),
            Page::Pause => live.map(|(game, live)| self.pause_page(game, live.battle())),
            Page::Confirm(question) => Some(self.confirm_page(question)),
            Page::Debriefing(debriefing) => live.map(|(game, live)| self.debriefing_page(game, live, debriefing)),
        }
    }

    /// Says what the page has a picture of.
    pub(super) fn pictured(&self) -> Option<Subject> {
        match self.menus.pages.last()? {
            (Page::Missions(missions), cursor) => {
                missions.get(cursor.focus.checked_sub(missions::FIRST_ROW)?).cloned().map(Subject::Mission)
            }
            (Page::Saves(entries), cursor) => {
                entries.get(cursor.focus).map(|it| Subject::Save(it.path.clone(), it.written))
            }
            _ => None,
        }
    }

    pub(super) fn go_back(&mut self) {
        match self.menus.page() {
            Some(Page::Main) if self.venue == Venue::Browser => {}
            Some(Page::Main) => self.menus.ring.focus = main::QUIT,
            Some(Page::Briefing) => self.show_main_menu(),
            Some(Page::Report) => self.read_report(),
            Some(Page::Board) => self.leave_the_board(),
            // It may be a pause that came too late, so it only points to the way out.
            Some(Page::Debriefing(_)) => {
                let way_out = self.sheet().map_or(0, |it| it.items.len() - self.ways_out("main.quit").len());
                for (_, cursor) in &mut self.menus.pages {
                    cursor.focus = way_out;
                }
            }
            _ if self.menus.pages.len() == 1 => self.fly_on(),
            _ => drop(self.menus.pages.pop()),
        }
    }
}
