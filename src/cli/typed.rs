//! Battles written back as flags: to be typed again, or to tell one soak from another.

use std::path::Path;

use super::contest_flags::RobotFlags;
use crate::app::Library;
use crate::assets::{Biome, Content, Weather};
use crate::battle::duel::Format;
use crate::battle::{Difficulty, Mode, Setup, mission};
use crate::formats::save::{Provenance, digest_of};
use crate::pilot::Skill;
use crate::sim::{Realism, Sensing};

/// Makes it one word of this system's shell.
pub fn quoted(text: &str) -> String {
    match shlex::try_quote(text) {
        Ok(word) if !cfg!(windows) || word == text => word.into_owned(),
        _ => quoted_for_cmd(text),
    }
}

/// cmd knows only double quotes. A program reads two of them as one, and halves the backslashes before any.
fn quoted_for_cmd(text: &str) -> String {
    let part = |it: &str| format!("\"{it}{}\"", &it[it.trim_end_matches('\\').len()..]);
    text.split('"').map(part).collect()
}

/// It begins with a space, unless it is empty.
pub fn data_flag(content: &Content) -> String {
    content.files.folder.as_ref().map(|it| format!(" --data {}", quoted(&it.to_string_lossy()))).unwrap_or_default()
}

/// Tells things of one name apart. It is too short to give away a secret that went into it.
pub fn tag_of(bytes: &[u8]) -> String {
    let digest = digest_of(bytes);
    format!("#{:06x}", (digest ^ digest >> 24 ^ digest >> 48) & 0xff_ffff)
}

/// It begins with a space, and is left out if it asks for the usual.
fn flag<T: Copy + Default + PartialEq>(name: &str, value: T, name_of: fn(T) -> &'static str) -> String {
    if value == T::default() { String::new() } else { format!(" --{name} {}", name_of(value)) }
}

pub fn rule_flags(realism: Realism, sensing: Sensing) -> String {
    flag("realism", realism, Realism::name) + &flag("sensing", sensing, Sensing::name)
}

/// Each begins with a space. Those that ask for the usual are left out.
pub fn format_flags(format: &Format) -> String {
    let usual = Format::default();
    let planes = format.planes.map(|[first, second]| format!(" --plane {},{}", first.index() + 1, second.index() + 1));
    let flags = [
        (format.team != usual.team).then(|| format!(" --team {}", format.team)),
        planes,
        (format.start != usual.start).then(|| format!(" --start {}", format.start.name())),
        (format.height_m != usual.height_m).then(|| format!(" --height {}", format.height_m)),
        format.arena.then(|| " --arena".to_owned()),
    ];
    flags.into_iter().flatten().collect()
}

/// All but the seed. `mission` is what to call that, if there is one.
pub fn battle_flags(setup: &Setup, mission: Option<String>) -> String {
    let mode = match setup.mode {
        Mode::KillEmAll => "--killemall",
        Mode::Campaign => "--campaign",
        Mode::War => "--war",
    };
    let (respawn, land) = (if setup.respawn { " --respawn" } else { "" }, setup.relief);
    let battle = match mission {
        Some(mission) => format!("--mission {mission}"),
        None => format!(
            "{mode} --drone {} --tank {} --hilliness {} --smoothness {}{}{}{respawn}",
            setup.drones,
            setup.tanks,
            land.hilliness,
            land.smoothness,
            flag("country", land.biome, Biome::name),
            flag("weather", setup.weather, Weather::name)
        ),
    };
    let skill = setup.camp_skills.map_or(format!("--skill {}", setup.skill.name()), |it| {
        format!("--camp-skill {}", it.map(Skill::name).join(","))
    });
    let hero = setup.hero.zip(setup.player).map(|(skill, (camp, kind))| {
        format!(" --hero {} --camp {} --plane {}", skill.name(), camp.index() + 1, kind.index() + 1)
    });

    format!(
        "{battle} {skill}{}{}{}",
        hero.unwrap_or_default(),
        flag("difficulty", setup.difficulty, Difficulty::name),
        rule_flags(setup.realism, setup.sensing)
    )
}

pub fn soak_command(setup: &Setup, robots: &RobotFlags, seconds: f64) -> String {
    let battle = battle_flags(setup, setup.mission.as_ref().map(|it| quoted(&it.name)));
    format!(
        "fachoda soak{} {battle} --seed {} --seconds {seconds}{}",
        data_flag(&setup.content),
        setup.seed,
        robots.typed(quoted)
    )
}

/// The same on any machine for the same soak. So a user's files go by what is in them, and not by where they are.
pub fn soak_recipe(setup: &Setup, library: &Library, robots: &RobotFlags, seconds: f64) -> String {
    let files = &library.content.files;
    let mission = setup.mission.as_ref().map(|it| {
        let is_built_in = library.missions.contains(it)
            && files.layers(&format!("missions/{}.toml", it.name)).iter().all(|it| !it.is_own);
        let mut unnamed = mission::Mission::clone(it);
        unnamed.name.clear();
        let tag = if is_built_in { String::new() } else { tag_of(format!("{unnamed:?}").as_bytes()) };
        format!("{}{tag}", Path::new(&it.name).file_name().unwrap_or_default().to_string_lossy())
    });
    let figures = Provenance::of(&library.content, |_| true).files;
    let heights = library.content.heightmap.as_ref();
    let data = (!figures.is_empty() || heights.is_some())
        .then(|| format!(" --data {}", tag_of(format!("{figures:?}{heights:?}").as_bytes())));
    let robots = robots
        .typed(|command| format!("{}{}", crate::session::robot_name::short_name(command), tag_of(command.as_bytes())));
    format!("{} --seconds {seconds}{}{robots}", battle_flags(setup, mission), data.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::quoted_for_cmd;

    #[test]
    fn cmd_gets_double_quotes_and_a_program_reads_the_text_back() {
        assert_eq!(quoted_for_cmd("exec:python robot.py"), r#""exec:python robot.py""#);
        assert_eq!(quoted_for_cmd(r#"exec:"C:\A & B\py.exe" a.py"#), r#""exec:""C:\A & B\py.exe"" a.py""#);
        assert_eq!(quoted_for_cmd(r"C:\my data\"), r#""C:\my data\\""#);
    }
}
