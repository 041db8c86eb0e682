//! What a robot is called in whatever may be shown to others: recordings, exports, results and the screen.
//!
//! Its command may hold keys and passwords, in variables, arguments or addresses. So the name is only that of its
//! script's file, or else of its program.

const MAX_LETTERS: usize = 40;
const SCRIPTS: [&str; 14] = ["py", "js", "mjs", "ts", "rb", "pl", "php", "lua", "jl", "r", "jar", "sh", "ps1", "bat"];

/// The last part of a path, if the word is plainly one.
fn file_name(word: &str) -> Option<&str> {
    let name = word.rsplit(['/', '\\']).next()?;
    let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_.+".contains(it));
    let is_a_path = !word.contains(['=', '@']) && !word.contains("://") && !word.starts_with('-');
    (is_plain && is_a_path && (1..=MAX_LETTERS).contains(&name.chars().count())).then_some(name)
}

pub fn short_name(command: &str) -> String {
    // A backslash is more likely to part Windows' folders than to escape anything.
    let words = shlex::split(&command.replace('\\', "/")).unwrap_or_default();
    let is_a_script = |name: &&str| name.rsplit_once('.').is_some_and(|it| SCRIPTS.contains(&&*it.1.to_lowercase()));
    let variables = words.iter().take_while(|it| it.contains('=')).count();
    // The value of such a variable may run on over the next words, or end in a command of its own.
    let is_ambiguous = variables > 0 && command.contains(['`', '\\', '(', '{', ';', '&', '|', '<', '>']);
    let program = words.get(variables).and_then(|it| file_name(it)).filter(|_| !is_ambiguous);
    // What follows a long option is its value.
    let before_options = words.iter().take_while(|it| !it.starts_with("--") || it.contains('='));
    let script = before_options.filter_map(|it| file_name(it)).find(is_a_script);
    script.or(program).unwrap_or("robot").to_owned()
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn a_name_is_the_script_or_the_program_and_never_a_secret() {
        for (command, name) in [
            ("python3 -u examples/robots/duellist.py --token hunter2", "duellist.py"),
            ("TOKEN=hunter2 KEY='a hunter2' ./target/release/my_bot hunter2", "my_bot"),
            ("env TOKEN=hunter2.py node /home/hunter2/Bot.JS", "Bot.JS"),
            ("curl -H 'Authorization: hunter2' https://me:hunter2@host/hunter2.py", "curl"),
            ("python3 -c 'KEY = \"hunter2\"; import bot'", "python3"),
            ("TOKEN=$(echo hunter2 | rev) ./bot", "robot"),
            ("TOKEN=a\\ hunter2 ./bot", "robot"),
            (r#""C:\Program Files\Python\python.exe" C:\bots\ace.py /key:hunter2"#, "ace.py"),
            ("./bot 'hunter2", "robot"),
            ("TOKEN=x;./bot hunter2", "robot"),
            ("./bot --password hunter2.pl", "bot"),
            ("", "robot"),
        ] {
            assert_eq!(short_name(command), name, "{command}");
            assert_eq!(short_name(name), name);
        }
    }
}
