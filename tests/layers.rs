//! The simulation is pure.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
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
