//! Guns, and what their bullets do.

use libm::{expf, sinf};
use rand::RngExt;

use crate::filters::Pass;
use crate::wave::{Random, Wave, burst, curve, glide, looped, modes, once, shock, thump};

/// Of each gun, as in `data/aircraft/base.toml`.
const ROUNDS_PER_S: f32 = 11.0;
const ROUNDS_PER_LOOP: usize = 10;

/// One round: crack, blast, body and the bolt. A rifle's `calibre` is 1.
fn round(calibre: f32, random: &mut Random) -> Wave {
    let size = calibre * random.random_range(0.92..1.08);
    let bark = burst(0.016 * size.sqrt(), random).resonating(&[(380.0 / size, 1.6, 1.0), (1150.0 / size, 1.4, 0.7)]);
    let bolt = modes(0.08, &[(1870.0 / size, 0.009, 1.0), (2930.0 / size, 0.007, 0.8), (4410.0 / size, 0.004, 0.6)]);
    once(0.2 * calibre)
        .with(0.0, burst(0.004, random).high(1500.0), 0.55)
        .with(0.0, shock(0.0012 * size), 0.9)
        .with(0.0, bark, 1.3)
        .with(0.0, thump(100.0 / size.sqrt(), 0.013 * size.sqrt()), 0.3)
        .driven(2.4)
        .with(0.043, bolt, 0.12)
}

/// A loop that starts on a round. Guns go in pairs, nearly together: evenly spread, four would blur into a roar.
pub fn firing(guns: usize, calibre: f32, random: &mut Random) -> Wave {
    let mut fire = looped(ROUNDS_PER_LOOP as f32 / ROUNDS_PER_S);
    for gun in 0..guns {
        let (lead, drift) = (gun == 0, fire.wander(3.0, random));
        for number in 0..ROUNDS_PER_LOOP {
            let at_s = (number as f32 + [0.0, 0.5, 0.09, 0.58][gun]) / ROUNDS_PER_S;
            let late_s = if lead { 0.002 } else { 0.004 * drift.at(at_s) } + random.random_range(-0.0015..0.0015);
            let strength = [1.0, 0.6, 0.7, 0.35][gun] * random.random_range(0.8..1.0);
            fire = fire.with(at_s + late_s, round(calibre * [1.0, 0.86, 1.07, 0.93][gun], random), strength);
        }
    }
    fire.echoing(0.08, 1500.0, 0.22, random)
}

/// What rolls away when the trigger is let go.
pub fn tail(random: &mut Random) -> Wave {
    let air = once(0.6).noise(random).swept(Pass::Low, |t| glide(1600.0, 260.0, 0.09, t), 0.7).high(70.0);
    let bolt = modes(0.1, &[(1320.0, 0.014, 1.0), (2240.0, 0.01, 0.7), (3610.0, 0.006, 0.5)]);
    once(0.6).with(0.0, air.fluttering(30.0, 0.4, random).struck(0.004, 0.13), 1.0).with(0.025, bolt, 0.3)
}

pub fn ground_gun(random: &mut Random) -> Wave {
    once(0.5).with(0.0, round(1.1, random), 1.0).echoing(0.08, 1800.0, 0.4, random)
}

/// A rock on an old pot. The wall rings as a hoop does and the bottom as a plate; dents split each mode
/// into two that beat; and the rock bounces once.
pub fn hit(wall_hz: f32, ring_s: f32, random: &mut Random) -> Wave {
    const WALL: [f32; 5] = [1.0, 2.83, 5.42, 8.77, 12.87];
    const BOTTOM: [f32; 7] = [1.0, 2.08, 3.41, 3.89, 5.0, 5.95, 8.28];
    let bottom = random.random_range(1.35..1.7);
    let mut partials = Vec::new();
    for (ratio, level) in WALL.map(|it| (it, 1.0)).into_iter().chain(BOTTOM.map(|it| (it * bottom, 0.5))) {
        let hz = wall_hz * ratio * if ratio > 1.0 { random.random_range(0.96..1.04) } else { 1.0 };
        let (decay_s, level) = (ring_s * level / ratio.sqrt(), level / ratio.sqrt().sqrt());
        partials.push((hz, decay_s, level));
        partials.push((hz * random.random_range(1.008..1.02), decay_s, level * random.random_range(0.25..0.55)));
    }
    let pot = modes(0.55, &partials);
    once(0.55)
        .with(0.0, pot.clone(), 1.0)
        .with(0.0, burst(0.004, random).band(3200.0, 0.6), 0.8)
        .with(0.0, burst(0.02, random).resonating(&[(820.0, 4.0, 1.0), (1650.0, 5.0, 0.8)]), 0.35)
        .with(0.0, thump(140.0, 0.018), 0.45)
        .with(random.random_range(0.035..0.07), pot.high(1200.0), 0.15)
        .driven(1.5)
}

