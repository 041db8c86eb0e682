//! Battles written back as flags: to be typed again, or to tell one soak from another.

use std::path::Path;

use super::contest_flags::RobotFlags;
use crate::assets::files::Files;
use crate::assets::{AircraftType, Assets};
use crate::battle::{Mode, Setup, mission};
use crate::formats::content::{Content, digest_of};

/// As one word of this system's shell.
pub fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|it| it.is_ascii_alphanumeric() || "-_./".contains(it));
    if is_plain {
        text.to_owned()
    } else if cfg!(windows) {
        quoted_for_cmd(text)
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// cmd knows only double quotes. A program reads two of them as one, and halves the backslashes before any.
fn quoted_for_cmd(text: &str) -> String {
    let part = |it: &str| format!("\"{it}{}\"", &it[it.trim_end_matches('\\').len()..]);
    text.split('"').map(part).collect()
}

/// After a space.
pub fn data_flag() -> String {
    Files::in_use().folder.as_ref().map(|it| format!(" --data {}", quoted(&it.to_string_lossy()))).unwrap_or_default()
}

/// Tells things of one name apart. It is too short to give away a secret that went into it.
pub fn tag_of(bytes: &[u8]) -> String {
    let digest = digest_of(bytes);
    format!("#{:06x}", (digest ^ digest >> 24 ^ digest >> 48) & 0xff_ffff)
}

/// All but the seed. `mission` is what to call that, if there is one.
fn battle_flags(setup: &Setup, mission: Option<String>) -> String {
    let mode = if setup.mode == Mode::KillEmAll { "--killemall" } else { "--campaign" };
    let (respawn, land) = (if setup.respawn { " --respawn" } else { "" }, setup.relief);
    let battle = match mission {
        Some(mission) => format!("--mission {mission}"),
        None => format!(
            "{mode} --drone {} --tank {} --hilliness {} --smoothness {}{respawn}",
            setup.drones, setup.tanks, land.hilliness, land.smoothness
        ),
    };
    format!("{battle} --skill {}", setup.skill.name())
}

pub fn soak_command(setup: &Setup, robots: &RobotFlags, seconds: f64) -> String {
    let battle = battle_flags(setup, setup.mission.as_ref().map(|it| quoted(&it.name)));
    format!("fachoda soak{} {battle} --seed {} --seconds {seconds}{}", data_flag(), setup.seed, robots.typed(quoted))
}

/// The same on any machine for the same soak. So a user's files go by what is in them, and not by where they are.
pub fn soak_recipe(setup: &Setup, robots: &RobotFlags, seconds: f64) -> String {
    let files = Files::in_use();
    let mission = setup.mission.as_ref().map(|it| {
        let is_built_in = mission::all().contains(it)
            && files.layers(&format!("missions/{}.toml", it.name)).iter().all(|it| !it.is_own);
        let mut unnamed = mission::Mission::clone(it);
        unnamed.name.clear();
        let tag = if is_built_in { String::new() } else { tag_of(format!("{unnamed:?}").as_bytes()) };
        format!("{}{tag}", Path::new(&it.name).file_name().unwrap_or_default().to_string_lossy())
    });
    let figures = Content::of(files, &AircraftType::every()[AircraftType::ALL.len()..]).files;
    let heights = Assets::in_use().heightmap.as_ref();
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
