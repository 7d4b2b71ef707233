//! The game in a real window, under real key and mouse events.

use super::{
    desktop::{Desktop, PATIENCE, Process, eventually},
    project::{Project, floor, plain, with_jumper},
    replays::{course, replay_headless},
};
use fyrox::core::algebra::Vector3;
use planetwalk_game::replay::Replay;
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

/// One line from the `watched` program.
#[derive(Clone, Copy, Debug, Default)]
struct Tick {
    starts: u32,
    grounded: bool,
    feet: Vector3<f32>,
    look: Vector3<f32>,
}

impl Tick {
    fn parse(line: &str) -> Self {
        let numbers: Vec<f32> = line.split(' ').map(|n| n.parse().unwrap()).collect();
        Self {
            starts: numbers[0] as u32,
            grounded: numbers[1] == 1.0,
            feet: Vector3::from_row_slice(&numbers[2..5]),
            look: Vector3::from_row_slice(&numbers[5..8]),
        }
    }

    /// Degrees to the right of +Z.
    fn yaw(&self) -> f32 {
        (-self.look.x).atan2(self.look.z).to_degrees()
    }

    /// Degrees above the horizon.
    fn pitch(&self) -> f32 {
        self.look.y.asin().to_degrees()
    }
}

struct Game {
    process: Process,
    desktop: Desktop,
    window: String,
    ticks: Receiver<Tick>,
    latest: Tick,
}

impl Game {
    /// Returns once the window has focus and the player stands on the ground.
    fn start(project: &Project, level: &str) -> Self {
        let desktop = Desktop::new();
        let mut command = project.game();
        command
            .args(["--level", level, "--window", "320x180", "--quality", "low"])
            .env("DISPLAY", &desktop.name)
            .env("PLANETWALK_WATCH", "1");
        let mut process = Process::start(command.stdout(Stdio::piped()));
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let (sender, ticks) = mpsc::channel();
        thread::spawn(move || {
            let mut ticks = lines.map_while(Result::ok).map(|line| Tick::parse(&line));
            ticks.all(|tick| sender.send(tick).is_ok())
        });
        let mut game =
            Self { process, desktop, window: String::new(), ticks, latest: Tick::default() };
        game.until("the player stands", |now| now.grounded);
        game.window = game.desktop.until("the window has focus", "getactivewindow");
        game
    }

    fn send(&self, events: &str) {
        self.desktop.xdotool(events);
    }

    /// Goes through the ticks in order, up to the first that satisfies `done`.
    #[track_caller]
    fn until(&mut self, what: &str, mut done: impl FnMut(&Tick) -> bool) -> Tick {
        let start = Instant::now();
        while let Some(patience) = PATIENCE.checked_sub(start.elapsed())
            && let Ok(tick) = self.ticks.recv_timeout(patience)
        {
            self.latest = tick;
            if done(&tick) {
                return tick;
            }
        }
        panic!("gave up waiting until {what}; last saw {:?}", self.latest);
    }

    /// Waits for half a second of game time in which the player neither moves nor turns.
    #[track_caller]
    fn until_still(&mut self) -> Tick {
        let (mut since, mut ticks) = (self.latest, 0);
        self.until("the player is still", |now| {
            if (now.feet - since.feet).norm() + (now.look - since.look).norm() > 0.002 {
                (since, ticks) = (*now, 0);
            }
            ticks += 1;
            ticks > 30
        })
    }

    /// Waits until the pointer can, or cannot, be moved to the corner of the desktop.
    #[track_caller]
    fn until_cursor(&self, is_free: bool) {
        let what = format!("the cursor's freedom is {is_free}");
        eventually(&what, || {
            let place = self.desktop.xdotool("mousemove 1 1 getmouselocation");
            (place.starts_with("x:1 y:1 ") == is_free).then_some(())
        });
    }
}

