//! Flags that would make no difference are refused, so that nobody trusts a result that they did not ask for.
//!
//! A flag that only asks for what is so already, such as `--nosound` where nothing sounds or `--viewall` where no
//! player limits the map, is let through.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

const OF_THE_BATTLE: &[&str] = &[
    "killemall",
    "campaign",
    "war",
    "hero",
    "camp_skill",
    "difficulty",
    "mission",
    "drone",
    "tank",
    "respawn",
    "country",
    "weather",
    "hilliness",
    "smoothness",
    "skill",
    "seed",
    "robot",
    "realism",
    "sensing",
];
const OF_THE_PLAYER: &[&str] = &["camp", "plane", "easy", "mortal", "gruge"];
/// The window's own command.
const PLAY: &str = "fachoda";

enum When {
    Always,
    With(&'static str),
    WithValue(&'static str, &'static [&'static str]),
    /// None of these flags is given.
    Without(&'static [&'static str]),
    WithButNot(&'static str, &'static str),
}

/// The commands, the flags that do nothing there, when that is, and why.
type Rule = (&'static [&'static str], &'static [&'static str], When, &'static str);

#[rustfmt::skip]
const RULES: &[Rule] = &[
    (&["soak"], &["easy", "mortal", "gruge"], When::Always, "a soak has no player"),
    (&["soak"], &["camp", "plane"], When::Without(&["hero"]), "a soak has no player, and there is no --hero"),
    (&["soak", "shot", "bench", PLAY], &["difficulty"], When::Without(&["war", "mission"]), "it is for --war and --mission"),
    (&["soak", "shot"], &["difficulty"], When::WithButNot("war", "hero"), "there is no player or --hero"),
    (&["bench", PLAY], &["easy", "mortal", "gruge"], When::With("hero"), "with --hero you have no aircraft"),
    (&["soak"], &["viewall", "name", "french"], When::Always, "a soak has no player"),
    (&["shot"], &["easy", "mortal", "gruge", "name"], When::Always, "a shot has no player"),
    (&["shot"], &["camp", "plane", "spectate"], When::With("follow"), "--follow has chosen the aircraft"),
    (&["shot"], &["camp", "plane"], When::With("spectate"), "--spectate chooses the aircraft"),
    (&["shot"], &["left", "up"], When::WithValue("view", FIXED_VIEWS), "that view cannot be turned"),
    (&["shot"], &["zoom"], When::WithValue("view", &["bomb"]), "that view has no zoom"),
    (&["shot", "bench"], &["time", "night"], When::WithValue("view", &["map"]), "the map has no time of day"),
    (&["shot", "bench"], &["quality"], When::WithValue("view", &["map"]), "the map has one quality"),
    (&["shot", "bench"], OF_THE_BATTLE, When::With("replay"), "the recording is the battle"),
    (&["bench"], &["mortal", "gruge", "name"], When::Always, "the bench flies by itself, to the end"),
    (&["bench"], OF_THE_PLAYER, When::With("replay"), "the recording is the battle"),
    (&["bench", PLAY], OF_THE_PLAYER, When::WithButNot("spectate", "hero"), "with --spectate you have no aircraft"),
    (&["bench", PLAY], &["skill"], When::WithButNot("mission", "spectate"), "a mission gives its own pilots' skills"),
    (&["soak", "shot", "bench", PLAY], &["robot_timeout", "sensing"], When::Without(&["robot"]), "there is no --robot"),
    (&["serve"], &["camp", "plane", "name", "french", "spectate"], When::Always, "each client chooses for itself"),
    (&["serve"], &["easy", "mortal", "gruge", "viewall", "hero"], When::Always, "on a server all fly on the same terms"),
    (&["serve"], &["difficulty"], When::Without(&["war", "mission"]), "it is for --war and --mission"),
    (&["serve", "join"], &["robot_timeout"], When::Without(&["robot"]), "there is no --robot"),
    (&["serve"], &["sensing"], When::Without(&["robot"]), "a client's robot always knows what a pilot does"),
    (&["join"], &["time", "night"], When::Always, "the server sets the time of day"),
    (&["join"], &["x", "y", "quality", "fullscreen", "presenter"], When::With("headless"), "there is no window"),
    (&["duel"], &["x", "y", "quality"], When::Without(&["watch"]), "nothing is drawn without --watch"),
    (&["duel"], &["time", "night"], When::Without(&["watch", "record"]), "it is seen only with --watch or --record"),
    (&["duel"], &["json", "list"], When::With("watch"), "--watch prints no result"),
];
const FIXED_VIEWS: &[&str] = &["padlock", "flyby", "overhead", "bomb", "duel", "map"];

/// The first flag that was given in vain, with the reason.
pub fn find(all: &ArgMatches) -> Option<String> {
    let (command, matches) = all.subcommand().unwrap_or((PLAY, all));
    // An address has no robots, and so no flags for them.
    let is_given = |flag: &str| {
        matches.try_contains_id(flag).is_ok() && matches.value_source(flag) == Some(ValueSource::CommandLine)
    };
    let holds = |when: &When| match *when {
        When::Always => true,
        When::With(flag) => is_given(flag),
        When::WithValue(flag, values) => matches
            .get_raw(flag)
            .into_iter()
            .flatten()
            .any(|typed| values.iter().any(|it| typed.eq_ignore_ascii_case(it))),
        When::Without(flags) => !flags.iter().any(|it| is_given(it)),
        When::WithButNot(flag, other) => is_given(flag) && !is_given(other),
    };
    let mut rules = RULES.iter().filter(|(commands, _, when, _)| commands.contains(&command) && holds(when));
    rules.find_map(|(_, flags, _, why)| {
        flags.iter().find(|it| is_given(it)).map(|flag| format!("--{} would do nothing: {why}", flag.replace('_', "-")))
    })
}

/// Takes the flags that a command never has a use for out of its help.
pub fn hide(mut program: Command) -> Command {
    for (commands, flags, when, _) in RULES {
        for name in commands.iter().filter(|_| matches!(when, When::Always)) {
            program = program.mut_subcommand(name, |command| {
                command.mut_args(|flag| if flags.contains(&flag.get_id().as_str()) { flag.hide(true) } else { flag })
            });
        }
    }
    program
}
