use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec3;
use rand::RngExt;
use tacview::record::{EventKind, GlobalProperty, Property, Record};

use super::*;
use crate::assets::files::Files;
use crate::assets::{Biome, Content, Weather};
use crate::battle::mission::{self, Mission};
use crate::battle::{Battle, Mode, Score, Setup};
use crate::math::{Stream, random_stream};
use crate::pilot::{Activity, Autopilot};
use crate::platform::disk;
use crate::session::{Action, Session};
use crate::sim::{AircraftId, Event, Life, Situation};
use crate::terrain::Relief;
use crate::view::Talk;
use crate::view::{Contest, Snapshot};

fn kills(snapshot: &Snapshot) -> u64 {
    snapshot.scores.iter().map(|it| it.kills).sum()
}

impl Snapshot {
    #[track_caller]
    pub fn assert_like(&self, real: &Self, tick: u64) {
        let counts =
            |it: &Self| [it.aircraft.len(), it.targets.len(), it.bullets.len(), it.bombs.len(), it.events.len()];
        assert_eq!(counts(self), counts(real), "tick {tick}");
        assert!(real.events.iter().all(|it| self.events.contains(it)), "tick {tick}");
        for (shown, real) in self.aircraft.iter().zip(&real.aircraft) {
            let is_gone = |it: &Aircraft| matches!(it.life, Life::Gone { .. });
            assert_eq!(
                (shown.kind, shown.camp, shown.is_alive(), is_gone(shown)),
                (real.kind, real.camp, real.is_alive(), is_gone(real))
            );
            let (off, turned) = (
                shown.pose.position.distance(real.pose.position),
                shown.pose.attitude.angle_between(real.pose.attitude),
            );
            assert!(off < 0.25 && turned < 0.03, "tick {tick}: {:?} is {off} m and {turned} rad off", real.id);
        }
        for (shown, real) in self.targets.iter().zip(&real.targets) {
            assert!(
                shown.stands() == real.stands() && shown.position.distance(real.position) < 1.5,
                "tick {tick}: {shown:?} {real:?}"
            );
        }
        for real in &real.bullets {
            assert!(
                self.bullets.iter().any(|it| it.by == real.by && it.position.distance(real.position) < 1.0),
                "tick {tick}"
            );
        }
        for real in &real.bombs {
            assert!(
                self.bombs.iter().any(|it| it.by == real.by && it.position.distance(real.position) < 1.0),
                "tick {tick}"
            );
        }
    }
}

fn start(path: &Path, session: &mut Session, most_bytes: Option<u64>) {
    session.add_recorder(FileRecorder::start(
        &disk(),
        path,
        session,
        Circumstances { most_bytes, ..Default::default() },
    ));
}

/// Returns a spectator's view of every tick too.
fn record(mut session: Session, ticks: u64) -> (tempfile::TempDir, PathBuf, Vec<Snapshot>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.rec");
    start(&path, &mut session, None);
    let moments = (0..ticks)
        .map(|_| {
            session.step();
            session.view(None)
        })
        .collect();
    session.finish_recording();
    assert!(session.take_recording_faults().is_empty());
    (folder, path, moments)
}

fn fixture(name: &str, content: &Arc<Content>) -> Playback {
    Playback::open(&*disk(), &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name), content).unwrap()
}

fn melee(warm_up_ticks: u64) -> Session {
    let mut battle = Battle::new(&Setup { drones: 24, tanks: 40, respawn: true, ..Setup::new(Mode::KillEmAll, 5) });
    (0..warm_up_ticks).for_each(|_| _ = battle.step());
    Session::new(battle)
}

