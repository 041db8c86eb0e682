//! A game on a server: its client, and one frame of its ticks.

use std::sync::Arc;

use anyhow::Result;

use super::{Gameplay, Source};
use crate::app::clock::Clock;
use crate::app::faults::explain_fault;
use crate::app::renderer::Renderer;
use crate::assets::Content;
use crate::gui::words::Words;
use crate::input::Held;
use crate::net::{Client, Fault, Introduction, Invitation, Link, Program, Replica};
use crate::session::Wish;
use crate::view::Snapshot;

/// A server that this window has started.
pub trait Hosting {
    /// Returns what has gone wrong with its files since the last call.
    fn take_faults(&mut self) -> Vec<String>;

    /// Says goodbye to everyone, and saves a war.
    fn close(self: Box<Self>) -> Result<()>;
}

pub struct Remote {
    pub client: Client,
    pub invitation: Invitation,
    pub hosting: Option<Box<dyn Hosting>>,
    /// With one, the window only watches it fly.
    pub program: Option<Program>,
    pub wish: Wish,
    /// There is none until the player has chosen between flying and watching.
    pub wants_to_fly: Option<bool>,
    /// Whether a battle has begun that the menus have not heard of.
    pub is_new: bool,
    pub fault: Option<Fault>,
    clock: Arc<dyn Clock>,
}

impl Remote {
    pub fn call(
        link: Box<dyn Link>,
        invitation: Invitation,
        introduction: &Introduction,
        content: &Arc<Content>,
        clock: Arc<dyn Clock>,
    ) -> Self {
        Self {
            client: Client::new(link, &invitation.fingerprint, introduction, content, clock.elapsed().as_secs_f64()),
            invitation,
            hosting: None,
            program: None,
            wish: Wish::default(),
            wants_to_fly: None,
            is_new: true,
            fault: None,
            clock,
        }
    }

    pub fn hosting(self, hosting: Box<dyn Hosting>) -> Self {
        Self { hosting: Some(hosting), ..self }
    }

    pub fn listen(&mut self) {
        if self.fault.is_none() {
            self.fault = self.client.listen(self.clock.elapsed().as_secs_f64()).err();
        }
    }

    /// Flies the next tick, with the player's `input` unless a program flies.
    pub fn step(&mut self, input: crate::pilot::PlayerInput) {
        self.fault = match &mut self.program {
            Some(program) => program.step(&mut self.client),
            None => self.client.step(input),
        }
        .err();
    }

    pub fn is_tick_due(&self) -> bool {
        self.fault.is_none() && self.client.is_tick_due()
    }

    /// Says why it has stopped, if it has.
    pub fn trouble(&self, words: &Words) -> Option<String> {
        let forfeit = || self.program.as_ref()?.forfeit().map(ToString::to_string);
        self.fault.as_ref().map(|it| explain_fault(it, &self.invitation, words)).or_else(forfeit)
    }

    pub fn replica(&self) -> &Replica {
        self.client.replica().expect("a game begins with a welcome")
    }

    pub(super) fn view(&self) -> Snapshot {
        Snapshot { notes: self.program.iter().filter_map(Program::note).collect(), ..self.replica().view() }
    }
}

impl Gameplay {
    /// The server has welcomed it already.
    pub fn join(remote: Remote) -> Self {
        let time = remote.replica().time;
        Self::of(Source::Remote(remote.into()), time)
    }

    pub fn remote(&self) -> Option<&Remote> {
        if let Source::Remote(remote) = &self.source { Some(remote) } else { None }
    }

    pub fn remote_mut(&mut self) -> Option<&mut Remote> {
        if let Source::Remote(remote) = &mut self.source { Some(remote) } else { None }
    }

    /// The server's time says how many ticks a frame has.
    pub(super) fn follow_the_server(&mut self, held: &Held) {
        let Source::Remote(remote) = &mut self.source else { return };
        remote.client.focus = self.renderer.shown.as_ref().map(|it| it.2);
        remote.listen();
        self.complaints.extend(remote.hosting.iter_mut().flat_map(|it| it.take_faults()));
        if !Arc::ptr_eq(&remote.replica().setting, &self.renderer.now.setting) {
            let chat = std::mem::take(&mut self.renderer.display.news.chat);
            (self.time, remote.is_new) = (remote.replica().time, true);
            self.renderer = Renderer::starting_at(remote.view(), self.time);
            self.renderer.display.news.chat = chat.aged();
            (self.watching, self.overlays, self.track, self.over_s) = Default::default();
        }
        while self.remote().is_some_and(Remote::is_tick_due) {
            self.fly_tick(held);
            self.events.extend(&self.renderer.now.events);
        }
        self.pacer.owed_ticks = self.remote().map_or(0.0, |it| it.client.share());
    }
}
