//! Writes the module and its JavaScript, as `wasm-bindgen --target web` does. Built from the lock file, it is always of
//! the version that the module needs.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else { bail!("usage: bind MODULE FOLDER") };
    // The names of its functions are a tenth of the download, and only a profiler reads them.
    let is_for_visitors = std::env::var_os("FACHODA_NAMES").is_none();
    Bindgen::new()
        .remove_name_section(is_for_visitors)
        .input_path(module)
        .out_name("fachoda")
        .web(true)?
        .typescript(true)
        .generate(folder)
}
