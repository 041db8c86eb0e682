//! The ways onto a server: hosting one, and joining one.

use super::controls::Field;
use super::{App, Item, Page, Sheet};
use crate::app::online::wars_folder;
use crate::app::{Errand, Venue};
use crate::battle::Mode;
use crate::gui::canvas::{AMBER, WHITE};
use crate::net::{Invitation, USUAL_PORT};

const MODES: [Mode; 3] = [Mode::KillEmAll, Mode::Campaign, Mode::War];

impl App {
    pub(super) fn open_network(&mut self) {
        // One server's password must not go to another.
        (self.form.trouble, self.form.password, self.form.is_from_a_link) = Default::default();
        if self.network.is_some() {
            self.menus.open(if self.venue == Venue::Browser { Page::Join } else { Page::Network });
        }
    }

    pub(super) fn network_page(&self) -> Sheet {
        let open = |page: fn() -> Page| {
            move |app: &mut App| {
                // One server's password must not go to another.
                (app.form.trouble, app.form.password) = Default::default();
                app.menus.open(page());
            }
        };
        let items = vec![
            self.button("join.title", open(|| Page::Join)),
            self.button("host.title", open(|| Page::Host)),
            self.name_item(),
            self.back_button(),
        ];
        Sheet { intro: self.words.say("join.intro"), ..Sheet::new(self.words.say("main.network"), 560.0, items) }
    }

    /// A trouble takes the place of the `intro`.
    fn form_sheet(&self, title: &str, intro: String, items: Vec<Item>) -> Sheet {
        let (intro, colour) = match &self.form.calling {
            Some(remote) => (self.words.with("join.calling", &[("address", &remote.invitation.address())]), WHITE),
            None if self.form.trouble.is_empty() => (intro, WHITE),
            None => (self.form.trouble.clone(), AMBER),
        };
        Sheet { intro, colour, ..Sheet::new(self.words.say(title), 660.0, items) }
    }

    pub(super) fn join_page(&self) -> Sheet {
        let address = self.form.invitation.parse::<Invitation>().ok().map(|it| it.address());
        let paste = self.button("join.paste", |app| app.errands.push(Errand::Paste));
        let mut items =
            Vec::from_iter(address.as_ref().map(|it| self.button("join.join", App::join_server).showing(it.clone())));
        items.extend([
            paste,
            self.field("join.invitation", Field::Invitation, &self.form.invitation),
            self.field("join.password", Field::Password, &self.form.password),
            self.name_item(),
            self.back_button(),
        ]);
        let intro = match &address {
            None if !self.form.invitation.is_empty() => self.words.say("join.not_an_invitation"),
            Some(address) if self.form.is_from_a_link => self.words.with("join.invited", &[("address", address)]),
            _ => self.words.say("join.about"),
        };
        self.form_sheet("join.title", intro, items)
    }

    /// Says plainly who can reach a server that is hosted as the form has it.
    pub(super) fn reach(&self, port: u16) -> String {
        let name = match (self.form.is_open, self.form.password.trim().is_empty()) {
            (false, _) => "host.reach_closed",
            (true, true) => "host.reach_open",
            (true, false) => "host.reach_locked",
        };
        self.words.with(name, &[("port", &port)])
    }

    /// It steps through the kinds of battle, and then the missions.
    fn battle_item(&self) -> Item {
        let (missions, mode) = (&self.library.missions, self.plan.options.setup.mode);
        let (place, text) = match &self.form.mission {
            Some(mission) => (
                missions.iter().position(|it| it.name == mission.name).map(|it| MODES.len() + it),
                self.words.text(&mission.title),
            ),
            None => (MODES.iter().position(|&it| it == mode), self.words.of("value", super::setup::mode_name(mode))),
        };
        self.choice(
            "host.battle",
            &Vec::from_iter(0..MODES.len() + missions.len()),
            (place.unwrap_or(0), text),
            |app, place| {
                app.form.mission = place.checked_sub(MODES.len()).map(|it| app.library.missions[it].clone());
                if let Some(&mode) = MODES.get(place) {
                    app.change_plan(|it| it.setup.mode = mode);
                }
            },
        )
    }

    pub(super) fn host_page(&self) -> Sheet {
        let mut items = vec![self.button("host.start", |app| app.host_server(None))];
        if let Some((path, _)) =
            self.folders.storage.newest_first(&wars_folder(&self.folders), "save").into_iter().next()
        {
            items.push(self.button("host.resume", move |app| app.host_server(Some(path.clone()))));
        }
        items.push(self.battle_item());
        items.extend(self.form.mission.is_none().then(|| self.button("main.setup", App::open_setup)));
        let reach = |is_open| if is_open { "anyone" } else { "this_computer" };
        items.push(self.named_choice("host.reach", (&[false, true], self.form.is_open), reach, |app, is_open| {
            app.form.is_open = is_open;
            if app.form.address.is_empty() {
                app.form.address =
                    app.network.as_ref().and_then(|it| it.local_address()).map(|it| it.to_string()).unwrap_or_default();
            }
        }));
        items.extend(self.form.is_open.then(|| self.field("host.address", Field::Address, &self.form.address)));
        items.extend([
            self.field("host.password", Field::Password, &self.form.password),
            self.switch("host.record", self.form.records, |app, on| app.form.records = on),
            self.back_button(),
        ]);
        self.form_sheet("host.title", self.reach(USUAL_PORT), items)
    }
}
