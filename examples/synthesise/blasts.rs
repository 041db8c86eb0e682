//! Bombs, explosions and fire.

use libm::{expf, powf};
use rand::RngExt;

use crate::filters::Pass;
use crate::guns::bubble;
use crate::wave::{Random, Wave, burst, curve, glide, looped, modes, once, shock, thump};

/// A crack, a fireball whose roar sinks as it cools, and thunder rolling back from the land.
fn blast(seconds: f32, size: f32, random: &mut Random) -> Wave {
    let blank = once(seconds);
    let roar = blank.noise(random).dulled(260.0 / size).fluttering(45.0, 0.6, random);
    let roar = roar.swept(Pass::Low, |t| glide(7000.0, 450.0, 0.22 * size, t), 0.7).struck(0.002, 0.36 * size);
    let thunder = blank.noise(random).dulled(110.0).swept(Pass::Low, |t| glide(1000.0, 200.0, 0.3 * seconds, t), 0.7);
    let thunder = thunder.high(35.0).fluttering(7.0, 0.7, random).struck(0.12 * size, 0.36 * seconds);
    blank
        .with(0.0, shock(0.006 * size), 1.0)
        .with(0.0, burst(0.012, random).high(700.0), 0.45)
        .with(0.0, thump(58.0 / size.sqrt(), 0.13 * size), 0.6)
        .with(0.002, roar, 1.3)
        .driven(3.0)
        .with(0.03, thunder, 0.8)
}

fn scrap(random: &mut Random) -> Wave {
    let hz = random.random_range(500.0..2400.0);
    let ring = modes(0.2, &[(hz, 0.03, 1.0), (1.59 * hz, 0.022, 0.8), (2.3 * hz, 0.015, 0.6), (3.6 * hz, 0.01, 0.4)]);
    ring.with(0.0, burst(0.006, random).band(2.0 * hz, 1.0), 2.0)
}

fn clod(random: &mut Random) -> Wave {
    burst(random.random_range(0.003..0.012), random).band(random.random_range(300.0..2200.0), 1.2)
}

/// Something giving way in an aircraft, or a shell.
pub fn bang(random: &mut Random) -> Wave {
    blast(1.3, 0.5, random).strewn(9, random, |chance| (0.04 + 0.5 * chance, 0.5 * (1.0 - chance)), scrap)
}

/// A tank of petrol, and the metal round it.
pub fn explosion(random: &mut Random) -> Wave {
    let petrol = once(2.0).noise(random).band(420.0, 0.6).fluttering(24.0, 0.6, random).struck(0.15, 0.35);
    blast(3.0, 1.0, random).with(0.06, petrol, 0.45).with(0.19, blast(1.5, 0.6, random), 0.4).strewn(
        30,
        random,
        |chance| (0.1 + 1.9 * chance * chance, 0.4 * (1.1 - chance)),
        scrap,
    )
}

/// High explosive, and then the earth that it threw coming down.
pub fn bomb_blast(random: &mut Random) -> Wave {
    blast(3.6, 1.4, random).strewn(170, random, |chance| (0.6 + 2.3 * powf(chance, 1.5), 0.25 * (1.1 - chance)), clod)
}

pub fn splash(random: &mut Random) -> Wave {
    let spray = once(2.0).noise(random).swept(Pass::Band, |t| glide(900.0, 2800.0, 0.3, t), 0.6);
    let rise_and_fall = |t| curve(&[(0.0, 0.0), (0.06, 1.0), (0.5, 0.35), (0.9, 0.5), (2.0, 0.0)], t);
    once(2.0)
        .with(0.0, blast(1.5, 0.8, random).low(380.0), 1.0)
        .with(0.02, spray.fluttering(60.0, 0.4, random).shaped(rise_and_fall), 0.5)
        .strewn(90, random, |chance| (0.3 + 1.5 * chance, 0.1), |random| bubble(random.random_range(400.0..2600.0)))
}

pub fn tank_gun(random: &mut Random) -> Wave {
    let barrel = modes(0.5, &[(310.0, 0.08, 1.0), (845.0, 0.06, 0.6), (1660.0, 0.04, 0.4)]);
    let shot = blast(1.6, 0.4, random).with(0.0, burst(0.02, random).band(1400.0, 0.7), 0.8).with(0.0, barrel, 0.2);
    let hillside = shot.low(700.0);
    shot.with(0.31, hillside.clone(), 0.25).with(0.68, hillside, 0.1)
}

/// The game lowers its pitch as the bomb falls.
pub fn whistle(random: &mut Random) -> Wave {
    let blank = looped(1.2);
    let waver = blank.wander(14.0, random);
    let note = blank.tone(|t| 1500.0 * (1.0 + 0.006 * waver.at(t)), &[1.0, 0.12, 0.04]).fluttering(20.0, 0.25, random);
    let breath = blank.noise(random).resonating(&[(1500.0, 25.0, 1.0), (3000.0, 20.0, 0.2), (900.0, 0.8, 0.07)]);
    blank.over(note, 1.0).over(breath, 0.6)
}

pub fn fire(random: &mut Random) -> Wave {
    let blank = looped(2.6);
    let roar = blank.noise(random).dulled(150.0).low(900.0).high(50.0).fluttering(11.0, 0.5, random);
    let hiss = blank.noise(random).band(2800.0, 0.6).fluttering(18.0, 0.8, random);
    let crackle = |random: &mut Random| {
        burst(random.random_range(0.0004..0.003), random).band(random.random_range(900.0..5500.0), 1.5)
    };
    blank.over(roar, 0.15).over(hiss, 0.016).strewn(130, random, |chance| (2.6 * chance, 1.1), crackle)
}

/// Sheet metal dragged over stones, slowing.
pub fn scrape(random: &mut Random) -> Wave {
    let blank = once(1.9);
    let (grit, mut grind) = (blank.noise(random).fluttering(140.0, 1.3, random), blank.clone());
    for (hz, level) in [(390.0, 0.8), (870.0, 1.0), (1460.0, 0.9), (2350.0, 0.6), (3700.0, 0.35)] {
        let catch = blank.wander(16.0, random);
        grind = grind.over(grit.swept(Pass::Band, |t| hz * (1.0 - 0.16 * t + 0.04 * catch.at(t)), 16.0), level);
    }
    let furrow = blank.noise(random).dulled(160.0).fluttering(22.0, 0.9, random);
    let sliding = grind.over(furrow, 1.6).shaped(|t| curve(&[(0.0, 0.0), (0.03, 1.0), (0.8, 0.8), (1.9, 0.0)], t));
    blank.with(0.0, sliding, 1.0).with(0.0, thump(65.0, 0.07), 0.6).strewn(
        18,
        random,
        |chance| (1.5 * chance, 0.5 * expf(-1.5 * chance)),
        scrap,
    )
}
