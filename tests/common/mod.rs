//! What the tests of the whole program share.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

/// The program, with no display. `words` are split at spaces.
pub fn fachoda(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fachoda"));
    command
        .args(words.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

/// Width, height and RGB bytes.
pub fn read_png(path: &Path) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    (info.width, info.height, bytes)
}
