//! The whole app with no window, worked as a player would.

use super::*;
use crate::battle::{Mode, Setup};
use crate::formats::save;
use crate::input::{Button, Input, Press};
use crate::raster::Frame;
use crate::sim::Situation;

mod files;
mod menus;
mod online;
mod random;
mod war;

pub(super) fn launch(home: &tempfile::TempDir, setup: Option<Setup>) -> App {
    let usual = Setup { player: Some(Default::default()), ..Setup::new(Mode::KillEmAll, 1) };
    let (at_once, options) = (setup.is_some(), Options::new(setup.unwrap_or(usual)));
    let mut app = App::new(
        Folders::under(home.path()),
        crate::platform::clock(),
        Launch { at_once, ..Launch::new(options, Library::built_in()) },
    );
    app.run(0.1);
    app
}

pub(super) fn small(mode: Mode) -> Option<Setup> {
    Some(Setup { drones: 1, tanks: 0, player: Some(Default::default()), ..Setup::new(mode, 1) })
}

impl App {
    /// The frame is an eighth of 1280x720.
    fn run(&mut self, seconds: f32) {
        (0..(seconds * 10.0) as usize).for_each(|_| self.advance(0.1));
        self.draw(&mut Frame::new(160, 90));
    }

    pub(super) fn keys(&mut self, names: &str) {
        for button in names.split(',').map(|it| Button::parse(it).unwrap()) {
            self.input(Input::Press(Press::of(button.clone())));
            self.input(Input::Release(button));
            self.run(0.1);
        }
    }

    #[track_caller]
    fn go_to(&mut self, name: &str) {
        let row = self.sheet().unwrap().items.iter().position(|it| it.label == self.words.say(name)).unwrap();
        while self.menus.pages.last().unwrap().1.focus != row {
            self.input(Input::Press(Press::of(Button::Named("down"))));
        }
    }

    #[track_caller]
    fn choose(&mut self, name: &str) {
        match self.spots().iter().position(|it| it.label == self.words.say(name)).filter(|_| self.sheet().is_none()) {
            Some(spot) => self.menus.ring.focus = spot,
            None => self.go_to(name),
        }
        self.keys("enter");
    }

    fn hash(&self) -> u64 {
        self.game.as_ref().unwrap().battle().state_hash()
    }
}
