//! Version 2 of a saved game.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::assets::TimeOfDay;
use crate::formats::schema::{self, stored_struct};
use crate::pilot::Grip;
use crate::session::Guest;

/// What a save holds that a session does not know.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub time: TimeOfDay,
    /// It tells one campaign from another in the Hall of Shame.
    pub career: u64,
    pub grip: Grip,
    /// The player's flight so far, which the debriefing draws.
    pub track: Vec<Vec2>,
    /// Only a server has any.
    pub guests: Vec<Guest>,
}

stored_struct! {
    StoredExtras for Extras {
        time: schema::mission::TimeOfDay, career: u64, grip: schema::player::Grip, #[serde(default)] track: Vec<[f32; 2]>,
        #[serde(default)] guests: Vec<schema::guests::Guest>,
    }
}

#[derive(Serialize, Deserialize)]
pub struct Game {
    pub battle: schema::battle::Battle,
    pub players: Vec<(schema::player::Player, Option<schema::player::Autopilot>)>,
    pub extras: StoredExtras,
}
