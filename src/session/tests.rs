//! Several players in one session, and what belongs to each.

use std::collections::BTreeSet;
use std::path::Path;

use super::*;
use crate::assets::files::Files;
use crate::assets::{AircraftType, Content};
use crate::battle::{Mode, Setup, mission};
use crate::formats::Folders;
use crate::formats::recording::{FileRecorder, Playback};
use crate::formats::save::{Encoded, Opened};
use crate::pilot::{Autopilot, PlayerInput};
use crate::sim::{Camp, Event, Situation};
use crate::view::PlayerView;

fn session(mode: Mode, change: impl FnOnce(&mut Setup)) -> Session {
    let mut setup = Setup { drones: 16, tanks: 8, ..Setup::new(mode, 4) };
    change(&mut setup);
    Session::new(Battle::new(&setup))
}

fn join(session: &mut Session, camp: Camp, name: &str, terms: Terms) -> PilotId {
    let is_free = |id| session.battle().pilot_of(id).role == Role::Bot;
    let id = session.battle().aircraft().iter().find(|it| it.camp == camp && is_free(it.id)).unwrap().id;
    session.join(id, name, terms).unwrap()
}

fn fly(session: &mut Session, seconds: u32) {
    (0..60 * seconds).for_each(|_| session.step());
}

fn me(session: &Session, pilot: PilotId) -> PlayerView {
    session.view(Some(pilot)).player.unwrap()
}

fn through_a_save(session: &Session, folders: &Folders) -> Session {
    let path = Encoded::of(session, &Default::default(), false).unwrap().write(folders, None).unwrap().path;
    Opened::read(&*folders.storage, &path).unwrap().resume(&session.setting().content).unwrap().session
}

#[test]
fn two_players_fly_with_a_view_each_and_survive_a_save_and_a_replay() {
    let (folders, path) = (Folders::in_memory("home".as_ref()), Path::new("both.rec"));
    let mut session = session(Mode::Campaign, |_| ());
    let pilots = [(Camp::Rditvu, "Odile"), (Camp::Almouchy, "Basile")]
        .map(|(camp, name)| join(&mut session, camp, name, Terms::default()));
    session.add_recorder(FileRecorder::start(&folders.storage, path, &session, Default::default()));
    session.act(pilots[0], Action::ToggleFlag { place: glam::Vec2::ONE, reach_m: 1.0 });
    let play = |session: &mut Session| {
        // The first leaves it all to the autopilot, and the second fires a burst on the way out.
        if session.battle().world.tick == 0 {
            pilots.into_iter().for_each(|it| session.act(it, Action::SetAutopilot(Some(Autopilot::Sortie))));
        }
        let trigger = (7000..7060).contains(&session.battle().world.tick);
        session.act(pilots[1], Action::Fly(PlayerInput { trigger, ..PlayerInput::default() }));
        session.step();
    };
    let mut seen = Vec::new();
    for tick in 1..=12_000 {
        play(&mut session);
        if tick % 500 == 0 {
            seen.push(pilots.map(|it| session.view(Some(it))));
        }
    }

    let [first, second] = seen.last().unwrap().each_ref().map(|it| (it, it.player.as_ref().unwrap()));
    for (view, player) in [first, second] {
        assert!(view.aircraft(player.aircraft).in_flight && view.flown == Some(player.aircraft));
        assert!(!view.board.bounties.is_empty() && view.board.bounties.iter().all(|it| it.camp == player.camp));
    }
    assert_eq!([first, second].map(|it| (it.1.flags.len(), it.1.record.shots > 0)), [(1, false), (0, true)]);
    let far_side =
        first.0.homes(second.1.camp).map(|it| it.centre.truncate()).max_by_key(|it| it.length() as u32).unwrap();
    assert_eq!([first, second].map(|it| it.0.knowledge()(second.1.camp, far_side)), [false, true]);

    session.finish_recording();
    let mut resumed = through_a_save(&session, &folders);
    for game in [&mut session, &mut resumed] {
        (0..1800).for_each(|_| play(game));
    }
    assert_eq!(
        (resumed.state_hash(), pilots.map(|it| me(&resumed, it))),
        (session.state_hash(), pilots.map(|it| me(&session, it)))
    );
    assert_eq!(pilots.map(|it| &*resumed.battle().roster[it].name), ["Odile", "Basile"]);

    let mut playback = Playback::open(&*folders.storage, path, &session.setting().content).unwrap();
    for viewer in 0..2 {
        for live in seen.iter().map(|it| &it[viewer]) {
            playback.seek(live.tick);
            playback.view().assert_like(live, live.tick);
            assert_eq!((&playback.view().player, &playback.view().board), (&live.player, &live.board));
        }
        assert!(playback.watch_next_player());
    }
}

