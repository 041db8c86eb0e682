//! Real messages with a few bytes changed, which gets much further into a parser than noise does.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::app::Renderer;
use crate::battle::war::{Choice, Purchase};
use crate::math::{Random, Stream, random_stream};
use crate::net::protocol::{Tidings, decode};
use crate::net::stream::{Packer, Unpacker};
use crate::pilot::{Autopilot, WingOrder};
use crate::raster::Frame;
use crate::scene::camera::View;

/// `FACHODA_FUZZ=100` runs a hundred times as long, from other seeds.
fn effort() -> u64 {
    std::env::var("FACHODA_FUZZ").map_or(1, |it| it.parse().unwrap())
}

fn mutated(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.random_range(1..4) {
        // Most of a welcome is its land, and the rest is at its two ends.
        let (length, near) = (bytes.len(), random.random_range(0..bytes.len().min(3000)));
        let at = [near, length - 1 - near, random.random_range(0..length)][random.random_range(0..3)];
        match random.random_range(0..12) {
            0 => bytes.truncate(at + 1),
            1 => drop(bytes.splice(at..at, vec![0xff; random.random_range(1..10)])),
            2 | 3 => bytes[at] = *[0, 1, 0x7f, 0x80, 0xff].choose(random).unwrap(),
            4..8 => bytes[at] ^= 1 << random.random_range(0..8),
            _ => bytes[at] = random.random(),
        }
    }
    bytes
}

/// Returns the battle, with all that one client sent and got.
fn busy(mode: Mode) -> (Sky, [Vec<Packet>; 2]) {
    let mut sky = Sky::new(Setup { tanks: 20, respawn: mode != Mode::War, ..battle(mode, 12, effort()) });
    sky.add_bot("a", Skill::Ace);
    sky.run(2.0);
    let (client, place) = (&mut sky.members[0].client, glam::vec2(900.0, -70.0));
    client.say("hello", true);
    client.fly(Wish { camp: Some(Camp::Almouchy), kind: Some(Default::default()) });
    for action in [
        Action::ToggleFlag { place, reach_m: 5.0 },
        Action::SetAutopilot(Some(Autopilot::GoTo(place))),
        Action::SetAutopilot(Some(Autopilot::Land(Some(crate::terrain::AirfieldId(1))))),
        Action::Order(WingOrder::Attack(crate::sim::Quarry::Aircraft(crate::sim::AircraftId(1)))),
        Action::Choose(Choice::Buy(Purchase::Upgrade(crate::assets::Upgrade::Guns))),
        Action::Choose(Choice::Fly { offer: Some(1), wingmen: 1 }),
        Action::Buy(3),
    ] {
        client.act(action);
    }
    sky.run(18.0);
    let tap = sky.members[0].wire.lock().unwrap().tap.clone();
    (sky, tap)
}

#[test]
fn nothing_that_a_client_sends_upsets_the_server() {
    for mode in [Mode::KillEmAll, Mode::Campaign, Mode::War] {
        let ((mut sky, [sent, _]), mut random) = (busy(mode), random_stream(effort(), Stream::Radio));
        let (messages, datagrams): (Vec<_>, Vec<_>) = sent.into_iter().partition(|it| matches!(it, Packet::Message(_)));
        let mut end = sky.dial(9);
        for _ in 0..2500 * effort() {
            let mutate = |packet: &Packet, random: &mut Random| match packet {
                Packet::Message(bytes) => Packet::Message(mutated(bytes, random)),
                Packet::Datagram(bytes) => Packet::Datagram(mutated(bytes, random)),
            };
            if std::iter::from_fn(|| end.receive().transpose()).any(|it| it.is_err()) {
                end = sky.dial(9);
                end.send(if random.random_bool(0.3) { mutate(&messages[0], &mut random) } else { messages[0].clone() });
                sky.step();
                end.send(messages[1].clone());
                sky.run(0.1);
            }
            let kind = if random.random_bool(0.3) { &messages[1..] } else { &datagrams[..] };
            end.send(mutate(kind.choose(&mut random).unwrap(), &mut random));
            sky.step();
        }
        assert!(sky.log.iter().filter(|it| matches!(it, Entry::Seated(..))).count() > 50, "{mode:?}");
        assert!(sky.members[0].fault.is_none() && sky.world().aircraft.iter().all(|it| it.pose.position.is_finite()));
    }
}

#[test]
fn nothing_that_a_server_sends_upsets_a_client_or_its_picture() {
    let (mut random, mut survived, mut frame) = (random_stream(effort(), Stream::Radio), 0, Frame::new(96, 54));
    for mode in [Mode::KillEmAll, Mode::War] {
        let ((_, [_, mut told]), mut unpacker) = (busy(mode), Unpacker::default());
        for packet in &mut told {
            if let Packet::Message(bytes) = packet {
                *bytes = unpacker.unpack(bytes).unwrap();
            }
        }
        let is_a_welcome =
            |it: &Packet| matches!(it, Packet::Message(it) if matches!(decode(it), Ok((Tidings::Welcome(_), _))));
        let welcome = told.iter().position(is_a_welcome).unwrap();
        for round in 0..90 * effort() {
            let ([link, mut server], mut packer) = (pair(), Packer::default());
            let mut client = Client::new(link, &FINGERPRINT, &introduction("a"), &Content::built_in(), 0.0);
            let (mut program, mut now_s, mut renderer) =
                (Program::new(Flyer::Bot(Skill::Ace), Wish::default()), 0.0, None);
            let first = if round % 3 == 0 { welcome } else { random.random_range(0..told.len()) };
            let mut play = || {
                for (number, packet) in told.iter().enumerate().take(first + 30) {
                    let (Packet::Message(bytes) | Packet::Datagram(bytes)) = packet;
                    let bytes = if number == first || number > first && random.random_bool(0.2) {
                        mutated(bytes, &mut random)
                    } else {
                        bytes.clone()
                    };
                    now_s += if matches!(packet, Packet::Datagram(_)) { 0.05 } else { 0.0 };
                    server.send(if let Packet::Message(_) = packet {
                        Packet::Message(packer.pack(&bytes))
                    } else {
                        Packet::Datagram(bytes)
                    });
                    client.listen(now_s)?;
                    while client.is_tick_due() {
                        program.step(&mut client)?;
                        if number > first && round % 4 == 0 {
                            let view = client.replica().unwrap().view();
                            renderer
                                .get_or_insert_with(|| Renderer::starting_at(view.clone(), Default::default()))
                                .take(view);
                        }
                    }
                    survived += usize::from(number >= first);
                }
                Ok::<(), Fault>(())
            };
            drop(play());
            if let Some(renderer) = &mut renderer {
                let subject = renderer.now.hero().unwrap_or(crate::sim::AircraftId(0));
                renderer.render_still(
                    subject,
                    *[View::Chase, View::Cockpit, View::Map].choose(&mut random).unwrap(),
                    &mut frame,
                );
            }
        }
    }
    assert!(survived > 100, "{survived}");
}
