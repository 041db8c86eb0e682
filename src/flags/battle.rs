//! The flags that describe a battle.

use std::path::PathBuf;

use anyhow::{Result as Fallible, anyhow};
use clap::{Args, value_parser};

use super::mission::find_mission;
use super::picture::PictureFlags;
use super::values::one_of;
use crate::app::Library;
use crate::app::gameplay::Options;
use crate::app::settings::Settings;
use crate::assets::{AircraftType, Biome, Content, Language, Weather};
use crate::battle::{Difficulty, Mode, Setup, Terms};
use crate::pilot::Skill;

use crate::scene::camera::View;

use crate::sim::{Camp, Realism, Sensing};
use crate::terrain::Relief;

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Battle")]
pub struct BattleFlags {
    /// Everyone starts in the air, and the last camp flying wins
    #[arg(long, conflicts_with = "campaign")]
    pub killemall: bool,
    /// Everyone starts at an airfield, and flies for money
    #[arg(long)]
    pub campaign: bool,
    /// The campaign with a front that moves, and contracts; the camp that takes every airfield wins
    #[arg(long, conflicts_with_all = ["killemall", "campaign", "respawn"])]
    pub war: bool,
    /// A built-in mission's name (`fachoda check` lists them), or a mission's file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = ["killemall", "campaign", "war", "camp_skill", "drone", "tank", "respawn", "camp", "plane", "hilliness", "smoothness", "country", "weather"])]
    pub mission: Option<PathBuf>,
    /// How many bots fly [default: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(Setup::MAX_DRONES)))]
    pub drone: Option<u32>,
    /// How many tanks fight [default: 150]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(Setup::MAX_TANKS)))]
    pub tank: Option<u32>,
    /// Where the battle is fought
    #[arg(long, default_value = "island", ignore_case = true, value_parser = one_of(Biome::ALL, Biome::name))]
    pub country: Biome,
    /// The sky and the wind; in a war, those that it begins with
    #[arg(long, default_value = "cloudy", ignore_case = true, value_parser = one_of(Weather::ALL, Weather::name))]
    pub weather: Weather,
    /// How high the land is
    #[arg(long, value_name = "0-10", default_value_t = Relief::default().hilliness, value_parser = value_parser!(u8).range(..=i64::from(Relief::MOST)))]
    pub hilliness: u8,
    /// How broad and gentle its hills are
    #[arg(long, value_name = "0-10", default_value_t = Relief::default().smoothness, value_parser = value_parser!(u8).range(..=i64::from(Relief::MOST)))]
    pub smoothness: u8,
    /// How good the bots are; in a mission, the one that stands in for you
    #[arg(long, default_value = "veteran", ignore_case = true, value_parser = one_of(Skill::ALL, Skill::name))]
    pub skill: Skill,
    /// A skill for each camp, in place of --skill
    #[arg(long, value_name = "A,B,C,D", conflicts_with = "skill", value_parser = camp_skills)]
    pub camp_skill: Option<[Skill; 4]>,
    /// With no player, a bot of this skill takes the player's seat, with --camp and --plane
    #[arg(long, value_name = "SKILL", ignore_case = true, value_parser = one_of(Skill::ALL, Skill::name))]
    pub hero: Option<Skill>,
    /// How good your enemies are and how much your aircraft can take, in a war or a mission
    #[arg(long, default_value = "normal", ignore_case = true, value_parser = one_of(Difficulty::ALL, Difficulty::name))]
    pub difficulty: Difficulty,
    #[command(flatten)]
    pub rules: RuleFlags,
    /// Chooses the country and every chance [default: 1; in a window, a new one each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Replace lost aircraft, so that the numbers hold
    #[arg(long)]
    pub respawn: bool,
    /// Your camp: 1 R.D.I.T.V.U., 2 Low-Wanana, 3 Sierra-Freedom, 4 Almouchy [default: 1]
    #[arg(long, value_name = "1-4", value_parser = value_parser!(u8).range(1..=4))]
    pub camp: Option<u8>,
    /// Your aircraft: 1 Dewoitine, 2 Corsair, 3 Moshito, 4 Bogoplane, 5 Spitflame, 6 Snophill, then those of --data [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub plane: Option<u8>,
    /// Watch without flying
    #[arg(long)]
    pub spectate: bool,
    /// One life: being shot down ends your game, or in a war, going down with your aircraft
    #[arg(long)]
    pub mortal: bool,
    /// Your aircraft takes a third of the damage, and pulls up by itself
    #[arg(long)]
    pub easy: bool,
    /// Every enemy shows on the map
    #[arg(long)]
    pub viewall: bool,
    /// The cheat keys work
    #[arg(long)]
    pub gruge: bool,
    /// Your name in the Hall of Shame
    #[arg(long, value_name = "TEXT")]
    pub name: Option<String>,
    /// Speak French
    #[arg(long)]
    pub french: bool,

    /// Play no sound
    #[arg(long)]
    pub nosound: bool,
}

