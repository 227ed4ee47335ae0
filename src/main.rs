//! The `luamino` command.

fn main() -> std::process::ExitCode {
    luamino::cli::main()
}
