//! The music: a waltz for a shabby band, a fanfare, and a lament.
//!
//! A part is written as notes between spaces. Each is a name with its octave, or `-` for a rest, and `:` gives a length in
//! beats other than one. Bar lines are only for the reader.

use std::f32::consts::TAU;

use libm::{exp2f, expf, sinf};

use crate::filters::Pass;
use crate::wave::{Random, Wave, burst, curve, glide, looped, modes, once, thump};

/// Makes a note from its frequency and its length in seconds.
type Instrument = fn(f32, f32) -> Wave;

const WALTZ_BEAT_S: f32 = 0.375;
/// It is in D minor, and turns to F major for its second half.
const WALTZ: [&str; 2] = [
    "A4:2 D5 | F5:1.5 E5:0.5 D5 | E5:2 C#5 | A4:3 | G4:2 C#5 | E5:1.5 F5:0.5 E5 | D5:2 F5 | A4:3 | \
     A4 D5 F5 | A5:1.5 G5:0.5 F#5 | G5:2 D5 | Bb4:2 G5 | F5:1.5 E5:0.5 D5 | C#5 E5 A4 | D5:3 | - - C5",
    "A4:1.5 Bb4:0.5 C5 | F5:2 E5 | G5:1.5 F5:0.5 E5 | C5:3 | Bb4:1.5 C5:0.5 D5 | E5:2 G5 | F5 C5 A4 | F4:2 - | \
     D5:1.5 E5:0.5 F5 | Bb5:2 A5 | G5 D5 Bb4 | G#4:2 D5 | F5:1.5 E5:0.5 D5 | E5 C#5 A4 | D5:2 - | - E4 G4",
];
/// Each bar has a bass note, and then a chord on the other two beats.
const HARMONY: &str = "D2 F3 A3 D4 | A2 F3 A3 D4 | A2 G3 A3 C#4 | E2 G3 A3 C#4 | A2 G3 A3 C#4 | C#2 G3 A3 E4 | D2 F3 A3 D4 | A2 F3 A3 D4 | \
    D2 F3 A3 D4 | F#2 A3 C4 D4 | G2 G3 Bb3 D4 | D2 G3 Bb3 D4 | A2 F3 A3 D4 | A2 G3 A3 C#4 | D2 F3 A3 D4 | C2 G3 Bb3 E4 | \
    F2 F3 A3 C4 | C2 F3 A3 C4 | C2 G3 Bb3 E4 | G2 G3 Bb3 E4 | G2 G3 Bb3 D4 | C2 G3 Bb3 E4 | F2 F3 A3 C4 | A2 F3 A3 C4 | \
    Bb2 F3 Bb3 D4 | F2 F3 Bb3 D4 | G2 G3 Bb3 D4 | Bb2 F3 G#3 D4 | A2 F3 A3 D4 | A2 G3 A3 C#4 | D2 F3 A3 D4 | A2 G3 A3 C#4";

fn hertz(name: &str) -> f32 {
    let letter = "C D EF G A B".find(&name[..1]).unwrap_or(0) as f32;
    let octave = name[name.len() - 1..].parse::<f32>().unwrap_or(4.0);
    let semitones =
        letter + f32::from(name.contains('#')) - f32::from(name.contains('b')) + 12.0 * (octave - 4.0) - 9.0;
    440.0 * exp2f(semitones / 12.0)
}

fn held(length_s: f32, attack_s: f32, release_s: f32) -> impl Fn(f32) -> f32 {
    move |t| {
        curve(
            &[
                (0.0, 0.0),
                (attack_s, 1.0),
                (length_s.max(attack_s + 0.01), 0.8),
                (length_s + attack_s + release_s, 0.0),
            ],
            t,
        )
    }
}

/// The vibrato comes in as a note is held.
fn sung(hz: f32, depth: f32) -> impl Fn(f32) -> f32 {
    move |t| hz * (1.0 + glide(0.0, depth, 0.35, t) * sinf(TAU * 5.3 * t))
}

/// Two reeds that are a little apart, and beat.
fn accordion(hz: f32, length_s: f32) -> Wave {
    let reed =
        |detune: f32| once(length_s + 0.12).tone(|_| hz * detune, &[1.0, 0.55, 0.6, 0.25, 0.3, 0.14, 0.12, 0.06]);
    reed(0.9975).with(0.0, reed(1.0035), 1.0).dulled(2400.0).shaped(held(length_s, 0.025, 0.06))
}

fn clarinet(hz: f32, length_s: f32) -> Wave {
    once(length_s + 0.15)
        .tone(sung(hz, 0.005), &[1.0, 0.06, 0.5, 0.08, 0.22, 0.04, 0.08])
        .shaped(held(length_s, 0.035, 0.08))
}

/// Brass brightens as it speaks.
fn trumpet(hz: f32, length_s: f32) -> Wave {
    let harmonics: Vec<f32> = (1..14).map(|it| 1.0 / it as f32).collect();
    let buzz = once(length_s + 0.15).tone(|t| sung(hz, 0.006)(t) * glide(0.975, 1.0, 0.02, t), &harmonics);
    buzz.swept(Pass::Low, |t| hz * glide(1.5, 5.0, 0.04, t), 1.1).shaped(held(length_s, 0.02, 0.09))
}

