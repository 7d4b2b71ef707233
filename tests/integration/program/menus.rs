//! From the title screen onward, in a real window.

use super::*;
use planetwalk_game::{
    planet::Planet,
    save::{LevelKey, LevelRecord},
    settings::{Quality, Settings},
};

impl Game {
    /// Presses Enter at the title screen, and waits until the level has the mouse.
    fn play(&mut self) {
        self.send("key Return");
        self.until("the level starts", |now| now.starts == 2 && now.grounded);
        self.until_cursor(false);
    }

    /// How far up the view goes when the mouse is pushed away, in degrees.
    fn push_mouse(&mut self) -> f32 {
        let before = self.until_still().pitch();
        self.send("mousemove_relative -- 0 -100");
        self.until("the view tilts", |now| (now.pitch() - before).abs() > 1.0);
        self.until_still().pitch() - before
    }
}

/// Makes it a later start than the first, at which the title comes before anything else.
fn started_before(project: Project) -> Project {
    project.write(&format!("{CONFIG}/settings.toml"), "version = 1\n");
    project
}

/// Waits for the first time in this level to be saved.
fn record_of(project: &Project, level: &str) -> LevelRecord {
    eventually("the time is saved", || {
        Some(project.saves().2.level(&LevelKey::shipped(level)).clone())
            .filter(LevelRecord::is_finished)
    })
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_setting_changed_in_the_pause_menu_applies_at_once_and_is_kept_after_quitting() {
    let project = Project::with("plain", plain());
    let mut game = Game::start(&project, "");
    // Only the first start offers the comfort settings, even if none is changed.
    game.send("key Return");
    eventually("they are saved", || {
        project.path(format!("{CONFIG}/settings.toml")).exists().then_some(())
    });
    game.play();
    assert!(game.push_mouse() > 19.0);

    game.send("key Escape");
    game.until_cursor(true);
    // Settings, the page of controls, Inverted look, and back to the level.
    game.send("key Down Down Return Right Down Down Down Down Return Escape Escape");
    game.until_cursor(false);
    assert!(game.push_mouse() < -19.0);
    game.send("key Escape Up Return");
    game.until_quit();

    let (_, kept, _) = project.saves();
    // The command line's quality is not among what is kept.
    assert_eq!(kept, Settings { invert_look: true, quality: Quality::Auto, ..Settings::default() });
    let mut game = Game::start(&project, "");
    game.play();
    assert!(game.push_mouse() < -19.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_finished_level_is_saved_at_once_and_the_title_then_leads_to_the_next() {
    let project = started_before(Project::with("a", course()));
    project.add_level("b", with_jumper(floor(2000.0), [50.0, 0.0, 0.0]));
    let mut game = Game::start(&project, "");
    game.play();
    game.send("keydown w");
    let best = record_of(&project, "a").best().unwrap();
    assert!(!best.is_assisted && best.ticks > 200, "{best:?}");

    // The results take no press in their first moment.
    game.send("keyup w");
    game.until("the goal is reached", |now| now.feet.z > 19.0);
    game.until_still();
    // Out of the camera's flight.
    game.send("key Escape");
    game.until_cursor(true);
    game.until_still();
    game.until_still();
    game.send("key Return");
    game.until("the next level starts", |now| now.feet.x > 49.0);
    // It is killed, not asked to quit.
    drop(game);
    assert!(Game::start(&project, "").latest.feet.x > 49.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_slowed_game_takes_the_same_steps_less_often_and_its_time_is_marked() {
    let project = Project::with("a", course());
    let (mut saves, mut settings, _) = project.saves();
    settings.game_speed.set(0.5);
    saves.save_settings(&settings);
    drop(saves);

    let mut game = Game::start(&project, "");
    game.play();
    let began = Instant::now();
    game.send("keydown w");
    let before = game.until("the ball is passed", |now| now.feet.z > 12.0).feet;
    let step = game.until("a tick passes", |_| true).feet - before;
    assert!((step.xz().norm() - 5.0 / 60.0).abs() < 0.005, "{step:?}");
    assert!(record_of(&project, "a").best().unwrap().is_assisted);
    // At full speed the walk takes under 4 s, and a busy machine only makes it longer.
    assert!(began.elapsed().as_secs_f32() > 6.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_level_that_will_not_load_leads_back_to_the_list_where_a_users_new_level_plays() {
    let project = started_before(Project::new());
    project.write("data/levels/a.rgs", "not a level");
    project.add_level("b", plain());
    let mut game = Game::start(&project, "");
    let own = with_jumper(floor(2000.0), [50.0, 0.0, 0.0]);
    project.write(&format!("{USER_DATA}/levels/own.rgs"), text_of(own));

    game.send("key Down Return Left Return");
    let log = project.path(LOG);
    let is_refused = |log: &String| log.contains("a.rgs: this is not a Fyrox scene");
    eventually("the level is refused", || fs::read_to_string(&log).ok().filter(is_refused));
    // Out of the message, to the last tab, and into its level.
    game.send("key Return Up Left Down Return");
    game.until("the user's level starts", |now| now.feet.x > 49.0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_level_can_be_chosen_before_the_one_behind_the_title_has_been_read() {
    let (project, mut slow) = (started_before(Project::new()), plain());
    for _ in 0..12 {
        let planet = at("Far", [0.0, -900.0, 0.0]).with_script(Planet::default());
        add_body(&mut slow, planet, RigidBodyType::Static, ColliderShape::ball(1.0));
    }
    project.add_level("a", slow);
    project.add_level("b", with_jumper(floor(2000.0), [50.0, 0.0, 0.0]));
    for (keys, x) in [("key Return", 0.0), ("key Down Return Right Return", 50.0)] {
        let mut game = Game::opened(&project, "");
        game.send(keys);
        game.until_cursor(false);
        game.send("keydown w");
        game.until("that level's player walks", |now| {
            now.feet.z > 1.0 && (now.feet.x - x).abs() < 0.5
        });
    }
}
