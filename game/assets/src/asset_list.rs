//! Lists of assets. An asset is a function that is named for its file.

use std::{error::Error, path::Path};

pub type Outcome = Result<(), Box<dyn Error>>;

/// Each file's name, less its extension, and the function that makes its contents.
pub type Assets<T> = &'static [(&'static str, fn() -> T)];

/// Makes [`Assets`] of entries that are a function's name, or `file_name = expression`.
macro_rules! assets {
    ($($name:ident $(= $value:expr)?),* $(,)?) => {
        &[$((stringify!($name), assets!(@function $name $($value)?))),*]
    };
    (@function $name:ident) => { $name };
    (@function $name:ident $value:expr) => { || $value };
}
pub(crate) use assets;

/// Makes each asset in turn, and has `save` write it.
pub fn save_all<T>(
    lists: &[Assets<T>],
    folder: &Path,
    extension: &str,
    save: fn(T, &Path) -> Outcome,
) -> Outcome {
    std::fs::create_dir_all(folder)?;
    for (name, make) in lists.concat() {
        let path = folder.join(name).with_extension(extension);
        save(make(), &path)?;
        println!("{}", path.display());
    }
    Ok(())
}
