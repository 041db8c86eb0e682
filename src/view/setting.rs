//! The part of a view that lasts for a whole battle.

use std::sync::Arc;

use glam::Vec3;

use crate::assets::{Content, Text};
use crate::battle::{Battle, Mode, Plan};
use crate::sim::{Country, Rules, World};
use crate::terrain::{Clouds, Terrain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    Campaign,
    KillEmAll,
    Mission,
    Duel,
    War,
}

#[derive(Debug)]
pub struct Setting {
    pub content: Arc<Content>,
    pub terrain: Arc<Terrain>,
    pub country: Arc<Country>,
    pub clouds: Arc<Clouds>,
    pub rules: Rules,
    pub breeze: Vec3,
    pub contest: Contest,
    pub seed: u64,
    /// Only a mission has one.
    pub title: Option<Text>,
}

impl Contest {
    pub fn of(battle: &Battle) -> Self {
        match (&battle.plan, battle.setup().mode) {
            (Plan::Mission(_), _) => Self::Mission,
            (Plan::Duel, _) => Self::Duel,
            (Plan::Open(_), Mode::Campaign) => Self::Campaign,
            (Plan::War(_), _) => Self::War,
            (Plan::Open(_), _) => Self::KillEmAll,
        }
    }
}

impl Setting {
    pub fn of(battle: &Battle) -> Arc<Self> {
        let title = battle.script().map(|it| it.mission.title.clone());
        Self::around(&battle.world, Contest::of(battle), battle.setup().seed, title)
    }

    pub fn around(world: &World, contest: Contest, seed: u64, title: Option<Text>) -> Arc<Self> {
        Arc::new(Self {
            content: world.content.clone(),
            terrain: world.terrain.clone(),
            country: world.country.clone(),
            clouds: world.clouds.clone(),
            rules: world.rules,
            breeze: world.wind,
            contest,
            seed,
            title,
        })
    }
}
