//! What a server says.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::up::Release;
use crate::formats::schema::battle::Score;
use crate::formats::schema::guests::Talk;
use crate::formats::schema::land::{Country, Terrain};
use crate::formats::schema::mission::{Text, TimeOfDay};
use crate::formats::schema::player::{Errand, Orders};
use crate::formats::schema::units::{Bomb, Camp, Lot, Quarry, Shooter};
use crate::formats::schema::views::{Board, Contest, Event, Player};
use crate::formats::schema::war::Mercenary;
use crate::formats::schema::world::Rules;
use crate::formats::schema::{Line, Speed, stored_enum, stored_struct};
use crate::view;

#[derive(Serialize, Deserialize)]
pub enum Tidings {
    /// It is the last message. This and its own first variant keep their places in every version.
    Refused(Refusal),
    Welcome(Box<Welcome>),
    Update(Update),
    /// Whether the battle stands still. While it does, this is repeated, as the only sign of life.
    Paused(bool),
}

/// Why a client is not let in, or not kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    Version(Release),
    /// The server's data folder has the first of these files and the client's has not. For the second it is the other
    /// way round, and the third differ.
    Content([Vec<String>; 3]),
    NoPassword,
    WrongPassword,
    /// Wrong passwords have come from that address, and the next try is in this many seconds.
    Wait(u32),
    Full,
    Kicked,
    Flooding,
    Malformed,
    Silent,
    Slow,
    /// The same person has come back by another link.
    Replaced,
    Closing,
}

/// It begins each battle.
#[derive(Serialize, Deserialize)]
pub struct Welcome {
    pub battle: u32,
    pub name: Line,
    pub is_host: bool,
    pub contest: Contest,
    /// A mission has these two.
    pub title: Option<Text>,
    pub briefing: Option<Text>,
    pub seed: u64,
    pub time: TimeOfDay,
    pub terrain: Terrain,
    pub country: Country,
    pub rules: Rules,
    pub wind: Speed,
    /// It is a datagram, but with every row in it.
    pub snapshot: Vec<u8>,
    pub update: Update,
}

/// How many things have an id.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Census {
    pub aircraft: u16,
    pub targets: u16,
}

/// What has happened up to a tick.
#[derive(Serialize, Deserialize)]
pub struct Update {
    pub tick: u64,
    pub census: Census,
    /// A hit's place is from the middle of its victim, which the client shows at another time.
    pub events: Vec<Event>,
    /// These have been let go, and are where they are at this tick.
    pub bombs: Vec<Bomb>,
    pub messages: Vec<Text>,
    pub talk: Vec<Talk>,
    /// Each is a [`Part`], which is sent only when its bytes have changed.
    pub parts: Vec<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "one lasts only while it is written or read")]
pub enum Part {
    Board(Board),
    Player(Option<Player>),
    Mercenary(Option<Mercenary>),
    /// Only a program is told this.
    Duty(Option<(Orders, Errand)>),
    /// The aircraft that the camera is on, with what its pilot is doing and to whom.
    Intent(Option<(u32, u8, Option<Quarry>)>),
    Lobby(Lobby),
    Scores {
        camps: Vec<Score>,
        tallies: Vec<u64>,
    },
    Lots(Vec<Lot>),
}

stored_struct! { Lobby for view::Lobby { people: Vec<Person>, recruiting: Vec<Camp>, verdict: Option<(Verdict, u32)> } }
stored_struct! {
    Person for view::Person { name: Line, seat: Option<(Camp, u32)>, kills: u32, losses: u32, ping_ms: u32, is_robot: bool }
}
stored_enum! {
    Verdict for view::Verdict {
        Won(camp: Camp), Draw, Accomplished(text: Option<Text>), Failed(text: Option<Text>), Abandoned,
    }
}

/// A snapshot begins with this, and its rows follow.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub battle: u32,
    pub tick: u64,
    pub census: Census,
    pub seat: Option<Seat>,
    /// Of the inputs that have come since the last snapshot, the one for this tick was the latest, by this many ticks.
    pub lateness: Option<(u64, i16)>,
    pub shots: Vec<Shot>,
}

/// The aircraft that the client is to predict.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub aircraft: u32,
    /// Whether the inputs fly it, and not the autopilot.
    pub is_steered: bool,
}

/// A round from the ground or from a rear gunner. A client works out those of the fixed guns from their triggers.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shot {
    pub by: Shooter,
    /// It is in quarters of a metre from the shooter.
    pub muzzle: [i8; 3],
    pub velocity: [i16; 3],
    /// It is rounded to whole machine-gun hits.
    pub damage: u8,
}

impl Census {
    /// A snapshot numbers the aircraft first and then the targets, in this many bits. 0 ends it.
    pub fn id_bits(self) -> u32 {
        u32::BITS - (u32::from(self.aircraft) + u32::from(self.targets)).leading_zeros()
    }
}
