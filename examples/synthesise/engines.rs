//! Piston engines, built firing by firing.
//!
//! No two cylinders are quite alike, and each blows down its own pipe. That unevenness repeats every
//! two turns of the crank, and is the growl beneath the firing note.

use libm::{expf, powf};
use rand::RngExt;

use crate::wave::{Random, Wave, burst, looped, modes, once, shock, thump};

/// The share of full revs at which the idling loops run. `src/audio/engines.rs` must agree.
const IDLE_REVS: f32 = 0.4;

#[derive(Clone, Copy)]
pub struct Engine {
    rpm: f32,
    /// The exhaust pipe of each cylinder, in firing order.
    firing: &'static [usize],
    /// Each pipe's length, and how well it is heard.
    pipes: &'static [(f32, f32)],
    /// How long an exhaust valve takes to let the pressure go: the shorter, the sharper the bark.
    blow_s: f32,
    unevenness: f32,
    rasp: f32,
    /// Propeller blades that pass in one turn of the crank.
    blades: f32,
    propeller: f32,
    /// Of the supercharger.
    whine: f32,
    count: usize,
}

/// A V8, whose banks fire out of step and burble.
pub const DEWOITINE: Engine = Engine {
    rpm: 2160.0,
    firing: &[0, 1, 0, 0, 1, 0, 1, 1],
    pipes: &[(0.75, 1.0), (0.9, 0.6)],
    blow_s: 0.0007,
    unevenness: 0.24,
    rasp: 0.3,
    blades: 2.0,
    propeller: 0.5,
    whine: 0.015,
    count: 1,
};

/// Eighteen cylinders in two rows, gathered into long pipes.
pub const CORSAIR: Engine = Engine {
    rpm: 2520.0,
    firing: &[0, 1, 2, 0, 3, 2, 0, 1, 3, 0, 1, 2, 0, 3, 2, 0, 1, 3],
    pipes: &[(1.05, 1.0), (1.5, 0.55), (0.7, 0.4), (1.9, 0.5)],
    blow_s: 0.001,
    unevenness: 0.3,
    rasp: 0.26,
    blades: 1.5,
    propeller: 0.7,
    whine: 0.02,
    count: 1,
};

/// Two V12s, a little out of step, which throb.
pub const MOSHITO: Engine =
    Engine { rpm: 2640.0, pipes: &[(0.6, 1.0), (0.8, 0.5)], blow_s: 0.0007, propeller: 0.7, count: 2, ..SPITFLAME };

/// Seven big cylinders and one collector ring.
pub const BOGOPLANE: Engine = Engine {
    rpm: 1740.0,
    firing: &[0, 1, 1, 0, 0, 1, 0],
    pipes: &[(1.3, 1.0), (1.75, 0.8)],
    blow_s: 0.0013,
    unevenness: 0.3,
    rasp: 0.22,
    whine: 0.0,
    ..DEWOITINE
};

/// A supercharged V12 with stub exhausts.
pub const SPITFLAME: Engine = Engine {
    rpm: 3000.0,
    firing: &[0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1],
    pipes: &[(0.3, 1.0), (0.38, 0.35)],
    blow_s: 0.0006,
    unevenness: 0.34,
    rasp: 0.34,
    blades: 1.5,
    propeller: 0.55,
    whine: 0.06,
    count: 1,
};

/// A rotary nine, which blows straight out of its cylinder heads.
pub const SNOPHILL: Engine = Engine {
    rpm: 1320.0,
    firing: &[0; 9],
    pipes: &[(0.2, 1.0)],
    blow_s: 0.0006,
    unevenness: 0.22,
    rasp: 0.42,
    propeller: 0.35,
    whine: 0.0,
    ..DEWOITINE
};

impl Engine {
    pub fn at_full_power(&self, random: &mut Random) -> Wave {
        self.running(2.6, 1.0, random)
    }

    /// Slow, soft and lumpy, with the valve gear audible.
    pub fn idling(&self, random: &mut Random) -> Wave {
        let throttled = Self {
            rpm: self.rpm * IDLE_REVS,
            blow_s: 1.9 * self.blow_s,
            unevenness: 1.7 * self.unevenness,
            rasp: 0.5 * self.rasp,
            propeller: 0.5 * self.propeller,
            whine: 0.3 * self.whine,
            ..*self
        };
        throttled.running(2.0, 0.0, random)
    }

