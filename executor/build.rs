//! Copies `data/`, to be embedded in the program, and gives it an icon on Windows.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // In a checkout the program reads the live folder, so saving a level must not rebuild it. There
    // the copy is renewed with the code. A release always embeds the data as it is.
    let is_release = env::var_os("PROFILE").is_some_and(|profile| profile == "release");
    for watched in if is_release { ["build.rs", "../data"] } else { ["src", "../game"] } {
        println!("cargo::rerun-if-changed={watched}");
    }
    println!("cargo::rerun-if-env-changed=PLANETWALK_CHECKOUT");

    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let mut resource = winresource::WindowsResource::new();
        resource.set("ProductName", "Planetwalk").set("FileDescription", "Planetwalk");
        resource.set_icon("package/planetwalk.ico").compile()?;
    }

    let embedded = Path::new(&env::var_os("OUT_DIR").expect("set by cargo")).join("data");
    if embedded.exists() {
        fs::remove_dir_all(&embedded)?;
    }
    copy(Path::new("../data"), &embedded)
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_file() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
