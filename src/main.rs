//! The `fachoda` program.

fn main() -> std::process::ExitCode {
    fachoda::run_command_line()
}
