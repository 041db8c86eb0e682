//! A stored war: its staffs, and its mercenaries with their careers.

use anyhow::Result;

use super::units::{Camp, Kit, Quarry, TargetKind};
use super::{Schema, Scope, Whole};
use crate::assets::Content;
use crate::battle::war::aces::{self, ACES};
use crate::battle::war::{self, career};
use crate::math::Random;

stored_struct! {
    War for war::War {
        seats: Vec<Seat>, objectives: Vec<Option<Objective>>, pacts: Vec<Pact>, mercenaries: Vec<Mercenary>, random: Random,
    }
}

impl Schema<Box<war::War>> for War {
    fn store(live: &Box<war::War>, content: &Content) -> Self {
        Schema::store(&**live, content)
    }

    fn load(self, scope: &Scope) -> Result<Box<war::War>> {
        Schema::<war::War>::load(self, scope).map(Box::new)
    }
}

stored_struct! {
    Seat for war::Seat { kind: String, ace: Option<usize>, is_private: bool, job: Option<(Job, u64)> }
    if |it| it.ace < Some(ACES.len())
}
stored_struct! { Objective for war::Objective { from: u8, site: u8 } }
stored_struct! { Pact for war::Pact { camps: (Camp, Camp), until: u64 } }
stored_struct! { Job for war::Job { kind: JobKind, site: u8, place: [f32; 2], quarries: Vec<Quarry> } }
stored_enum! {
    JobKind for war::JobKind {
        Column, Garrison, Factory, Depot, Lorry, Ship, Bridge, Runway, Tower, Intercept, Escort, Patrol, Feud,
    }
}
stored_struct! {
    Contract for war::Contract {
        job: Job, risk: u8, dollars: i32, needed: u32, done: Whole, arrived_at: Option<Whole>, lapses_at: u64, settled: Option<u32>,
    }
    if |it| (1..=3).contains(&it.risk) && (0..1_000_000).contains(&it.dollars) && it.needed < 10_000 && it.settled <= Some(100)
}
stored_struct! {
    Mercenary for war::Mercenary {
        pilot: u32, aircraft: u32, camp: Camp, is_hero: bool, career: Career, offers: Vec<Contract>, offered_at: Whole,
        rival_offer: Option<Offer>, wants_out: bool, sortie: Option<Sortie>, report: Option<Report>,
        absence: Option<Absence>, crew: Vec<u32>, taunt: Option<Taunt>, hunted_at: Whole, is_mortal: bool, is_out: bool,
    }
}
stored_struct! { Offer for war::Offer { camp: Camp, dollars: Whole } }
stored_struct! {
    Sortie for war::Sortie {
        contract: Option<Contract>, wingmen: usize, has_flown: bool, worth: i32, holders: Vec<Camp>, kills: Whole, rewards: i32,
        wrecks: Vec<(Option<TargetKind>, [f32; 2])>, fallen: Vec<String>,
    }
}
stored_struct! { Report for war::Report { sortie: Sortie, medals: Vec<Medal>, is_promoted: bool, ransom: i32 } }
stored_struct! { Absence for war::Absence { lost_at: Whole, has_left: bool, fate: Option<Fate>, dollars: i32, until: u64 } }
stored_enum! { Fate for war::Fate { Recovered, Rescued, Ransomed, Wounded, Killed } }
stored_struct! { Taunt for aces::Taunt { ace: usize, mood: Mood, tick: Whole } if |it| it.ace < ACES.len() }
stored_enum! { Mood for aces::Mood { Greeting, Rematch, Scorn, Gloating, Beaten } }
stored_struct! { Feud for aces::Feud { won: Whole, lost: Whole, is_open: bool } }
stored_struct! {
    Career for career::Career {
        kind: String, kit: Kit, spares: u32, wingmen: Vec<Wingman>, hired: u32, logbook: Vec<Entry>, medals: Vec<Medal>,
        feuds: Vec<Feud>, war: Whole, wars_won: Whole, defections: Whole, best_worth: i32,
    }
    if |it| it.spares < 100 && it.wingmen.len() <= 3
}
stored_struct! { Wingman for career::Wingman { name: String, sorties: Whole, kills: Whole } }
stored_struct! {
    Entry for career::Entry {
        war: u32, job: Option<JobKind>, site: u8, village: String, is_called_off: bool, done: u32, kills: Whole, targets: Whole, profit: i32,
        fate: Option<Fate>,
    }
}
stored_enum! {
    Medal for career::Medal {
        Invoice, Ace, HatTrick, Scrap, Demolition, Headhunter, Hostage, Turncoat, Mentor, LongService, Victor, Tycoon,
    }
}
