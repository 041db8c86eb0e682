//! How a battle stands, apart from where things are: airfields, bounties, objectives and names.
//!
//! All of it changes seldom, so a recording stores it only when it does.

use super::WarView;
use crate::assets::Text;
use crate::battle::mission::{Aim, Area, Script};
use crate::battle::{Battle, Role};
use crate::sim::{AircraftId, Bounty, Closures, Holders, Quarry, Truces, World};
use crate::terrain::Terrain;

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub holders: Holders,
    pub truces: Truces,
    pub closures: Closures,
    pub war: Option<WarView>,
    pub bounties: Vec<Bounty>,
    pub mission: Option<MissionView>,
    /// Players, robots and any bot with a name of its own are here, in the order of their aircraft's ids.
    pub names: Vec<(AircraftId, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MissionView {
    pub school: bool,
    pub objectives_done: usize,
    /// This is what the player is asked to do now, until the mission has ended.
    pub objective: Option<Text>,
    /// There is one for each objective that is not done, and the present one is first.
    pub aims: Vec<Option<AimView>>,
    /// It ended after this many seconds.
    pub took_s: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum AimView {
    Reach(Area),
    Destroy(ForceView),
    Protect(ForceView),
    Land,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForceView {
    pub standing: Vec<Quarry>,
    /// It counts the fallen too.
    pub strength: usize,
}

impl Board {
    /// Returns that of a battle of which nothing more is known.
    pub fn blank(terrain: &Terrain) -> Self {
        Self {
            holders: Holders::at_start(terrain),
            truces: Truces::default(),
            closures: Closures::default(),
            war: None,
            bounties: Vec::new(),
            mission: None,
            names: Vec::new(),
        }
    }

    /// It has every camp's bounties, until a snapshot is given its viewer.
    pub fn of(battle: &Battle) -> Self {
        let world = &battle.world;
        let pilots = world.aircraft.iter().map(|it| (it.id, &battle.roster[it.pilot]));
        Self {
            holders: world.holders.clone(),
            truces: world.truces,
            closures: world.closures,
            war: WarView::of(world),
            bounties: world.bounties.clone(),
            mission: battle.script().map(|script| MissionView::of(script, world)),
            names: pilots
                .filter(|it| !it.1.name.is_empty() || it.1.role != Role::Bot)
                .map(|(id, it)| (id, it.name.clone()))
                .collect(),
        }
    }

    pub fn name_of(&self, id: AircraftId) -> Option<&str> {
        self.names.binary_search_by_key(&id, |it| it.0).ok().map(|it| self.names[it].1.as_str())
    }
}

impl MissionView {
    fn of(script: &Script, world: &World) -> Self {
        let force = |id| ForceView {
            standing: script.standing(id, world).map(|it| it.0).collect(),
            strength: script.strength(id),
        };
        let aim = |aim| match aim {
            Aim::Reach(place) => AimView::Reach(script.area(place)),
            Aim::Destroy(id) => AimView::Destroy(force(id)),
            Aim::Protect(id) => AimView::Protect(force(id)),
            Aim::Land => AimView::Land,
        };
        Self {
            school: script.mission.school,
            objectives_done: script.objective,
            objective: script.present().filter(|_| script.ending.is_none()).map(|it| it.text.clone()),
            aims: script.mission.objectives.iter().skip(script.objective).map(|it| it.aim.map(aim)).collect(),
            took_s: script.ending.as_ref().map(|_| script.seconds()),
        }
    }

    pub fn aim(&self) -> Option<&AimView> {
        self.aims.first()?.as_ref()
    }
}
