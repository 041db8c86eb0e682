//! The air over an aircraft, and its moving parts.

use rand::RngExt;

use crate::filters::Pass;
use crate::wave::{Random, Wave, burst, curve, glide, looped, modes, once, thump};

/// A broad rush, with gaps and wires that sing faintly in it.
pub fn wind(random: &mut Random) -> Wave {
    let blank = looped(3.0);
    let gusts = blank.wander(2.5, random);
    let rush = blank.noise(random).dulled(500.0).high(110.0).low(5500.0).fluttering(6.0, 0.15, random);
    let mut wind = blank.clone().over(rush, 1.0);
    for (hz, level) in [(620.0, 0.26), (1180.0, 0.18), (2100.0, 0.1)] {
        let song = blank.noise(random).swept(Pass::Band, |t| hz * (1.0 + 0.04 * gusts.at(t)), 16.0);
        wind = wind.over(song.fluttering(3.0, 0.5, random), level);
    }
    wind
}

/// The wing's wake beating on the tail, about eleven times a second, and the skin drumming with it.
pub fn buffet(random: &mut Random) -> Wave {
    let mut buffet = looped(1.6);
    for beat in 0..18 {
        let (at_s, force) =
            ((beat as f32 + random.random_range(-0.2..0.2)) * 1.6 / 18.0, random.random_range(0.55..1.0));
        let blow = once(0.2).noise(random).dulled(140.0).low(700.0).struck(0.008, 0.025);
        let skin = burst(0.012, random).resonating(&[(310.0, 9.0, 1.0), (570.0, 10.0, 0.8), (1240.0, 12.0, 0.5)]);
        buffet = buffet.with(at_s, blow, force).with(at_s, thump(55.0, 0.03), 0.4 * force);
        buffet = buffet.with(at_s + 0.012, skin, 0.8 * force * force);
    }
    buffet
}

/// An electric motor labouring through gears.
fn motor(hz: f32, hiss: f32, random: &mut Random) -> Wave {
    let blank = looped(0.8);
    let labour = blank.wander(7.0, random);
    let speed = |t| hz * (1.0 + 0.015 * labour.at(t));
    let hum = blank.tone(speed, &[0.6, 1.0, 0.5, 0.7, 0.3, 0.35, 0.15, 0.2, 0.1, 0.1]);
    let teeth = blank.tone(|t| 8.5 * speed(t), &[1.0, 0.3]).fluttering(40.0, 0.6, random);
    let oil = blank.noise(random).band(2400.0, 1.2).shaped(|t| 1.0 + 0.25 * hum.at(t));
    blank.over(hum.fluttering(30.0, 0.2, random), 1.0).over(teeth, 0.35).over(oil, hiss)
}

pub fn gear_motor(random: &mut Random) -> Wave {
    motor(115.0, 0.45, random)
}

pub fn flap_motor(random: &mut Random) -> Wave {
    motor(205.0, 0.25, random)
}

fn latch(hz: f32, random: &mut Random) -> Wave {
    let steel = [(hz, 0.03, 1.0), (1.73 * hz, 0.022, 0.8), (2.91 * hz, 0.014, 0.6), (4.62 * hz, 0.008, 0.5)];
    modes(0.25, &steel).with(0.0, burst(0.004, random).band(4.0 * hz, 0.7), 2.0)
}

/// A leg or a flap reaching its stop, and the lock going home.
pub fn lock(random: &mut Random) -> Wave {
    once(0.35).with(0.0, thump(85.0, 0.03), 0.45).with(0.0, latch(290.0, random), 1.0).with(
        0.07,
        latch(760.0, random),
        0.55,
    )
}

/// The shackle springs open, and the wing flexes as the weight leaves it.
pub fn bomb_release(random: &mut Random) -> Wave {
    let leaving = once(0.5).noise(random).swept(Pass::Band, |t| glide(1500.0, 400.0, 0.2, t), 1.5).struck(0.06, 0.11);
    once(0.6)
        .with(0.0, latch(930.0, random), 0.6)
        .with(0.045, latch(380.0, random), 1.0)
        .with(0.05, thump(70.0, 0.045), 0.45)
        .with(0.07, leaving, 0.3)
}

/// Two tyres, one just after the other, sticking and slipping as they spin up.
pub fn tyre_chirp(random: &mut Random) -> Wave {
    [(0.0, 1050.0, 1.0), (0.09, 930.0, 0.7)].into_iter().fold(once(0.4), |both, (at_s, hz, level)| {
        let blank = once(0.25);
        let slip = blank.wander(260.0, random);
        let squeal = blank.tone(|t| hz * (glide(1.2, 0.85, 0.08, t) + 0.06 * slip.at(t)), &[1.0, 0.55, 0.3, 0.12]);
        let rubber = squeal.fluttering(90.0, 0.6, random).over(blank.noise(random).band(1700.0, 0.8), 0.4);
        both.with(at_s, rubber.shaped(|t| curve(&[(0.0, 0.0), (0.012, 1.0), (0.07, 0.7), (0.22, 0.0)], t)), level)
    })
}

/// The legs taking the weight.
pub fn touchdown(random: &mut Random) -> Wave {
    once(0.4).with(0.0, thump(62.0, 0.05), 0.5).with(0.0, burst(0.04, random).dulled(250.0).low(1500.0), 0.8).strewn(
        4,
        random,
        |chance| (0.02 + 0.12 * chance, 0.5),
        |random| latch(random.random_range(300.0..700.0), random),
    )
}

pub fn rolling(random: &mut Random) -> Wave {
    let blank = looped(1.6);
    let rumble = blank.noise(random).dulled(110.0).low(900.0).high(45.0).fluttering(16.0, 0.5, random);
    let gravel = |random: &mut Random| burst(0.002, random).band(random.random_range(700.0..2600.0), 2.0);
    let bumps = (0..5).fold(blank, |all, bump| all.with(0.32 * bump as f32, thump(70.0, 0.025), [0.35, 0.2][bump % 2]));
    bumps.over(rumble, 0.2).strewn(110, random, |chance| (1.6 * chance, 0.16), gravel)
}
