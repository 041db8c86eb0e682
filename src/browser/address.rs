//! Battle flags in a page's address, as in `?killemall&drone=90`: reading them, and writing a game back as them.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::app::settings::Settings;
use crate::app::{Library, Options};
use crate::battle::{Mode, Setup};
use crate::flags::{BattleFlags, PictureFlags, check_plane, one_line, one_of, unused};
use crate::net::Invitation;
use crate::pilot::Skill;
use crate::scene::camera::View;

/// Other sites add names that begin so to the links that they pass on.
const TRACKERS: [&str; 7] = ["utm_", "fbclid", "gclid", "igsh", "msclkid", "mc_", "ref"];
const ONLY_ON_A_DESKTOP: [&str; 9] =
    ["robot", "data", "record", "threads", "presenter", "fullscreen", "x", "y", "sensing"];

#[derive(Parser)]
#[command(name = "fachoda", args_override_self = true, disable_help_flag = true)]
pub struct Flags {
    #[arg(long, ignore_case = true, value_parser = one_of(View::ALL, View::name))]
    pub view: Option<View>,
    #[arg(long, conflicts_with_all = ["killemall", "campaign", "war", "mission", "hero", "spectate"])]
    join: Option<Invitation>,
    #[command(flatten)]
    pub battle: BattleFlags,
    #[command(flatten)]
    pub picture: PictureFlags,
}

pub struct Address {
    pub options: Options,
    pub at_once: bool,
    pub is_silent: bool,
    pub invitation: Option<Invitation>,
    /// It changes the settings for this run alone.
    pub change: Box<dyn FnOnce(&mut Settings)>,
}

impl Flags {
    pub fn read(pairs: &[(String, String)], library: &Library) -> Result<Self, String> {
        let mut words = Vec::new();
        for (name, value) in pairs {
            let name = name.trim().trim_start_matches('-').to_lowercase();
            if ONLY_ON_A_DESKTOP.contains(&name.as_str()) {
                return Err(format!("--{name} is only for the desktop's game"));
            }
            if !name.is_empty() && !TRACKERS.iter().any(|it| name.starts_with(it)) {
                words.push((name, value.trim()));
            }
        }
        let mut program = Self::command();
        program.build();
        let spell = |(name, value): (String, &str)| {
            let flag = program.get_arguments().find(|it| it.get_long() == Some(&name));
            let is_a_switch = flag.is_none_or(|it| !it.get_action().takes_values());
            OsString::from(if value.is_empty() && is_a_switch {
                format!("--{name}")
            } else {
                format!("--{name}={value}")
            })
        };
        let words: Vec<_> = [OsString::from("fachoda")].into_iter().chain(words.into_iter().map(spell)).collect();
        let matches = program.try_get_matches_from(words).map_err(|error| one_line(&error))?;
        let flags = Self::from_arg_matches(&matches).map_err(|error| one_line(&error))?;
        unused::find(&matches).map_or(Ok(()), Err)?;
        flags.battle.check_audience()?;
        check_plane(flags.battle.plane.unwrap_or(1), &library.content)?;
        Ok(flags)
    }
}

impl Address {
    pub fn read(pairs: &[(String, String)], library: &Library, chance: u64) -> Result<Self, String> {
        let Flags { view, join, battle, picture } = Flags::read(pairs, library)?;
        Ok(Self {
            options: battle.options_for_play(&picture, view, library, chance).map_err(|error| format!("{error:#}"))?,
            at_once: battle.skips_the_menu(),
            is_silent: battle.nosound,
            invitation: join,
            change: Box::new(move |settings| {
                battle.change(settings);
                settings.quality = picture.quality.or(settings.quality);
            }),
        })
    }

    pub fn plain(library: &Library, chance: u64) -> Self {
        Self::read(&[], library, chance).expect("no flags are good flags")
    }
}

/// The query starts the same game afresh. What is usual is left out.
pub fn query_of(Options { setup, time, terms, .. }: &Options) -> String {
    let (usual, mission) = (Setup::new(setup.mode, setup.seed), setup.mission.as_ref());
    let valued = |name: &str, value: String, usual: String| (value != usual).then(|| format!("{name}={value}"));
    let named = |name, [value, usual]: [&str; 2]| valued(name, value.to_owned(), usual.to_owned());
    let counted = |name, [value, usual]: [u32; 2]| valued(name, value.to_string(), usual.to_string());
    let switch = |name: &str, is_on: bool| is_on.then(|| name.to_owned());
    let skill = match setup.camp_skills {
        Some(skills) => Some(format!("camp-skill={}", skills.map(Skill::name).join(","))),
        None => named("skill", [setup.skill, usual.skill].map(Skill::name)),
    };
    let (reliefs, (camp, kind)) = ([setup.relief, usual.relief], setup.player.unwrap_or_default());
    let mut flags = match mission {
        Some(mission) => vec![Some(format!("mission={}", mission.name)), skill.filter(|_| setup.player.is_none())],
        None => vec![
            switch("killemall", setup.mode == Mode::KillEmAll),
            switch("campaign", setup.mode == Mode::Campaign),
            switch("war", setup.mode == Mode::War),
            counted("drone", [setup.drones, usual.drones]),
            counted("tank", [setup.tanks, usual.tanks]),
            named("country", reliefs.map(|it| it.biome.name())),
            named("weather", [setup.weather, usual.weather].map(|it| it.name())),
            counted("hilliness", reliefs.map(|it| it.hilliness.into())),
            counted("smoothness", reliefs.map(|it| it.smoothness.into())),
            skill,
            switch("respawn", setup.respawn && !setup.is_war()),
            setup.hero.map(|it| format!("hero={}", it.name())),
            counted("camp", [camp.index() as u32 + 1, 1]),
            counted("plane", [kind.index() as u32 + 1, 1]),
        ],
    };
    flags.extend([
        named("difficulty", [setup.difficulty, usual.difficulty].map(|it| it.name()))
            .filter(|_| setup.is_war() || mission.is_some()),
        named("realism", [setup.realism, usual.realism].map(|it| it.name())),
        named("time", [*time, Options::new(setup.clone()).time].map(|it| it.name())),
        switch("mortal", terms.mortal),
        switch("easy", terms.easy),
        switch("viewall", terms.viewall),
        switch("gruge", terms.gruge),
        Some(format!("seed={}", setup.seed)),
        switch("spectate", setup.player.is_none()),
    ]);
    flags.into_iter().flatten().collect::<Vec<_>>().join("&")
}
