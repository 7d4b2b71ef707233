//! Files on a disk, and those that are embedded in the program.

use super::{CARRIED, Reader, Stamp, UserFolders};
use directories::ProjectDirs;
use include_dir::{Dir, DirEntry};
use std::{
    env,
    fs::{self, File},
    io::{self, BufReader, Cursor, ErrorKind, Write},
    path::{Path, PathBuf},
    sync::OnceLock,
    thread,
    time::Duration,
};

/// Starts the name of a file that is still being written.
const DRAFT_PREFIX: &str = ".planetwalk-draft-";
/// An older draft was left by a game that was killed. A newer one may be a running game's.
const MAX_DRAFT_AGE: Duration = Duration::from_secs(600);

/// On Windows a file cannot be replaced while a virus scanner or a backup has it open.
const RENAME_TRIES: u32 = 20;
const RENAME_INTERVAL: Duration = Duration::from_millis(50);

static FOLDER: OnceLock<&Dir> = OnceLock::new();

/// The folder that `PLANETWALK_HOME` names, or else the system's. `None` if it names no home folder.
pub fn user_folders() -> Option<UserFolders> {
    if let Some(home) = env::var_os("PLANETWALK_HOME").filter(|home| !home.is_empty()) {
        let [config, data, state] = [(); 3].map(|()| PathBuf::from(&home));
        return Some(UserFolders { config, data, state });
    }
    ProjectDirs::from("", "", "Planetwalk").map(|folders| UserFolders {
        config: folders.config_dir().into(),
        data: folders.data_dir().into(),
        state: folders.state_dir().unwrap_or(folders.data_local_dir()).into(),
    })
}

/// Makes `folder` readable at [`CARRIED`]. Only the first call counts.
pub fn carry(folder: &'static Dir) {
    FOLDER.get_or_init(|| folder);
}

fn embedded(path: &Path) -> Option<DirEntry<'static>> {
    let (inside, &root) = path.strip_prefix(CARRIED).ok().zip(FOLDER.get())?;
    let is_root = inside.as_os_str().is_empty();
    if is_root { Some(DirEntry::Dir(root.clone())) } else { root.get_entry(inside).cloned() }
}

/// Makes a file ready to be read. Here every file is.
pub async fn fetch(_: &Path) {}

/// The same as [`super::read`].
pub async fn fetch_and_read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    super::read(path, max_bytes)
}

/// Whether a file cannot be read until [`fetch`] has been awaited.
pub fn needs_fetch(_: &Path) -> bool {
    false
}

/// Opens an ordinary file, and gives its length.
///
/// # Errors
/// Besides the system's: [`ErrorKind::FileTooLarge`] above `max_bytes`,
/// [`ErrorKind::IsADirectory`], and [`ErrorKind::Unsupported`] for a pipe or a device, which might
/// never end.
pub fn open(path: &Path, max_bytes: u64) -> io::Result<(Box<dyn Reader>, u64)> {
    if let Some(DirEntry::File(file)) = embedded(path) {
        let bytes = file.contents().to_vec();
        let length = bytes.len() as u64;
        return Ok((Box::new(Cursor::new(bytes)), length));
    } else if is_folder(path) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let kind = fs::metadata(path)?;
    if !kind.is_file() {
        return Err(io::Error::new(ErrorKind::Unsupported, "not an ordinary file"));
    } else if kind.len() > max_bytes {
        return Err(ErrorKind::FileTooLarge.into());
    }
    Ok((Box::new(BufReader::new(File::open(path)?)), kind.len()))
}

/// Stamps are in the order of writing. An embedded file has none, and nor does a missing one.
pub fn stamp(path: &Path) -> Option<Stamp> {
    let file = fs::metadata(path).ok()?;
    Some(Stamp { modified: file.modified().ok(), length: file.len() })
}

/// Whether there is an ordinary file at the path.
pub fn is_file(path: &Path) -> bool {
    embedded(path).map_or_else(|| path.is_file(), |entry| entry.as_file().is_some())
}

/// Whether there is a folder at the path.
pub fn is_folder(path: &Path) -> bool {
    embedded(path).map_or_else(|| path.is_dir(), |entry| entry.as_dir().is_some())
}

/// The paths in a folder, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(match embedded(folder) {
        Some(entry) => {
            entry.children().iter().map(|it| Path::new(CARRIED).join(it.path())).collect()
        }
        None => fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect(),
    })
}

/// Creates a folder and its parents, unless they exist.
pub fn create_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Replaces a file whole or not at all, by renaming a draft over it. Its folder must exist.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A pipe or a device, such as /dev/stdout, must not be replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    // Follow a link, so that a file which is kept elsewhere stays there.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    remove_old_drafts(folder);
    // The errors of `tempfile_in` name the draft, so the same failure would read differently each
    // time.
    let mut draft =
        tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, |it| File::create_new(it))?;
    draft.as_file_mut().write_all(contents.as_ref())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    // Otherwise a power cut could leave the new name on an empty file.
    draft.as_file().sync_all()?;
    let mut draft = draft.into_temp_path();
    until_unblocked(|| fs::rename(&draft, &path))?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Tries again for about a second while another program has a file open.
fn until_unblocked(mut rename: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: Option<i32> = if cfg!(windows) { Some(32) } else { None };
    let is_blocked = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
            || error.raw_os_error().is_some_and(|code| Some(code) == SHARING_VIOLATION)
    };
    for _ in 1..RENAME_TRIES {
        match rename() {
            Err(error) if is_blocked(&error) => thread::sleep(RENAME_INTERVAL),
            outcome => return outcome,
        }
    }
    rename()
}

fn remove_old_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT_PREFIX);
        if is_draft && age() > Some(MAX_DRAFT_AGE) {
            let _ = remove(&entry.path());
        }
    }
}

/// Keeps a file's contents, through any later [`write()`], under the first of `names` that is free.
pub fn back_up(path: &Path, mut names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
    let name = names.find(|it| it.symlink_metadata().is_err()).ok_or(ErrorKind::AlreadyExists)?;
    fs::hard_link(fs::canonicalize(path)?, &name).or_else(|_| fs::copy(path, &name).map(drop))?;
    Ok(name)
}

/// Removes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rename_is_tried_again_only_while_it_is_blocked() {
        let tries = |kind: ErrorKind, failures: u32| {
            let mut count = 0;
            let outcome = until_unblocked(|| {
                count += 1;
                if count > failures { Ok(()) } else { Err(kind.into()) }
            });
            (outcome.is_ok(), count)
        };
        assert_eq!(tries(ErrorKind::PermissionDenied, 3), (true, 4));
        assert_eq!(tries(ErrorKind::PermissionDenied, 99), (false, RENAME_TRIES));
        assert_eq!(tries(ErrorKind::StorageFull, 3), (false, 1));
    }
}
