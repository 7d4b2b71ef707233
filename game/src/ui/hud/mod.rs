//! What is drawn during play. It keeps to small patches, which cost little without a graphics card.

mod hint;
mod pointer;
mod tally;

use super::{
    Frame, Reading, Tally,
    canvas::{Area, Canvas, at},
    text::{LEADING, Type},
    theme::{
        self, BEACON, BODY, CREAM, EYEBROW, GOAL, NIGHT, PANEL, PLATE, SMALL, STARDUST, faded,
    },
    words,
};
use crate::{
    rules::{Referee, RuleEvent, Setback, TriggerKind},
    state::Role,
};
use fyrox::core::color::Color;
use std::{collections::VecDeque, time::Instant};

/// From the window's edge to what lies along it.
const MARGIN: f32 = 22.0;

/// Seconds that things stay for.
const CALL_TIME: f32 = 2.6;
const FLASH_TIME: f32 = 0.7;
const CARD_TIME: f32 = 4.5;
const LEGEND_TIME: f32 = 9.0;
const NOTICE_TIME: f32 = 2.5;
/// A notice stays longer by this for each letter.
const READING_TIME: f32 = 0.045;

/// No more of a gap between frames counts, so that nothing passes unseen in a hitch or a pause.
const LONGEST_FRAME: f32 = 0.3;

/// Something that shows for a while. Its time runs from the first frame that has it.
#[derive(Debug)]
struct Passing<T> {
    what: T,
    age: f32,
    last_seen: Option<Instant>,
}

impl<T> Passing<T> {
    fn new(what: T) -> Self {
        Self { what, age: 0.0, last_seen: None }
    }

    fn age(&mut self) -> f32 {
        let gap = self.last_seen.replace(Instant::now()).map(|then| then.elapsed().as_secs_f32());
        self.age += gap.unwrap_or(0.0).min(LONGEST_FRAME);
        self.age
    }

