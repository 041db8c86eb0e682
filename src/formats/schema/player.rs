//! Stored pilots: the roster, what the bots have been told, and the players.

use serde::{Deserialize, Serialize};

use super::Place;
use super::units::{Camp, Command, Quarry};
use crate::battle::{self, campaign};
use crate::{pilot, session, view};

stored_struct! { Member for battle::Member { name: String, role: Role, record: Record, traded: i32 } }

stored_enum! { Role for battle::Role { Bot, Player, Robot } }

stored_struct! {
    Record for battle::Record {
        kills: u32, targets: u32, bounties: u32, losses: u32, shots: u32, hits: u32, earned: i64, spent: i64,
        score: i32,
    }
}

stored_enum! { Skill for pilot::Skill { Rookie, Veteran, Ace, Legend } }

stored_enum! { Orders for pilot::Orders { Hunt, Raid, Hold, Land } }

stored_enum! {
    Errand for pilot::Errand {
        None, Route { points: Vec<Place>, repeats: bool }, Wait(at: Place), Destroy(quarries: Vec<Quarry>),
        Escort(friends: Vec<u32>), Cover(targets: Vec<u32>), Figure(figure: Figure),
    }
}
stored_enum! { Figure for pilot::Figure { Dive, Climb, Level, Loop, Roll, Stall, Spin } }

stored_enum! {
    #[derive(Default)]
    WingOrder for pilot::WingOrder { #[default] Engage, Cover, FormUp, Attack(quarry: Quarry), GoHome }
}

stored_struct! { #[derive(Default)] Flight for pilot::Flight { members: Vec<u32>, order: WingOrder } }

stored_struct! {
    #[derive(Default)]
    Wing for view::Wing { members: Vec<u32>, order: Option<(WingOrder, u64)>, answered: usize }
}

/// This is all that lasts of a built-in pilot. The rest is working memory.
#[derive(Serialize, Deserialize)]
pub struct Duty {
    pub skill: Skill,
    pub orders: Orders,
    pub errand: Errand,
    #[serde(default)]
    pub flight: Flight,
}

stored_enum! { Autopilot for pilot::Autopilot { Hold, Sortie, Land(field: Option<u8>), GoTo(place: [f32; 2]) } }

stored_struct! { Terms for battle::Terms { mortal: bool, easy: bool, viewall: bool, gruge: bool } }

stored_struct! {
    Landing for pilot::Landing { sink: f32, off_centre: f32, on_the_runway: bool, stopped_at: Option<u64> }
}

stored_enum! {
    Task for campaign::Task {
        Park, Wait, TakeOff, Destroy { quarry: Quarry, dollars: i32, bounty: bool }, GoHome(need: Need), Choose,
        Watch(place: [f32; 2]),
    }
}

stored_enum! { Need for campaign::Need { Fuel, Repairs, Weapons, Rest } }

stored_struct! { Grip for pilot::Grip { keys: [f32; 3], mouse_stick: [f32; 2], aim: Option<[f32; 4]> } }

stored_struct! {
    /// Their autopilot needs the battle to be set up again, so the game stores its mode.
    Player for session::Player {
        pilot: u32, aircraft: u32, camp: Camp, terms: Terms, levers: Command, bombs_selected: bool,
        target: Option<u32>, target_picked: bool, landing: Option<Landing>, flags: Vec<[f32; 2]>, task: Option<Task>,
        home: Option<u8>, worth: u32, began_rich: bool, lost_s: f32, target_lost_s: f32, wing: Wing,
    }
    with |_scope| { input: Default::default(), autopilot: None, assists: Default::default(), favourite: None, keeps_seat: false }
    if |it| it.lost_s >= 0.0
}
