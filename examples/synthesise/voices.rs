//! Cows, people and the radio.

use libm::{expf, powf};
use rand::RngExt;

use crate::filters::Pass;
use crate::wave::{Random, Wave, burst, curve, once};

/// The buzz of vocal folds, never quite steady.
fn throat(seconds: f32, hz: impl Fn(f32) -> f32, random: &mut Random) -> Wave {
    let blank = once(seconds);
    let (jitter, quaver) = (blank.wander(70.0, random), blank.wander(7.0, random));
    let harmonics: Vec<f32> = (1..=36).map(|number| powf(number as f32, -0.9)).collect();
    let folds = blank.tone(|t| hz(t) * (1.0 + 0.012 * jitter.at(t) + 0.015 * quaver.at(t)), &harmonics);
    folds.fluttering(50.0, 0.2, random).over(blank.noise(random).dulled(1500.0), 0.07)
}

/// It begins through the nose; the mouth opens as the pitch breaks upwards, and closes as it sags.
pub fn moo(seconds: f32, hz: f32, random: &mut Random) -> Wave {
    let pitch = |t| hz * curve(&[(0.0, 0.68), (0.2, 0.8), (0.32, 1.04), (0.7, 1.0), (1.0, 0.66)], t / seconds);
    let open = |t| curve(&[(0.15, 0.0), (0.4, 1.0), (0.7, 0.85), (1.0, 0.15)], t / seconds);
    // Under strain every second pulse weakens, which is the growl.
    let growl = once(seconds).tone(|t| pitch(t) / 2.0, &[1.0]);
    let source = throat(seconds, pitch, random).shaped(|t| 1.0 + 0.25 * open(t) * growl.at(t));
    let mut call = source.band(210.0, 2.5).shaped(|t| 0.8 - 0.4 * open(t));
    for (shut_hz, open_hz, level) in
        [(260.0, 480.0, 1.6), (620.0, 860.0, 1.7), (1350.0, 1500.0, 0.7), (2100.0, 2250.0, 0.3)]
    {
        let formant = source.swept(Pass::Band, |t| shut_hz + (open_hz - shut_hz) * open(t), 6.0);
        call.add(0.0, &formant.shaped(|t| 0.1 + open(t)), level);
    }
    call.shaped(|t| curve(&[(0.0, 0.0), (0.08, 0.7), (0.35, 1.0), (0.8, 0.9), (1.0, 0.0)], t / seconds)).low(3500.0)
}

/// Two dozen people, each with their own hands and pace, and one who can whistle.
pub fn applause(random: &mut Random) -> Wave {
    let mut crowd = once(3.2);
    for _ in 0..24 {
        let (hz, gap_s) = (random.random_range(750.0..2300.0), random.random_range(0.18..0.3));
        let (mut at_s, until_s) = (0.45 * powf(random.random(), 2.0), random.random_range(1.6..2.9));
        let nearness = powf(random.random_range(0.45..1.0), 2.0);
        while at_s < until_s {
            let cup_hz = hz * random.random_range(0.9..1.1);
            let clap = burst(0.005, random).resonating(&[(cup_hz, 3.0, 1.0), (2.3 * cup_hz, 1.5, 0.3)]);
            crowd = crowd.with(at_s, clap, nearness * random.random_range(0.7..1.0) * expf(-0.15 * at_s * at_s));
            at_s += gap_s * random.random_range(0.92..1.12);
        }
    }
    let whistle = once(0.7).tone(|t| curve(&[(0.0, 1700.0), (0.15, 2650.0), (0.45, 2750.0), (0.7, 1900.0)], t), &[1.0]);
    let whistle = whistle.shaped(|t| curve(&[(0.0, 0.0), (0.1, 1.0), (0.5, 0.9), (0.7, 0.0)], t));
    crowd.with(0.5, whistle.fluttering(40.0, 0.3, random), 0.09).echoing(0.09, 4000.0, 0.5, random)
}

/// The key, a few syllables too garbled to follow, and the squelch.
pub fn radio(random: &mut Random) -> Wave {
    const VOWELS: [(f32, f32); 5] =
        [(730.0, 1090.0), (530.0, 1840.0), (390.0, 1990.0), (570.0, 840.0), (490.0, 1350.0)];
    let (mut speech, mut at_s) = (once(0.9), 0.06);
    while at_s < 0.58 {
        let (seconds, hz) = (random.random_range(0.09..0.17), random.random_range(120.0..150.0) - 35.0 * at_s);
        let [from, to] = [(); 2].map(|()| VOWELS[random.random_range(0..VOWELS.len())]);
        let source = throat(seconds, |t| hz * (1.0 - 0.7 * t), random);
        let formant = |from, to| source.swept(Pass::Band, |t| curve(&[(0.0, from), (seconds, to)], t), 7.0);
        let vowel = source.band(2500.0, 8.0).over(formant(from.0, to.0), 0.1).over(formant(from.1, to.1), 0.08);
        let vowel = vowel.shaped(|t| curve(&[(0.0, 0.0), (0.2, 1.0), (0.7, 0.8), (1.0, 0.0)], t / seconds));
        speech = speech.with(at_s, vowel, 1.0).with(at_s - 0.01, burst(0.008, random).band(2600.0, 1.5), 0.25);
        at_s += seconds + random.random_range(0.0..0.02);
    }
    let gate = [(0.03, 0.5), (0.05, 0.12), (0.74, 0.12), (0.75, 1.0), (0.83, 0.9), (0.84, 0.0)];
    let hiss = once(0.9).noise(random).shaped(|t| curve(&gate, t));
    let keyed = speech.high(350.0).driven(3.0).with(0.0, hiss, 1.0).with(0.0, burst(0.002, random), 1.5);
    keyed.high(400.0).low(2900.0).low(3200.0)
}
