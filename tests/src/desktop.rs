//! A private X display with a window manager, and real key and mouse events for it.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

/// Only a test that is failing waits this long. No test depends on how fast the machine is.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Ends its process when dropped, so that a failed test leaves nothing running.
pub struct Process(pub Child);

impl Process {
    /// Panics if the program is not installed.
    pub fn start(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        Self(command.spawn().unwrap_or_else(|error| {
            panic!("cannot start {program:?} ({error}); `./run test` installs what is needed")
        }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server, which ends when this is dropped.
pub struct Desktop {
    /// The value for `DISPLAY`.
    pub name: String,
    _window_manager: Option<Process>,
    _server: Process,
}

impl Desktop {
    /// With a window manager, which gives windows the focus.
    pub fn managed() -> Self {
        Self::bare(&[]).with_window_manager()
    }

    /// Starts a window manager on a bare server.
    pub fn with_window_manager(self) -> Self {
        let mut desktop = self;
        let mut openbox = Command::new("openbox");
        openbox.env("DISPLAY", &desktop.name).stderr(Stdio::null());
        desktop._window_manager = Some(Process::start(openbox.stdout(Stdio::null())));
        desktop.until("the window manager starts", "get_num_desktops");
        desktop
    }

    /// An X server alone, with these extra arguments.
    pub fn bare(arguments: &[&str]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -nolisten tcp -noreset -screen 0 1024x768x24".split(' '));
        xvfb.args(arguments).stderr(Stdio::null());
        let mut server = Process::start(xvfb.stdout(Stdio::piped()));
        // It finds a free display, and prints its number when it is ready.
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        Self {
            name: format!(":{}", number.expect("Xvfb quit").unwrap()),
            _window_manager: None,
            _server: server,
        }
    }

    /// Runs an xdotool command, and returns what it printed.
    #[track_caller]
    pub fn xdotool(&self, command: &str) -> String {
        let printed = self.try_xdotool(command);
        printed.unwrap_or_else(|| panic!("xdotool {command} failed"))
    }

    /// Repeats an xdotool command until it succeeds.
    #[track_caller]
    pub fn until(&self, what: &str, command: &str) -> String {
        eventually(what, || self.try_xdotool(command))
    }

    fn try_xdotool(&self, command: &str) -> Option<String> {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.name).args(command.split(' '));
        let output = xdotool.output().expect("`./run test` installs xdotool");
        let printed = String::from_utf8_lossy(&output.stdout);
        output.status.success().then(|| printed.trim().to_owned())
    }
}

/// Repeats an attempt until it gives something.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(50));
    }
}
