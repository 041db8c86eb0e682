//! Who is refused, who is dropped, and that nobody else notices.

use super::*;
use crate::assets::files::Files;
use crate::net::protocol::{Hello, Release, Request, Tidings, decode, encode};
use crate::net::stream::Unpacker;

fn refusal_on(end: &mut End) -> Option<Refusal> {
    let (mut unpacker, mut last) = (Unpacker::default(), None);
    while let Ok(Some(packet)) = end.receive() {
        if let Packet::Message(bytes) = packet
            && let (Tidings::Refused(refusal), _) = decode(&unpacker.unpack(&bytes).unwrap()).unwrap()
        {
            last = Some(refusal);
        }
    }
    last
}

fn hello(name: &str) -> Hello {
    Hello::new(&introduction(name), &FINGERPRINT, &Content::built_in())
}

#[test]
fn a_password_is_never_sent_and_guesses_are_slowed_however_many_come_at_once() {
    let mut sky = Sky::serving(programme(battle(Mode::KillEmAll, 4, 1)), "open sesame");
    let call = |sky: &mut Sky, password: &str, computer| {
        sky.call(&Introduction { password: password.into(), ..introduction("a") }, computer, &Content::built_in())
    };
    for guess in 0..600 {
        call(&mut sky, &guess.to_string(), 1);
        sky.run(0.1);
    }
    let (none, right) = (call(&mut sky, "", 2), call(&mut sky, "open sesame\r\n", 3));
    sky.run(3.0);
    let judged = sky.members.iter().filter(|it| it.fault == Some(Fault::Refused(Refusal::WrongPassword))).count();
    assert!((4..=7).contains(&judged), "{judged} guesses in a minute");
    assert!(matches!(
        sky.members[599].fault,
        Some(Fault::Refused(Refusal::Wait(1..=60)) | Fault::Refused(Refusal::WrongPassword))
    ));
    assert_eq!(sky.members[none].fault, Some(Fault::Refused(Refusal::NoPassword)));
    assert!(sky.members[right].client.replica().is_some());
    let Packet::Message(sent) = sky.members[right].wire.lock().unwrap().tap[0][0].clone() else { panic!() };
    assert!(!sent.windows(6).any(|it| it == b"sesame"));

    // A slip of the finger is only a wait, and what another server was shown opens nothing here.
    let (_, again) = (call(&mut sky, "open sesam", 4), call(&mut sky, "open sesame", 4));
    let mut relayed = sky.dial(5);
    let elsewhere = Hello::new(
        &Introduction { password: "open sesame".into(), ..introduction("a") },
        &[8; 32],
        &Content::built_in(),
    );
    relayed.send(Packet::Message(encode(&elsewhere)));
    sky.run(2.0);
    assert!(sky.members[again].client.replica().is_some());
    assert_eq!(refusal_on(&mut relayed), Some(Refusal::WrongPassword));
}

#[test]
fn another_version_or_other_figures_are_refused_with_what_differs() {
    let content_with = |files: &[(&str, &str)]| {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(home.path().join("aircraft")).unwrap();
        for (name, text) in files {
            std::fs::write(home.path().join(name), text).unwrap();
        }
        Content::read(Files::over(home.path()).unwrap()).unwrap()
    };
    let (corsair, moshito, snophill) = ("aircraft/corsair.toml", "aircraft/moshito.toml", "aircraft/snophill.toml");
    let served = content_with(&[(corsair, "price = 1"), (moshito, "price = 2")]);
    let mut sky = Sky::new(battle(Mode::KillEmAll, 4, 1).with_content(&served));
    sky.call(&introduction("a"), 1, &content_with(&[(corsair, "price = 3"), (snophill, "price = 2")]));
    sky.call(&introduction("b"), 2, &content_with(&[(corsair, "# Mine.\r\nprice=1"), (moshito, "price = 2")]));
    let mut newer = sky.dial(3);
    newer.send(Packet::Message(encode(&(Release { protocol: 99, version: "9".into() }, "whatever follows then"))));
    sky.run(0.5);
    assert_eq!(
        sky.members[0].fault,
        Some(Fault::Refused(Refusal::Content([moshito, snophill, corsair].map(|it| vec![it.to_owned()]))))
    );
    assert!(sky.members[1].client.replica().is_some());
    assert_eq!(refusal_on(&mut newer), Some(Refusal::Version(Release::present())));
}

