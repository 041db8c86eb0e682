//! A folder of `src/` uses only the folders before it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: [&str; 13] = [
    "census", "math", "assets", "terrain", "sim", "pilot", "game", "raster", "scene", "audio", "ui", "platform", "cli",
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn folders_import_only_from_those_before_them() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for path in sources(&root).into_iter().filter(|path| path.parent() != Some(&root)) {
        let folder = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let own = LAYERS.iter().position(|&it| it == folder).unwrap_or_else(|| panic!("{folder:?} is not a layer"));
        for after in fs::read_to_string(&path).unwrap().split("crate::").skip(1) {
            let name = after.split(|it: char| !it.is_alphanumeric()).next().unwrap();
            assert!(LAYERS[..=own].contains(&name), "{} uses crate::{name}", path.display());
            imports += 1;
        }
    }
    assert!(imports > 100);
}

#[test]
fn the_simulation_touches_no_file_clock_or_thread() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in ["sim", "pilot"].iter().flat_map(|folder| sources(&root.join(folder))) {
        let text = fs::read_to_string(&path).unwrap();
        for banned in ["std::fs", "std::io", "std::time", "std::env", "std::thread", "rayon"] {
            assert!(!text.contains(banned), "{} uses {banned}", path.display());
        }
    }
}
