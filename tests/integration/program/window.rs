//! The game in a real window, under real key and mouse events.

use super::*;

/// Returns once the level has the mouse.
fn playing(scene: Scene) -> (Project, Game) {
    let project = Project::with("level", scene);
    let game = Game::start(&project, "--level level");
    game.until_cursor(false);
    (project, game)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn real_keys_and_mouse_walk_look_and_jump() {
    let (_project, mut game) = playing(plain());
    let start = game.until_still();

    // A mouse count turns 0.2° at the default look speed.
    game.send("mousemove_relative -- 200 -100");
    game.until("the view turns", |now| now.yaw() > start.yaw() + 1.0);
    let turned = game.until_still();
    assert!((turned.yaw() - start.yaw() - 40.0).abs() < 1.0, "{turned:?}");
    assert!((turned.pitch() - start.pitch() - 20.0).abs() < 1.0, "{turned:?}");

    game.send("keydown w");
    game.until("3 m are walked", |now| (now.feet - start.feet).norm() > 3.0);
    game.send("keyup w");
    let walked = game.until_still();
    let (way, facing) = ((walked.feet - start.feet).xz(), turned.look.xz());
    assert!(way.angle(&facing).to_degrees() < 1.0, "{walked:?}");

    game.send("key space");
    game.until("the player takes off", |now| !now.grounded);
    let mut peak = 0.0_f32;
    game.until("the player lands", |now| {
        peak = peak.max(now.feet.y - walked.feet.y);
        now.grounded
    });
    assert!((peak - 2.0).abs() < 0.1, "jumped {peak} m");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn escape_pauses_and_frees_the_cursor_and_the_mouse_then_turns_nothing() {
    let (_project, mut game) = playing(plain());
    let before = game.until_still();

    game.send("key Escape");
    game.until_cursor(true);
    // Events arrive in order, so by the jump the game has seen that motion, and ignored it.
    game.send("mousemove_relative -- 200 0 key Escape");
    game.until_cursor(false);
    game.send("key space");
    let jumping = game.until("the player jumps", |now| !now.grounded);
    assert!((jumping.look - before.look).norm() < 0.01, "{jumping:?}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn losing_focus_pauses_until_the_player_resumes() {
    let (_project, game) = playing(plain());
    game.send(&format!("windowminimize --sync {0} windowactivate --sync {0}", game.window));
    // In the pause menu, this is Quit.
    game.send("key Up Return");
    game.until_quit();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_hitch_stretches_no_tick() {
    let (_project, mut game) = playing(plain());
    game.send("keydown w");
    game.until("the player walks", |now| now.feet.z > 1.0);

    let id = game.process.0.id();
    for signal in ["STOP", "CONT"] {
        printed(Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]));
        thread::sleep(Duration::from_millis(300));
    }
    let mut before = game.latest.feet.z;
    let goal = before + 10.0;
    game.until("10 m more are walked", |now| {
        let step = now.feet.z - before;
        assert!((step - 5.0 / 60.0).abs() < 0.005, "a step of {step} m");
        before = now.feet.z;
        before > goal
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn r_restarts_and_closing_quits() {
    let (_project, mut game) = playing(plain());
    game.send("keydown w");
    game.until("the player walks", |now| now.feet.norm() > 2.0);
    game.send("keyup w");
    game.until_still();

    game.send("key r");
    game.until("the level restarts", |now| now.starts == 2);
    assert!(game.until_still().feet.norm() < 0.1);

    // The window manager ignores its keys while the pointer is grabbed.
    game.send("key Escape");
    game.until_cursor(true);
    game.send("key alt+F4");
    game.until_quit();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_run_with_real_keys_and_a_pause_replays_to_the_same_state_and_is_no_progress() {
    let (project, mut game) = playing(course());
    game.send("keydown w");
    game.until("the player walks", |now| now.feet.z > 0.5);
    game.send("mousemove_relative -- 23 -40 key space sleep 0.1 mousemove_relative -- -31 17");
    game.until("the player is in the air", |now| !now.grounded);
    game.send("key Escape");
    game.until_cursor(true);
    game.send("key Escape");
    game.until("the goal is reached", |now| now.feet.z > 19.0);

    let folder = project.path(USER_DATA).join("replays");
    let (file, saved) = eventually("the run is saved", || {
        let file = fs::read_dir(&folder).ok()?.next()?.ok()?.path();
        // A draft has no extension.
        file.extension().and(Replay::load(&file).ok()).map(|saved| (file, saved))
    });
    let used = |input: fn(&planetwalk_kit::Command) -> bool| saved.commands().iter().any(input);
    assert!(used(|it| it.jump) && used(|it| it.turn.degrees() * it.look_up.degrees() != 0.0));
    assert!(saved.is_finished());
    assert_eq!(replay_headless(&project, &file), (0, format!("{saved}\n"), String::new()));

    game.until_cursor(true);
    game.send("keyup w key alt+F4");
    game.until_quit();
    assert_eq!(project.saves().2, SavedProgress::default());
}
