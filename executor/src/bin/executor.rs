//! The game again, under the name that the editor's Export looks for.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    executor::main()
}
