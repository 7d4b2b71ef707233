//! What the game does to the machine that it runs on.

use super::*;

/// A machine can only draw fewer frames than the cap, however busy it is.
#[track_caller]
fn assert_at_most(game: &Game, rate: f32) {
    let (start, before) = (Instant::now(), game.frames());
    thread::sleep(Duration::from_secs(2));
    let (frames, allowed) = (game.frames() - before, rate * start.elapsed().as_secs_f32() + 4.0);
    assert!(frames as f32 <= allowed, "{frames} frames, not {allowed}");
}

fn with_settings(settings: &str) -> Project {
    let project = Project::with("level", plain());
    project.write(&format!("{CONFIG}/settings.toml"), settings);
    project
}

fn until_logged(project: &Project, text: &str) {
    let log = || fs::read_to_string(project.path(LOG)).ok();
    eventually(text, || log().filter(|log| log.contains(text)));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn frames_are_capped_and_a_minimised_game_idles() {
    let game = Game::start(&with_settings("vsync = false"), "--level level");
    assert_at_most(&game, 60.0);
    drop(game);

    let project = with_settings("vsync = false\nframe_cap = 20");
    let game = Game::start(&project, "--level level");
    assert_at_most(&game, 20.0);
    game.send(&format!("windowminimize --sync {}", game.window));
    game.until_cursor(true);
    assert_at_most(&game, 5.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_paused_game_takes_no_more_memory_as_it_draws() {
    let project = with_settings("vsync = false\nframe_cap = 390\nrender_scale = 0.25");
    project.copy_real_data();
    let game = Game::start(&project, "--level cubes");
    game.until_cursor(false);
    game.send("key space Escape");
    game.until_cursor(true);
    let heap_after = |frames: u32| {
        let goal = game.frames() + frames;
        eventually("frames are drawn", || (game.frames() >= goal).then(|| game.heap_blocks()))
    };
    let (first, second) = (heap_after(200), heap_after(600));
    // The engine's queue of changes to nodes takes a block for every 31.
    assert!(second < first + 15, "from {first} blocks to {second}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn f11_and_alt_enter_switch_full_screen_and_the_quality_is_timed_again() {
    let (project, desktop) = (with_settings(""), Desktop::managed());
    let _game = Process::start(&mut project.command_on(&desktop, "--level level --window 320x180"));
    desktop.until("the window has its class", "search --onlyvisible --class ^planetwalk$");
    desktop.until("the window has focus", "getactivewindow");
    until_logged(&project, "A frame at 320x180 took");
    desktop.xdotool("key F11");
    until_logged(&project, "A frame at 1024x768 took");
    eventually("it is saved", || project.saves().1.full_screen.then_some(()));
    desktop.xdotool("key alt+Return");
    eventually("it is undone", || (!project.saves().1.full_screen).then_some(()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_scaled_picture_shows_the_new_scene_after_a_restart() {
    let project = with_settings("render_scale = 0.5");
    project.copy_real_data();
    let folder = project.path("home");
    let desktop = Desktop::bare(&["-fbdir", folder.to_str().unwrap()]).with_window_manager();
    let mut game = project.command_on(&desktop, "--level cubes --window 320x180 --quality low");
    let _game = Process::start(&mut game);
    desktop.until("the window has focus", "getactivewindow");
    let scenes =
        || fs::read_to_string(project.path(LOG)).unwrap().matches("data was created").count();
    let before = scenes();
    eventually("a new scene is drawn", || {
        (scenes() > before).then_some(()).or_else(|| {
            desktop.xdotool("key r sleep 1");
            None
        })
    });

    let screen = || fs::read(folder.join("Xvfb_screen0")).unwrap();
    let first = screen();
    eventually("most of the picture changes", || {
        desktop.xdotool("mousemove_relative 100 100");
        let changed = first.iter().zip(screen()).filter(|&(&old, new)| old != new).count();
        (changed > 320 * 180 * 2).then_some(())
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn the_letters_of_an_azerty_keyboard_are_kept_for_the_next_start() {
    let project = with_settings("");
    let game = Game::start(&project, "--level level");
    printed(Command::new("setxkbmap").args(["-display", game.display(), "fr"]));
    let letter = || project.saves().0.layout().letter(fyrox::keyboard::KeyCode::KeyW);
    let learnt = eventually("the letter is saved", || {
        // The key that is W on a US keyboard.
        game.send("key 25");
        letter()
    });
    assert_eq!(learnt, 'Z');
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_panic_on_a_devices_thread_does_not_end_the_game() {
    let (project, desktop) = (with_settings(""), Desktop::managed());
    let mut game = project.command_on(&desktop, "--level level --window 320x180");
    let mut game = Process::start(game.env("PLANETWALK_PANIC", "unplugging"));
    until_logged(&project, "as asked");
    desktop.until("the window has focus", "getactivewindow");
    until_logged(&project, "A frame at");
    assert_eq!(game.0.try_wait().unwrap(), None);
}
