//! What a battle is made from.

use crate::assets::AircraftType;
use crate::pilot::Skill;
use crate::sim::Camp;

/// The kind of battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Everyone starts at an airfield, and flies raids on the other camps.
    #[default]
    Campaign,
    /// Everyone starts in the air and converges on the middle. The last camp flying wins.
    KillEmAll,
}

/// The same setup and the same commands always give the same battle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// The kind of battle.
    pub mode: Mode,
    /// Chooses the country, the wind and every chance.
    pub seed: u64,
    /// How many built-in pilots there are, up to [`Self::MAX_DRONES`].
    pub drones: u32,
    /// Of the built-in pilots.
    pub skill: Skill,
    /// Whether the lost are replaced.
    pub respawn: bool,
    /// One more aircraft, which [`Battle::player`](super::Battle::player) names.
    pub player: Option<(Camp, AircraftType)>,
}

impl Setup {
    /// More drones than this count as this many.
    pub const MAX_DRONES: u32 = 10_000;

    /// Thirty veterans and no player.
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self { mode, seed, drones: 30, skill: Skill::default(), respawn: false, player: None }
    }
}
