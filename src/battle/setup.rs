//! What a battle is made from.

use std::sync::Arc;

use serde::Serialize;

use super::Difficulty;
use super::duel::Round;
use super::mission::Mission;
use crate::assets::{AircraftType, Content, Weather};
use crate::pilot::{Orders, Skill};
use crate::sim::{Camp, Realism, Rules, Sensing};
use crate::terrain::Relief;

/// The kind of battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Mode {
    /// Everyone starts at an airfield, and flies raids on the other camps.
    #[default]
    Campaign,
    /// Everyone starts in the air and converges on the middle. The last camp flying wins.
    KillEmAll,
    /// The campaign with a front that moves. The camp that takes every airfield wins.
    War,
}

/// The same setup and the same commands always give the same battle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Setup {
    /// The kind of battle.
    pub mode: Mode,
    /// Chooses the country, the wind and every chance.
    pub seed: u64,
    /// How many built-in pilots there are, up to [`Self::MAX_DRONES`].
    pub drones: u32,
    /// The skill of the built-in pilots.
    pub skill: Skill,
    /// Whether the lost are replaced.
    pub respawn: bool,
    /// One more aircraft, which [`Battle::player`](super::Battle::player) names.
    pub player: Option<(Camp, AircraftType)>,
    /// Shared between the camps, up to [`Self::MAX_TANKS`].
    pub tanks: u32,
    /// The flight model. A mission that names one has its own.
    pub realism: Realism,
    /// What a [`Pilot`](crate::Pilot) of your own knows of its enemies.
    pub sensing: Sensing,
    pub(crate) relief: Relief,
    /// A mission has its own.
    pub(crate) weather: Weather,
    /// A bot of this skill has the player's seat.
    pub(crate) hero: Option<Skill>,
    /// These take the place of `skill`, in the order of the camps.
    pub(crate) camp_skills: Option<[Skill; 4]>,
    /// It holds for a war or a mission.
    pub(crate) difficulty: Difficulty,
    /// It gives the country and the forces. The seed still chooses every chance, and the skill is that of the
    /// built-in pilot in the player's seat.
    pub(crate) mission: Option<Arc<Mission>>,
    #[serde(skip)]
    pub(crate) content: Arc<Content>,
    /// It takes the place of the forces and the land. A saved duel flies on without it.
    #[serde(skip)]
    pub(crate) round: Option<Round>,
}

impl Setup {
    /// More drones than this count as this many.
    pub const MAX_DRONES: u32 = 10_000;

    /// More tanks than this count as this many.
    pub const MAX_TANKS: u32 = 10_000;

    /// Thirty veterans, 150 tanks and no player.
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            drones: 30,
            skill: Skill::default(),
            respawn: false,
            player: None,
            tanks: 150,
            relief: Relief::default(),
            weather: Weather::default(),
            hero: None,
            camp_skills: None,
            difficulty: Difficulty::default(),
            realism: Realism::default(),
            sensing: Sensing::default(),
            mission: None,
            round: None,
            content: Content::built_in(),
        }
    }

    pub(crate) fn with_content(self, content: &Arc<Content>) -> Self {
        Self { content: content.clone(), ..self }
    }

    pub(crate) fn of_mission(mission: Arc<Mission>, seed: u64) -> Self {
        Self { player: Some(mission.player()), mission: Some(mission), ..Self::new(Mode::KillEmAll, seed) }
    }

    pub(crate) fn of_round(round: Round, seed: u64) -> Self {
        Self { round: Some(round), ..Self::new(Mode::KillEmAll, seed) }
    }

    /// These are the rules of a mission or a duel, to which an open battle adds.
    pub(super) fn rules(&self) -> Rules {
        let realism = self.mission.as_ref().and_then(|it| it.realism).unwrap_or(self.realism);
        let weather = self.mission.as_ref().map_or(self.weather, |it| it.weather);
        Rules { realism, weather, sensing: self.sensing, ..Rules::default() }
    }

    pub(super) fn orders(&self) -> Orders {
        if self.mode == Mode::KillEmAll { Orders::Hunt } else { Orders::Raid }
    }

    pub(super) fn skill_of(&self, camp: Camp) -> Skill {
        let usual = self.camp_skills.map_or(self.skill, |it| it[camp.index()]);
        if self.is_war() && self.player.is_some_and(|it| it.0 != camp) { self.difficulty.enemy(usual) } else { usual }
    }

    /// Gives one camp's pilots the next skill up.
    pub(crate) fn skills_favouring(&self, camp: Camp) -> [Skill; 4] {
        Camp::ALL.map(|it| self.skill.shifted((it == camp).into()))
    }

    pub(crate) fn is_war(&self) -> bool {
        self.mode == Mode::War && self.mission.is_none()
    }

    pub(crate) fn is_campaign(&self) -> bool {
        self.mode == Mode::Campaign && self.mission.is_none()
    }
}

/// The options that change the player's own lot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Terms {
    pub mortal: bool,
    /// The aircraft takes a third of the damage, and pulls up by itself.
    pub easy: bool,
    pub viewall: bool,
    pub gruge: bool,
}
