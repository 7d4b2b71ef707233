//! Files in a browser: the game's are downloaded, and the user's are texts in local storage.

use super::{
    CARRIED, Reader, Stamp, UserFolders,
    web_layout::{self, StartFiles},
};
use fyrox::core::{
    futures::future::LocalBoxFuture,
    parking_lot::Mutex,
    wasm_bindgen::{JsCast, JsValue},
};
use std::{
    io::{self, Cursor, ErrorKind},
    path::{Path, PathBuf},
    sync::OnceLock,
};
use web_sys::{DomException, Storage};

/// Starts each key in local storage, which a host may share among all its games.
const USER_FOLDER: &str = "planetwalk";

/// Gives the unpacked contents of a file beside the page. It never fails: while a download does,
/// the page says so and offers to try again.
pub type Download = fn(String) -> LocalBoxFuture<'static, Vec<u8>>;

struct GameFiles {
    files: Mutex<StartFiles>,
    download: Download,
}

static GAME_FILES: OnceLock<GameFiles> = OnceLock::new();

/// Makes the game's files readable at [`CARRIED`]. Only the first call counts.
pub fn carry(start_file: &[u8], download: Download) -> io::Result<()> {
    let files = Mutex::new(web_layout::read_start_file(start_file)?);
    GAME_FILES.get_or_init(|| GameFiles { files, download });
    Ok(())
}

/// `None` if the game has no such file. `call` is given `None` if it has yet to be downloaded.
fn with_game_file<T>(path: &Path, call: impl FnOnce(&mut Option<Vec<u8>>) -> T) -> Option<T> {
    let inside = path.strip_prefix(CARRIED).ok()?;
    GAME_FILES.get()?.files.lock().get_mut(inside).map(call)
}

/// Whether a file cannot be read until [`fetch`] has been awaited.
pub fn needs_fetch(path: &Path) -> bool {
    with_game_file(path, |bytes| bytes.is_none()) == Some(true)
}

/// Makes a file ready to be read, for as long as the page is open.
pub async fn fetch(path: &Path) {
    if needs_fetch(path) {
        let downloaded = fetch_and_read(path, u64::MAX).await.ok();
        with_game_file(path, |bytes| *bytes = downloaded);
    }
}

/// Reads a file whether or not it has been fetched, and keeps no copy.
pub async fn fetch_and_read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    match (GAME_FILES.get(), path.strip_prefix(CARRIED)) {
        (Some(game), Ok(inside)) if needs_fetch(path) => {
            Ok((game.download)(web_layout::address(inside)).await)
        }
        _ => super::read(path, max_bytes),
    }
}

/// The user's files all have keys under one name.
pub fn user_folders() -> Option<UserFolders> {
    let [config, data, state] = [USER_FOLDER; 3].map(PathBuf::from);
    Some(UserFolders { config, data, state })
}

fn local_storage() -> io::Result<Storage> {
    let storage = web_sys::window().map_or(Ok(None), |window| window.local_storage());
    storage.map_err(refusal)?.ok_or_else(|| refusal(JsValue::NULL))
}

fn refusal(error: JsValue) -> io::Error {
    match error.dyn_ref::<DomException>().is_some_and(|it| it.name() == "QuotaExceededError") {
        true => io::Error::new(ErrorKind::StorageFull, "the browser's storage is full"),
        false => io::Error::new(ErrorKind::PermissionDenied, "the browser refuses storage"),
    }
}

/// Storage that is refused holds nothing. The first save then reports the refusal.
fn stored(path: &Path) -> Option<String> {
    local_storage().ok()?.get_item(path.to_str()?).ok()?
}

/// Opens a file, and gives its length.
pub fn open(path: &Path, max_bytes: u64) -> io::Result<(Box<dyn Reader>, u64)> {
    let bytes = with_game_file(path, |bytes| bytes.clone()).flatten();
    let bytes =
        bytes.or_else(|| stored(path).map(String::into_bytes)).ok_or(ErrorKind::NotFound)?;
    match bytes.len() as u64 {
        length if length > max_bytes => Err(ErrorKind::FileTooLarge.into()),
        length => Ok((Box::new(Cursor::new(bytes)), length)),
    }
}

/// A browser keeps no time of writing.
pub fn stamp(_: &Path) -> Option<Stamp> {
    None
}

/// Whether there is a file at the path, fetched or not.
pub fn is_file(path: &Path) -> bool {
    with_game_file(path, |_| ()).is_some() || stored(path).is_some()
}

/// Whether any file lies in a folder of this path.
pub fn is_folder(path: &Path) -> bool {
    list(path).is_ok_and(|files| !files.is_empty())
}

/// The files in a folder, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let all: Vec<_> = match GAME_FILES.get().filter(|_| folder.starts_with(CARRIED)) {
        Some(game) => game.files.lock().keys().map(|it| Path::new(CARRIED).join(it)).collect(),
        None => {
            let storage = local_storage()?;
            let keys = (0..storage.length().map_err(refusal)?).flat_map(|index| storage.key(index));
            keys.flatten().map(PathBuf::from).collect()
        }
    };
    Ok(all.into_iter().filter(|path| path.parent() == Some(folder)).collect())
}

/// A folder is only the start of its files' keys.
pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Replaces a text file whole or not at all.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let text = str::from_utf8(contents.as_ref()).map_err(io::Error::other)?;
    local_storage()?.set_item(&path.to_string_lossy(), text).map_err(refusal)
}

/// Keeps a file's contents, through any later [`write()`], under the first of `names` that is free.
pub fn back_up(path: &Path, mut names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
    let name = names.find(|name| !is_file(name)).ok_or(ErrorKind::AlreadyExists)?;
    write(&name, stored(path).ok_or(ErrorKind::NotFound)?).map(|()| name)
}

/// Removes a file.
pub fn remove(path: &Path) -> io::Result<()> {
    local_storage()?.remove_item(&path.to_string_lossy()).map_err(refusal)
}