/// The snap of a bullet's shock wave, and its wake falling in pitch as it goes.
pub fn near_miss(random: &mut Random) -> Wave {
    let top_hz = random.random_range(3600.0..5200.0);
    let hz = |t| curve(&[(0.0, top_hz), (0.06, 0.4 * top_hz), (0.24, 0.2 * top_hz)], t);
    let swell = |t| curve(&[(0.0, 0.0), (0.025, 1.0), (0.09, 0.35), (0.24, 0.0)], t);
    let snap = once(0.0006).map(|t, _| 1.0 - t / 0.0003);
    once(0.24)
        .with(0.0, once(0.24).noise(random).swept(Pass::Band, hz, 5.0).low(9000.0).shaped(swell), 0.8)
        .with(0.0, once(0.24).tone(|t| 0.5 * hz(t), &[1.0, 0.3]).fluttering(200.0, 0.7, random).shaped(swell), 0.22)
        .with(0.018, snap, 0.8)
        .with(0.018, burst(0.003, random).high(2000.0), 0.5)
}

fn dirt(random: &mut Random) -> Wave {
    let grit = |random: &mut Random| burst(0.002, random).band(random.random_range(1200.0..4000.0), 2.0);
    once(0.3).with(0.0, burst(0.014, random).dulled(700.0), 1.0).with(0.0, thump(120.0, 0.012), 0.3).strewn(
        16,
        random,
        |chance| (0.02 + 0.2 * chance, 0.25 * (1.0 - chance)),
        grit,
    )
}

/// A bullet that stays in the ground.
pub fn thud(random: &mut Random) -> Wave {
    dirt(random).driven(2.0)
}

/// A bent bullet whines as it tumbles away, slowing.
pub fn ricochet(from_hz: f32, random: &mut Random) -> Wave {
    let (blank, tumble) = (once(0.6), random.random_range(400.0..700.0));
    let wobble = |t: f32| sinf(tumble * t * (1.0 - 0.3 * t));
    let hz = |t| from_hz * glide(1.0, 0.38, 0.22, t) * (1.0 + 0.02 * wobble(t));
    let whine = once(0.6)
        .over(blank.tone(hz, &[1.0, 0.2]).fluttering(120.0, 0.5, random), 0.7)
        .over(blank.noise(random).swept(Pass::Band, hz, 14.0), 0.7)
        .shaped(|t| 1.0 + 0.4 * wobble(t));
    blank.with(0.0, dirt(random), 1.0).with(0.008, whine.struck(0.012, 0.16), 0.55)
}

/// A bubble's note rises as it nears the surface.
pub fn bubble(hz: f32) -> Wave {
    let decay_s = 12.0 / hz;
    once(6.0 * decay_s).tone(|t| hz * (1.0 + 0.12 * t / decay_s), &[1.0]).shaped(|t| expf(-t / decay_s))
}

pub fn plop(random: &mut Random) -> Wave {
    once(0.35)
        .with(0.0, burst(0.005, random).band(1800.0, 0.8), 1.0)
        .with(0.012, bubble(480.0), 0.6)
        .with(0.01, once(0.34).noise(random).band(3200.0, 0.9).struck(0.02, 0.06), 0.4)
        .strewn(12, random, |chance| (0.05 + 0.2 * chance, 0.2), |random| bubble(random.random_range(1100.0..3200.0)))
}
