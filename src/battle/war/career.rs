//! What a mercenary keeps from war to war: an aircraft, a crew, a logbook, medals and enemies.

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::JobKind;
use super::aces::{ACES, Feud};
use crate::assets::{AircraftType, Content, Kit, Upgrade};

use crate::pilot::Skill;

/// Each rank needs this much net worth.
pub const RANK_WORTH: [i32; 9] = [0, 6000, 12_000, 20_000, 32_000, 50_000, 75_000, 110_000, 160_000];
/// In a war, an aircraft costs this many times what it costs in the campaign, above the usual one.
const WAR_PRICES: i32 = 4;
/// Each level of an upgrade costs this much more than the one before.
pub const UPGRADE_DOLLARS: i32 = 3000;
pub const SPARE_DOLLARS: i32 = 5000;
/// A wingman reaches each skill with this much experience.
const EXPERIENCE: [u32; 4] = [0, 4, 14, 36];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Career {
    pub kind: AircraftType,
    pub kit: Kit,
    /// Each of these replaces the aircraft once.
    pub spares: u32,
    pub wingmen: Vec<Wingman>,
    /// This many have ever been hired, which numbers their names.
    pub hired: u32,
    pub logbook: Vec<Entry>,
    pub medals: Vec<Medal>,
    /// They are in the order of [`ACES`].
    pub feuds: [Feud; ACES.len()],
    /// This is the number of the present war, from 1.
    pub war: u32,
    pub wars_won: u32,
    pub defections: u32,
    /// The rank goes by this, so it is never lost.
    pub best_worth: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Wingman {
    pub name: String,
    pub sorties: u32,
    pub kills: u32,
}

/// What becomes of a mercenary whose aircraft is lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Fate {
    /// They put down in a friendly field, and the aircraft was carted home.
    Recovered,
    /// They jumped over friendly ground.
    Rescued,
    /// They came down on the enemy's.
    Ransomed,
    /// They went down with the aircraft, and lived.
    Wounded,
    Killed,
}

/// One sortie in the logbook.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry {
    pub war: u32,
    /// A sortie with no contract has none.
    pub job: Option<JobKind>,
    pub site: crate::sim::SiteId,
    /// This is the site's name if it is a village, which another war's country does not know.
    pub village: String,
    pub is_called_off: bool,
    /// This share of the contract was done, in percent.
    pub done: u32,
    pub kills: u32,
    pub targets: u32,
    /// This is the change in net worth.
    pub profit: i32,
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Medal {
    Invoice,
    Ace,
    HatTrick,
    Scrap,
    Demolition,
    Headhunter,
    Hostage,
    Turncoat,
    Mentor,
    LongService,
    Victor,
    Tycoon,
}

/// The usual aircraft is issued free, and so is any that is cheaper.
pub fn price_of(kind: AircraftType, content: &Content) -> i32 {
    let [price, usual] = [kind, AircraftType::default()].map(|it| content.airframe(it).spec.price as i32);
    WAR_PRICES * (price - usual).max(0)
}

impl Career {
    pub fn starting_in(kind: AircraftType) -> Self {
        Self {
            kind,
            kit: Kit::default(),
            spares: 0,
            wingmen: Vec::new(),
            hired: 0,
            logbook: Vec::new(),
            medals: Vec::new(),
            feuds: Default::default(),
            war: 1,
            wars_won: 0,
            defections: 0,
            best_worth: 0,
        }
    }

    /// Whatever can be owned counts at what it cost, so buying it never lowers the score.
    pub fn net_worth(&self, money: i32, content: &Content) -> i32 {
        let levels: i32 = Upgrade::ALL.iter().flat_map(|&it| 1..=i32::from(self.kit.level(it))).sum();
        money.saturating_add(
            price_of(self.kind, content) + levels * UPGRADE_DOLLARS + self.spares as i32 * SPARE_DOLLARS,
        )
    }

    /// Ranks count from 0.
    pub fn rank(&self) -> usize {
        rank_for(self.best_worth)
    }

    /// Rank brings the command of a larger flight.
    pub fn most_wingmen(&self) -> usize {
        (1 + self.rank() / 2).min(3)
    }

    fn total(&self, count: impl Fn(&Entry) -> u32) -> u32 {
        self.logbook.iter().map(count).fold(0, u32::saturating_add)
    }

    pub fn kills(&self) -> u32 {
        self.total(|it| it.kills)
    }

    pub fn targets(&self) -> u32 {
        self.total(|it| it.targets)
    }

    pub fn contracts(&self) -> u32 {
        self.total(|it| u32::from(it.done == 100))
    }

    /// Pins on those that are newly earned, and lists them.
    pub(super) fn award_medals(&mut self) -> Vec<Medal> {
        let new: Vec<Medal> =
            Medal::ALL.iter().copied().filter(|it| !self.medals.contains(it) && it.is_earned_in(self)).collect();
        self.medals.extend(&new);
        new
    }
}

pub fn rank_for(worth: i32) -> usize {
    RANK_WORTH.iter().rposition(|&it| it <= worth).unwrap_or(0)
}

impl Wingman {
    /// A kill teaches as much as two sorties.
    pub fn skill(&self) -> Skill {
        let experience = self.sorties.saturating_add(self.kills.saturating_mul(2));
        Skill::ALL[EXPERIENCE.iter().rposition(|&it| it <= experience).unwrap_or(0)]
    }

    /// The dollars for one sortie.
    pub fn wage(&self) -> i32 {
        150 * (1 + self.skill() as i32)
    }
}

impl Medal {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn is_earned_in(self, career: &Career) -> bool {
        let any = |test: fn(&Entry) -> bool| career.logbook.iter().any(test);
        match self {
            Self::Invoice => career.contracts() >= 1,
            Self::Ace => career.kills() >= 5,
            Self::HatTrick => any(|it| it.kills >= 3),
            Self::Scrap => career.targets() >= 30,
            Self::Demolition => any(|it| it.done == 100 && matches!(it.job, Some(JobKind::Bridge | JobKind::Runway))),
            Self::Headhunter => career.feuds.iter().any(|it| it.won > 0),
            Self::Hostage => any(|it| it.fate == Some(Fate::Ransomed)),
            Self::Turncoat => career.defections > 0,
            Self::Mentor => career.wingmen.iter().any(|it| it.skill() >= Skill::Ace),
            Self::LongService => career.contracts() >= 25,
            Self::Victor => career.wars_won > 0,
            Self::Tycoon => career.rank() + 1 == RANK_WORTH.len(),
        }
    }
}
