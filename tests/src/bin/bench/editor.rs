//! An editor update with our plugins against one without. The editor is a program of its own, so
//! that nothing else here has to be linked with it.

use crate::Side;
use executor::DataFolder;
use std::{
    cell::RefCell,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    rc::Rc,
    time::Duration,
};

struct Editor {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Editor {
    fn time(&mut self, side: &str) -> Option<Duration> {
        writeln!(self.process.stdin.as_ref()?, "{side}").ok()?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer).ok()?;
        answer.trim().parse().ok().map(Duration::from_nanos)
    }
}

impl Drop for Editor {
    /// Waiting closes its input, on which it tidies up and ends.
    fn drop(&mut self) {
        let _ = self.process.wait();
    }
}

pub fn update() -> [Side; 2] {
    let level = DataFolder::find().expect("the game's data").levels().first().expect("a level");
    let mut process = Command::new("cargo")
        .args(["run", "--quiet", "--package", "editor", "--example", "editor_update"])
        .current_dir(level.with_file_name("../.."))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("cargo is installed");
    let answers = BufReader::new(process.stdout.take().expect("piped above"));
    let editor = Rc::new(RefCell::new(Editor { process, answers }));
    ["ours", "stock"].map(|side| {
        let editor = editor.clone();
        Box::new(move || editor.borrow_mut().time(side).expect("the editor has stopped")) as Side
    })
}
