//! The weights by which a pilot judges a future. `fachoda tune` finds them.
//!
//! Each has two values: for a fighter, and for a biplane, which turns on the spot and can run from nothing.

use serde::{Deserialize, Serialize};

use crate::assets::Airframe;
use crate::pilot::gunnery::Trigger;

/// A type that stalls below this speed fights as a biplane.
const BIPLANE_STALL_MPS: f32 = 25.0;

macro_rules! style {
    ($($(#[$doc:meta])* $name:ident: [$fighter:literal, $biplane:literal],)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Style { $($(#[$doc])* pub $name: f32,)* }

        impl Style {
            const TUNED: [Self; 2] = [Self { $($name: $fighter,)* }, Self { $($name: $biplane,)* }];

            /// Lists every weight by name. All are above 0.
            pub fn weights(&mut self) -> Vec<(&'static str, &mut f32)> { vec![$((stringify!($name), &mut self.$name),)*] }
        }
    };
}

style! {
    /// How much being hit counts against hitting.
    caution: [21.0, 6.0],
    /// The share of each side's firepower that a perfect shot is expected to bring to bear.
    own_lethality: [2.7, 3.5],
    enemy_lethality: [0.18, 0.28],
    /// A shot loses this share of its worth for each second that it is ahead.
    own_discount: [0.059, 0.045],
    enemy_discount: [0.22, 0.095],
    /// A nose that is foreseen to be this near to the lead may well be on it, in radians. That grows by the share
    /// `blur` for each second ahead.
    own_cone: [0.062, 0.16],
    enemy_cone: [0.14, 0.11],
    seen_cone: [0.077, 0.052],
    blur: [0.25, 0.25],
    /// The scatter of a burst, in radians.
    own_spread: [0.022, 0.036],
    enemy_spread: [0.001, 0.0006],
    /// The share of the enemy's past jinking that is expected to go on, and the jinking that the pilot expects of itself.
    own_doubt: [0.41, 0.63],
    enemy_doubt: [4.5, 4.9],
    /// The odds that an enemy allows for its target's turn.
    enemy_reading: [0.15, 0.16],
    /// The aim allows for this share of the foreseen change in the enemy's turn, as it will be this much later.
    anticipation: [0.56, 0.62],
    aim_lag_s: [0.14, 0.11],
    /// The pilot fires when it is this near to the lead, in metres, and the more so for a target that jinks.
    trigger_m: [6.9, 3.3],
    trigger_doubt: [2.4, 6.0],
    /// On the lead, it closes its error of aim this much faster than the autopilot would, per second.
    snap: [7.0, 6.0],
    /// It swerves this long before it would meet its enemy, and that long if it is firing.
    flinch_s: [0.8, 1.1],
    firing_flinch_s: [0.27, 0.35],
    /// The worth of each second after a kill.
    victory: [0.16, 0.13],
    /// The worth of being able to bring the guns to bear sooner than the enemy, and of its needing long to.
    angles: [2.9, 1.8],
    safety: [0.06, 0.14],
    /// Those two count for half at this range.
    reach_m: [390.0, 380.0],
    /// The worth of having more energy than the enemy, and of being above it.
    energy: [0.035, 0.045],
    height: [0.034, 0.026],
    /// Against a better turner, these are the worth of being the faster and of being this far away.
    hit_and_run: [1.3, 2.4],
    room: [1.2, 0.94],
    room_m: [1300.0, 1500.0],
    /// The cost of each kilometre between them.
    closing: [0.17, 0.19],
    collision: [0.082, 0.18],
    /// How soon an enemy that is busy elsewhere is expected to turn on the pilot, per second.
    wariness: [0.04, 0.03],
    /// The flaps that an enemy is expected to use in a turn.
    enemy_flaps: [0.47, 0.66],
    /// A lead in the angles of this many seconds, and one in energy of this many metres, has half the worth of any.
    lead_s: [3.6, 5.5],
    lead_m: [430.0, 220.0],
    /// The end of a future counts for this much more than its start.
    hindsight: [7.0, 6.9],
    /// A pilot who has had no shot for this long takes twice the risks.
    patience_s: [76.0, 94.0],
    /// It likes to sit this far behind its target.
    saddle_m: [500.0, 310.0],
    /// A new manoeuvre must be this much better than the present one.
    loyalty: [0.022, 0.016],
    /// The pilot fires when it expects this share of the rounds to hit.
    thrift: [0.024, 0.042],
}

/// What sets one ace's way of fighting apart from another's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Temper {
    /// Takes every head-on pass.
    Reckless,
    /// Wins height, dives, and climbs away again.
    Lofty,
    /// Stays close, and turns.
    Clinging,
    /// Keeps its distance, and risks nothing.
    Wary,
}

impl Style {
    const TEMPERED: [[Self; 2]; 4] = [
        Self::bent(Temper::Reckless),
        Self::bent(Temper::Lofty),
        Self::bent(Temper::Clinging),
        Self::bent(Temper::Wary),
    ];

    const fn bent(temper: Temper) -> [Self; 2] {
        [Self::TUNED[0].bent_by(temper), Self::TUNED[1].bent_by(temper)]
    }

    const fn bent_by(self, temper: Temper) -> Self {
        match temper {
            Temper::Reckless => Self { caution: 0.15 * self.caution, closing: 3.0 * self.closing, ..self },
            Temper::Lofty => Self { energy: 8.0 * self.energy, height: 12.0 * self.height, ..self },
            Temper::Clinging => {
                Self { angles: 2.5 * self.angles, saddle_m: 0.4 * self.saddle_m, energy: 0.2 * self.energy, ..self }
            }
            Temper::Wary => Self { caution: 2.5 * self.caution, safety: 4.0 * self.safety, ..self },
        }
    }

    pub fn of(frame: &Airframe) -> &'static Self {
        Self::with_temper(frame, None)
    }

    pub fn with_temper(frame: &Airframe, temper: Option<Temper>) -> &'static Self {
        let styles = temper.map_or(&Self::TUNED, |it| &Self::TEMPERED[it as usize]);
        &styles[usize::from(frame.stall_mps < BIPLANE_STALL_MPS)]
    }

    pub fn trigger(&self) -> Trigger {
        Trigger { thrift: self.thrift, within_m: self.trigger_m, doubt: self.trigger_doubt }
    }
}
