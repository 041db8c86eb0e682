//! Reading `settings.toml` whatever is wrong with it, and changing it without losing what was typed there.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, TableLike};

use super::Settings;
use crate::assets::document::{Document, Fault, MAX_SLIPS, plain};
use crate::formats::Folders;
use crate::input::original;

const VERSION: u32 = 1;

fn path_in(folders: &Folders) -> PathBuf {
    folders.config.join("settings.toml")
}

/// Returns the text with each line that is not TOML made into a comment, and what was wrong with each.
///
/// The parser goes on past a slip, so one reading finds them all.
fn without_slips(text: &str) -> (String, Vec<Fault>) {
    let slips = Document::parse(text).faults();
    if slips.len() == MAX_SLIPS {
        return (String::new(), slips);
    }
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let mut faults: Vec<Fault> = Vec::new();
    for slip in slips {
        // A bracket that is never closed shows only further down: the line to blame is the last that fails alone.
        let last = slip.line.min(lines.len());
        let fails_alone = |&line: &usize| lines[line - 1].parse::<DocumentMut>().is_err();
        let line = (1..=last).rfind(fails_alone).filter(|_| !slip.message.contains("duplicate")).unwrap_or(last);
        if faults.iter().all(|it| it.line != line) {
            faults.push(Fault { line, ..slip });
        }
    }
    for index in faults.iter().map(|it| it.line - 1) {
        // A mistyped heading is mended, or every line under it would be lost.
        let heading = format!("[{}]", plain(&lines[index].replace(['[', ']'], "")));
        let is_meant = ["[volumes]", "[keys]", "[axes]"].contains(&&*heading) && !lines.contains(&heading);
        lines[index] = if is_meant { heading } else { format!("# {}", lines[index].replace(char::is_control, " ")) };
    }
    (lines.join("\n") + "\n", faults)
}

fn read_if_there(folders: &Folders, path: &Path) -> Result<Option<String>> {
    folders.storage.read_text(path).with_context(|| format!("cannot read {}", path.display()))
}

impl Settings {
    /// Whatever is right in the text is applied, and the rest is returned.
    pub fn apply(&mut self, text: &str) -> Vec<Fault> {
        let (text, mut faults) = without_slips(text);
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
        match read_if_there(folders, &path) {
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
    if changes.is_empty() && folders.storage.exists(&path) {
        return Ok(());
    }
    let _lock = folders.lock("settings");
    let (text, faults) = without_slips(&read_if_there(folders, &path)?.unwrap_or_else(template));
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
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
    folders.storage.write(&path, |file| write!(file, "{document}"))
}

/// Keeps the file in step with the settings.
pub struct SettingsFile {
    /// The settings were like this when they were last written, and like that when it was last tried.
    stored: Settings,
    tried: Settings,
}

impl SettingsFile {
    pub fn holding(settings: &Settings) -> Self {
        Self { stored: settings.clone(), tried: settings.clone() }
    }

    /// A write that failed is tried again with the next change, and not before.
    pub fn update(&mut self, folders: &Folders, settings: &Settings) -> Result<()> {
        if *settings != self.tried {
            self.tried = settings.clone();
            store_changes(folders, &self.stored, settings)?;
            self.stored = settings.clone();
        }
        Ok(())
    }
}
