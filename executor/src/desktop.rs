//! Being both a windowed program and a command.
//!
//! On Windows the program has no console of its own, so that starting it opens none.

use std::sync::atomic::{AtomicBool, Ordering};

/// The crash hook is global, so this is too.
static ARE_ALERTS_ON: AtomicBool = AtomicBool::new(false);

/// Makes output go to the terminal that started the program, if one did.
pub fn attach_terminal() {
    #[cfg(windows)]
    windows::attach_terminal();
}

/// For play only. A command may be run by a script or the editor, where an alert would block it.
pub fn enable_alerts() {
    ARE_ALERTS_ON.store(true, Ordering::Relaxed);
}

/// Shows an error in a window of the system's, if alerts are on and there is no terminal to read it
/// in.
pub fn alert(message: &str) {
    if ARE_ALERTS_ON.load(Ordering::Relaxed) {
        show_alert(message);
    }
}

fn show_alert(message: &str) {
    #[cfg(windows)]
    windows::alert(message);
    #[cfg(target_os = "macos")]
    if std::env::var_os("TERM").is_none() && std::env::var_os("CI").is_none() {
        let script = "on run argv\ndisplay alert \"Planetwalk\" message (item 1 of argv)\nend run";
        let _ = std::process::Command::new("osascript").args(["-e", script, message]).output();
    }
    #[cfg(not(any(windows, target_os = "macos")))]
    let _ = message;
}

#[cfg(windows)]
mod windows {
    use std::{ffi::c_void, io, os::windows::io::AsRawHandle, ptr};

    const ATTACH_PARENT_PROCESS: u32 = u32::MAX;
    const MB_ICONERROR: u32 = 0x10;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    #[link(name = "user32")]
    unsafe extern "system" {
        fn MessageBoxW(owner: *mut c_void, text: *const u16, title: *const u16, kind: u32) -> i32;
    }

    /// Output that has been sent to a file or a pipe stays there.
    pub fn attach_terminal() {
        AttachConsole(ATTACH_PARENT_PROCESS);
    }

    pub fn alert(message: &str) {
        if io::stderr().as_raw_handle().is_null() {
            let [text, title] =
                [message, "Planetwalk"].map(|it| it.encode_utf16().chain([0]).collect::<Vec<_>>());
            // SAFETY: both strings end in a zero, and outlive the call.
            unsafe { MessageBoxW(ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
        }
    }
}
