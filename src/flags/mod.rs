//! The flags that describe a game, as a command line and a browser's address both have them.

mod battle;
mod mission;
mod picture;

pub mod unused;
mod values;

pub use battle::{BattleFlags, RuleFlags, check_plane, speak};
pub use mission::find_mission;
pub use picture::PictureFlags;
pub use values::{between, one_of};

/// Clap's reason and its tips, without the usage that follows them.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.render().to_string();
    let lines =
        text.lines().map(str::trim).take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    let parts: Vec<String> = lines.filter(|line| !line.is_empty()).map(|line| line.replacen("tip:", "-", 1)).collect();
    parts.join(" ").trim_start_matches("error: ").to_owned()
}
