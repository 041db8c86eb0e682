//! The original game takes flags in any letter case, with two, one or no dashes. This turns them
//! into the one spelling that clap knows, and leaves their values alone.

use std::ffi::OsString;

use clap::{Command, ValueHint};

/// `words` are the arguments after the program's name.
pub fn standardise(program: &Command, words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut standard = vec![OsString::from(program.get_name())];
    let mut command: Option<&Command> = None;
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        let text = word.to_str().unwrap_or_default();
        if text == "--" {
            standard.extend(std::iter::once(word).chain(words));
            break;
        }
        if command.is_none()
            && let Some(found) = program.find_subcommand(text.to_lowercase())
        {
            // Flags may come before the command, too.
            standard.insert(1, found.get_name().into());
            command = Some(found);
            continue;
        }
        let (name, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
        let bare = name.strip_prefix("--").or(name.strip_prefix('-')).unwrap_or(name).to_lowercase();
        let may_be_a_file = !name.starts_with('-')
            && command
                .is_some_and(|it| it.get_positionals().any(|operand| operand.get_value_hint() == ValueHint::AnyPath));
        let known =
            command.into_iter().chain([program]).chain(program.get_subcommands()).flat_map(Command::get_arguments);
        let mut known = known.filter(|flag| {
            flag.get_long() == Some(&bare) || flag.get_short().is_some_and(|short| name == format!("-{short}"))
        });
        match known.next().filter(|_| !may_be_a_file).and_then(|flag| Some((flag.get_long()?, flag))) {
            Some((long, flag)) => {
                let mut spelled = OsString::from(format!("--{long}"));
                // Joined on, a value such as -5 is judged as a value and not as another flag.
                let value =
                    value.map(OsString::from).or_else(|| flag.get_action().takes_values().then(|| words.next())?);
                if let Some(value) = value {
                    spelled.push("=");
                    spelled.push(value);
                }
                standard.push(spelled);
            }
            None => standard.push(word),
        }
    }
    standard
}
