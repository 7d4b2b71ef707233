//! The game.

fn main() -> std::process::ExitCode {
    executor::main()
}