#[test]
fn every_tick_plays_back_as_it_was_flown_whether_it_is_played_to_or_leapt_to() {
    let mission = |name: &str| Session::new(Battle::new(&Setup::of_mission(mission::built_in(name), 3)));
    let mut seen = BTreeSet::new();
    for (session, ticks) in [
        (melee(2400), 3001),
        (mission("airfield-defence"), 7000),
        (mission("gunnery"), 4500),
        (mission("tank-column"), 6000),
    ] {
        let first = session.battle().world.tick;
        let (_folder, path, moments) = record(session, ticks);
        let mut playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
        assert_eq!((playback.ticks(), &playback.flaw), (first..=first + ticks, &None));
        for real in &moments {
            assert!(playback.step());
            playback.view().assert_like(real, real.tick);
            assert_eq!((playback.view().mission(), &playback.view().messages), (real.mission(), &real.messages));
            seen.extend(real.events.iter().map(|it| format!("{it:?}").split(' ').next().unwrap().to_owned()));
        }
        assert!(!playback.step());
        let mut random = random_stream(1, Stream::Effects);
        for offset in (0..40).map(|_| random.random_range(0..ticks)) {
            playback.seek(first + offset + 1);
            let (moment, real) = (playback.view(), &moments[offset as usize]);
            moment.assert_like(real, first + offset + 1);
            assert_eq!(kills(moment), kills(real));
        }
    }
    for kind in ["Hit", "Lost", "Replaced", "Arrived", "BombBurst", "GroundFired"] {
        assert!(seen.contains(kind), "{kind} is not among {seen:?}");
    }
}

#[test]
fn a_duel_keeps_its_entrants_names_on_the_sides_they_flew() {
    for (number, names) in [(0, ["ace", "rookie"]), (1, ["rookie", "ace"])] {
        let round = crate::battle::duel::Round {
            entrants: ["ace", "rookie"].map(|it| it.parse().unwrap()),
            number,
            format: Default::default(),
        };
        let (_folder, path, _) = record(Session::new(Battle::new(&Setup::of_round(round, 1))), 10);
        let playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
        assert_eq!([0, 1].map(|it| playback.view().board.name_of(AircraftId(it)).unwrap()), names);
    }
}

#[test]
fn a_file_that_is_cut_or_changed_anywhere_plays_up_to_there_or_is_refused_by_name() {
    let (_folder, path, moments) = record(melee(1200), 900);
    let (whole, mut random) = (fs::read(&path).unwrap(), random_stream(2, Stream::Effects));
    let play = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        let mut playback = Playback::open(&*disk(), &path, &Content::built_in())
            .inspect_err(|it| assert!(format!("{it:#}").contains("a.rec")))
            .ok()?;
        (1200..2200).step_by(170).for_each(|tick| playback.seek(tick));
        playback.seek(u64::MAX);
        let played = playback.view().tick as usize - 1200;
        if let Some(real) = moments[..played].last() {
            playback.view().assert_like(real, real.tick);
        }
        assert!(played == 900 || playback.flaw.is_some());
        Some(played)
    };
    let lengths: Vec<_> = (0..=40).map(|it| play(&whole[..(whole.len() - 1) * it / 40])).collect();
    assert!(lengths.is_sorted() && lengths[0].is_none() && lengths[40] == Some(900), "{lengths:?}");
    assert_eq!(BTreeSet::from_iter(lengths).len(), 7, "no reel, and one to five");
    for _ in 0..40 {
        let mut changed = whole.clone();
        changed[random.random_range(0..whole.len())] ^= 1 << random.random_range(0..8);
        play(&changed);
    }
}

#[test]
fn a_killed_game_has_written_all_but_its_last_reel() {
    let (folder, mut battle) = (tempfile::tempdir().unwrap(), melee(0));
    let path = folder.path().join("a.rec");
    start(&path, &mut battle, None);
    // The writer is never more than three reels behind.
    for _ in 0..6 * REEL_TICKS {
        battle.step();
    }
    let playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
    assert!(*playback.ticks().end() >= 3 * u64::from(REEL_TICKS) && playback.flaw.unwrap().contains("cut short"));
}

