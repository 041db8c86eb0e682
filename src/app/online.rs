//! Hosting a server and joining one, and what the menus do about the one that the game is on.

use std::net::IpAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::gameplay::{Gameplay, Hosting, Remote};
use super::pages::Page;
use super::{App, Errand, Venue};
use crate::battle::Setup;
use crate::battle::mission::Mission;
use crate::formats::Folders;
use crate::net::{Identity, Introduction, Invitation, Link, MOST_UNITS, Programme};
use crate::session::Wish;
use crate::view::{Contest, Cue, Verdict};

/// A verdict opens the menu unasked, which must not be chosen from by a finger that is still on the trigger.
const DEAF_S: f32 = 1.0;

/// What the platform can do on a network.
pub trait Network {
    fn identity(&self, folders: &Folders) -> Result<Identity>;

    /// It returns at once. A failure comes as the link's breakdown.
    fn connect(&self, invitation: &Invitation) -> Box<dyn Link>;

    /// With no `address` to put in the invitation, only this computer can reach it.
    fn host(&self, folders: &Folders, programme: Programme, password: &str, address: Option<&str>) -> Result<Hosted>;

    /// This computer has that address on its own network.
    fn local_address(&self) -> Option<IpAddr>;
}

pub struct Hosted {
    pub invitation: Invitation,
    pub link: Box<dyn Link>,
    pub hosting: Box<dyn Hosting>,
}

/// What has been typed and chosen on the pages for hosting and joining. None of it is stored.
#[derive(Default)]
pub struct Form {
    pub invitation: String,
    pub password: String,
    /// Whether other computers may reach the server, and the address by which they are invited.
    pub is_open: bool,
    pub address: String,
    /// With none, the battle is that of the set-up page.
    pub mission: Option<Arc<Mission>>,
    pub records: bool,
    /// Whether the invitation came in the link that opened the game.
    pub is_from_a_link: bool,
    /// It says why the last try failed.
    pub trouble: String,
    /// This server has not answered yet.
    pub calling: Option<Remote>,
}

pub fn wars_folder(folders: &Folders) -> PathBuf {
    folders.data.join("served")
}

impl App {
    fn introduction(&self, network: &dyn Network) -> Result<Introduction> {
        let (name, password) = (self.settings.name.clone(), self.form.password.clone());
        Ok(Introduction {
            identity: network.identity(&self.folders)?,
            name,
            password,
            is_program: false,
            is_robot: false,
        })
    }

    fn call(&mut self, called: Result<Remote>) {
        match called {
            Ok(remote) => (self.form.calling, self.form.trouble) = (Some(remote), String::new()),
            Err(error) => self.form.trouble = format!("{error:#}"),
        }
    }

    /// Asks whether to join. The click that started the game must not answer.
    #[cfg(any(target_family = "wasm", test))]
    pub fn invite(&mut self, invitation: &Invitation) {
        if self.network.is_none() {
            return self.notices.complain(self.words.say("join.no_transport"));
        }
        (self.form.invitation, self.form.is_from_a_link) = (invitation.to_string(), true);
        self.menus.open(Page::Join);
        self.menus.deaf_s = DEAF_S;
    }

    pub(super) fn join_server(&mut self) {
        let Some(network) = self.network.clone() else { return };
        let Ok(invitation) = self.form.invitation.parse::<Invitation>() else {
            return self.form.trouble = self.words.say("join.not_an_invitation");
        };
        let called = self
            .introduction(&*network)
            .map(|it| Remote::call(network.connect(&invitation), invitation, &it, self.content(), self.clock.clone()));
        self.call(called);
    }

    /// It takes up the `war` in that file, if there is one.
    pub(super) fn host_server(&mut self, war: Option<PathBuf>) {
        let Some(network) = self.network.clone().filter(|_| self.form.calling.is_none()) else { return };
        let (folders, form, mission) =
            (&self.folders, &self.form, self.form.mission.as_ref().filter(|_| war.is_none()));
        let options = match mission {
            Some(mission) => self.plan.mission(mission),
            None if war.is_some() => self.plan.campaign(crate::battle::Mode::War),
            None => self.plan.options.clone(),
        };
        let (drones, tanks) = (options.setup.drones.clamp(2, MOST_UNITS), options.setup.tanks.min(MOST_UNITS));
        let unused = |folder: PathBuf, stem, extension| folders.storage.unused_name(&folder, stem, extension);
        let programme = Programme {
            setup: Setup { player: None, hero: None, drones, tanks, ..options.setup },
            time: mission.is_none().then_some(options.time),
            missions: self.library.missions.clone(),
            robots: None,
            storage: folders.storage.clone(),
            save: war.or_else(|| unused(wars_folder(folders), "war", "save")),
            record: form
                .records
                .then(|| unused(super::recordings::folder(folders), "served", crate::formats::recording::EXTENSION))
                .flatten(),
        };
        let called = self.introduction(&*network).and_then(|introduction| {
            let Hosted { invitation, link, hosting } =
                network.host(folders, programme, &form.password, form.is_open.then_some(&form.address))?;
            let remote = Remote::call(link, invitation, &introduction, self.content(), self.clock.clone());
            Ok(remote.hosting(hosting))
        });
        self.plan.options.setup.seed = self.plan.options.setup.seed.wrapping_add(1);
        self.call(called);
    }