    /// It fades in, and is gone after `seconds`.
    fn opacity(&mut self, seconds: f32) -> f32 {
        theme::arrival(self.age() + 0.03, 0.2).min((seconds - self.age()) / 0.5)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Hud {
    /// The level's title, as it opens.
    card: Option<Passing<()>>,
    call: Option<Passing<(String, Color)>>,
    /// Light along the window's edges.
    flash: Option<Passing<Color>>,
    hint: Option<Passing<String>>,
    /// Shown one at a time, over the menus too.
    notices: VecDeque<Passing<String>>,
}

impl Hud {
    /// A level has been entered, or has started again.
    pub fn begin(&mut self, is_new_level: bool) {
        let notices = std::mem::take(&mut self.notices);
        *self = Self { card: is_new_level.then(|| Passing::new(())), notices, ..Self::default() };
    }

    /// Says something that has nothing to do with the run, such as that a file was not saved.
    pub fn notify(&mut self, text: String) {
        if self.notices.iter().all(|notice| notice.what != text) {
            self.notices.push_back(Passing::new(text));
        }
    }

    /// Shows a line of text for a moment.
    pub fn announce(&mut self, text: impl Into<String>, colour: Color) {
        (self.call, self.card) = (Some(Passing::new((text.into(), colour))), None);
    }

    /// Tells the player what the referee has just called.
    pub fn tell(&mut self, event: RuleEvent, referee: &Referee) {
        let Tally { lit, beacons, .. } = Tally::of(referee);
        let has_goal = referee.course().all(TriggerKind::Goal).next().is_some();
        let progress = referee.progress();
        let (text, colour) = match (event, beacons - lit) {
            (RuleEvent::StardustCollected, _) => return self.tell_of_stardust(&Tally::of(referee)),
            (RuleEvent::BeaconLit, 0) if has_goal => ("The goal is open".to_owned(), GOAL),
            (RuleEvent::BeaconLit, _) => (format!("Beacon {lit} of {beacons}"), BEACON),
            (RuleEvent::GoalClosed, 1) => ("Light one more beacon first".to_owned(), CREAM),
            (RuleEvent::GoalClosed, left) => (format!("Light {left} more beacons first"), CREAM),
            (RuleEvent::Finished, _) => {
                (format!("Finished in {}", words::time(progress.ticks)), GOAL)
            }
            (RuleEvent::Respawned(setback), _) => {
                let why = match setback {
                    Setback::Hazard => "Ouch!",
                    Setback::Crushed => "Squashed!",
                    _ => "Lost in space.",
                };
                let place = if lit > 0 { "beacon" } else { "start" };
                (format!("{why} Back to the {place}"), theme::WARNING)
            }
        };
        self.flash = (event != RuleEvent::GoalClosed).then(|| Passing::new(colour));
        self.announce(text, colour);
    }

    fn tell_of_stardust(&mut self, tally: &Tally) {
        match (tally.collected(), tally.stardust.len()) {
            (found, all) if found == all => self.announce("All the stardust!", STARDUST),
            (found, all) => self.announce(format!("Stardust {found} of {all}"), STARDUST),
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, frame: &Frame, reading: &Reading) {
        let settings = &frame.state.settings;
        if let Some(flash) = &mut self.flash {
            let left = 1.0 - flash.age() / FLASH_TIME;
            canvas.fading(left, |canvas| glow_at_the_edges(canvas, flash.what));
        }
        pointer::draw(canvas, reading);
        if settings.centre_dot {
            canvas.disc(canvas.size / 2.0, 3.2, faded(NIGHT, 0.45));
            canvas.disc(canvas.size / 2.0, 2.0, faded(theme::WHITE, 0.9));
        }
        tally::draw_finds(canvas, frame.state, &reading.tally);
        tally::draw_clock(canvas, frame.state, reading);

        if self.hint.as_ref().map(|hint| &hint.what) != reading.hint.as_ref() {
            self.hint = reading.hint.clone().map(Passing::new);
        }
        if let Some(hint) = &mut self.hint {
            let opacity = hint.opacity(f32::INFINITY);
            canvas.fading(opacity, |canvas| hint::draw(canvas, &hint.what, frame.devices));
        }
        if let Some(card) = &mut self.card {
            canvas.fading(card.opacity(CARD_TIME), |canvas| title_card(canvas, frame));
            if !reading.has_hints && frame.state.role() != Some(Role::Watched) {
                let opacity = card.opacity(LEGEND_TIME);
                canvas.fading(opacity, |it| hint::legend(it, &reading.controls, frame.devices));
            }
        }
        if let Some(call) = &mut self.call {
            let rise = 10.0 * (1.0 - theme::arrival(call.age(), 0.3));
            canvas.fading(call.opacity(CALL_TIME), |canvas| {
                let (text, colour) = &call.what;
                let style = Type::new(24.0, *colour).centred();
                let place = at(canvas.size.x / 2.0, canvas.size.y * 0.19 + rise);
                let half = at(canvas.width(text, style) / 2.0 + 24.0, 23.0);
                canvas.plate(Area { position: place - half, size: half * 2.0 }, 23.0, PLATE);
                canvas.text(text, place, style);
            });
        }
    }

    pub(super) fn draw_notices(&mut self, canvas: &mut Canvas) {
        let Some(notice) = self.notices.front_mut() else {
            return;
        };
        let seconds = NOTICE_TIME + READING_TIME * notice.what.len().min(400) as f32;
        canvas.fading(notice.opacity(seconds), |canvas| {
            let style = SMALL.coloured(theme::WHITE);
            let lines = canvas.wrap(&notice.what, 420.0, 8, style);
            let width = lines.iter().map(|line| canvas.width(line, style)).fold(0.0, f32::max);
            let size = at(width + 46.0, lines.len() as f32 * style.size * LEADING + 22.0);
            let area = Area { position: at(canvas.size.x - MARGIN - size.x, 76.0), size };
            canvas.plate(area, 10.0, PANEL);
            canvas.frame(area, 10.0, 1.0, theme::FAINT);
            let bar = Area::new(area.x() + 12.0, area.y() + 12.0, 4.0, size.y - 24.0);
            canvas.plate(bar, 2.0, STARDUST);
            canvas.lines(&lines, area.position + at(28.0, 22.0), style);
        });
        if notice.age() > seconds {
            self.notices.pop_front();
        }
    }
}

fn title_card(canvas: &mut Canvas, frame: &Frame) {
    let Some(level) = frame.state.level() else {
        return;
    };
    let (title, tagline) = (&level.listing.title, &level.listing.tagline);
    let place = words::place_of(level, frame.state);
    let lines = [(&place, EYEBROW, 26.0), (title, theme::HEADING, 46.0), (tagline, BODY, 28.0)];
    let lines: Vec<_> = lines.into_iter().filter(|(text, ..)| !text.is_empty()).collect();
    let widths = lines.iter().map(|(text, style, _)| canvas.width(text, *style));
    let room = widths.fold(0.0, f32::max).min(canvas.size.x - 160.0);
    let size = at(room + 72.0, lines.iter().map(|(.., height)| height).sum::<f32>() + 28.0);
    let card = Area { position: at((canvas.size.x - size.x) / 2.0, canvas.size.y * 0.15), size };
    canvas.plate(card, 20.0, PLATE);
    let mut y = card.y() + 14.0;
    for (text, style, height) in lines {
        canvas.text_within(text, at(card.center().x, y + height / 2.0), room, style.centred());
        y += height;
    }
}

fn glow_at_the_edges(canvas: &mut Canvas, colour: Color) {
    const DEPTH: f32 = 56.0;
    let (size, lit, clear) = (canvas.size, faded(colour, 0.55), faded(colour, 0.0));
    canvas.shade(Area::new(0.0, 0.0, size.x, DEPTH), [lit, lit, clear, clear]);
    canvas.shade(Area::new(0.0, size.y - DEPTH, size.x, DEPTH), [clear, clear, lit, lit]);
    canvas.shade(Area::new(0.0, 0.0, DEPTH, size.y), [lit, clear, clear, lit]);
    canvas.shade(Area::new(size.x - DEPTH, 0.0, DEPTH, size.y), [clear, lit, lit, clear]);
}
