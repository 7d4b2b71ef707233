//! The Fyrox editor, with Planetwalk's scripts and tools.

fn main() -> std::process::ExitCode {
    editor::main()
}
