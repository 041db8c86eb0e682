//! Larks, wind, rain, thunder and a foghorn.

use std::f32::consts::TAU;

use libm::{expf, sinf};
use rand::RngExt;

use crate::filters::Pass;
use crate::wave::{Random, Wave, burst, curve, glide, looped, modes, once, shock};

/// Runs of quick whistles, each run on one figure.
pub fn lark(random: &mut Random) -> Wave {
    let (mut song, mut at_s) = (looped(5.0), 0.0);
    while at_s < 4.3 {
        let (hz, slide) = (random.random_range(2900.0..4800.0), random.random_range(-0.25..0.3));
        let (length_s, level) = (random.random_range(0.04..0.11), random.random_range(0.4..1.0));
        let note =
            once(length_s).tone(|t| hz * (1.0 + slide * t / length_s + 0.03 * sinf(TAU * 70.0 * t)), &[1.0, 0.08]);
        let note = note.shaped(|t| curve(&[(0.0, 0.0), (0.3 * length_s, 1.0), (length_s, 0.0)], t));
        for _ in 0..random.random_range(2..6) {
            song.add(at_s, &note, level);
            at_s += 1.35 * length_s;
        }
        at_s += random.random_range(0.0..0.12);
    }
    song
}

pub fn gale(random: &mut Random) -> Wave {
    let (air, drift) = (looped(5.0), looped(5.0).wander(0.8, random));
    let howl =
        |hz: f32, random: &mut Random| air.noise(random).swept(Pass::Band, |t| hz * (1.0 + 0.3 * drift.at(t)), 14.0);
    let roar = air.noise(random).low(420.0).fluttering(1.5, 0.4, random);
    air.clone().over(roar, 1.0).over(howl(380.0, random), 0.5).over(howl(610.0, random), 0.3)
}

pub fn rain(random: &mut Random) -> Wave {
    let hiss = looped(3.0).noise(random).high(900.0).dulled(2600.0).fluttering(2.0, 0.12, random);
    let drop = |random: &mut Random| modes(0.03, &[(random.random_range(900.0..4200.0), 0.003, 1.0)]);
    looped(3.0).over(hiss, 0.07).strewn(700, random, |it| (3.0 * it, 0.4), drop)
}

/// A crack, and then the same from further and further along the bolt.
pub fn thunder(random: &mut Random) -> Wave {
    let roll = once(5.5)
        .noise(random)
        .swept(Pass::Low, |t| glide(900.0, 110.0, 0.7, t), 0.8)
        .fluttering(5.0, 0.8, random)
        .struck(0.03, 1.5);
    let clap = |random: &mut Random| shock(random.random_range(0.002..0.012)).low(1500.0);
    let claps = once(5.5).strewn(60, random, |it| (2.5 * it * it, expf(-2.5 * it)), clap);
    once(5.5).with(0.0, burst(0.05, random).high(600.0), 0.5).with(0.02, roll, 1.0).with(0.0, claps, 0.8).driven(1.6)
}

/// A diaphone, whose note ends in a grunt.
pub fn foghorn(random: &mut Random) -> Wave {
    let horn = once(4.0).tone(
        |t| curve(&[(0.0, 120.0), (0.15, 146.0), (1.6, 144.0), (1.85, 98.0)], t),
        &[1.0, 0.8, 0.65, 0.4, 0.3, 0.15, 0.1],
    );
    horn.shaped(|t| curve(&[(0.0, 0.0), (0.15, 1.0), (2.1, 0.9), (2.4, 0.0)], t))
        .low(700.0)
        .echoing(0.4, 500.0, 0.5, random)
}
