//! The `fewest` command.

fn main() -> std::process::ExitCode {
    fewest_cli::run(std::env::args_os()).into()
}
