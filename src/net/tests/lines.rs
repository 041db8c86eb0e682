//! Prediction, interpolation, rewinding and what is told, held against the server's own world.

use glam::Vec3;

use super::*;
use crate::battle::Battle;
use crate::math::Pose;
use crate::pilot::PlayerInput;
use crate::sim::sensing::Lookouts;
use crate::sim::{Aircraft, AircraftId, Command, Event, History, Radio, Rewind};
use crate::view::Talk;

fn percentile(mut values: Vec<f32>, share: f32) -> f32 {
    values.sort_by(f32::total_cmp);
    values[(values.len() as f32 * share) as usize]
}

#[test]
fn on_a_bad_line_a_big_battle_is_cheap_true_and_smooth_and_a_bot_hits_as_it_does_at_home() {
    let setup = Setup { respawn: true, tanks: 150, ..battle(Mode::KillEmAll, 90, 11) };
    let mut sky = Sky { quality: BAD, ..Sky::new(setup.clone()) };
    for name in ["a", "b", "c", "d", "e", "f"] {
        sky.add_bot(name, Skill::Veteran);
    }
    let (mut truth, mut shown): (Vec<Vec<Vec3>>, Vec<Vec<Option<Vec3>>>) = (vec![Vec::new()], Vec::new());
    let (mut errors, mut jerks, mut last_tick) = (Vec::new(), Vec::new(), 0);
    for _ in 0..150 * 60 {
        sky.step();
        truth.push(sky.world().aircraft.iter().map(|it| it.pose.position).collect());
        let Some((replica, own)) = sky.members[0].client.replica().and_then(|it| Some((it, it.flown()?))) else {
            continue;
        };
        if std::mem::replace(&mut last_tick, replica.world.tick) + 1 != replica.world.tick {
            shown.clear();
        }
        let eye = replica.world.aircraft(own).pose.position;
        let near = |it: &Aircraft| {
            (it.is_alive() && it.id != own && it.pose.position.distance(eye) < 500.0).then_some(it.pose.position)
        };
        shown.push(replica.world.aircraft.iter().map(near).collect());
        let time = replica.shown_time();
        for (id, now) in shown[shown.len() - 1].iter().enumerate().filter_map(|(id, it)| Some((id, (*it)?))) {
            errors.push(now.distance(truth[time as usize][id].lerp(truth[time as usize + 1][id], time.fract() as f32)));
            if let [.., first, second, _] = &shown[..] {
                jerks.extend(first[id].zip(second[id]).map(|(first, second)| (now - 2.0 * second + first).length()));
            }
        }
    }
    let (error, jerk) = (percentile(errors, 0.99), percentile(jerks, 0.99));
    // A tick's flight is 2 m, and a turn at 6 g bends it by 2 cm.
    assert!(error < 0.5 && jerk < 0.1, "{error} m off, and {jerk} m a tick squared");
    let (mut shots, mut hits) = (0, 0);
    for member in &sky.members {
        assert_eq!(member.fault, None);
        let (rate, correction) = (member.client.traffic().bytes_in / 150, percentile(member.corrections.clone(), 0.99));
        assert!(rate < 11_000 && correction < 0.2, "{rate} B/s, and {correction} m");
        (shots, hits) = (shots + member.player().record.shots, hits + member.player().record.hits);
    }
    let mut alone = Battle::new(&setup);
    while alone.seconds() < 150.0 {
        alone.step();
    }
    let at_home = alone.score(|_| true);
    let (there, here) =
        (hits as f32 / shots as f32, (at_home.hits - at_home.friendly_hits) as f32 / at_home.shots as f32);
    println!("{error} m, {jerk} m, {hits} of {shots} = {there} against {here}");
    assert!(shots > 500 && there > 0.8 * here, "{hits} of {shots}, against {here}");
}