#[test]
fn nobody_is_given_another_players_aircraft() {
    let mut session = session(Mode::KillEmAll, |it| it.drones = 8);
    let [first, second] = ["Odile", "Basile"].map(|name| join(&mut session, Camp::Rditvu, name, Terms::default()));
    for taken in [me(&session, second).aircraft, AircraftId(8)] {
        assert!(session.join(taken, "Late", Terms::default()).is_err());
    }
    session.act(first, Action::SelfDestruct);
    fly(&mut session, 5);
    assert_eq!([first, second].map(|it| me(&session, it).is_out), [true, false]);
}

#[test]
fn a_record_follows_its_pilot_and_not_the_aircraft_that_they_left() {
    for mortal in [false, true] {
        let mut session = session(Mode::KillEmAll, |it| it.respawn = true);
        let pilot = join(&mut session, Camp::Rditvu, "Odile", Terms { mortal, ..Terms::default() });
        let first = me(&session, pilot).aircraft;
        session.act(pilot, Action::Fly(PlayerInput { trigger: true, ..PlayerInput::default() }));
        session.step();
        session.act(pilot, Action::SelfDestruct);
        fly(&mut session, 7);
        assert_eq!((me(&session, pilot).aircraft == first, me(&session, pilot).record.losses), (mortal, 1));
        while session.battle().score(|it| it.id == first).shots < 5 {
            assert!(session.battle().seconds() < 600.0);
            session.step();
        }
        assert_eq!(me(&session, pilot).record.shots, 1);
    }
}

#[test]
fn a_bots_money_and_record_outlive_its_aircraft() {
    let (mut session, id) = (session(Mode::Campaign, |it| it.respawn = true), AircraftId(3));
    let pilot = session.battle().world.aircraft(id).pilot;
    let world = &mut session.parts_mut().0.world;
    (world.accounts[pilot.index()], world.aircraft[id.index()].pose.position.z) = (7000, -1.0);
    while !session.battle().world.events.contains(&Event::Replaced { aircraft: id }) {
        session.step();
    }
    let battle = session.battle();
    assert_eq!((battle.world.money_of(battle.world.aircraft(id)), battle.pilot_of(id).record.losses), (7000, 1));
}

#[test]
fn an_airfield_that_has_changed_hands_is_home_to_its_new_holder_even_after_a_save() {
    let mut session =
        session(Mode::KillEmAll, |it| (it.drones, it.tanks, it.player) = (0, 0, Some(Default::default())));
    let pilot = session.join(AircraftId(0), "Odile", Terms::default()).unwrap();
    session.parts_mut().0.world.crews.iter_mut().for_each(|it| it.peaceful = true);
    let holders = &mut session.parts_mut().0.world.holders.0;
    holders.fill(Camp::Almouchy);
    holders[7] = Camp::Rditvu;
    let mut session = through_a_save(&session, &Folders::in_memory("home".as_ref()));
    session.act(pilot, Action::SetAutopilot(Some(Autopilot::Land(None))));
    while !me(&session, pilot).is_standing_by {
        assert!(session.battle().seconds() < 1200.0);
        fly(&mut session, 5);
    }
    let view = session.view(Some(pilot));
    assert_eq!(view.home_under(&view.aircraft[0]).map(|it| it.id.index()), Some(7));
}

