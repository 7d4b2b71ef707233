//! Shows the engine some files without letting it change them.

use crate::storage;
use fyrox::{
    asset::{
        io::{FsResourceIo, ResourceIo, ResourceIoFuture},
        manager::ResourceManager,
        registry::ResourceRegistry,
    },
    core::io::FileError,
};
use std::{
    collections::BTreeMap,
    ffi::OsStr,
    future::ready,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

/// Files by the paths that the engine knows them by, such as `data/sky/stars.png`.
pub trait Files: Send + Sync + 'static {
    /// The whole of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// Like [`Self::read`], for files that may have to be downloaded.
    fn load<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, io::Result<Vec<u8>>> {
        Box::pin(ready(self.read(path)))
    }
    /// Whether there is a file at the path.
    fn is_file(&self, path: &Path) -> bool;
    /// Whether there is a folder at the path.
    fn is_folder(&self, _: &Path) -> bool {
        false
    }
    /// The paths in a folder. Only their last parts are used.
    fn list(&self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }
}

/// The data folder at a path.
pub struct DataFiles(pub PathBuf);

impl DataFiles {
    /// What the engine and the scenes call the folder, wherever it is.
    pub const FOLDER: &str = "data";
    /// The largest texture, sound or other resource.
    const MAX_BYTES: u64 = 256_000_000;

    fn locate(&self, path: &Path) -> PathBuf {
        let inside = path.strip_prefix(Self::FOLDER);
        inside.map_or_else(|_| path.to_owned(), |inside| self.0.join(inside))
    }
}

impl Files for DataFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        storage::read(&self.locate(path), Self::MAX_BYTES)
    }

    fn load<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, io::Result<Vec<u8>>> {
        Box::pin(async { storage::fetch_and_read(&self.locate(path), Self::MAX_BYTES).await })
    }

    fn is_file(&self, path: &Path) -> bool {
        storage::is_file(&self.locate(path))
    }

    fn is_folder(&self, path: &Path) -> bool {
        storage::is_folder(&self.locate(path))
    }

    fn list(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        storage::list(&self.locate(path))
    }
}

pub(crate) type FilesInMemory = BTreeMap<PathBuf, Vec<u8>>;

impl Files for FilesInMemory {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.get(path).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn is_file(&self, path: &Path) -> bool {
        self.contains_key(path)
    }
}

/// The engine rewrites its registry and adds `.meta` files whenever it starts, and never finishes
/// starting if told that it cannot write. So this says that it can, and discards what is written.
/// In a browser it is the other way round: there it loads the registry only if it cannot write.
pub struct ReadOnlyIo<F>(pub F);

impl<F: Files> ReadOnlyIo<F> {
    /// Makes these files the engine's only ones.
    pub fn mount(self, resources: &ResourceManager) {
        let (io, mut state) = (Arc::new(self), resources.state());
        state.set_resource_io(io.clone());
        *state.resource_registry.lock() = ResourceRegistry::new(io);
        state.update_or_load_registry();
    }
}

/// The engine has a name for this, which in a browser is not the type that it asks for.
type PathIter = Box<dyn Iterator<Item = PathBuf> + Send>;
type IoFuture<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

fn done<'a, T: Send + 'a>(result: io::Result<T>) -> IoFuture<'a, T> {
    Box::pin(ready(result.map_err(FileError::Io)))
}

impl<F: Files> ResourceIo for ReadOnlyIo<F> {
    fn can_write(&self) -> bool {
        !cfg!(target_family = "wasm")
    }

    fn can_read_directories(&self) -> bool {
        true
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> IoFuture<'a, Vec<u8>> {
        let bytes = self.0.load(path);
        Box::pin(async { bytes.await.map(storage::without_bom).map_err(FileError::Io) })
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> IoFuture<'a, PathIter> {
        let folder = path.to_owned();
        done(self.0.list(path).map(|entries| {
            let paths =
                entries.into_iter().filter_map(move |it| Some(folder.join(it.file_name()?)));
            Box::new(paths) as PathIter
        }))
    }

    fn canonicalize_path(&self, path: &Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.0.is_file(path) || self.0.is_folder(path)
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.0.is_file(path)))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.0.is_folder(path)))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> IoFuture<'a, ()> {
        done(Ok(()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        Ok(())
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> IoFuture<'a, ()> {
        done(Ok(()))
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> IoFuture<'a, ()> {
        done(Ok(()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> IoFuture<'a, ()> {
        done(Ok(()))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        Ok(())
    }
}
