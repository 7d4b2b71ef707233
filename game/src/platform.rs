//! What the game offers on the desktop and not in a browser.

use fyrox::keyboard::KeyCode;

const IS_DESKTOP: bool = !cfg!(target_family = "wasm");

/// A page is left by closing its tab.
pub const CAN_QUIT: bool = IS_DESKTOP;
/// Whether the player can open the game's folders, to add levels and to take replays. A bad pack
/// can be refused only where a panic can be caught, which in a browser it cannot.
pub const HAS_USER_FOLDERS: bool = IS_DESKTOP;
/// A browser draws in step with the screen, whatever is asked.
pub const SETS_FRAME_RATE: bool = IS_DESKTOP;
/// Whether the player can leave full screen by a key that the game never hears.
pub const FOLLOWS_FULL_SCREEN: bool = !IS_DESKTOP;
/// The length of a block of sound. The device buffers two. A browser mixes on the game's thread, so
/// a block must outlast a slow frame.
pub const SOUND_BLOCK_MILLISECONDS: u32 = if IS_DESKTOP { 12 } else { 45 };
/// With W held, Ctrl would close a browser's tab.
pub const SECOND_DROP_KEY: KeyCode = if IS_DESKTOP { KeyCode::ControlLeft } else { KeyCode::KeyF };
/// What to do about a save that fails.
pub const SAVE_FIX: &str = match IS_DESKTOP {
    true => "make room, or let the folder be written",
    false => "let this site store data",
};
/// Whether a task can work while the game goes on, rather than between its frames.
pub const HAS_THREADS: bool = IS_DESKTOP;