fn project_with_plain() -> Project {
    let project = Project::new();
    project.add_level("plain", plain());
    project
}

#[test]
fn real_keys_and_mouse_walk_look_and_jump() {
    let project = project_with_plain();
    let mut game = Game::start(&project, "plain");
    game.until_cursor(false);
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
fn escape_frees_the_cursor_and_releases_held_keys() {
    let project = project_with_plain();
    let mut game = Game::start(&project, "plain");
    game.until_cursor(false);
    game.send("keydown w");
    game.until("the player walks", |now| now.feet.norm() > 1.0);

    game.send("key Escape");
    let stopped = game.until_still();
    game.until_cursor(true);
    game.send("keyup w mousemove_relative -- 200 0");

    // Events arrive in order, so by the jump the game has seen that motion, and ignored it.
    game.send(&format!("mousemove --window {} 160 90", game.window));
    game.send("click 1 key space");
    let jumping = game.until("the player jumps", |now| !now.grounded);
    assert!((jumping.look - stopped.look).norm() < 0.01, "{jumping:?}");
    game.until_cursor(false);
}

#[test]
fn a_hitch_stretches_no_tick() {
    let project = project_with_plain();
    let mut game = Game::start(&project, "plain");
    game.send("keydown w");
    game.until("the player walks", |now| now.feet.z > 1.0);

    let id = game.process.0.id();
    for signal in ["STOP", "CONT"] {
        let kill = format!("kill -{signal} {id}");
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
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
fn r_restarts_n_goes_to_the_next_level_and_closing_quits() {
    let project = project_with_plain();
    project.write("data/levels/q_broken.rgs", "passed over");
    project.add_level("second", with_jumper(floor(2000.0), [50.0, 0.0, 0.0]));
    let mut game = Game::start(&project, "plain");
    game.send("keydown w");
    game.until("the player walks", |now| now.feet.norm() > 2.0);
    game.send("keyup w");
    game.until_still();

    game.send("key r");
    game.until("the level restarts", |now| now.starts == 2);
    assert!(game.until_still().feet.norm() < 0.1);

    game.send("key n");
    game.until("the next level starts", |now| now.starts == 3);
    assert!((game.until_still().feet.x - 50.0).abs() < 0.1);
    game.send("keydown d");
    game.until("the tank turns right", |now| now.yaw() > 30.0);
    game.send("keyup d key n");
    game.until("the first level returns", |now| now.starts == 4);
    assert!(game.until_still().feet.norm() < 0.1);

    // The window manager ignores its keys while the pointer is grabbed.
    game.send("key Escape");
    game.until_cursor(true);
    game.send("key alt+F4");
    let status = eventually("the game quits", || game.process.0.try_wait().unwrap());
    assert!(status.success(), "{status}");
}

#[test]
fn a_run_with_real_keys_and_mouse_is_saved_and_replays_to_the_same_state() {
    let project = Project::new();
    project.add_level("course", course());
    let mut game = Game::start(&project, "course");
    game.until_cursor(false);
    game.send("keydown w");
    game.until("the player walks", |now| now.feet.z > 0.5);
    game.send("mousemove_relative -- 23 -40 key space sleep 0.1 mousemove_relative -- -31 17");
    game.until("the goal is passed", |now| now.feet.z > 30.0);

    let folder = project.path("home/.local/share/planetwalk/replays");
    let (file, saved) = eventually("the run is saved", || {
        let file = fs::read_dir(&folder).ok()?.next()?.ok()?.path();
        Replay::load(&file).ok().map(|saved| (file, saved))
    });
    let used = |input: fn(&planetwalk_kit::Command) -> bool| saved.commands().iter().any(input);
    assert!(used(|it| it.jump) && used(|it| it.turn.degrees() * it.look_up.degrees() != 0.0));
    assert!(saved.is_finished());
    assert_eq!(replay_headless(&project, &file), (0, format!("{saved}\n"), String::new()));
}