#[test]
fn a_rewound_round_hits_where_a_crossing_target_was_and_no_further_back_than_the_bound() {
    // The target crosses 200 m ahead, and is in the line of fire at that tick.
    let hits = |crosses_at: f32, rewind: Rewind| {
        let frame = crate::assets::Airframe::of(Default::default());
        let (speed, high) = (frame.spec.handling.cruise_mps, Vec3::Z * 1000.0);
        let shooter = Pose::level(high, std::f32::consts::FRAC_PI_2);
        let crossing = Pose::level(high + Vec3::new(200.0 + 0.7 * speed, -speed * crosses_at / 60.0, 0.0), 0.0);
        let aircraft = [(Camp::Rditvu, shooter), (Camp::Almouchy, crossing)];
        let aircraft =
            (0..).zip(aircraft).map(|(id, (camp, pose))| Aircraft::flying(AircraftId(id), camp, frame, pose, speed));
        let mut world = World::new(Content::built_in(), 1, crate::terrain::Terrain::flat().into(), aircraft.collect());
        world.history = Some(History::default());
        let cruise = Command { throttle: 1.0, ..Command::default() };
        let mut count = 0;
        for tick in 0..90 {
            // Only the crossing is under test, so the two are held to straight lines.
            for (aircraft, start) in world.aircraft.iter_mut().zip([shooter, crossing]) {
                aircraft.velocity = start.attitude * Vec3::X * speed;
                aircraft.pose = Pose { position: start.position + aircraft.velocity * tick as f32 / 60.0, ..start };
            }
            let events = world.step(&[Command { fire: (38..48).contains(&tick), rewind, ..cruise }, cruise]);
            count += events.iter().filter(|it| matches!(it, Event::Hit { .. })).count();
        }
        count
    };
    let best = |rewind| {
        let counts: Vec<usize> = (0..90).map(|tick| hits(tick as f32, rewind)).collect();
        assert!(counts.iter().sum::<usize>() > 8, "{counts:?}");
        (0..).zip(&counts).map(|(tick, count)| tick * count).sum::<usize>() as f32 / counts.iter().sum::<usize>() as f32
    };
    let too_far = postcard::from_bytes(&[255]).unwrap();
    let earlier = [Rewind::of(7.5), Rewind::of(18.0), too_far].map(|it| best(Rewind::NONE) - best(it));
    assert!(earlier.iter().zip([7.5, 18.0, 30.0]).all(|(got, wanted)| (got - wanted).abs() < 1.5), "{earlier:?}");
}

#[test]
fn a_player_is_told_only_what_their_camp_may_know_and_a_spectator_everything() {
    let mut sky = Sky::new(Setup { tanks: 100, ..battle(Mode::Campaign, 24, 3) });
    let (player, spectator) = (sky.fly("a", for_camp(Camp::Rditvu)), sky.join("b"));
    let enemy = sky.world().aircraft.iter().find(|it| it.camp == Camp::SierraFreedom).unwrap().id;
    sky.members[player].client.focus = Some(enemy);
    sky.run(100.0);
    let (world, told) = (sky.world(), &sky.members[player].replica().world);
    let (lookouts, mut hidden) = (Lookouts::of(Camp::Rditvu, world), [0; 2]);
    let is_a_plot = |place: Vec3| (place.truncate() / 400.0).fract().length() == 0.0;
    for (truth, told) in world.aircraft.iter().zip(&told.aircraft).filter(|it| it.0.camp != Camp::Rditvu) {
        assert_eq!((told.controls.radio, told.fuel_share()), (Radio::Quiet, 0.5));
        if !lookouts.know_of(truth.camp, truth.pose.position.truncate()) {
            assert!(is_a_plot(told.pose.position) && told.velocity == Vec3::ZERO && !told.shows(), "{told:?}");
            assert!(told.pose.position.distance(truth.pose.position) < 600.0);
            hidden[0] += 1;
        }
    }
    for (truth, told) in world.targets.iter().zip(&told.targets) {
        if truth.kind == crate::sim::TargetKind::Tank && !lookouts.know_of(truth.camp, truth.place()) {
            hidden[1] += usize::from(is_a_plot(told.position));
        } else if truth.kind.is_building() {
            assert!(told.position.distance(truth.position) < 0.05 && told.stands() == truth.stands());
        }
    }
    assert!(hidden[0] > 8 && hidden[1] > 20, "{hidden:?}");
    assert!(
        world.bounties.iter().any(|it| it.camp != Camp::Rditvu)
            && told.bounties.iter().all(|it| it.camp == Camp::Rditvu)
    );
    for (truth, told) in world.aircraft.iter().zip(&sky.members[spectator].replica().world.aircraft) {
        assert!(!told.is_plotted && told.pose.position.distance(truth.pose.position) < 40.0);
    }
}

