//! Reading `settings.toml` whatever is wrong with it, and changing it without losing what was typed there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, TableLike};

use super::Settings;
use crate::assets::document::{Document, Fault, MAX_SLIPS, plain};
use crate::assets::text_file::read_text_if_there;
use crate::formats::{Folders, Lock, write_safely};
use crate::input::original;

const VERSION: u32 = 1;

fn path_in(folders: &Folders) -> PathBuf {
    folders.config.join("settings.toml")
}

/// With each line that is not TOML made into a comment, and what was wrong with each.
fn sound_part(text: &str) -> (String, Vec<Fault>) {
    let (mut lines, mut faults) = (text.lines().map(str::to_owned).collect::<Vec<_>>(), Vec::new());
    for _ in 0..MAX_SLIPS {
        let text = lines.join("\n") + "\n";
        let mut found = Document::parse(&text).faults();
        match found.len() {
            0 => return (text, faults),
            MAX_SLIPS => return (String::new(), found),
            _ => {}
        }
        let fault = found.swap_remove(0);
        // A bracket that is never closed shows only further down: the line to blame is the last that fails alone.
        let fails_alone = |&line: &usize| !Document::parse(&lines[line]).faults().is_empty();
        let last = fault.line.min(lines.len()) - 1;
        let line = (last.saturating_sub(20)..=last)
            .rfind(fails_alone)
            .filter(|_| !fault.message.contains("duplicate"))
            .unwrap_or(last);
        // A mistyped heading is mended, or every line under it would be lost.
        let heading = format!("[{}]", plain(&lines[line].replace(['[', ']'], "")));
        let is_meant = ["[volumes]", "[keys]", "[axes]"].contains(&&*heading) && !lines.contains(&heading);
        lines[line] = if is_meant { heading } else { format!("# {}", lines[line].replace(char::is_control, " ")) };
        faults.push(Fault { line: line + 1, ..fault });
    }
    (String::new(), faults)
}

fn read_if_there(path: &Path) -> Result<Option<String>> {
    read_text_if_there(path).with_context(|| format!("cannot read {}", path.display()))
}

impl Settings {
    /// Whatever is right in the text is applied, and the rest is returned.
    pub fn apply(&mut self, text: &str) -> Vec<Fault> {
        let (text, mut faults) = sound_part(text);
        let document = Document::parse(&text);
        let root = document.root();
        if let Some(node) = root.get("version").filter(|it| it.whole(1..=u32::MAX) > Some(VERSION)) {
            node.fault::<()>("this file is from a newer Fachoda, so changes will not be kept");
        }
        self.read(&root);
        drop(root);
        faults.extend(document.faults());
        faults.sort();
        faults
    }
}

/// The usual settings, then the original game's keys, then the settings file.
pub fn load(folders: &Folders, complaints: &mut Vec<String>) -> Settings {
    let mut settings = Settings::default();
    type Reader = fn(&mut Settings, &str) -> Vec<Fault>;
    let files: [(_, Reader); 2] = [
        (folders.home.join(".fachodarc"), |it, text| original::apply(text, &mut it.keys)),
        (path_in(folders), Settings::apply),
    ];
    for (path, apply) in files {
        match read_if_there(&path) {
            Ok(text) => {
                complaints.extend(apply(&mut settings, &text.unwrap_or_default()).iter().map(|it| it.in_file(&path)))
            }
            Err(error) => complaints.push(format!("{error:#}")),
        }
    }
    settings
}

/// Every setting at its usual value, as a comment to start from.
fn template() -> String {
    let mut text = format!("# Fachoda's settings. Take the # off a line to change it.\nversion = {VERSION}\n");
    let mut present = "";
    for (section, key, value) in Settings::default().entries() {
        if std::mem::replace(&mut present, section) != section {
            text += &format!("\n[{section}]\n");
        }
        text += &format!("# {key} = {value}\n");
    }
    text
}

/// The key as the file spells it.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|it| it.0).find(|it| plain(it) == key).unwrap_or(key).to_owned()
}

/// Writes only what differs, so that comments stay and a flag on the command line is not made permanent.
/// With no file yet, it makes one.
pub fn store_changes(folders: &Folders, before: &Settings, after: &Settings) -> Result<()> {
    let path = path_in(folders);
    let changes = after.changes_from(before);
    if changes.is_empty() && path.symlink_metadata().is_ok() {
        return Ok(());
    }
    let _lock = Lock::take(folders, "settings");
    let (text, faults) = sound_part(&read_if_there(&path)?.unwrap_or_else(template));
    ensure!(faults.len() < MAX_SLIPS, "{} is left as it is: it is not a settings file", path.display());
    // With its # taken off, the template's line for a setting would clash with the one that is written now.
    let usual = template();
    let is_stale =
        |line: &&str| usual.contains(*line) && changes.iter().any(|it| line.starts_with(&format!("# {} = ", it.1)));
    let mut document: DocumentMut =
        text.split_inclusive('\n').filter(|it| !is_stale(it)).collect::<String>().parse()?;
    let version = document.get("version").and_then(Item::as_integer);
    ensure!(version <= Some(VERSION.into()), "{} is left as it is: it is from a newer Fachoda", path.display());
    for (section, key, mut value) in changes {
        let mut table: &mut dyn TableLike = document.as_table_mut();
        if !section.is_empty() {
            let item = table.entry(&spelling(table, section)).or_insert(toml_edit::table());
            table =
                item.as_table_like_mut().with_context(|| format!("{}: {section} is not a table", path.display()))?;
        }
        let item = table.entry(&spelling(table, key)).or_insert(Item::None);
        item.as_value().into_iter().for_each(|old| *value.decor_mut() = old.decor().clone());
        *item = Item::Value(value);
    }
    write_safely(&path, |file| write!(file, "{document}"))
}
