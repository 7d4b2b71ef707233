//! The game in a real window, and what its player is seen to do.

use super::*;
use planetwalk_tests::desktop::PATIENCE;
use std::sync::{Arc, Mutex};

/// One line from the `watched` program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub starts: u32,
    pub grounded: bool,
    pub feet: Vector3<f32>,
    pub look: Vector3<f32>,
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
    pub fn yaw(&self) -> f32 {
        (-self.look.x).atan2(self.look.z).to_degrees()
    }

    /// Degrees above the horizon.
    pub fn pitch(&self) -> f32 {
        self.look.y.asin().to_degrees()
    }
}

pub struct Game {
    pub process: Process,
    desktop: Desktop,
    pub window: String,
    ticks: mpsc::Receiver<Tick>,
    /// How many have been drawn, and the blocks that were on the heap for the last.
    frames: Arc<Mutex<(u32, u32)>>,
    pub latest: Tick,
}

impl Game {
    /// Returns once the player, or the one behind the title screen, stands on the ground.
    pub fn start(project: &Project, arguments: &str) -> Self {
        let mut game = Self::opened(project, arguments);
        game.until("the player stands", |now| now.grounded);
        game
    }

    /// Returns as soon as the window has focus.
    pub fn opened(project: &Project, arguments: &str) -> Self {
        let desktop = Desktop::managed();
        let mut command = project.command_on(&desktop, arguments);
        command.args(["--window=320x180", "--quality=low"]).env("PLANETWALK_WATCH", "1");
        let mut process = Process::start(command.stdout(Stdio::piped()));
        let lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let (sender, ticks) = mpsc::channel();
        let frames = Arc::new(Mutex::new((0, 0)));
        let counted = frames.clone();
        thread::spawn(move || {
            lines.map_while(Result::ok).all(|line| match line.strip_prefix("frame ") {
                Some(blocks) => {
                    let mut frames = counted.lock().unwrap();
                    *frames = (frames.0 + 1, blocks.parse().unwrap());
                    true
                }
                None => sender.send(Tick::parse(&line)).is_ok(),
            })
        });
        let window = desktop.until("the window has focus", "getactivewindow");
        Self { process, desktop, window, ticks, frames, latest: Tick::default() }
    }

    pub fn frames(&self) -> u32 {
        self.frames.lock().unwrap().0
    }

    pub fn heap_blocks(&self) -> u32 {
        self.frames.lock().unwrap().1
    }

    pub fn display(&self) -> &str {
        &self.desktop.name
    }

    pub fn send(&self, events: &str) {
        self.desktop.xdotool(events);
    }

    /// Goes through the ticks in order, up to the first that satisfies `done`.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&Tick) -> bool) -> Tick {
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
    pub fn until_still(&mut self) -> Tick {
        let (mut since, mut ticks) = (self.latest, 0);
        self.until("the player is still", |now| {
            if (now.feet - since.feet).norm() + (now.look - since.look).norm() > 0.002 {
                since = *now;
                ticks = 0;
            }
            ticks += 1;
            ticks > 30
        })
    }

    /// Waits until the pointer can, or cannot, be moved to the corner of the desktop.
    #[track_caller]
    pub fn until_cursor(&self, is_free: bool) {
        let what = format!("the cursor's freedom is {is_free}");
        eventually(&what, || {
            let place = self.desktop.xdotool("mousemove 1 1 getmouselocation");
            (place.starts_with("x:1 y:1 ") == is_free).then_some(())
        });
    }

    /// Waits until the game has quit, and checks that it succeeded.
    #[track_caller]
    pub fn until_quit(mut self) {
        let status = eventually("the game quits", || self.process.0.try_wait().unwrap());
        assert!(status.success(), "{status}");
    }
}
