//! Hosting and joining from the menu, on a network that is only in memory.

use std::net::IpAddr;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::SystemTime;

use anyhow::Result;

use super::*;
use crate::battle::campaign::Task;
use crate::net::testing::FINGERPRINT;
use crate::net::{Identity, Invitation, Link, Origin, Programme, Server, pair};
use crate::pilot::Autopilot;

#[derive(Clone, Default)]
struct Ether {
    server: Arc<Mutex<Option<Server>>>,
    ticks: Arc<AtomicU64>,
}

impl Clock for Ether {
    fn elapsed(&self) -> Duration {
        Duration::from_secs(self.ticks.load(Ordering::Relaxed)) / 60
    }

    fn date(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH
    }
}

impl Network for Ether {
    fn identity(&self, folders: &Folders) -> Result<Identity> {
        Ok(Identity::of(&[folders.home.as_os_str().len() as u8; 32]))
    }

    fn connect(&self, _: &Invitation) -> Box<dyn Link> {
        let [link, other_end] = pair();
        if let Some(server) = &mut *self.server.lock().unwrap() {
            server.accept(other_end, Origin::Address([10, 0, 0, 2].into()));
        }
        link
    }

    fn host(&self, _: &Folders, programme: Programme, password: &str, address: Option<&str>) -> Result<Hosted> {
        let ([link, other_end], mut server) = (pair(), Server::new(programme, FINGERPRINT, password)?);
        server.accept(other_end, Origin::Host);
        *self.server.lock().unwrap() = Some(server);
        let invitation = Invitation { host: address.unwrap_or("127.0.0.1").into(), port: 1, fingerprint: FINGERPRINT };
        Ok(Hosted { invitation, link, hosting: Box::new(self.clone()) })
    }

    fn local_address(&self) -> Option<IpAddr> {
        Some([10, 0, 0, 1].into())
    }
}

impl Hosting for Ether {
    fn take_faults(&mut self) -> Vec<String> {
        Vec::new()
    }

    fn close(self: Box<Self>) -> Result<()> {
        self.server.lock().unwrap().take().unwrap().close().1
    }
}

impl Ether {
    fn window(&self, home: &tempfile::TempDir, name: &str) -> App {
        let mut app = launch(home, None);
        app.network = Some(Arc::new(self.clone()));
        app.clock = Arc::new(self.clone());
        app.settings.name = name.into();
        app.plan.options.setup.drones = 12;
        app.choose("main.network");
        app
    }

    fn run(&self, seconds: f32, apps: &mut [&mut App]) {
        for tick in 0..(60.0 * seconds) as u32 {
            self.ticks.fetch_add(1, Ordering::Relaxed);
            self.server.lock().unwrap().iter_mut().for_each(Server::step);
            for app in apps.iter_mut() {
                app.advance(1.0 / 60.0);
                if tick % 30 == 0 {
                    app.draw(&mut Frame::new(160, 90));
                }
            }
        }
    }
}

impl App {
    fn write(&mut self, text: &str) {
        text.chars().for_each(|it| self.input(Input::Text(it)));
        self.keys("enter");
    }

    fn intro(&self) -> String {
        self.sheet().unwrap().intro
    }
}

#[test]
fn a_friend_joins_by_pasting_flies_and_is_sent_away() {
    let (ether, homes) = (Ether::default(), ["a", "bb"].map(|it| tempfile::TempDir::with_prefix(it).unwrap()));
    let (mut host, mut guest) = (ether.window(&homes[0], "Ann"), ether.window(&homes[1], "Bob"));
    host.choose("host.title");
    assert!(host.intro().starts_with("Only programs on this computer"));
    host.choose("host.reach");
    assert!(host.intro().contains("no password"));
    host.choose("host.password");
    host.write("sesame");
    host.choose("host.start");
    ether.run(8.0, &mut [&mut host]);
    assert!(host.intro().contains("waits for you") && host.game.as_ref().unwrap().view().seconds < 1.0);
    host.choose("lobby.copy");
    let Some(Errand::Copy(invitation)) = host.errands.pop() else { panic!() };
    assert!(invitation.starts_with("fachoda://10.0.0.1:1/"));
    host.choose("lobby.fly");

    guest.choose("join.title");
    guest.input(Input::Pasted(format!(" {invitation}\n")));
    guest.keys("enter");
    ether.run(1.0, &mut [&mut host, &mut guest]);
    assert_eq!(guest.intro(), "The server asks for a password.");
    guest.choose("join.password");
    guest.write("sesame");
    guest.choose("join.join");
    ether.run(1.0, &mut [&mut host, &mut guest]);
    guest.choose("lobby.fly");
    ether.run(1.0, &mut [&mut host, &mut guest]);
    assert!(guest.wants_mouse() && host.wants_mouse());

    // In company nothing stops or hurries the battle, and the autopilot flies for whoever is in the menu.
    guest.keys("x,',g,enter");
    host.keys("escape");
    let before = guest.game.as_ref().unwrap().view().seconds;
    ether.run(2.0, &mut [&mut host, &mut guest]);
    let (view, hosts) = (guest.game.as_ref().unwrap().view(), host.game.as_ref().unwrap().player().unwrap());
    assert!((view.seconds - before - 2.0).abs() < 0.1 && hosts.autopilot == Some(Autopilot::Hold));
    assert!(!view.aircraft(view.flown.unwrap()).controls.gear, "a letter of the chat works no lever");

    guest.input(Input::FocusLost);
    host.choose("lobby.next");
    host.choose("question.yes");
    ether.run(1.5, &mut [&mut host, &mut guest]);
    assert!(guest.remote().unwrap().replica().number == 2 && guest.game.as_ref().unwrap().flyer().is_some());
    assert_eq!(guest.game.as_ref().unwrap().player().unwrap().autopilot, Some(Autopilot::Hold), "nobody is there");
    host.keys("escape");
    host.choose("lobby.people_host");
    host.keys("down,enter");
    host.choose("question.yes");
    ether.run(0.5, &mut [&mut host, &mut guest]);
    assert!(guest.game.is_none() && guest.intro().contains("kicked"));
    assert_eq!(save::files(&guest.folders).len() + save::files(&host.folders).len(), 0);
}

#[test]
fn a_hosted_war_has_its_board_and_is_taken_up_again() {
    let (ether, home) = (Ether::default(), tempfile::tempdir().unwrap());
    let mut app = ether.window(&home, "Ann");
    app.choose("host.title");
    app.choose("host.battle");
    app.keys("right");
    app.choose("host.start");
    ether.run(1.0, &mut [&mut app]);
    app.choose("lobby.fly");
    ether.run(3.0, &mut [&mut app]);
    assert!(matches!(app.menus.page(), Some(Page::Board)));
    app.keys("enter");
    ether.run(2.0, &mut [&mut app]);
    let player = app.game.as_ref().unwrap().player().unwrap().clone();
    let flown_s = app.game.as_ref().unwrap().view().seconds;
    assert!(app.menus.pages.is_empty() && player.task == Some(Task::TakeOff));
    app.shut_down().unwrap();

    let mut app = ether.window(&home, "Ann");
    app.choose("host.title");
    app.choose("host.resume");
    ether.run(1.0, &mut [&mut app]);
    app.choose("lobby.fly");
    ether.run(1.0, &mut [&mut app]);
    let game = app.game.as_ref().unwrap();
    assert!(game.view().seconds > flown_s && game.player().unwrap().pilot == player.pilot);
}