#[test]
fn other_files_newer_formats_full_disks_and_the_size_limit_are_named() {
    let (folder, path, _) = record(melee(0), 1);
    let fault_of = |path: &Path, most_bytes| {
        let mut battle = melee(0);
        start(path, &mut battle, most_bytes);
        (0..2000).for_each(|_| battle.step());
        battle.finish_recording();
        let [fault] = &battle.take_recording_faults()[..] else { panic!("there is not one fault") };
        format!("{:#}", fault.error)
    };
    assert!(fault_of(&path, Some(1)).contains("limit"));
    if cfg!(target_os = "linux") {
        assert!(fault_of(Path::new("/dev/full"), None).contains("No space"));
    }
    let letter = folder.path().join("letter.txt");
    fs::write(&letter, "Dear all").unwrap();
    assert!(fault_of(&letter, None).contains("not a recording") && fs::read(&letter).unwrap() == b"Dear all");
    fs::write(&path, "fachoda recording 3\n").unwrap();
    assert!(format!("{:#}", Playback::open(&*disk(), &path, &Content::built_in()).err().unwrap()).contains("newer"));
}

#[test]
fn an_independent_parser_reads_the_export_with_its_awkward_names() {
    let (name, mut battle) = ("Smith, J.\n\nT=1|2|3,Name=x\\", melee(1200));
    let own = battle.battle().world.living().next().unwrap().id;
    let pilot = battle.join(own, name, Default::default()).unwrap();
    battle.act(pilot, Action::SetAutopilot(Some(Autopilot::Sortie)));
    let mut titled = Mission::clone(&mission::built_in("take-off"));
    titled.title.english = "One,\ntwo\r\n".into();
    let (_other, mission, _) = record(Session::new(Battle::new(&Setup::of_mission(titled.into(), 1))), 1);
    let mut heading = Vec::new();
    acmi::write(&mut Playback::open(&*disk(), &mission, &Content::built_in()).unwrap(), &mut heading, || ()).unwrap();
    let heading: Vec<Record> = tacview::Parser::new(&heading[..]).unwrap().map(Result::unwrap).collect();
    let (_folder, path, moments) = record(battle, 2400);
    let mut playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();

    let mut text = Vec::new();
    acmi::write(&mut playback, &mut text, || ()).unwrap();
    let records: Vec<Record> = tacview::Parser::new(&text[..]).unwrap().map(Result::unwrap).collect();
    let text = String::from_utf8(text).unwrap();
    assert!(records.len() + 2 == text.replace("\\\n", "").lines().count() && !text.contains("NaN"));
    assert!(heading.contains(&Record::GlobalProperty(GlobalProperty::Title("One\\,\ntwo".into()))));

    let (mut present, mut pilots, mut seconds, mut last_of_first) = (BTreeSet::new(), BTreeSet::new(), 0.0, None);
    let (mut destroyed, mut players) = (0, None);
    for record in &records {
        match record {
            Record::Frame(time) => assert!(*time > std::mem::replace(&mut seconds, *time)),
            Record::Update(update) => {
                let has_type = update.props.iter().any(|it| matches!(it, Property::Type(_)));
                assert!(!present.insert(update.id) || has_type, "{update:?}");
                if update.props.iter().any(|it| matches!(it, Property::Pilot(name) if name.starts_with("Smith"))) {
                    players = players.or(Some(update.id));
                }
                for property in &update.props {
                    match property {
                        Property::Pilot(pilot) => drop(pilots.insert(pilot.replace("\\,", ","))),
                        Property::T(place) if Some(update.id) == players => {
                            last_of_first = Some((seconds, place.clone()))
                        }
                        other => assert!(!matches!(other, Property::Unknown(..)), "{other:?}"),
                    }
                }
            }
            Record::Remove(id) => assert!(present.remove(id)),
            Record::Event(event) => {
                assert!(present.contains(&u64::from_str_radix(&event.params[0], 16).unwrap()));
                destroyed += usize::from(event.kind == EventKind::Destroyed);
            }
            Record::GlobalProperty(_) => {}
        }
    }
    assert!(pilots.contains(&name.replace('\\', "⧵").replace("\n\n", " ")) && pilots.len() > 9, "{pilots:?}");
    let fell =
        |it: &&Event| matches!(it, Event::Lost { .. } | Event::TargetDestroyed { .. } | Event::TargetShelled { .. });
    assert!(destroyed > 0 && destroyed == moments.iter().flat_map(|it| &it.events).filter(fell).count());

    // Tacview's axes, worked out from the aircraft's own.
    let (seconds, place) = last_of_first.unwrap();
    let pose = moments[(seconds * 60.0).round() as usize - 1201].aircraft(own).pose;
    let [roll, pitch, yaw] = [place.roll, place.pitch, place.yaw].map(|it| it.unwrap().to_radians() as f32);
    let (sin, cos) = (libm::sinf, libm::cosf);
    assert!(pose.forward().distance(Vec3::new(sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), sin(pitch))) < 0.03);
    assert!((pose.left().z - sin(roll) * cos(pitch)).abs() < 0.03);
    let metres = [place.u, place.v, place.altitude].map(|it| it.unwrap() as f32);
    assert!(
        pose.position.distance(metres.into()) < 0.3
            && (place.latitude.unwrap() * 111_195.0 - place.v.unwrap()).abs() < 0.1
    );
}

