//! The battle that the set-up page describes, which every other way of starting a game borrows from.

use std::sync::Arc;

use super::gameplay::Options;
use crate::assets::{AircraftType, Biome, TimeOfDay};
use crate::battle::mission::Mission;
use crate::battle::{Mode, Setup, Terms};
use crate::pilot::Skill;
use crate::terrain::Relief;

pub struct Plan {
    pub options: Options,
    /// Whether the player has chosen any of it, so that instant action should use it.
    pub is_chosen: bool,
    pub next_career: u64,
}

impl Plan {
    /// A mission or a duel is no plan for other battles, and lends them only its seed and its terms.
    pub fn new(asked: &Options, career: u64) -> Self {
        let Options { setup, terms, robots, .. } = asked;
        let usual = |mode| Setup {
            player: Some(Default::default()),
            difficulty: setup.difficulty,
            realism: setup.realism,
            ..Setup::new(mode, setup.seed).with_content(&setup.content)
        };
        if setup.mission.is_some() || setup.round.is_some() {
            return Self {
                options: Options { terms: *terms, ..Options::new(usual(Mode::KillEmAll)) },
                is_chosen: false,
                next_career: career,
            };
        }
        let is_chosen = *setup != usual(setup.mode) || robots.is_some() || *terms != Terms::default();
        Self { options: asked.clone(), is_chosen, next_career: career }
    }

    /// Until the player sets up something else, it is a small battle of rookies, in a fast aircraft.
    pub fn instant_action(&self, kind: Option<AircraftType>) -> Options {
        let mut options = self.options.clone();
        if !self.is_chosen {
            (options.setup.drones, options.setup.skill) = (27, Skill::Rookie);
            options.setup.player = Some((Default::default(), AircraftType::Spitflame));
        }
        options.setup.mode = Mode::KillEmAll;
        options.setup.player =
            kind.map(|kind| (options.setup.player.unwrap_or_default().0, kind)).or(options.setup.player);
        options
    }

    /// `mode` is the campaign or a war.
    pub fn campaign(&self, mode: Mode) -> Options {
        let setup = &self.options.setup;
        Options {
            setup: Setup { mode, hero: None, player: Some(setup.player.unwrap_or_default()), ..setup.clone() },
            ..self.options.clone()
        }
    }

    pub fn mission(&self, mission: &Arc<Mission>) -> Options {
        let Options { setup, terms, .. } = &self.options;
        Options {
            terms: *terms,
            ..Options::new(Setup {
                difficulty: setup.difficulty,
                realism: setup.realism,
                ..Setup::of_mission(mission.clone(), setup.seed).with_content(&setup.content)
            })
        }
    }

    /// Returns the bots' battle behind the menus.
    pub fn backdrop(&self) -> Options {
        let Setup { seed, content, .. } = &self.options.setup;
        let relief = Relief { biome: Biome::ALL[*seed as usize % Biome::ALL.len()], ..Relief::default() };
        let setup = Setup {
            drones: 40,
            tanks: 60,
            respawn: true,
            relief,
            ..Setup::new(Mode::KillEmAll, *seed).with_content(content)
        };
        Options { time: [TimeOfDay::Dawn, TimeOfDay::Day, TimeOfDay::Dusk][*seed as usize % 3], ..Options::new(setup) }
    }
}
