//! What of a game goes into a save.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Gameplay;
use crate::assets::TimeOfDay;
use crate::assets::files::Files;
use crate::assets::text_file::printable;
use crate::battle::Battle;
use crate::census::Census;
use crate::formats::content::Content;
use crate::formats::packing::Sensible;
use crate::formats::saves::{Encoded, Kind, Opened, Summary};
use crate::formats::{Autosave, Folders};
use crate::gui::words::Words;
use crate::input::steering::Steering;
use crate::session::player::Player;
use crate::sim::AircraftId;

/// Borrowed to write, and owned to read. Smoke and craters are not kept.
#[derive(Serialize, Deserialize)]
struct Saved<B, P, S> {
    battle: B,
    player: Option<P>,
    steering: S,
    time: TimeOfDay,
    career: u64,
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

/// How the content in use differs from what a save was made with.
#[derive(Debug)]
pub enum Mismatch {
    /// These files give other figures.
    Figures(String),
    /// Its data folder, which has this name, changed only how things look and sound.
    Looks(String),
}

impl Mismatch {
    pub fn explain(&self, words: &Words) -> String {
        match self {
            Self::Figures(files) => words.with("notice.other_figures", &[("files", files)]),
            Self::Looks(folder) => words.with("notice.other_looks", &[("folder", &printable(folder, 80))]),
        }
    }
}

impl Gameplay {
    pub fn encode(&self, automatic: bool) -> Result<Encoded> {
        let own = self.player.as_ref().map(|it| self.battle.world.aircraft(it.aircraft));
        let kind = match self.battle.script() {
            Some(script) => Kind::Mission(script.mission.title.clone()),
            None if self.battle.setup().is_campaign() => Kind::Campaign { money: own.map_or(0, |it| it.money) },
            None => Kind::KillEmAll,
        };
        let summary = Summary {
            kind,
            seconds: self.battle.seconds(),
            aircraft: own.map(|it| it.kind),
            automatic,
            content: Some(Content::used_by(&self.battle.world)),
        };
        let saved = Saved {
            battle: &self.battle,
            player: self.player.as_ref(),
            steering: &self.steering,
            time: self.time,
            career: self.career,
        };
        Encoded::of(&summary, &saved)
    }

    /// As the player asks for it: into a new file.
    pub fn save(&self, folders: &Folders) -> Result<PathBuf> {
        Ok(self.encode(false)?.write(folders, None)?.path)
    }

    pub fn resume(path: &Path) -> Result<Self> {
        Opened::read(path).and_then(Self::from_save).with_context(|| format!("cannot open {}", path.display()))
    }

    fn from_save(save: Opened) -> Result<Self> {
        save.game::<OnlyBattle>()?;
        let (saved, census) = Census::during(|| save.game::<Saved<Battle, Player, Steering>>());
        let Saved { mut battle, player, steering, time, career } = saved?;
        ensure!(battle.is_sound(&census), "its parts do not belong together");
        let made_with = save.summary.content.unwrap_or_else(|| Content::inferred_from(&battle.world));
        let present = Content::used_by(&battle.world);
        let changed = made_with.differences_from(&present, Files::in_use())?;
        // With other figures it is another game, and the save that it came from stays as it is.
        let autosave = Autosave::continuing(save.slot.filter(|_| changed.is_none()));
        let lacks_folder = made_with.folder.filter(|_| present.folder.is_none());
        let mismatch = changed.map(Mismatch::Figures).or(lacks_folder.map(Mismatch::Looks));
        battle.world.wake();
        // Bots take over from the robots.
        let own = player.as_ref().filter(|it| it.is_flying()).map(|it| it.aircraft);
        for id in (0..battle.aircraft().len() as u32).map(AircraftId) {
            if Some(id) != own && battle.cockpits.is_by_hand(id) {
                battle.release(id);
            }
        }
        Ok(Self { steering, career, autosave, mismatch, ..Self::of(battle, player, time) })
    }
}
