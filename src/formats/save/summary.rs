//! What the menu says of a save, which can be read without the rest.

use super::provenance::Provenance;
use crate::assets::Text;
use crate::formats::schema::{self, stored_enum, stored_struct};
use crate::session::Session;
use crate::sim::Situation;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub kind: Kind,
    pub seconds: f64,
    /// This is the stem of the file of the first player's aircraft.
    pub aircraft: Option<String>,
    pub automatic: bool,
    /// A save of version 1 has none.
    pub content: Option<Provenance>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Campaign {
        money: i32,
    },
    KillEmAll,
    Mission(Text),
    /// This is the number of the war in its career, with the pilot's name and net worth.
    War {
        number: u32,
        pilot: String,
        worth: i32,
    },
}

stored_struct! {
    StoredSummary for Summary {
        kind: StoredKind, seconds: f64, aircraft: Option<String>, automatic: bool, content: Option<StoredProvenance>,
    }
}

stored_enum! {
    StoredKind for Kind {
        Campaign { money: i32 }, KillEmAll, Mission(title: schema::mission::Text),
        War { number: u32, pilot: String, worth: i32 },
    }
}

stored_struct! { StoredProvenance for Provenance { folder: Option<String>, files: Vec<(String, u64)> } }

impl Summary {
    pub(super) fn of(session: &Session, automatic: bool) -> Self {
        let (battle, player) = (session.battle(), session.players().first());
        let kind = match battle.script() {
            Some(script) => Kind::Mission(script.mission.title.clone()),
            None if battle.setup().is_campaign() => {
                Kind::Campaign { money: player.map_or(0, |it| battle.world.accounts[it.pilot.index()]) }
            }
            None => match player.and_then(|it| it.mercenary(battle)) {
                Some(it) => Kind::War {
                    number: it.career.war,
                    pilot: battle.roster[it.pilot].name.clone(),
                    worth: it.net_worth(&battle.world),
                },
                None => Kind::KillEmAll,
            },
        };
        let aircraft = player.map(|it| battle.world.aircraft(it.aircraft).frame.spec.stem.clone());
        Self { kind, seconds: battle.seconds(), aircraft, automatic, content: Some(Provenance::used_by(&battle.world)) }
    }
}
