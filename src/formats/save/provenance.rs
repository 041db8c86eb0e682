//! What a save knows of the data folder that it was made with.
//!
//! A save holds its own land and mission, but not the figures of its aircraft, tanks and buildings. So it lists the
//! user's files that give those, each with a digest. Comments and spacing make no difference to a digest.

use std::collections::BTreeSet;
use std::hash::Hasher;

use anyhow::{Result, ensure};

use crate::assets::files::Files;
use crate::assets::text_file::printable;
use crate::assets::{AircraftType, Airframe, Content};
use crate::sim::World;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Provenance {
    /// The last part of the folder's path, as the rest may hold the user's name.
    pub folder: Option<String>,
    /// They go by their paths within the folder, in order.
    pub files: Vec<(String, u64)>,
}

pub fn digest_of(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

fn digest_of_toml(text: &str) -> u64 {
    digest_of(text.parse::<toml::Table>().map_or_else(|_| text.to_owned(), |it| it.to_string()).as_bytes())
}

/// Gives nothing if the user has no such file, or has one that says what the built-in file does.
fn own_digest(files: &Files, name: &str) -> Option<u64> {
    let layers = files.layers(name);
    let own = digest_of_toml(&layers.iter().find(|it| it.is_own)?.text);
    layers.iter().all(|it| it.is_own || digest_of_toml(&it.text) != own).then_some(own)
}

fn file_of(frame: &Airframe) -> String {
    format!("aircraft/{}.toml", frame.spec.stem)
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.map(|it| printable(it, 80)).collect::<Vec<_>>().join(", ")
}

impl Provenance {
    /// Lists the files that give the figures of everything built in, and of the added types that are used.
    pub fn of(content: &Content, is_used: impl Fn(AircraftType) -> bool) -> Self {
        let counts = |kind| AircraftType::ALL.contains(&kind) || is_used(kind);
        Self::of_files(&content.files, content.airframes.iter().filter(|it| counts(it.kind)).map(|it| file_of(it)))
    }

    fn of_files(files: &Files, aircraft: impl Iterator<Item = String>) -> Self {
        let names: BTreeSet<String> =
            aircraft.chain(["aircraft/base.toml", "ground.toml"].map(str::to_owned)).collect();

        Self {
            folder: files.folder_name.clone(),
            files: names.into_iter().filter_map(|name| Some((name.clone(), own_digest(files, &name)?))).collect(),
        }
    }

    /// An added type that is not in the battle is not needed for it.
    pub fn used_by(world: &World) -> Self {
        let is_used =
            |kind| world.aircraft.iter().any(|it| it.kind == kind) || world.lots.iter().any(|it| it.frame.kind == kind);
        Self::of(&world.content, is_used)
    }

    /// Stands in for the list that an early save lacks: an aircraft that holds more than it can was made with other
    /// figures.
    pub fn inferred_from(world: &World) -> Self {
        let mut content = Self::used_by(world);
        for aircraft in &world.aircraft {
            let spec = &aircraft.frame.spec;
            if aircraft.rounds > spec.guns.rounds
                || aircraft.bombs > spec.bombs.racks.len()
                || aircraft.fuel_kg > 1.001 * spec.engine.fuel_kg
            {
                let name = file_of(&aircraft.frame);
                content.files.retain(|it| it.0 != name);
                content.files.push((name, 0));
            }
        }
        content
    }

    /// A save is refused if one of its files is missing. Otherwise these are the files that differ, if any do.
    pub fn differences_from(&self, present: &Self, files: &Files) -> Result<Option<String>> {
        let missing =
            listed(self.files.iter().map(|it| &it.0).filter(|name| files.layers(name).iter().all(|it| !it.is_own)));
        let folder = self.folder.as_ref().map(|it| format!(" {:?}", printable(it, 80))).unwrap_or_default();
        ensure!(missing.is_empty(), "it needs the --data folder{folder} that has {missing}");
        let gained = present.files.iter().map(|it| &it.0).filter(|&name| self.files.iter().all(|it| it.0 != *name));
        let changed = self.files.iter().filter(|it| !present.files.contains(it)).map(|it| &it.0);
        Ok(Some(listed(changed.chain(gained))).filter(|it| !it.is_empty()))
    }
}

/// How the content in use differs from what a save was made with.
#[derive(Debug)]
pub enum Mismatch {
    /// These files give other figures.
    Figures(String),
    /// Its data folder, which has this name, changed only how things look and sound.
    Looks(String),
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(name: &str, text: &str) -> Files {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(home.path().join("mine/aircraft")).unwrap();
        std::fs::write(home.path().join("mine").join(name), text).unwrap();
        Files::over(&home.path().join("mine")).unwrap()
    }

    /// Judges a save that was made with the first files and is opened with the second.
    fn verdict(made_with: &Files, files: &Files) -> Result<Option<String>, String> {
        let of = |files| Provenance::of_files(files, ["aircraft/corsair.toml".to_owned()].into_iter());
        of(made_with).differences_from(&of(files), files).map_err(|it| it.to_string())
    }

    #[test]
    fn a_missing_file_is_refused_and_a_changed_one_is_named_but_comments_and_copies_are_not() {
        for name in ["aircraft/corsair.toml", "aircraft/base.toml", "ground.toml"] {
            let (mine, none) = (folder_with(name, "a.b = 50000"), Files::default());
            assert!(verdict(&mine, &none).unwrap_err().ends_with(name));
            assert_eq!(verdict(&mine, &folder_with(name, "# More.\n[a]\nb=50_000")), Ok(None));
            assert_eq!(verdict(&mine, &folder_with(name, "a.b = 9")), Ok(Some(name.into())));
            assert_eq!(verdict(&none, &mine), Ok(Some(name.into())));
            assert_eq!(verdict(&folder_with(name, &none.layers(name)[0].text), &none), Ok(None));
        }
    }

    #[test]
    fn a_save_that_lists_nothing_is_known_by_the_rounds_that_its_aircraft_cannot_hold() {
        let mut world = crate::battle::Battle::new(&crate::battle::Setup::new(Default::default(), 1)).world;
        let (none, stem) = (Files::default(), world.aircraft[0].kind.file_stem());
        assert_eq!(Provenance::inferred_from(&world), Provenance::default());
        world.aircraft[0].rounds = 50_000;
        let refusal = Provenance::inferred_from(&world).differences_from(&Provenance::default(), &none).unwrap_err();
        assert!(refusal.to_string().contains(&format!("aircraft/{stem}.toml")));
    }
}
