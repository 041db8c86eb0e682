//! What of a game goes into a save.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Gameplay, Steering};
use crate::assets::TimeOfDay;
use crate::census::Census;
use crate::game::Battle;
use crate::game::player::Player;
use crate::game::store::Folders;
use crate::game::store::packing::Sensible;
use crate::game::store::saves::{self, Kind, Summary};
use crate::sim::AircraftId;

/// Borrowed to write, and owned to read. Smoke and craters are not kept.
#[derive(Serialize, Deserialize)]
struct Saved<B, P, S> {
    battle: B,
    player: Option<P>,
    steering: S,
    time: TimeOfDay,
    career: u64,
    serial: Option<u64>,
}

/// The world of a save alone. A pilot's wild numbers do no harm, as commands are brought within limits.
#[derive(Deserialize)]
struct OnlyBattle {
    #[serde(rename = "battle")]
    _battle: OnlyWorld,
}

#[derive(Deserialize)]
struct OnlyWorld {
    #[serde(rename = "world")]
    _world: Sensible,
}

impl Gameplay {
    /// Each campaign has an automatic save of its own. Missions share one, as do the other battles.
    fn automatic_stem(&self) -> String {
        match self.battle.setup() {
            setup if setup.is_campaign() => format!("campaign-{}-auto", self.serial.unwrap_or_default()),
            setup if setup.mission.is_some() => "mission-auto".to_owned(),
            _ => "battle-auto".to_owned(),
        }
    }

    pub fn save(&self, folders: &Folders, automatic: bool) -> Result<PathBuf> {
        let own = self.player.as_ref().map(|it| self.battle.world.aircraft(it.aircraft));
        let kind = match self.battle.script() {
            Some(script) => Kind::Mission(script.mission.title.clone()),
            None if self.battle.setup().is_campaign() => Kind::Campaign { money: own.map_or(0, |it| it.money) },
            None => Kind::KillEmAll,
        };
        let summary = Summary { kind, seconds: self.battle.seconds(), aircraft: own.map(|it| it.kind), automatic };
        let saved = Saved {
            battle: &self.battle,
            player: self.player.as_ref(),
            steering: &self.steering,
            time: self.time,
            career: self.career,
            serial: self.serial.filter(|_| automatic),
        };
        saves::write(folders, &if automatic { self.automatic_stem() } else { "saved".to_owned() }, &summary, &saved)
    }

    /// For a campaign that has ended.
    pub fn remove_automatic_save(&self, folders: &Folders) {
        saves::remove_automatic(folders, &self.automatic_stem());
    }

    pub fn resume(path: &Path) -> Result<Self> {
        let (saved, census) = Census::during(|| saves::read::<OnlyBattle, Saved<Battle, Player, Steering>>(path));
        let Saved { mut battle, player, steering, time, career, serial } = saved?;
        ensure!(battle.is_sound(&census), "cannot open {}: its parts do not belong together", path.display());
        let count = battle.aircraft().len();
        battle.world.wake();
        // Bots take over from the robots.
        let own = player.as_ref().filter(|it| it.is_flying()).map(|it| it.aircraft);
        for id in (0..count as u32).map(AircraftId).filter(|&it| Some(it) != own) {
            battle.cockpits.is_by_hand(id).then(|| battle.release(id));
        }
        Ok(Self { steering, career, serial, ..Self::of(battle, player, time) })
    }
}
