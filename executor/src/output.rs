//! The files that a command is asked to write.

use crate::Error;
use std::path::Path;

pub fn unwritable(path: &Path, reason: impl ToString) -> Error {
    Error::Unwritable { path: path.to_owned(), reason: reason.to_string() }
}

/// Refuses to write over a file that the command reads, which is `what`.
pub fn check_apart(file: &Path, input: &Path, what: &str) -> Result<(), Error> {
    match file.canonicalize().is_ok_and(|file| input.canonicalize().is_ok_and(|it| file == it)) {
        true => Err(unwritable(file, format_args!("it is {what}"))),
        false => Ok(()),
    }
}

/// Refuses now what could otherwise only be refused when the work is done.
pub fn check_place(file: &Path) -> Result<(), Error> {
    if file.is_dir() {
        return Err(unwritable(file, "it is a folder"));
    }
    match Path::new(".").join(file).parent().is_some_and(Path::is_dir) {
        true => Ok(()),
        false => Err(unwritable(file, "its folder does not exist")),
    }
}
