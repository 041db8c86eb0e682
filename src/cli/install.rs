//! `fachoda completions`, `manual` and `desktop`: the files that go with the program.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Cli;
use crate::flags::unused;
use crate::platform::{ICON, disk, folders};
use std::path::Path;

pub fn completions(shell: Shell) -> Result<()> {
    // The library panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "fachoda", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn manual(folder: &Path) -> Result<()> {
    clap_mangen::generate_to(unused::hide(Cli::command()), folder)
        .with_context(|| format!("cannot write in {}", folder.display()))
}

/// Quotes a path as one argument of a desktop entry's `Exec`, which is unescaped twice.
fn exec_quoted(path: &str) -> String {
    let escaped = |letter: char| match letter {
        '\\' => r"\\\\".to_owned(),
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '%' => "%%".to_owned(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", path.chars().map(escaped).collect::<String>())
}

/// GLib looks for the program before it turns `%%` back into `%`, and the standard forbids `=` in its name. Both
/// are allowed in an argument, so a shell starts such a program.
fn exec_line(program: &str) -> String {
    if program.contains(['%', '=']) {
        format!("/bin/sh -c {} {}", exec_quoted(r#"exec "$0""#), exec_quoted(program))
    } else {
        exec_quoted(program)
    }
}

pub fn desktop() -> Result<()> {
    let (program, folders) = (std::env::current_exe().context("cannot find this program")?, folders()?);
    let path = program.to_str().filter(|it| !it.contains(char::is_control));
    let command = exec_line(path.with_context(|| format!("a desktop entry cannot name {program:?}"))?);
    let entry = include_str!("../../packaging/fachoda.desktop").replace("Exec=fachoda", &format!("Exec={command}"));
    let files = [
        ("applications/fachoda.desktop", entry.as_bytes()),
        ("icons/hicolor/scalable/apps/fachoda.svg", include_bytes!("../../packaging/fachoda.svg")),
        ("icons/hicolor/128x128/apps/fachoda.png", ICON),
    ];
    for (name, bytes) in files {
        let path = folders.data.with_file_name(name);
        disk().write(&path, |file| file.write_all(bytes))?;
        writeln!(io::stdout(), "{}", path.display())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_programs_path_stays_one_word_of_a_desktop_entry() {
        assert_eq!(super::exec_quoted(r#"/a b/$x"100%\"#), r#""/a b/\\$x\\"100%%\\\\""#);
    }
}