    fn running(&self, about_s: f32, load: f32, random: &mut Random) -> Wave {
        let cycles = (about_s * self.rpm / 120.0).round() as usize;
        let blank = looped(cycles as f32 * 120.0 / self.rpm);
        let mut all = blank.clone();
        for cycles in cycles..cycles + self.count {
            let crank_hz = 2.0 * cycles as f32 / blank.seconds();
            let drift = blank.wander(5.0, random);
            let whine = blank.tone(|t| 47.0 * crank_hz * (1.0 + 0.003 * drift.at(t)), &[1.0, 0.3]);
            let tick =
                |random: &mut Random| burst(0.0012, random).resonating(&[(2300.0, 6.0, 1.0), (3700.0, 7.0, 0.7)]);
            let valves = (0..4 * cycles).fold(blank.clone(), |valves, beat| {
                valves.with((beat as f32 + 0.3) / (2.0 * crank_hz), tick(random), [1.0, 0.4, 0.7, 0.5][beat % 4])
            });
            all = all
                .over(self.exhaust(&blank, cycles, load, random), 1.0)
                .over(propeller(&blank, crank_hz * self.blades, random), self.propeller)
                .over(whine.fluttering(9.0, 0.5, random), self.whine)
                .over(valves, 0.08 - 0.04 * load);
        }
        all.driven(1.0 + 0.8 * load).high(45.0).low(3800.0 + 2200.0 * load)
    }

    fn exhaust(&self, blank: &Wave, cycles: usize, load: f32, random: &mut Random) -> Wave {
        let mut quirk = || self.unevenness * random.random_range(-1.0..1.0);
        let cylinders: Vec<(usize, f32, f32)> = self.firing.iter().map(|&pipe| (pipe, quirk(), quirk())).collect();
        let (firings, scatter) = (cycles * cylinders.len(), 0.4 - 0.22 * load);
        let puff = once(12.0 * self.blow_s).map(|t, _| expf(-t / self.blow_s) - expf(-6.0 * t / self.blow_s));
        let (mut ports, hunting) = (vec![blank.clone(); self.pipes.len()], blank.wander(6.0, random));
        for (number, &(pipe, lateness, strength)) in cylinders.iter().cycle().take(firings).enumerate() {
            let turn = number as f32 + 0.5 + 0.3 * lateness + 0.12 * scatter * random.random_range(-1.0..1.0);
            let at_s = turn / firings as f32 * blank.seconds();
            let strength = (1.0 + strength) * (1.0 + scatter * random.random_range(-1.0..1.0));
            ports[pipe].add(at_s + 0.002 * scatter * hunting.at(at_s), &puff, strength);
        }
        let mut exhaust = blank.clone();
        for (port, &(length_m, heard)) in ports.iter().zip(self.pipes) {
            // The gas hisses only while it flows.
            let hiss = blank.noise(random).band(1500.0, 0.6).shaped(|t| port.at(t));
            let flow = blank.clone().over(port.high(40.0), 1.0).over(hiss, self.rasp);
            exhaust = exhaust.over(flow.piped(length_m, 0.6), heard);
        }
        let cowling =
            exhaust.resonating(&[(210.0, 2.0, 0.5), (560.0, 2.5, 1.2 + load), (1150.0, 2.5, 1.2 + 2.0 * load)]);
        exhaust.add(0.0, &cowling, 1.0);
        exhaust
    }
}

/// A buzz at the rate of the blades, and the air that each one chops.
fn propeller(blank: &Wave, hz: f32, random: &mut Random) -> Wave {
    let harmonics: Vec<f32> = (1..=18).map(|number| powf(number as f32, -0.9)).collect();
    let beat = blank.tone(|_| hz, &[1.0]);
    let wash = blank.noise(random).band(600.0, 0.7).shaped(|t| 1.0 + 0.8 * beat.at(t));
    blank.clone().over(blank.tone(|_| hz, &harmonics).fluttering(7.0, 0.15, random), 1.0).over(wash, 0.25)
}

/// What the pilot hears of any engine through the frame: a boom, and panels that buzz at its peaks.
pub fn cabin(random: &mut Random) -> Wave {
    let blank = looped(1.5);
    let shake = blank.noise(random).resonating(&[(62.0, 7.0, 1.0), (104.0, 8.0, 0.8), (171.0, 8.0, 0.5)]);
    let loose = 1.2 * shake.rms();
    let buzz = blank.noise(random).shaped(|t| (shake.at(t) - loose).max(0.0));
    blank.over(shake, 1.0).over(buzz.resonating(&[(740.0, 9.0, 1.0), (1270.0, 12.0, 0.7), (2150.0, 12.0, 0.4)]), 0.16)
}

/// Unburnt fuel going off in the pipe, and a few weak firings after it.
pub fn cough(random: &mut Random) -> Wave {
    let (mut pops, mut at_s) = (once(0.45), 0.0);
    for strength in [1.0, 0.35, 0.55, 0.2] {
        let pop = once(0.15).with(0.0, shock(0.003), 1.0).with(0.0, burst(0.016, random).dulled(900.0), 1.4);
        pops = pops.with(at_s, pop, strength).with(at_s, thump(75.0, 0.02), 0.2 * strength);
        at_s += random.random_range(0.05..0.1);
    }
    let clank = modes(0.3, &[(610.0, 0.04, 1.0), (1130.0, 0.03, 0.6), (1790.0, 0.02, 0.4)]);
    pops.piped(1.1, 0.7).with(0.004, clank, 0.15).driven(2.0).low(4500.0)
}