fn tuba(hz: f32, length_s: f32) -> Wave {
    once(length_s + 0.15)
        .tone(|t| hz * glide(0.97, 1.0, 0.02, t), &[0.8, 1.0, 0.7, 0.4, 0.2, 0.1])
        .shaped(held(length_s, 0.03, 0.1))
}

fn glockenspiel(hz: f32, _: f32) -> Wave {
    modes(1.2, &[(2.0 * hz, 0.3, 1.0), (5.52 * hz, 0.06, 0.25)]).struck(0.001, 1.0)
}

fn snare(random: &mut Random) -> Wave {
    burst(0.03, random).band(2600.0, 0.7).with(0.0, thump(190.0, 0.02), 0.3)
}

impl Wave {
    fn play(&mut self, from_s: f32, beat_s: f32, part: &str, instrument: Instrument, gain: f32) {
        let mut at_s = from_s;
        for note in part.split_whitespace().filter(|&it| it != "|") {
            let (name, beats) =
                note.split_once(':').map_or((note, 1.0), |(name, beats)| (name, beats.parse().unwrap_or(1.0)));
            if name != "-" {
                let sound = instrument(hertz(name), (beats * beat_s - 0.05).max(0.05));
                self.add(at_s, &sound, gain / sound.peak());
            }
            at_s += beats * beat_s;
        }
    }
}

pub fn theme(random: &mut Random) -> Wave {
    let (beat_s, bar_s) = (WALTZ_BEAT_S, 3.0 * WALTZ_BEAT_S);
    let mut band = looped(32.0 * bar_s);
    band.play(0.0, beat_s, WALTZ[0], clarinet, 0.5);
    band.play(16.0 * bar_s, beat_s, WALTZ[1], accordion, 0.6);
    band.play(16.0 * bar_s, beat_s, WALTZ[1], glockenspiel, 0.1);
    for (bar, notes) in HARMONY.split('|').enumerate() {
        let (at_s, mut notes) = (bar as f32 * bar_s, notes.split_whitespace());
        band.play(at_s, 0.9 * beat_s, notes.next().unwrap_or("-"), tuba, 0.5);
        // The second beat comes a little early, as a waltz's does.
        for beat in [0.95, 2.0] {
            notes.clone().for_each(|it| band.play(at_s + beat * beat_s, 0.5 * beat_s, it, accordion, 0.15));
            band = band.with(at_s + beat * beat_s, snare(random), 0.05);
        }
    }
    band.echoing(0.16, 2800.0, 0.25, random)
}

pub fn victory(random: &mut Random) -> Wave {
    let (mut band, beat_s) = (once(7.0), 0.42);
    band.play(
        0.0,
        beat_s,
        "D5:0.33 D5:0.33 D5:0.34 | F#5:1.5 D5:0.5 A4 D5 | G5:0.75 F#5:0.25 E5:0.5 G5:0.5 A5 C#5 | D5:4",
        trumpet,
        0.6,
    );
    band.play(
        0.0,
        beat_s,
        "A4:0.33 A4:0.33 A4:0.34 | D5:1.5 A4:0.5 F#4 A4 | B4:0.75 A4:0.25 G4:0.5 B4:0.5 C#5 G4 | F#4:4",
        trumpet,
        0.35,
    );
    band.play(beat_s, beat_s, "D2 A2 D2 F#2 | G2 E2 A2 A2 | D2:4", tuba, 0.6);
    band.play(9.0 * beat_s, beat_s / 4.0, "D4 F#4 A4 D5 F#5 A5 D6", glockenspiel, 0.15);
    for beat in [0.0, 0.33, 0.66, 1.0, 2.0, 3.0, 3.5, 4.0, 5.0, 6.0, 7.0, 8.0, 8.25, 8.5, 8.75, 9.0] {
        band = band.with(beat * beat_s, snare(random), 0.22);
    }
    let cymbal = once(2.5).noise(random).high(4500.0).shaped(|t| expf(-t / 0.5));
    band.with(9.0 * beat_s, cymbal, 0.2).echoing(0.2, 2800.0, 0.3, random)
}

pub fn defeat(random: &mut Random) -> Wave {
    let (mut band, beat_s) = (once(9.0), 0.62);
    // It is the waltz, slowed down, and it loses its way.
    band.play(0.0, beat_s, "A3:2 D4 | F4:1.5 E4:0.5 D4 | Eb4:2 C#4 | D4:2.5", clarinet, 0.55);
    band.play(0.0, beat_s, "D2:3 | Bb2:3 | G2:2 A2 | D2:2.5", tuba, 0.4);
    for part in ["F3:3 | F3:3 | G3:2 G3 | F3:2.5", "D3:3 | Bb3:3 | Bb3:2 A3 | A3:2.5"] {
        band.play(0.0, beat_s, part, accordion, 0.14);
    }
    for bar in 0..4 {
        band = band.with(3.0 * bar as f32 * beat_s, thump(62.0, 0.18), 0.3);
    }
    band.echoing(0.22, 2200.0, 0.3, random)
}
