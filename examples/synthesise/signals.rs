//! Warnings, money and the menu.

use rand::RngExt;

use crate::wave::{Random, Wave, burst, curve, looped, modes, once, thump};

/// A reed horn, in pulses.
pub fn stall_warning(_: &mut Random) -> Wave {
    let horn = looped(0.24).tone(|_| 750.0, &[1.0, 0.35, 0.55, 0.15, 0.22, 0.05, 0.08]);
    horn.shaped(|t| curve(&[(0.0, 0.0), (0.008, 1.0), (0.15, 1.0), (0.17, 0.0)], t))
}

/// Two rising whoops, which cannot be taken for the stall.
pub fn pull_up_warning(_: &mut Random) -> Wave {
    let whoop = once(0.28).tone(|t| 420.0 + 2300.0 * t, &[1.0, 0.2, 0.35, 0.08, 0.12]);
    let whoop = whoop.shaped(|t| curve(&[(0.0, 0.0), (0.015, 0.8), (0.25, 1.0), (0.28, 0.0)], t));
    looped(0.85).with(0.0, whoop.clone(), 1.0).with(0.33, whoop, 1.0)
}

fn coin(random: &mut Random) -> Wave {
    let hz = random.random_range(3200.0..4800.0);
    modes(0.2, &[(hz, 0.035, 1.0), (1.73 * hz, 0.025, 0.7), (2.33 * hz, 0.018, 0.5)])
}

/// A block of wood, or a disc of the menu.
fn block(hz: f32, decay_s: f32, random: &mut Random) -> Wave {
    let grain = [(hz, decay_s, 1.0), (2.57 * hz, 0.5 * decay_s, 0.45), (4.2 * hz, 0.25 * decay_s, 0.2)];
    modes(8.0 * decay_s, &grain).with(0.0, burst(0.0015, random).band(3.0 * hz, 0.8), 0.5)
}

/// A till: the lever, the bell, and coins in the drawer.
pub fn cash(random: &mut Random) -> Wave {
    let bell = [(2093.0, 0.26, 1.0), (2099.0, 0.26, 0.45), (5310.0, 0.12, 0.5), (9480.0, 0.05, 0.25)];
    let lever = (0..3).fold(once(0.9), |lever, tooth| {
        lever.with(0.022 * tooth as f32, burst(0.006, random).resonating(&[(900.0, 4.0, 1.0), (2700.0, 3.0, 1.0)]), 0.7)
    });
    lever.with(0.09, modes(0.81, &bell), 1.0).with(0.16, block(240.0, 0.02, random), 0.35).strewn(
        8,
        random,
        |chance| (0.17 + 0.2 * chance, 0.3),
        coin,
    )
}

/// Coins going out, and two notes going down.
pub fn cost(random: &mut Random) -> Wave {
    once(0.5).with(0.0, block(523.0, 0.045, random), 0.9).with(0.13, block(370.0, 0.07, random), 1.0).strewn(
        5,
        random,
        |chance| (0.2 * chance, 0.4),
        coin,
    )
}

/// Dry and high, to cut through the guns without being taken for a hit on oneself.
pub fn hit_confirmed(random: &mut Random) -> Wave {
    modes(0.12, &[(2350.0, 0.022, 1.0), (3560.0, 0.014, 0.5)]).with(0.0, burst(0.002, random).high(3000.0), 0.5)
}

pub fn menu_move(random: &mut Random) -> Wave {
    block(1150.0, 0.018, random)
}

pub fn menu_choose(random: &mut Random) -> Wave {
    once(0.35).with(0.0, block(784.0, 0.03, random), 0.85).with(0.065, block(1175.0, 0.055, random), 1.0)
}

pub fn menu_knock(random: &mut Random) -> Wave {
    block(470.0, 0.026, random).with(0.0, thump(170.0, 0.012), 0.5)
}