#[test]
fn the_stick_and_the_levers_answer_at_once_and_the_autopilot_covers_for_an_outage() {
    let mut sky = Sky { quality: BAD, ..Sky::new(battle(Mode::KillEmAll, 4, 2)) };
    sky.fly("a", Wish::default());
    sky.run(1.0);
    let id = sky.members[0].player().aircraft;
    sky.members[0].input = PlayerInput { stick: Vec3::X * 0.3, ..PlayerInput::default() };
    sky.members[0].client.act(Action::ToggleFlaps);
    sky.run(0.05);
    let (own, truth) = (sky.members[0].replica().world.aircraft(id), sky.world().aircraft(id));
    assert!(own.flaps > 0.0 && own.controls.roll > 0.29 && truth.flaps == 0.0 && truth.controls.roll == 0.0);
    sky.run(0.5);
    assert!(sky.world().aircraft(id).controls.flaps);

    let autopilot = |sky: &Sky| sky.server.session().players()[0].autopilot();
    sky.members[0].is_running = false;
    sky.run(3.0);
    assert!(autopilot(&sky).is_some());
    sky.members[0].is_running = true;
    sky.run(2.0);
    sky.members[0].corrections.clear();
    sky.run(1.0);
    assert_eq!((autopilot(&sky), &sky.members[0].fault), (None, &None));
    assert!(sky.members[0].corrections.len() > 10 && sky.members[0].corrections.iter().all(|&it| it < 0.1));
}

#[test]
fn the_menu_of_someone_alone_pauses_the_battle_and_it_goes_on_with_no_leap() {
    for quality in [Quality::default(), BAD] {
        let mut sky = Sky { quality, ..Sky::new(battle(Mode::KillEmAll, 8, 2)) };
        sky.fly("a", Wish::default());
        sky.run(3.0);
        let ticks = |sky: &Sky| (sky.world().tick, sky.members[0].replica().world.tick);
        let (before, lead) = (ticks(&sky).0, ticks(&sky).1 - ticks(&sky).0);
        sky.members[0].client.set_away(true);
        sky.run(1.0);
        let paused = ticks(&sky);
        // It is longer than either side bears a silence.
        sky.run(30.0);
        assert_eq!((ticks(&sky), &sky.members[0].fault), (paused, &None));
        assert!(paused.0 < before + 12 && sky.server.session().players()[0].autopilot().is_none());

        sky.members[0].client.set_away(false);
        sky.members[0].corrections.clear();
        sky.run(2.0);
        let (server, client) = ticks(&sky);
        assert!(server > paused.0 + 90 && client.abs_diff(server + lead) <= 4, "{paused:?} {server} {client} {lead}");
        assert!(sky.members[0].corrections.len() > 20 && sky.members[0].corrections.iter().all(|&it| it < 0.1));
    }
}

#[test]
fn a_pause_ends_when_someone_joins_or_its_owner_falls_silent_and_requests_are_answered_in_it() {
    let mut sky = Sky::new(battle(Mode::KillEmAll, 8, 2));
    sky.join("a");
    sky.members[0].client.set_away(true);
    sky.run(2.0);
    assert!(sky.server.is_paused() && sky.members[0].client.is_paused());
    sky.members[0].client.fly(Wish::default());
    sky.run(2.0);
    assert!(sky.server.is_paused() && sky.members[0].player().is_flying);

    sky.join("b");
    let before = sky.world().tick;
    sky.run(1.0);
    assert!(sky.world().tick == before + 60 && !sky.members[0].client.is_paused());
    assert!(sky.server.session().players()[0].autopilot().is_some());

    sky.members.pop();
    sky.run(1.0);
    assert!(sky.server.is_paused() && sky.members[0].replica().standing.lobby.people.len() == 1);
    sky.server.say("Closing soon");
    sky.run(1.0);
    assert!(matches!(sky.members[0].heard.last(), Some(Talk::Said { .. })) && sky.server.is_paused());
    sky.members[0].is_running = false;
    sky.run(11.0);
    assert!(!sky.server.is_paused() && sky.server.people().is_empty());
}

#[test]
fn what_was_said_while_a_client_was_stalled_is_all_heard_afterwards() {
    let mut sky = Sky::new(battle(Mode::KillEmAll, 4, 2));
    sky.join("a");
    sky.run(1.0);
    (sky.members[0].is_running, sky.members[0].heard) = (false, Vec::new());
    for number in 0..100 {
        sky.server.say(&number.to_string());
        sky.run(0.05);
    }
    sky.members[0].is_running = true;
    sky.run(1.0);
    let said = |it: &Talk| if let Talk::Said { text, .. } = it { text.parse::<u32>().ok() } else { None };
    assert!(sky.members[0].heard.iter().filter_map(said).eq(0..100), "{:?}", sky.members[0].heard);
}
