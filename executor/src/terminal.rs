//! Printing. Unlike `println!`, none of it panics when the reader has gone, as `head` and the
//! editor do. The editor shows the game's standard error in its own log.

use fyrox::core::parking_lot::Mutex;
use std::{
    collections::BTreeSet,
    fmt::Display,
    io::{self, Write},
};

/// A line of a command's output.
pub fn output(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// A line on standard error.
pub fn aside(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A message from the program, on standard error.
pub fn report(message: impl Display) {
    aside(format_args!("planetwalk: {message}"));
}

/// For what may be found again, as a level's mistakes are at each restart.
pub fn report_once(message: impl Display) {
    static PRINTED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if PRINTED.lock().insert(message.to_string()) {
        report(message);
    }
}
