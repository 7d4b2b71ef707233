//! The game again, under the name that the editor's Export looks for.

fn main() -> std::process::ExitCode {
    executor::main()
}
