//! Coming and going, in each kind of battle.

use std::path::Path;

use rand::RngExt;

use super::*;
use crate::assets::AircraftType;
use crate::battle::Battle;
use crate::battle::campaign::Task;
use crate::battle::war::{Choice, Purchase};
use crate::formats::recording::Playback;
use crate::lab::watchdog::Watchdog;
use crate::math::{Stream, random_stream};
use crate::session::{Guest, Session};
use crate::sim::STARTING_MONEY;
use crate::view::{Talk, Verdict};

#[test]
fn a_bot_takes_back_the_seat_and_whoever_comes_back_has_their_name_and_money() {
    let mut sky = Sky::new(battle(Mode::Campaign, 8, 1));
    sky.fly("Ann", Wish { camp: Some(Camp::Almouchy), kind: Some(AircraftType::Moshito) });
    let (id, pilot) = (sky.members[0].player().aircraft, sky.members[0].player().pilot);
    assert_eq!((sky.world().aircraft(id).camp, sky.world().aircraft(id).kind), (Camp::Almouchy, AircraftType::Moshito));
    sky.world_mut().accounts[pilot.index()] = 4321;
    sky.members.clear();
    sky.run(0.5);
    let battle = sky.server.session().battle();
    assert!(battle.pilot_of(id).role == Role::Bot && battle.controllers.sources[id.index()].bot().is_some());

    let stranger = Introduction { identity: Identity::of(&[1; 32]), ..introduction("ann") };
    sky.call(&stranger, 9, &Content::built_in());
    sky.call(&introduction("Ann"), 8, &Content::built_in());
    sky.run(0.3);
    for member in &mut sky.members {
        member.client.fly(Wish::default());
    }
    sky.run(1.0);
    let seen: Vec<_> = sky.members.iter().map(|it| (it.client.name.as_str(), it.player().money == 4321)).collect();
    assert_eq!(seen, [("ann 2", false), ("Ann", true)]);
    assert_eq!((sky.members[1].player().camp, sky.world().aircraft.len()), (Camp::Almouchy, 8));

    // The old link has not timed out yet.
    sky.members[1].is_running = false;
    sky.run(2.0);
    let back = sky.fly("Ann", Wish::default());
    assert_eq!((sky.members[back].client.name.as_str(), sky.members[back].player().pilot), ("Ann", pilot));
}

#[test]
fn neither_a_second_window_nor_a_robot_on_the_same_computer_takes_a_persons_place() {
    for name in ["Ann", ""] {
        let mut sky = Sky::new(battle(Mode::Campaign, 8, 1));
        let visit = |sky: &mut Sky, names: &[&str]| {
            for name in names {
                let member =
                    sky.call(&Introduction { name: (*name).into(), ..introduction("Ann") }, 1, &Content::built_in());
                sky.run(0.3);
                sky.members[member].client.fly(Wish::default());
                sky.run(0.6);
            }
            let first = (sky.members[0].client.name.clone(), sky.members[0].player().pilot);
            while !sky.members.is_empty() {
                sky.members.remove(0);
                sky.run(0.2);
            }
            first
        };
        assert_eq!(visit(&mut sky, &[name, name, "starter"]), visit(&mut sky, &[name]));
    }
}

#[test]
fn whoever_is_forgotten_leaves_their_place_in_the_roster_to_a_newcomer() {
    let mut session = Session::new(Battle::new(&battle(Mode::Campaign, 8, 1)));
    for number in 0..50 {
        let mut guest = Guest { key: [number; 32], asked: String::new(), name: "a".into(), pilot: None, past: None };
        assert!(session.enlist(&mut guest, Wish::default(), false));
        let (pilot, battle) = (guest.pilot.unwrap(), session.parts_mut().0);
        assert_eq!((battle.world.accounts[pilot.index()], battle.roster[pilot].record.kills), (STARTING_MONEY, 0));
        (battle.world.accounts[pilot.index()], battle.roster[pilot].record.kills) = (9999, 9);
        session.leave(&mut guest);
        session.forget(guest);
    }
    assert_eq!(session.battle().roster.0.len(), 9);
}