#[test]
fn everything_in_an_export_has_a_kind_and_the_colour_of_its_camp() {
    let (_folder, path, _) = record(Session::new(Battle::new(&Setup::new(Mode::Campaign, 1))), 1);
    let (_other, fight, _) = record(melee(1200), 1200);
    let mut text = Vec::new();
    for path in [path, fight] {
        let mut playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
        acmi::write(&mut playback, &mut text, || ()).unwrap();
    }
    let text = String::from_utf8(text).unwrap();
    let (mut colours, mut kinds) = (std::collections::BTreeMap::new(), BTreeSet::new());
    for line in text.lines() {
        let property = |name: &str| line.split(',').find_map(|it| it.strip_prefix(name));
        let Some(tags) = property("Type=") else { continue };
        let basic_types = ["FixedWing", "Tank", "AntiAircraft", "Building", "Bullet", "Bomb"];
        assert!(tags.split('+').any(|it| basic_types.contains(&it)), "{line}");
        let colour = property("Color=").unwrap_or_else(|| panic!("{line}"));
        assert!(property("Coalition=").is_some() && property("Parent=").is_none_or(|it| colours[it] == colour));
        colours.insert(line.split(',').next().unwrap(), colour);
        kinds.insert(tags);
    }
    assert!(kinds.contains("Projectile+Bullet") && text.contains("Name=zeppelin"), "{kinds:?}");
    assert_eq!(BTreeSet::from_iter(colours.into_values()), ["Blue", "Red", "Violet", "Yellow"].into());
}

#[test]
fn a_zipped_export_holds_the_same_text_in_less_room() {
    let (_folder, path, _) = record(melee(0), 300);
    let (mut text, mut zipped) = (Vec::new(), Vec::new());
    let mut playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
    acmi::write(&mut playback, &mut text, || ()).unwrap();
    let mut playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
    acmi::write_zipped(&mut playback, &mut zipped, || ()).unwrap();
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(&zipped)).unwrap();
    assert!(archive.len() == 1 && 2 * zipped.len() < text.len());
    assert_eq!(std::io::read_to_string(archive.by_index(0).unwrap()).unwrap().as_bytes(), text);
}

