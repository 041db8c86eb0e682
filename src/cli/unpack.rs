//! `fachoda unpack`: the built-in content, as the start of a data folder.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use crate::assets::files::{Files, SOUNDS};
use crate::audio::built_in_sounds;
use crate::platform::disk;

/// A file that is there already is left as it is.
pub fn run(folder: &Path) -> Result<()> {
    ensure!(folder.is_dir() || !folder.exists(), "{} is not a folder", folder.display());
    let sounds =
        built_in_sounds().into_iter().map(|(name, bytes)| (Path::new(SOUNDS).join(format!("{name}.wav")), bytes));
    let files = Files::built_in().map(|(name, bytes)| (name.to_owned(), bytes)).chain(sounds);
    let (kept, wanted): (Vec<_>, Vec<_>) = files.partition(|it| folder.join(&it.0).symlink_metadata().is_ok());
    for (name, bytes) in &wanted {
        disk().write(&folder.join(name), |file| file.write_all(bytes))?;
    }
    let (written, kept, folder) = (wanted.len(), kept.len(), super::typed::quoted(&folder.to_string_lossy()));
    Ok(writeln!(
        io::stdout(),
        "Files written: {written}. There already, and left alone: {kept}.\nTo use them: fachoda --data {folder}"
    )?)
}
