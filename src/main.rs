//! The `fachoda` program.

fn main() -> std::process::ExitCode {
    fachoda::cli::main()
}