/// These files were written by the first release, and must never be written again.
#[test]
fn recordings_of_format_1_open_whole() {
    let (built_in, folder) = (Content::built_in(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/data-1"));
    let with_data = Content::read(Files::over(&folder).unwrap()).unwrap();
    let cases = [
        ("robot-1.rec", &built_in, Contest::KillEmAll, "duellist.py"),
        ("duel-1.rec", &built_in, Contest::Duel, "starter.py"),
        ("battle-1.rec", &built_in, Contest::KillEmAll, "Amelie"),
        ("mission-1.rec", &built_in, Contest::Mission, "Amelie"),
        ("data-1.rec", &with_data, Contest::Campaign, "Amelie"),
    ];
    for (name, content, contest, pilot) in cases {
        let mut playback = fixture(name, content);
        let (mut shots, mut names) = (0, BTreeSet::new());
        while playback.step() {
            shots += playback.view().events.iter().filter(|it| matches!(it, Event::Fired { .. })).count();
            names.extend(playback.view().board.names.iter().map(|it| it.1.clone()));
        }
        assert_eq!((playback.view().tick, playback.summary().contest), (*playback.ticks().end(), contest), "{name}");
        assert!(playback.take_warnings().next().is_none() && names.contains(pilot), "{name}: {names:?}");
        assert!(shots > 0 && playback.view().flown.is_some() == (pilot == "Amelie"), "{name}");
    }
    assert!(fixture("data-1.rec", &with_data).view().aircraft.iter().any(|it| it.frame.spec.stem == "dart"));
    assert!(fixture("data-1.rec", &built_in).take_warnings().next().unwrap().contains("dart"));
}

#[test]
fn a_recording_of_format_1_adds_up_to_the_report_of_its_soak() {
    let (mut playback, mut notes, mut activities) = (fixture("robot-1.rec", &Content::built_in()), 0, BTreeSet::new());
    while playback.step() {
        notes += playback.view().notes.len();
        activities.extend(playback.view().intents.iter().map(|it| it.activity.name()));
    }
    let score: Score = playback.view().scores.into_iter().sum();
    assert_eq!([playback.view().tick, score.shots, score.hits, score.kills, score.alive], [2400, 269, 83, 2, 6]);
    assert!(notes > 0 && activities.contains(Activity::Attacking.name()));
}

#[test]
fn the_lists_whose_places_are_stored_keep_their_order() {
    let kinds: Vec<_> = crate::sim::TargetKind::ALL.iter().map(|&it| format!("{}{it:?}", it as u8)).collect();
    let stored = "0Factory 1Depot 2Hangar 3Tower 4Church 5Windmill 6Farm 7TownHouse 8House 9Tank 10Zeppelin";
    assert!(kinds.join(" ").starts_with(stored));
    assert_eq!(format!("{:?}", crate::sim::Camp::ALL), "[Rditvu, LowWanana, SierraFreedom, Almouchy]");
}

#[test]
fn the_replay_of_a_war_shows_who_holds_what_and_the_attacks_under_way() {
    let mut battle = Battle::new(&Setup { drones: 8, ..Setup::new(Mode::War, 3) });
    let start = battle.world.holders.clone();
    let mut ahead = Battle::new(battle.setup());
    while ahead.world.holders == start {
        ahead.step();
    }
    (600..ahead.world.tick).for_each(|_| _ = battle.step());
    let (_folder, path, moments) = record(Session::new(battle), 1200);
    let mut playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
    for real in [&moments[1199], &moments[0]] {
        playback.seek(real.tick);
        let shown = playback.view();
        shown.assert_like(real, real.tick);
        assert!(shown.board.holders == real.board.holders && shown.country().links.len() == real.country().links.len());
        assert_eq!(shown.board.war.as_ref().map(|it| &it.attacks), Some(&real.board.war.as_ref().unwrap().attacks));
    }
    assert!(moments[0].board.holders == start && moments[1199].board.holders != start);
}

#[test]
fn a_recording_keeps_its_country_and_its_weather() {
    let relief = Relief { biome: Biome::Alpine, ..Relief::default() };
    let setup = Setup { relief, weather: Weather::Storm, drones: 2, tanks: 0, ..Setup::new(Mode::KillEmAll, 5) };
    let (_folder, path, moments) = record(Session::new(Battle::new(&setup)), 10);
    let playback = Playback::open(&*disk(), &path, &Content::built_in()).unwrap();
    let shown = |it: &Snapshot| (it.terrain().nature.biome, it.conditions(), it.wind(500.0));
    assert_eq!(shown(playback.view()), shown(&moments[0]));
}

/// The file was written by 0.2.0, and must never be written again.
#[test]
fn a_recording_of_format_2_plays_to_its_end_with_its_names_and_talk() {
    let (mut playback, mut talk) = (fixture("served-2.rec", &Content::built_in()), Vec::new());
    while playback.step() {
        talk.extend(playback.view().talk.clone());
    }
    assert_eq!((playback.view().seconds as u32, &playback.flaw), (12, &None));
    assert!(
        matches!(&talk[..], [Talk::Joined(name), Talk::Said { text, .. }, Talk::Left(_)] if name == "Zoé" && text == "Good luck"),
        "{talk:?}"
    );
}