#[test]
fn the_silent_the_flooding_and_the_malformed_are_dropped_and_only_the_host_commands() {
    let mut sky = Sky::new(Setup { respawn: true, ..battle(Mode::KillEmAll, 8, 1) });
    sky.fly("good", Wish::default());
    let mut ends: Vec<End> = (1..=7).map(|it| sky.dial(it)).collect();
    for (number, end) in ends.iter_mut().enumerate().skip(2) {
        end.send(Packet::Message(encode(&hello(&number.to_string()))));
    }
    let mut forged = hello("x");
    forged.passport.key = hello("good").passport.key;
    ends[1].send(Packet::Message(encode(&forged)));
    sky.run(0.5);
    ends[3].send(Packet::Message(vec![0xff; 9]));
    ends[4].send(Packet::Datagram(vec![0; 600]));
    for _ in 0..100 {
        ends[5].send(Packet::Message(encode(&Request::Watch)));
    }
    ends[6].send(Packet::Message(encode(&Request::NextBattle)));
    ends[6].send(Packet::Message(encode(&Request::Kick(crate::formats::schema::Line("good".into())))));
    sky.run(11.0);
    use Refusal::{Flooding, Kicked, Malformed, Silent};
    assert_eq!(
        ends.iter_mut().filter_map(refusal_on).collect::<Vec<_>>(),
        [Silent, Malformed, Silent, Malformed, Malformed, Flooding, Silent]
    );
    assert_eq!((&sky.members[0].fault, sky.server.battles(), sky.server.people().len()), (&None, 1, 1));

    for _ in 0..20 {
        sky.members[0].client.say("buy now", false);
    }
    sky.run(0.5);
    assert_eq!(sky.log.iter().filter(|it| matches!(it, Entry::Said(..))).count(), 5);
    assert!(sky.server.kick("GOOD") && !sky.server.kick("good"));
    sky.call(&Introduction { name: "someone else".into(), ..introduction("good") }, 77, &Content::built_in());
    sky.run(0.5);
    assert!(sky.members.iter().all(|it| it.fault == Some(Fault::Refused(Kicked))));
}

#[test]
fn a_full_server_says_so_and_a_client_notices_a_dead_one_within_five_seconds() {
    let mut sky = Sky::new(battle(Mode::KillEmAll, 4, 1));
    sky.join("first");
    let mut ends: Vec<End> = (0..MOST_CLIENTS as u8).map(|it| sky.dial(it)).collect();
    for end in &mut ends {
        end.send(Packet::Message(encode(&hello(""))));
    }
    sky.run(0.1);
    assert_eq!(ends.iter_mut().filter_map(refusal_on).collect::<Vec<_>>(), [Refusal::Full]);
    assert_eq!(sky.members[0].advance(sky.now_s + 4.9), Err(Fault::Silent));
}

#[test]
fn on_a_full_server_nobody_gives_up_while_waiting_for_the_next_battle() {
    let mut sky = Sky::new(battle(Mode::KillEmAll, 4, 1));
    for number in 0..MOST_CLIENTS as u8 {
        sky.call(&introduction(&number.to_string()), number, &Content::built_in());
    }
    sky.run(5.5);
    sky.server.start_next_battle();
    sky.run(5.5);
    assert!(sky.members.iter().all(|it| it.fault.is_none() && it.replica().number == 2 && !it.client.is_paused()));
}