    pub(super) fn remote(&self) -> Option<&Remote> {
        self.game.as_ref()?.remote()
    }

    pub(super) fn remote_mut(&mut self) -> Option<&mut Remote> {
        self.game.as_mut()?.remote_mut()
    }

    /// Gives up a call, and closes the window's own server, which saves its war.
    pub(super) fn hang_up(&mut self) {
        let mut calling = self.form.calling.take();
        let hosting = calling.as_mut().or(self.remote_mut()).and_then(|it| it.hosting.take());
        if self.report(hosting.map_or(Ok(()), |it| it.close())).is_none() {
            self.lost = Some("a served battle");
        }
    }

    /// Call this for each frame.
    pub(super) fn mind_the_server(&mut self) {
        if let Some(calling) = &mut self.form.calling {
            calling.listen();
            if let Some(trouble) = calling.trouble(&self.words) {
                self.hang_up();
                self.form.trouble = trouble;
            } else if !matches!(self.menus.page(), Some(Page::Join | Page::Host)) {
                self.hang_up();
            } else if let Some(remote) = self.form.calling.take_if(|it| it.client.replica().is_some()) {
                self.play(Gameplay::join(remote), None);
            }
        }
        if let Some((trouble, invitation)) =
            self.remote().and_then(|it| Some((it.trouble(&self.words)?, it.invitation.to_string())))
        {
            self.notices.complaints.push(trouble.clone());
            self.show_main_menu();
            (self.form.trouble, self.form.invitation) = (trouble, invitation);
            self.menus.open(Page::Join);
        }
        if self.remote_mut().is_some_and(|it| std::mem::take(&mut it.is_new)) {
            self.enter_battle();
        }
        self.mind_the_verdict();
    }

    /// Whoever flew in the last battle flies in this one, but a mission is read first.
    fn enter_battle(&mut self) {
        let Some(game) = &mut self.game else { return };
        let (is_seated, is_a_mission) = (game.player().is_some(), game.view().setting.contest == Contest::Mission);
        let Some(remote) = game.remote_mut() else { return };
        let needs_the_lobby = match remote.wants_to_fly {
            _ if is_seated || remote.program.is_some() => false,
            Some(true) if !is_a_mission => {
                remote.client.fly(remote.wish);
                false
            }
            Some(false) => false,
            _ => true,
        };
        remote.wants_to_fly.take_if(|_| needs_the_lobby);
        let is_unattended = !self.focused && remote.wants_to_fly == Some(true) && remote.program.is_none();
        (self.desk, self.saving.debriefed) = Default::default();
        self.fly_on();
        // With nobody at the window, the menu is what has the autopilot fly.
        if needs_the_lobby || is_unattended {
            self.pause();
        }
        self.settle();
    }

    fn mind_the_verdict(&mut self) {
        let Some(game) = self.game.as_ref().filter(|it| it.remote().is_some()) else { return };
        if !std::mem::replace(&mut self.saving.debriefed, game.shows_result()) && game.shows_result() {
            let is_a_victory = match game.view().lobby.as_ref().and_then(|it| it.verdict.as_ref()) {
                Some((Verdict::Won(camp), _)) => game.player().is_none_or(|it| it.camp == *camp),
                verdict => matches!(verdict, Some((Verdict::Accomplished(_), _))),
            };
            self.cues.push(if is_a_victory { Cue::Victory } else { Cue::Defeat });
            // Someone who is typing may finish.
            if self.menus.capture.is_none() {
                self.fly_on();
            }
            self.pause();
            self.menus.deaf_s = DEAF_S;
        }
    }

    pub(super) fn take_a_seat(&mut self, wish: Wish) {
        if let Some(remote) = self.remote_mut() {
            (remote.wish, remote.wants_to_fly) = (wish, Some(true));
            remote.client.fly(wish);
        }
        self.fly_on();
    }

    pub(super) fn give_up_the_seat(&mut self) {
        if let Some(remote) = self.remote_mut() {
            remote.wants_to_fly = Some(false);
            remote.client.watch();
        }
        self.fly_on();
    }

    pub(super) fn copy_invitation(&mut self) {
        let copy = if self.venue == Venue::Browser { Errand::CopyInvitationLink } else { Errand::Copy };
        self.errands.extend(self.remote().map(|it| copy(it.invitation.to_string())));
        self.notices.tell(self.words.say("lobby.copied"));
    }

    pub fn tell_of_clipboard(&mut self, reason: &str) {
        self.notices.tell(self.words.with("notice.no_clipboard", &[("reason", &reason)]));
    }
}
