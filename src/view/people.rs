//! Who is on a server, and what they say.

use crate::assets::Text;
use crate::sim::{AircraftId, Camp};

#[derive(Clone, Debug, PartialEq)]
pub struct Person {
    /// Nobody else on the server has it.
    pub name: String,
    /// A spectator has none.
    pub seat: Option<(Camp, AircraftId)>,
    pub kills: u32,
    pub losses: u32,
    pub ping_ms: u32,
    pub is_robot: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Talk {
    /// A spectator has no camp, and the server's own words have no name either.
    Said {
        name: String,
        camp: Option<Camp>,
        text: String,
        is_for_the_camp: bool,
    },
    Joined(String),
    Left(String),
    Kicked(String),
}

/// What a server says of its battle as a whole.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lobby {
    /// The best are first.
    pub people: Vec<Person>,
    /// A newcomer may fly for these camps. The one with the fewest people is first.
    pub recruiting: Vec<Camp>,
    /// How it ended, and in how many seconds the next begins.
    pub verdict: Option<(Verdict, u32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Won(Camp),
    Draw,
    /// These two end a mission, and may come with its own words.
    Accomplished(Option<Text>),
    Failed(Option<Text>),
    /// Only bots are left to fight it out.
    Abandoned,
}
