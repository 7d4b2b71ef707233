//! Which hint and which spoken line are shown. Neither is shown again once it has done its work.

use crate::{rules::TICKS_PER_SECOND, scenery::Speaker};
use planetwalk_kit::{Angle, Axis, Command};
use std::collections::{HashSet, VecDeque};

/// Ticks that a text takes to read: so many, and more for each letter.
const READING_TICKS: (u32, u32) = (TICKS_PER_SECOND * 3 / 2, 3);
/// No more of a speaker's lines are shown.
const MAX_LINES: usize = 12;

/// The placeholders of the controls that a hint can teach, each with a test of its use.
type Control = (&'static str, fn(Command) -> bool);
const CONTROLS: [Control; 7] = [
    ("{move}", |it| [it.forward, it.right] != [Axis::default(); 2]),
    ("{look}", |it| [it.turn, it.look_up] != [Angle::default(); 2]),
    ("{jump}", |it| it.jump),
    ("{slide}", |it| it.slide),
    ("{tether}", |it| it.tether),
    ("{drop}", |it| it.drop),
    ("{sprint}", |it| it.sprint),
];

pub struct Shown {
    pub text: String,
    pub ticks: u32,
}

impl Shown {
    fn new(text: &str) -> Self {
        Self { text: text.to_owned(), ticks: 0 }
    }

    fn has_been_read(&self) -> bool {
        self.ticks > READING_TICKS.0 + READING_TICKS.1 * self.text.len().min(200) as u32
    }
}

/// Lasts as long as the game runs.
#[derive(Default)]
pub struct Prompts {
    pub hint: Option<Shown>,
    /// The controls that the hint names and the player has not used since it appeared.
    unused: Vec<Control>,
    /// The speaker's name with each line. The first is shown.
    pub lines: VecDeque<(String, Shown)>,
    done: HashSet<String>,
    last_learnt: Option<String>,
}

impl Prompts {
    /// Call when a level starts or restarts.
    pub fn begin(&mut self) {
        *self = Self { done: std::mem::take(&mut self.done), ..Self::default() };
    }

    /// A player who has had to respawn may not have learnt the last hint after all.
    pub fn on_setback(&mut self) {
        if let Some(text) = self.last_learnt.take() {
            self.done.remove(&text);
        }
    }

    /// `here` is the hint that the player is at. A hint stays until it has been read, however fast
    /// they pass.
    pub fn follow_hint(&mut self, here: Option<&str>, command: Command) {
        let here = here.filter(|text| !text.is_empty() && !self.done.contains(*text));
        if let Some(text) =
            here.filter(|&it| self.hint.as_ref().is_none_or(|shown| shown.text != it))
        {
            self.hint = Some(Shown::new(text));
            self.unused = CONTROLS.into_iter().filter(|(name, _)| text.contains(name)).collect();
        }
        let Some(hint) = &mut self.hint else { return };
        hint.ticks += 1;
        self.unused.retain(|(_, is_used)| !is_used(command));
        if hint.has_been_read() && self.unused.is_empty() {
            self.done.insert(hint.text.clone());
            self.last_learnt = self.hint.take().map(|hint| hint.text);
        } else if hint.has_been_read() && here.is_none() {
            self.hint = None;
        }
    }

    /// Returns whether a line has begun.
    pub fn follow_speech(&mut self, speaker: Option<Speaker>) -> bool {
        if let Some(speaker) = speaker {
            let lines = speaker.lines.iter().map(|line| line.trim()).take(MAX_LINES);
            let new = lines.filter(|line| !line.is_empty() && !self.done.contains(*line));
            // Whoever is here now speaks next.
            self.lines.truncate(1);
            self.lines.extend(new.map(|line| (speaker.name.to_string(), Shown::new(line))));
        }
        if self.lines.front().is_some_and(|(_, line)| line.has_been_read()) {
            self.done.extend(self.lines.pop_front().map(|(_, line)| line.text));
        }
        self.lines.front_mut().is_some_and(|(_, line)| {
            line.ticks += 1;
            line.ticks == 1
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SLIDE: &str = "Hold {slide}";

    fn after(prompts: &mut Prompts, seconds: u32, here: Option<&str>, command: Command) -> bool {
        (0..seconds * TICKS_PER_SECOND).for_each(|_| prompts.follow_hint(here, command));
        prompts.hint.is_some()
    }

    #[test]
    fn a_hint_stays_until_its_control_is_used_and_comes_back_only_after_a_setback() {
        let (mut prompts, still) = (Prompts::default(), Command::default());
        assert!(after(&mut prompts, 60, Some(SLIDE), Command { jump: true, ..still }));
        assert!(!after(&mut prompts, 1, Some(SLIDE), Command { slide: true, ..still }));
        assert!(!after(&mut prompts, 1, Some(SLIDE), still));
        prompts.on_setback();
        assert!(after(&mut prompts, 1, Some(SLIDE), Command { slide: true, ..still }));
        assert!(!after(&mut prompts, 3, Some(SLIDE), still));
        prompts.begin();
        assert!(!after(&mut prompts, 1, Some(SLIDE), still));
    }

    #[test]
    fn a_hint_that_is_passed_quickly_can_be_read_and_is_not_learnt() {
        let (mut prompts, still) = (Prompts::default(), Command::default());
        prompts.follow_hint(Some(SLIDE), still);
        assert!(after(&mut prompts, 1, None, still));
        assert!(!after(&mut prompts, 3, None, still));
        assert!(after(&mut prompts, 1, Some(SLIDE), still));
    }

    #[test]
    fn lines_are_said_in_turn_and_only_once() {
        let (mut prompts, mut speaker) = (Prompts::default(), Speaker::default());
        *speaker.lines = ["Hello", " ", "Goodbye"].map(str::to_owned).to_vec();
        for expected in [&["Hello", "Goodbye"][..], &[]] {
            let (mut said, mut near) = (Vec::new(), Some(speaker.clone()));
            for _ in 0..10 * TICKS_PER_SECOND {
                if prompts.follow_speech(near.take()) {
                    said.push(prompts.lines[0].1.text.clone());
                }
            }
            assert_eq!(said, expected);
            prompts.begin();
        }
    }
}