#[test]
fn a_camp_with_no_bot_left_to_replace_gets_an_aircraft_and_the_next_battle_follows_the_last() {
    let mut sky = Sky::new(battle(Mode::KillEmAll, 2, 1));
    let camp = sky.world().aircraft[0].camp;
    for name in ["a", "b"] {
        sky.fly(name, for_camp(camp));
    }
    assert_eq!(sky.members.iter().map(|it| it.player().aircraft.index()).collect::<Vec<_>>(), [0, 2]);
    sky.world_mut().abandon(crate::sim::AircraftId(1));
    sky.run(1.0);
    assert_eq!(sky.members[1].replica().standing.lobby.verdict.as_ref().map(|it| &it.0), Some(&Verdict::Won(camp)));
    sky.run(15.0);
    assert!(
        sky.members.iter().all(|it| it.replica().number == 2 && it.replica().setting.seed == 2 && it.fault.is_none())
    );
}

#[test]
fn a_mission_starts_afresh_for_the_first_to_come_and_outlives_its_leader() {
    let mission =
        crate::battle::mission::read_all(&Content::built_in()).unwrap().into_iter().find(|it| it.name == "intercept");
    let mut sky = Sky::new(Setup { player: None, ..Setup::of_mission(mission.unwrap(), 1) });
    sky.run(20.0);
    sky.fly("a", Wish::default());
    assert!(sky.world().tick < 60 && sky.members[0].player().aircraft.index() == 0);
    for name in ["b", "c", "d"] {
        sky.add_bot(name, Skill::Ace);
    }
    sky.run(3.0);
    sky.members[0].client.act(Action::SelfDestruct);
    sky.run(5.0);
    sky.members[0].client.fly(Wish::default());
    sky.run(2.0);
    assert!(sky.members[0].replica().standing.player.is_none(), "there is one life each");
    while sky.members[1].replica().standing.lobby.verdict.is_none() && sky.now_s < 400.0 {
        sky.step();
    }
    assert!(
        matches!(sky.members[1].replica().standing.lobby.verdict, Some((Verdict::Accomplished(_), _))),
        "{:?}",
        sky.log
    );
}

#[test]
fn a_war_that_is_killed_goes_on_from_its_last_save_with_every_career() {
    let programme = programme(battle(Mode::War, 16, 4));
    let mut sky = Sky::serving(programme.clone(), "");
    sky.fly("a", for_camp(Camp::LowWanana));
    sky.add_bot("b", Skill::Ace);
    sky.run(3.0);
    let pilot = sky.members[0].player().pilot;
    assert_eq!(sky.members[0].player().task, Some(Task::Choose));
    sky.world_mut().accounts[pilot.index()] = 50_000;
    sky.members[0].client.act(Action::Choose(Choice::Buy(Purchase::Aircraft(AircraftType::Corsair))));
    sky.run(60.0);
    assert!(sky.world().aircraft(sky.members[1].player().aircraft).in_flight, "a bot takes a contract, and takes off");
    let (money, tick) = (sky.members[0].player().money, sky.world().tick);
    drop(sky);

    let mut sky = Sky::serving(programme.clone(), "");
    assert!((tick - 600..=tick).contains(&sky.world().tick) && sky.server.session().players().is_empty());
    sky.fly("a", for_camp(Camp::Almouchy));
    let player = sky.members[0].player();
    assert_eq!(
        (player.money, player.camp, sky.world().aircraft(player.aircraft).kind),
        (money, Camp::LowWanana, AircraftType::Corsair)
    );
    sky.server.start_next_battle();
    sky.run(0.5);
    sky.members[0].client.fly(for_camp(Camp::Almouchy));
    sky.run(1.5);
    let career = &sky.members[0].replica().standing.mercenary.as_ref().unwrap().career;
    assert_eq!((career.war, career.kind, sky.members[0].player().money), (2, AircraftType::Corsair, money));
    drop(sky);

    programme.storage.write(Path::new("war.save"), |file| file.write_all(b"not a save")).unwrap();
    let refusal = Server::new(programme.clone(), FINGERPRINT, "").err().unwrap();
    assert!(
        format!("{refusal:#}").starts_with("cannot open war.save")
            && programme.storage.size(Path::new("war.save")).unwrap() == 10
    );
}

