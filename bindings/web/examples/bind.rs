//! Writes the module and its JavaScript, as `wasm-bindgen --target web` does. Built from the lock file, it is always of
//! the version that the module needs.

use anyhow::{Result, bail};
use walrus::ir::{BinaryOp, Binop, VisitorMut, dfs_pre_order_mut};
use wasm_bindgen_cli_support::Bindgen;

/// fearless_simd promises nothing of a minimum with a NaN or of two zeros, but asks WebAssembly for the kind that
/// does. On x86 that is eight instructions in place of one, and a quarter of the frame.
struct PlainExtremes;

impl VisitorMut for PlainExtremes {
    fn visit_binop_mut(&mut self, Binop { op }: &mut Binop) {
        match op {
            BinaryOp::F32x4Min => *op = BinaryOp::F32x4PMin,
            BinaryOp::F32x4Max => *op = BinaryOp::F32x4PMax,
            _ => {}
        }
    }
}

fn main() -> Result<()> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else { bail!("usage: bind MODULE FOLDER") };
    // The names of its functions are a large part of the download, and only a profiler reads them.
    let is_for_visitors = std::env::var_os("FACHODA_NAMES").is_none();
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("fachoda").web(true)?.typescript(true).remove_name_section(is_for_visitors);
    let mut output = bindgen.generate_output()?;
    for (_, function) in output.wasm_mut().funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut PlainExtremes, function, function.entry_block());
    }
    output.emit(folder)
}
