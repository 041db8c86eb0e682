//! The weights by which a pilot judges a future. `fachoda tune` finds them, and prints them as they are written here.

use crate::pilot::gunnery::Trigger;

macro_rules! style {
    ($($(#[$doc:meta])* $name:ident: $value:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Style { $($(#[$doc])* pub $name: f32,)* }

        impl Style {
            pub const TUNED: Self = Self { $($name: $value,)* };

            /// Lists every weight by name. All are above 0.
            pub fn weights(&mut self) -> Vec<(&'static str, &mut f32)> { vec![$((stringify!($name), &mut self.$name),)*] }
        }
    };
}

style! {
    /// How much being hit counts against hitting.
    caution: 4.5,
    /// The share of each side's firepower that a perfect shot is expected to bring to bear.
    own_lethality: 2.0,
    enemy_lethality: 0.31,
    /// A shot loses this share of its worth for each second that it is ahead.
    own_discount: 0.057,
    enemy_discount: 0.16,
    /// A nose that is foreseen to be this near to the lead may well be on it, in radians. That grows by the share
    /// `blur` for each second ahead.
    own_cone: 0.13,
    enemy_cone: 0.092,
    seen_cone: 0.074,
    blur: 0.33,
    /// The scatter of a burst, in radians.
    own_spread: 0.018,
    enemy_spread: 0.001,
    /// The share of the enemy's past jinking that is expected to go on, and the jinking that the pilot expects of itself.
    own_doubt: 0.47,
    enemy_doubt: 3.8,
    /// The odds that an enemy allows for its target's turn.
    enemy_reading: 0.23,
    /// The aim allows for this share of the foreseen change in the enemy's turn, as it will be this much later.
    anticipation: 1.0,
    aim_lag_s: 0.085,
    /// The pilot fires when it is this near to the lead, in metres, and the more so for a target that jinks.
    trigger_m: 4.5,
    trigger_doubt: 1.8,
    /// The worth of each second after a kill.
    victory: 0.076,
    /// The worth of being able to bring the guns to bear sooner than the enemy, and of its needing long to.
    angles: 2.8,
    safety: 0.047,
    /// Those two count for half at this range.
    reach_m: 320.0,
    /// The worth of having more energy than the enemy, and of being above it.
    energy: 0.04,
    height: 0.02,
    /// Against a better turner, these are the worth of being the faster and of being this far away.
    hit_and_run: 3.0,
    room: 1.8,
    room_m: 700.0,
    /// The cost of each kilometre between them.
    closing: 0.22,
    collision: 0.24,
    /// How soon an enemy that is busy elsewhere is expected to turn on the pilot, per second.
    wariness: 0.034,
    /// The flaps that an enemy is expected to use in a turn.
    enemy_flaps: 0.85,
    /// A lead in the angles of this many seconds, and one in energy of this many metres, has half the worth of any.
    lead_s: 6.5,
    lead_m: 260.0,
    /// The end of a future counts for this much more than its start.
    hindsight: 5.3,
    /// A pilot who has had no shot for this long takes twice the risks.
    patience_s: 83.0,
    /// It likes to sit this far behind its target.
    saddle_m: 240.0,
    /// A new manoeuvre must be this much better than the present one.
    loyalty: 0.0091,
    /// The pilot fires when it expects this share of the rounds to hit.
    thrift: 0.043,
}

impl Style {
    pub fn trigger(&self) -> Trigger {
        Trigger { thrift: self.thrift, within_m: self.trigger_m, doubt: self.trigger_doubt }
    }
}