#[test]
fn a_recording_has_the_names_and_what_was_said_to_all_and_only_a_camp_hears_its_own_talk() {
    let programme = Programme { record: Some("served.rec".into()), ..programme(battle(Mode::KillEmAll, 8, 1)) };
    let mut sky = Sky::serving(programme.clone(), "");
    for (name, camp) in [("a\u{1b}[2J\n\u{202e}{shoot}", Camp::Rditvu), ("b", Camp::Rditvu), ("c", Camp::Almouchy)] {
        sky.fly(name, for_camp(camp));
    }
    sky.join("d");
    sky.members[0].client.say("plan", true);
    sky.members[0].client.say(" hello\r\n\u{9b}all ", false);
    sky.run(1.0);
    let said = |talk: &[Talk]| -> Vec<String> {
        talk.iter()
            .filter_map(|it| if let Talk::Said { name, text, .. } = it { Some(format!("{name}/{text}")) } else { None })
            .collect()
    };
    let [secret, public] = ["a [2J {shoot}/plan", "a [2J {shoot}/hello all"];
    assert_eq!(
        sky.members.iter().map(|it| said(&it.heard)).collect::<Vec<_>>(),
        [&[secret, public][..], &[secret, public], &[public], &[public]]
    );
    assert!(sky.log.iter().all(|it| !it.to_string().contains(char::is_control) && !it.to_string().contains("plan")));
    let seat = sky.members[1].player().aircraft;
    sky.server.close().1.unwrap();

    let (mut playback, mut talk) =
        (Playback::open(&*programme.storage, Path::new("served.rec"), &Content::built_in()).unwrap(), Vec::new());
    while playback.step() {
        talk.extend(playback.view().talk.clone());
    }
    assert_eq!((said(&talk), playback.view().pilot_name(seat)), (vec![public.to_owned()], "b".to_owned()));
}

#[test]
fn crowds_that_come_and_go_break_no_rule_and_nothing_grows() {
    for (mode, respawn) in
        [(Mode::KillEmAll, true), (Mode::KillEmAll, false), (Mode::Campaign, true), (Mode::War, false)]
    {
        let mut sky = Sky { quality: BAD, ..Sky::new(Setup { respawn, ..battle(mode, 20, 5) }) };
        let (mut random, mut watchdog) =
            (random_stream(1, Stream::Radio), (1, Watchdog::new(sky.server.session().battle())));
        for tick in 0..150 * 60 {
            let (number, count) = (random.random_range(0..8), sky.members.len());
            let name = format!("p{number}");
            match random.random_range(0..4) {
                _ if tick % 90 != 0 => {}
                0 | 1 if sky.members.iter().all(|it| it.client.name != name) => _ = sky.add_bot(&name, Skill::Veteran),
                2 if number < count => drop(sky.members.remove(number)),
                3 if number < count => sky.members[number].client.act(Action::SelfDestruct),
                _ => {}
            }
            sky.step();
            let battle = sky.server.session().battle();
            if watchdog.0 != sky.server.battles() {
                watchdog = (sky.server.battles(), Watchdog::new(battle));
            }
            watchdog.1.check(battle);
            assert_eq!(watchdog.1.violations, [], "{mode:?}");
            assert_eq!(sky.members.iter().find_map(|it| it.fault.as_ref()), None, "{mode:?}");
        }
        let seated = sky.log.iter().filter(|it| matches!(it, Entry::Seated(..))).count();
        let (aircraft, pilots) = (sky.world().aircraft.len(), sky.world().accounts.len());
        assert!(seated > 12 && aircraft <= 24 && pilots <= aircraft + 12, "{mode:?}: {seated}, {aircraft}, {pilots}");
    }
}