#[test]
fn battles_with_different_data_folders_run_side_by_side() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/data-1");
    let contents = [Content::built_in(), Content::read(Files::over(&folder).unwrap()).unwrap()];
    let start = |content: &Arc<Content>| session(Mode::KillEmAll, |it| (it.drones, it.content) = (28, content.clone()));
    let alone = contents.each_ref().map(|content| {
        let mut session = start(content);
        fly(&mut session, 30);
        session.state_hash()
    });
    let mut together = contents.each_ref().map(start);
    for _ in 0..30 {
        together.iter_mut().for_each(|it| fly(it, 1));
    }
    assert_eq!(together.each_ref().map(Session::state_hash), alone);
    let pictures = together.each_ref().map(|session| {
        let (battle, mut frame) = (session.battle(), crate::Frame::new(64, 36));
        let newest = battle.aircraft().iter().max_by_key(|it| it.kind).unwrap();
        crate::Renderer::new(battle, Default::default()).render(battle, newest.id, crate::View::Orbit, &mut frame);
        (newest.frame.spec.stem.as_str(), frame.pixels().iter().any(|&it| it != 0))
    });
    assert_eq!(pictures, [("snophill", true), ("dart", true)]);
}

#[test]
fn a_bot_that_gives_way_to_a_player_flies_on_in_the_replacement() {
    let mut session = session(Mode::KillEmAll, |it| it.respawn = true);
    let pilot = join(&mut session, Camp::Rditvu, "Odile", Terms::default());
    let pilots = |session: &Session| BTreeSet::from_iter(session.battle().aircraft().iter().map(|it| it.pilot.index()));
    let (before, first) = (pilots(&session), me(&session, pilot).aircraft);
    session.act(pilot, Action::SelfDestruct);
    fly(&mut session, 7);
    assert!(me(&session, pilot).aircraft != first && pilots(&session) == before);
}

#[test]
fn each_player_is_judged_by_the_aircraft_that_they_began_in() {
    let mut session = session(Mode::Campaign, |it| it.drones = 24);
    for (kind, is_fair) in [(AircraftType::Moshito, false), (AircraftType::Snophill, true)] {
        let id = session.battle().aircraft().iter().find(|it| it.kind == kind).unwrap().id;
        let pilot = session.join(id, "Odile", Terms::default()).unwrap();
        assert_eq!(session.player(pilot).unwrap().plays_fair(), is_fair);
    }
}

#[test]
fn nobody_joins_a_missions_enemy() {
    let mut session = Session::new(Battle::new(&Setup::of_mission(mission::built_in("intercept"), 1)));
    let aircraft = session.battle().aircraft();
    let enemy = aircraft.iter().find(|it| it.camp != aircraft[0].camp).unwrap().id;
    assert!(session.join(enemy, "Basile", Terms::default()).is_err());
}

#[test]
fn no_wild_action_spoils_a_save() {
    for wild in [f32::NAN, f32::INFINITY, -1e30] {
        let mut session = session(Mode::KillEmAll, |_| ());
        let pilot = join(&mut session, Camp::Rditvu, "Odile", Terms::default());
        let (stick, place) = (glam::Vec3::splat(wild), glam::Vec2::splat(wild));
        for action in [
            Action::Fly(PlayerInput { stick, throttle: wild, lever: Some(wild), ..PlayerInput::default() }),
            Action::Fly(PlayerInput { aim: Some(stick), throttle: wild, ..PlayerInput::default() }),
            Action::ToggleFlag { place, reach_m: wild },
            Action::SetAutopilot(Some(Autopilot::GoTo(place))),
        ] {
            session.act(pilot, action);
            session.step();
            assert_eq!(
                through_a_save(&session, &Folders::in_memory("home".as_ref())).state_hash(),
                session.state_hash()
            );
        }
    }
}