#[derive(Clone, Copy, Debug, Args)]
pub struct RuleFlags {
    /// With full, aircraft spin and can be overstressed, and pilots black out
    #[arg(long, default_value = "arcade", ignore_case = true, value_parser = one_of(Realism::ALL, Realism::name))]
    pub realism: Realism,
    /// What robots know of their enemies: everything, or what a pilot sees and hears
    #[arg(long, default_value = "perfect", ignore_case = true, value_parser = one_of(Sensing::ALL, Sensing::name))]
    pub sensing: Sensing,
}

impl RuleFlags {
    pub fn apply(&self, setup: Setup) -> Setup {
        Setup { realism: self.realism, sensing: self.sensing, ..setup }
    }
}

impl BattleFlags {
    /// Each command has its own usual one.
    pub fn mode(&self) -> Option<Mode> {
        [(self.killemall, Mode::KillEmAll), (self.campaign, Mode::Campaign), (self.war, Mode::War)]
            .into_iter()
            .find(|it| it.0)
            .map(|it| it.1)
    }

    /// It has bots only.
    pub fn setup(&self, library: &Library) -> Fallible<Setup> {
        let (mode, seed) = (self.mode().unwrap_or(Mode::Campaign), self.seed.unwrap_or(1));
        if let Some(name) = &self.mission {
            let mission = find_mission(library, name).map_err(|faults| anyhow!(faults.join("\n")))?;
            return Ok(Setup {
                skill: self.hero.unwrap_or(self.skill),
                difficulty: self.difficulty,
                player: None,
                ..self.rules.apply(Setup::of_mission(mission, seed).with_content(&library.content))
            });
        }
        let usual = self.rules.apply(Setup::new(mode, seed).with_content(&library.content));
        Ok(Setup {
            drones: self.drone.unwrap_or(usual.drones),
            tanks: self.tank.unwrap_or(usual.tanks),
            relief: Relief { hilliness: self.hilliness, smoothness: self.smoothness, biome: self.country },
            weather: self.weather,
            skill: self.skill,
            respawn: self.respawn,
            hero: self.hero,
            player: self.hero.map(|_| self.player(&library.content)),
            camp_skills: self.camp_skill,
            difficulty: self.difficulty,
            ..usual
        })
    }

    pub fn player(&self, content: &Content) -> (Camp, AircraftType) {
        let [camp, plane] = [self.camp, self.plane].map(|it| usize::from(it.unwrap_or(1)) - 1);
        (Camp::ALL[camp], content.airframes[plane].kind)
    }

    /// The game has a player, unless the user only watches.
    pub fn options(&self, picture: &PictureFlags, view: Option<View>, library: &Library) -> Fallible<Options> {
        let setup = self.setup(library)?;
        let is_flown = !self.spectate && self.hero.is_none();
        let player = is_flown
            .then(|| setup.mission.as_ref().map_or(self.player(&library.content), |it| it.player()))
            .or(setup.player);
        let usual = Options::new(Setup { player, ..setup });
        let terms = Terms { mortal: self.mortal, easy: self.easy, viewall: self.viewall, gruge: self.gruge };
        Ok(Options { time: picture.time().unwrap_or(usual.time), terms, view, ..usual })
    }

    /// They are those of a game in a window, which has a new seed each time and is Kill'em all unless told otherwise.
    pub fn options_for_play(
        &self,
        picture: &PictureFlags,
        view: Option<View>,
        library: &Library,
        chance: u64,
    ) -> Fallible<Options> {
        let mut options = self.options(picture, view, library)?;
        options.setup.seed = self.seed.unwrap_or(chance % 1_000_000);
        options.setup.mode = self.mode().unwrap_or(Mode::KillEmAll);
        Ok(options)
    }

    pub fn skips_the_menu(&self) -> bool {
        self.mode().is_some() || self.hero.is_some() || self.spectate || self.mission.is_some()
    }

    pub fn check_audience(&self) -> Result<(), &'static str> {
        let is_empty = self.spectate && self.hero.is_none() && self.drone == Some(0);
        if is_empty { Err("--spectate with --drone 0 leaves nobody to watch") } else { Ok(()) }
    }

    pub fn change(&self, settings: &mut Settings) {
        speak(settings, self.french);
        if let Some(name) = &self.name {
            settings.name = crate::formats::records::tidy_name(name);
        }
    }
}

pub fn speak(settings: &mut Settings, french: bool) {
    settings.language = if french { Language::French } else { settings.language };
}

/// The limit of `--plane` is known only once the content has been read.
pub fn check_plane(number: u8, content: &Content) -> Result<(), String> {
    let types = content.airframes.len();
    if usize::from(number) > types {
        return Err(format!("--plane {number}: the aircraft are numbered from 1 to {types}"));
    }
    Ok(())
}

fn camp_skills(text: &str) -> Result<[Skill; 4], String> {
    let skill = |word: &str| Skill::ALL.iter().copied().find(|it| it.name().eq_ignore_ascii_case(word.trim()));
    let skills: Option<Vec<Skill>> = text.split(',').map(skill).collect();
    skills
        .and_then(|it| it.try_into().ok())
        .ok_or_else(|| "give four of rookie, veteran, ace and legend, like ace,rookie,rookie,veteran".to_owned())
}
