//! `fachoda generate`: a new mission, as a file.

use std::path::Path;

use anyhow::Result;

use super::output::{self, Kind};
use crate::app::Library;
use crate::battle::mission::generate;

pub fn run(seed: u64, path: &Path, library: &Library) -> Result<()> {
    let text = generate(seed, &library.content);
    output::write(path, Kind::Mission, &library.content.files, |file| file.write_all(text.as_bytes()))
}
