//! The buttons of the main menu.

use super::{App, Page};
use crate::app::{Errand, Venue};
use crate::assets::Colour;
use crate::formats::save;
use crate::gui::menu::Spot;
use crate::view::Cue;

pub const MAIN_BUTTONS: usize = BUTTONS.len();
pub const QUIT: usize = 6;

/// The middle one, then clockwise from the top: each one's name in the texts, icon, colour and effect.
type Button = (&'static str, &'static str, u32, fn(&mut App));
const BUTTONS: [Button; 12] = [
    ("war", "⚔", 0xb3261e, App::open_war),
    ("instant", "✈", 0xe0662f, |app| app.start_instant_action(None)),
    ("campaign", "$", 0x2f8f57, App::start_campaign),
    ("continue", "▶", 0xcf8417, App::open_saves),
    ("missions", "⚑", 0x2c6fc4, App::open_missions),
    ("setup", "⚖", 0x8050b8, App::open_setup),
    ("quit", "✖", 0x4d5566, App::quit),
    ("options", "⚙", 0x3d7f94, |app| app.menus.open(Page::Options)),
    ("hall", "☠", 0xa23a5e, |app| app.menus.open(Page::Hall)),
    ("replays", "◉", 0x1f8a8a, App::open_replays),
    ("hangar", "⚒", 0x7d8530, App::open_hangar),
    ("network", "☎", 0xb8488c, App::open_network),
];

/// A page cannot quit, and has this in its place.
const OPEN: Button = ("open", "⇪", 0x4d5566, |app| app.errands.push(Errand::PickFile));

impl App {
    fn buttons(&self) -> [Button; MAIN_BUTTONS] {
        let mut buttons = BUTTONS;
        if self.venue == Venue::Browser {
            buttons[QUIT] = OPEN;
        }
        buttons
    }

    fn note_of(&self, name: &str) -> String {
        match (name, self.venue) {
            ("network", Venue::Browser) => self.words.say("join.title_note"),
            _ => self.words.of("main", format_args!("{name}_note")),
        }
    }

    pub(in crate::app) fn spots(&self) -> Vec<Spot> {
        let spot = |&(name, icon, colour, _): &Button| {
            let empty = self.menus.empty_lists.iter().find(|it| it.0 == name);
            Spot {
                icon,
                label: self.words.of("main", name),
                note: empty.map_or_else(|| self.note_of(name), |it| self.words.say(it.1)),
                colour: Colour::hex(colour).0.extend(1.0),
                greyed: empty.is_some(),
            }
        };
        self.buttons().iter().map(spot).collect()
    }

    pub(in crate::app) fn note_empty_lists(&mut self) {
        let lists = [
            (("continue", "saves.none"), save::files(&self.folders)),
            (("replays", "replay.none"), self.recording_files()),
        ];
        self.menus.empty_lists = lists.into_iter().filter(|it| it.1.is_empty()).map(|it| it.0).collect();
        let lack = if self.venue == Venue::Browser { "join.no_transport" } else { "join.no_network" };
        self.menus.empty_lists.extend(self.network.is_none().then_some(("network", lack)));
    }

    pub(in crate::app) fn choose_spot(&mut self) {
        self.cues.push(Cue::MenuChoose);
        self.buttons()[self.menus.ring.focus].3(self);
    }
}
