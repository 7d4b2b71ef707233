//! Switching vsync while the game runs.
//!
//! The engine can only ask for it as the window opens, and never asks for it to be off, which most
//! drivers take for on. So this calls the system's OpenGL library, which the engine has loaded.

use libloading::Library;
use std::ffi::{c_int, c_void};

type Pointer = *mut c_void;

/// Makes the thread's OpenGL context wait for the screen, or not. Returns whether it could be told.
pub fn set(is_on: bool) -> bool {
    // SAFETY: each declaration below matches the library's header, and each call is given only the
    // current context's own handles, which have been checked for null.
    unsafe { tell_driver(is_on.into()).is_some() }
}

#[cfg(all(unix, not(target_os = "macos")))]
unsafe fn tell_driver(interval: c_int) -> Option<()> {
    type Current = unsafe extern "C" fn() -> Pointer;
    let current = |library: &Library, name: &[u8]| unsafe {
        Some(library.get::<Current>(name).ok()?()).filter(|handle| !handle.is_null())
    };
    let by_egl = || unsafe {
        let egl = Library::new("libEGL.so.1").ok()?;
        let set =
            egl.get::<unsafe extern "C" fn(Pointer, c_int) -> u32>(b"eglSwapInterval").ok()?;
        (set(current(&egl, b"eglGetCurrentDisplay")?, interval) != 0).then_some(())
    };
    let by_glx = || unsafe {
        type Set = unsafe extern "C" fn(Pointer, Pointer, c_int);
        let gl = Library::new("libGL.so.1").ok()?;
        let find = gl.get::<unsafe extern "C" fn(*const std::ffi::c_char) -> Option<Set>>(
            b"glXGetProcAddress",
        );
        let set = find.ok()?(c"glXSwapIntervalEXT".as_ptr())?;
        let display = current(&gl, b"glXGetCurrentDisplay")?;
        set(display, current(&gl, b"glXGetCurrentDrawable")?, interval);
        Some(())
    };
    by_egl().or_else(by_glx)
}

#[cfg(windows)]
unsafe fn tell_driver(interval: c_int) -> Option<()> {
    type Set = unsafe extern "system" fn(c_int) -> c_int;
    type Find = unsafe extern "system" fn(*const std::ffi::c_char) -> Option<Set>;
    unsafe {
        let gl = Library::new("opengl32.dll").ok()?;
        let current = gl.get::<unsafe extern "system" fn() -> Pointer>(b"wglGetCurrentContext");
        (!current.ok()?().is_null()).then_some(())?;
        let set = gl.get::<Find>(b"wglGetProcAddress").ok()?(c"wglSwapIntervalEXT".as_ptr())?;
        (set(interval) != 0).then_some(())
    }
}

#[cfg(target_os = "macos")]
unsafe fn tell_driver(interval: c_int) -> Option<()> {
    const SWAP_INTERVAL: c_int = 222;
    type Set = unsafe extern "C" fn(Pointer, c_int, *const c_int) -> c_int;
    unsafe {
        let gl = Library::new("/System/Library/Frameworks/OpenGL.framework/OpenGL").ok()?;
        let context = gl.get::<unsafe extern "C" fn() -> Pointer>(b"CGLGetCurrentContext").ok()?();
        let set = gl.get::<Set>(b"CGLSetParameter").ok()?;
        (!context.is_null() && set(context, SWAP_INTERVAL, &interval) == 0).then_some(())
    }
}
