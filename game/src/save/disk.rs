//! Reading and replacing a versioned file without ever losing one.

use super::{Notice, entries::Entries, notice::Fault};
use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    time::Duration,
};

/// The version of both formats that this game reads and writes.
pub(super) const VERSION: u32 = 1;
/// Room for thousands of levels.
const MOST_BYTES: u64 = 1_000_000;
/// How the name of a file that is still being written starts.
const DRAFT: &str = ".planetwalk-draft-";
/// An older draft is not another running game's, but was left by one that was killed.
const DRAFT_LIFE: Duration = Duration::from_secs(600);

/// What is at a path.
pub(super) enum Contents {
    Missing,
    Text(String),
    /// What could be made of it, which may be nothing, and what is wrong.
    Damaged(String, String),
    Unreadable(String),
}

/// The file that this version of the game uses.
pub(super) struct Found {
    pub path: PathBuf,
    pub contents: Contents,
    /// Says why that is not the file that was asked for.
    diversion: Option<Notice>,
}

impl Found {
    /// A file from a newer game is passed over for one beside it, so both games keep their own.
    pub fn at(path: &Path) -> Self {
        let contents = read(path);
        if !contents.is_newer() {
            return Self { path: path.to_owned(), contents, diversion: None };
        }
        let own = path.with_extension(format!("v{VERSION}.toml"));
        let contents = Some(read(&own)).filter(|contents| !contents.is_newer());
        Self {
            contents: contents.unwrap_or_else(|| damaged("its version does not fit its name")),
            diversion: Some(Notice::new(path, Fault::Newer(file_name(&own)))),
            path: own,
        }
    }

    /// What to tell the player on loading it.
    pub fn notices(&self) -> Vec<Notice> {
        let fault = match &self.contents {
            Contents::Missing | Contents::Text(_) => None,
            Contents::Damaged(_, why) => Some(Fault::Damaged(why.clone())),
            Contents::Unreadable(why) => Some(Fault::Unreadable(why.clone())),
        };
        let own = fault.map(|fault| Notice::new(&self.path, fault));
        self.diversion.iter().cloned().chain(own).collect()
    }

    /// Puts `text` in its place. If it is damaged, or `loses_something`, it is first kept under
    /// another name, which the result tells of.
    pub fn replace(&self, text: &str, loses_something: bool) -> Result<Option<Notice>, Notice> {
        let fail = |why: String| Notice::new(&self.path, Fault::Unwritable(why));
        let must_keep = match &self.contents {
            Contents::Unreadable(why) => return Err(fail(why.clone())),
            Contents::Text(old) if old == text => return Ok(None),
            Contents::Missing => false,
            Contents::Text(_) => loses_something,
            Contents::Damaged(..) => true,
        };
        let mut kept = None;
        let written = write_whole(&self.path, |draft| {
            fs::write(draft, text)?;
            kept = must_keep.then(|| keep(&self.path)).transpose()?;
            Ok(())
        });
        written.map_err(|error| fail(error.to_string()))?;
        Ok(kept.map(|kept| Notice::new(&self.path, Fault::Kept(file_name(&kept)))))
    }
}

impl Contents {
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Damaged(text, _) => text,
            Self::Missing | Self::Unreadable(_) => "",
        }
    }

    fn is_newer(&self) -> bool {
        Entries::of(self.text()).version().is_some_and(|version| version > f64::from(VERSION))
    }
}

fn damaged(why: &str) -> Contents {
    Contents::Damaged(String::new(), why.to_owned())
}

fn read(path: &Path) -> Contents {
    let mut bytes = Vec::new();
    let outcome = fs::metadata(path).and_then(|kind| match kind.is_file() {
        true => File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes),
        // Reading a pipe or a device might never end.
        false => Err(io::Error::other("it is not a file")),
    });
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Contents::Missing
        }
        Err(error) => Contents::Unreadable(error.to_string()),
        Ok(length) if length as u64 > MOST_BYTES => damaged("it is over the limit of 1 MB"),
        Ok(_) => match String::from_utf8(bytes) {
            Ok(text) if !text.contains(['\0', '\n']) => Contents::Text(text.replace('\r', "\n")),
            Ok(text) if !text.contains('\0') => Contents::Text(text),
            outcome => {
                salvage(&outcome.map_or_else(|error| error.into_bytes(), String::into_bytes))
            }
        },
    }
}

/// Takes the lines that are text, such as all but a comment in an old encoding.
fn salvage(bytes: &[u8]) -> Contents {
    let lines = bytes.split(|&byte| byte == b'\n');
    let lines: Vec<_> =
        lines.map(|it| str::from_utf8(it).ok().filter(|it| !it.contains('\0'))).collect();
    let first = 1 + lines.iter().take_while(|line| line.is_some()).count();
    let text = lines.into_iter().map(Option::unwrap_or_default).collect::<Vec<_>>().join("\n");
    Contents::Damaged(text, format!("line {first} is not UTF-8 text"))
}

/// Has `write` make a draft beside `path`, and then puts that in its place in one step.
pub(super) fn write_whole(
    path: &Path,
    write: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    // Through a link, so that a file which is kept elsewhere stays there.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    remove_old_drafts(folder);
    let permissions = fs::metadata(&path).map(|old| old.permissions()).ok();
    if permissions.as_ref().is_some_and(|it| it.readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    // Not `tempfile`'s own way to open it, whose errors name the draft and so never repeat.
    let draft =
        tempfile::Builder::new().prefix(DRAFT).make_in(folder, |it| File::create_new(it))?;
    write(draft.path())?;
    permissions.map(|it| draft.as_file().set_permissions(it)).transpose()?;
    // Otherwise a power cut could leave the new name on an empty file.
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

fn remove_old_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(DRAFT) && age() > Some(DRAFT_LIFE) {
            drop(fs::remove_file(entry.path()));
        }
    }
}

/// Gives a file a second name that nothing has. It keeps its first, so no moment is without it.
fn keep(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..10_000).map(|number| path.with_extension(format!("kept-{number}.toml")));
    let kept =
        names.find(|name| name.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
    fs::hard_link(fs::canonicalize(path)?, &kept).or_else(|_| fs::copy(path, &kept).map(drop))?;
    Ok(kept)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
