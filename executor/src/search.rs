//! What `route` and `prove` share: showing a search's progress, and saying why it failed.

use crate::terminal;
use indicatif::{ProgressBar, ProgressStyle};
use planetwalk_game::route::{Missed, Status};
use planetwalk_level::{
    clock::{self, Instant},
    prove::{Plate, Shortfall},
};
use std::time::Duration;

/// The longest time limit that can be asked for, in seconds.
pub const MAX_SECONDS: u64 = 86_400;
/// The time between two lines of progress, where there is no terminal for a bar.
const LINE_INTERVAL: Duration = Duration::from_secs(1);

/// A bar on a terminal, and otherwise lines on standard error, which the editor reads.
pub struct Progress {
    bar: ProgressBar,
    last_line: Option<Instant>,
}

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{elapsed:>4} {bar:24} {msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(1).with_style(style), last_line: None }
    }

    pub fn show(&mut self, Status { touched, total, .. }: Status, text: String) {
        if !self.bar.is_hidden() {
            self.bar.set_length(total as u64);
            self.bar.set_position(touched as u64);
            self.bar.set_message(text);
        } else if self.last_line.is_none_or(|last| clock::now() - last >= LINE_INTERVAL) {
            self.last_line = Some(clock::now());
            terminal::aside(format_args!("progress: {text}"));
        }
    }
}

pub fn tour_status(Status { seeks_stardust, touched, total, places, .. }: Status) -> String {
    let tour = if seeks_stardust { "with stardust" } else { "to the goal" };
    format!("{tour}: {touched} of {total} reached; places tried for the next: {places}")
}

pub fn print_missed(Missed { name, at, nearest, .. }: &Missed) {
    let metres = at.iter().zip(nearest).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
    terminal::output(format_args!(
        "not found: a way to \"{name}\" at {at:.1?}. The nearest place reached was {nearest:.1?}, {metres:.1} m away"
    ));
}

pub fn advice(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::NotFound => "There may still be a way: another --seed tries other moves.",
        Shortfall::OutOfTime => "The time ran out. Fix: allow more with --seconds.",
        Shortfall::OutOfRoom => {
            "The search ran out of room for the places and states that it has tried. Fix: put \
             beacons closer together, or use fewer switches between two."
        }
    }
}

pub fn print_plate(Plate { name, is_too_heavy, .. }: &Plate) {
    let need = match is_too_heavy {
        true => "needs more than the player's mass",
        false => "may need a loose body to hold it down",
    };
    terminal::output(format_args!(
        "plate: \"{name}\" {need}, and the search never pushes one onto a plate. Fix: finish the \
         level yourself, and give that replay to `planetwalk prove` with --run"
    ));
}
