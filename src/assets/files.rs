//! The files that content is read from: those of `data/`, which are built in, and a user's folder over them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::document::suggestion;
use super::text_file::{MAX_BYTES, read_text_up_to};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

pub const HEIGHTMAP: &str = "heightmap.png";
pub const SOUNDS: &str = "sounds";
const FOLDERS: [&str; 5] = ["aircraft", "countries", "missions", "models", "texts"];
const MAX_FILES: usize = 200;
const MAX_OBJ_BYTES: u64 = 8 << 20;

/// Each is one line that names a file.
pub type Faults = Vec<String>;

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
    pub is_own: bool,
}

#[derive(Debug, Default)]
pub struct Files {
    pub folder: Option<PathBuf>,
    /// A save names the folder by this, which is the same however its path was typed.
    pub folder_name: Option<String>,
    pub heightmap: Option<PathBuf>,
    pub sounds: Option<PathBuf>,
    /// OBJ files that are outside `models/`, and so are not read.
    pub strays: Vec<PathBuf>,
    /// The user's files, keyed by their paths within the folder in lower case. They are read once, so what was checked
    /// is what is used.
    own: BTreeMap<String, Source>,
}

/// Hidden files and editors' backups are left out.
fn entries_of(folder: &Path) -> Result<Vec<(String, PathBuf)>, String> {
    let entries = fs::read_dir(folder).map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let named = entries.flatten().map(|it| (it.file_name().to_string_lossy().to_lowercase(), it.path()));
    let mut named: Vec<_> =
        named.filter(|(name, _)| !name.starts_with(['.', '#', '~']) && !name.ends_with('~')).collect();
    named.sort();
    Ok(named)
}

impl Files {
    /// Lists the built-in files, each with its path within `data/`.
    pub fn built_in() -> impl Iterator<Item = (&'static Path, &'static [u8])> {
        DATA.files().chain(DATA.dirs().flat_map(Dir::files)).map(|it| (it.path(), it.contents()))
    }

    /// Whether a data folder can have a file or a folder of this name at its top.
    pub fn has_a_place_for(name: &str) -> bool {
        FOLDERS.contains(&name) || [HEIGHTMAP, SOUNDS].contains(&name) || DATA.get_file(name).is_some()
    }

    pub fn is_data_folder(folder: &Path) -> bool {
        entries_of(folder).is_ok_and(|entries| entries.iter().any(|it| Self::has_a_place_for(&it.0)))
    }

    pub fn over(folder: &Path) -> Result<Self, Faults> {
        let whole = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let folder_name = Some(whole.file_name().unwrap_or_default().to_string_lossy().into_owned());
        let (mut files, mut faults) =
            (Self { folder: Some(folder.to_owned()), folder_name, ..Self::default() }, Faults::new());
        for (name, path) in entries_of(folder).map_err(|it| vec![it])? {
            match name.as_str() {
                HEIGHTMAP => files.heightmap = Some(path),
                SOUNDS => files.sounds = Some(path),
                _ if FOLDERS.contains(&name.as_str()) => match entries_of(&path) {
                    Ok(inside) => faults
                        .extend(inside.iter().filter_map(|(it, path)| files.add(format!("{name}/{it}"), path).err())),
                    Err(fault) => faults.push(fault),
                },
                _ if path.is_dir() => {
                    let is_near = |it: &&&str| strsim::damerau_levenshtein(it, &name) <= 2;
                    faults.extend(
                        FOLDERS
                            .iter()
                            .chain([&SOUNDS])
                            .find(is_near)
                            .map(|it| format!("{} is not read; did you mean {it}?", path.display())),
                    );
                }
                _ => faults.extend(files.add(name, &path).err()),
            }
        }
        faults.dedup();
        if faults.is_empty() { Ok(files) } else { Err(faults) }
    }

    /// A file of no kind that the game reads, such as a note or a modeller's project, is passed over.
    fn add(&mut self, name: String, path: &Path) -> Result<(), String> {
        let (folder, file) = name.split_once('/').unwrap_or(("", &name));
        let most_bytes = match (folder, file.rsplit_once('.').map_or("", |it| it.1)) {
            ("models", "obj" | "mtl") => MAX_OBJ_BYTES,
            (_, "obj") => {
                self.strays.push(path.to_owned());
                return Ok(());
            }
            // The game keeps these beside the user's missions.
            ("", "toml") if file == "settings.toml" || file.starts_with("records") => return Ok(()),
            ("" | "countries" | "texts", "toml") if DATA.get_file(&name).is_none() => {
                let beside =
                    DATA.get_dir(folder).unwrap_or(&DATA).files().filter_map(|it| it.path().file_name()?.to_str());
                return Err(format!(
                    "{} is not read{}",
                    path.display(),
                    suggestion(file, beside.collect::<Vec<_>>().into_iter())
                ));
            }
            (_, "toml") => MAX_BYTES,
            _ if file.ends_with(".toml.txt") => {
                return Err(format!("{} is not read: take .txt off its name", path.display()));
            }
            ("", _) if file.starts_with("heightmap.") && !path.with_extension("png").exists() => {
                return Err(format!("{} is not read: a heightmap is {HEIGHTMAP}", path.display()));
            }
            _ => return Ok(()),
        };
        if self.own.len() == MAX_FILES {
            return Err(format!(
                "{} has more than the limit of {MAX_FILES} files",
                self.folder.as_deref().unwrap_or(path).display()
            ));
        }
        let text =
            read_text_up_to(path, most_bytes).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let twin = self.own.insert(name, Source { path: path.to_owned(), text, is_own: true });
        twin.map_or(Ok(()), |it| {
            Err(format!("{} and {} differ only in their capitals", it.path.display(), path.display()))
        })
    }

    /// Whether the folder has nothing that the game reads.
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.heightmap.is_none() && self.sounds.is_none()
    }

    /// The user's file of that name, and then the built-in one.
    pub fn layers(&self, name: &str) -> Vec<Source> {
        let text = DATA.get_file(name).and_then(|it| it.contents_utf8());
        let built_in =
            text.map(|text| Source { path: Path::new("data").join(name), text: text.to_owned(), is_own: false });
        self.own.get(name).cloned().into_iter().chain(built_in).collect()
    }

    /// Lists the stems of the files in a folder that have this extension, in order.
    pub fn stems_in(&self, folder: &str, extension: &str) -> Vec<String> {
        let built_in =
            DATA.get_dir(folder).into_iter().flat_map(Dir::files).filter_map(|it| it.path().file_name()?.to_str());
        let own = self.own.keys().filter_map(|it| it.strip_prefix(folder)?.strip_prefix('/'));
        let stems = built_in.chain(own).filter_map(|it| it.strip_suffix(extension)?.strip_suffix('.'));
        stems.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect()
    }
}

/// Unwraps content that is known to be valid: every test reads what is built in, and a folder is read through before
/// use.
pub fn checked<T>(read: Result<T, Faults>) -> T {
    read.unwrap_or_else(|faults| panic!("{}", faults.join("\n")))
}
