//! What is drawn during play. It keeps to small areas, which cost little without a graphics card.

mod counters;
mod hint;
mod pointer;

// The parts of the HUD share these imports.
use super::{Counts, Frame, RunStatus, canvas::*, format, icons::gem, text::*, theme::*};
use crate::{
    model::{Model, Role},
    rules::{Referee, RuleEvent, Setback, TriggerKind},
    save::SaveNotice,
};
use fyrox::core::color::Color;
use planetwalk_level::clock::{self, Instant};
use std::{collections::VecDeque, path::PathBuf};

/// From the window's edge to what lies along it.
const MARGIN: f32 = 22.0;

/// Seconds for which each element is shown.
const BANNER_TIME: f32 = 2.6;
const FLASH_TIME: f32 = 0.7;
const CARD_TIME: f32 = 4.5;
const LEGEND_TIME: f32 = 9.0;
const NOTICE_TIME: f32 = 2.5;
/// A notice stays longer by this for each letter.
const READING_TIME: f32 = 0.045;

/// No more of a gap between frames counts, so that nothing passes unseen in a hitch or a pause.
const MAX_FRAME_TIME: f32 = 0.3;

/// A message that is not about the run. It is shown over the menus too.
#[derive(PartialEq, thiserror::Error, Debug)]
pub enum Notice {
    #[error("Gamepad connected")]
    PadConnected,
    #[error("Gamepad disconnected")]
    PadDisconnected,
    #[error("The game has changed since this run, so it follows its recorded path")]
    ReplayDiverged,
    #[error("{0}")]
    Save(SaveNotice),
    /// With each file's path, if that is known.
    #[error(
        "Some of this level's art or sound is missing or damaged: {}. If it came from someone else, \
         ask them to publish it as a .planetwalk file.",
        list_of_files(.0)
    )]
    MissingArt(Vec<Option<PathBuf>>),
}

fn list_of_files(files: &[Option<PathBuf>]) -> String {
    match (files.iter().flatten().next().map(|path| path.display()), files.len()) {
        (Some(first), 1) => first.to_string(),
        (Some(first), count) => format!("{first} and {} more", count - 1),
        (None, 1) => "1 file".to_owned(),
        (None, count) => format!("{count} files"),
    }
}

/// Something that shows for a while. Its time runs from the first frame that has it.
struct Timed<T> {
    content: T,
    age: f32,
    last_seen: Option<Instant>,
}

impl<T> Timed<T> {
    fn new(content: T) -> Self {
        Self { content, age: 0.0, last_seen: None }
    }

    fn age(&mut self) -> f32 {
        let now = clock::now();
        let gap = self.last_seen.replace(now).map(|then| (now - then).as_secs_f32());
        self.age += gap.unwrap_or(0.0).min(MAX_FRAME_TIME);
        self.age
    }

    /// Fades in, and is gone after `seconds`.
    fn opacity(&mut self, seconds: f32) -> f32 {
        ease_out(self.age() + 0.03, 0.2).min((seconds - self.age()) / 0.5)
    }
}

#[derive(Default)]
pub struct Hud {
    /// The level's title, shown at its start.
    card: Option<Timed<()>>,
    banner: Option<Timed<(String, Color)>>,
    /// Light along the window's edges.
    flash: Option<Timed<Color>>,
    hint: Option<Timed<String>>,
    /// Shown one at a time.
    notices: VecDeque<Timed<Notice>>,
}

impl Hud {
    /// Call when a level starts or restarts.
    pub fn begin(&mut self, is_new_level: bool) {
        let notices = std::mem::take(&mut self.notices);
        *self = Self { card: is_new_level.then(|| Timed::new(())), notices, ..Self::default() };
    }

    pub fn notify(&mut self, notice: Notice) {
        if self.notices.iter().all(|shown| shown.content != notice) {
            self.notices.push_back(Timed::new(notice));
        }
    }

    /// Shows a banner for what the rules have just done, and for most events a flash.
    pub fn announce(&mut self, event: RuleEvent, referee: &Referee) {
        let counts = Counts::of(referee);
        let (lit, beacons) = (counts.lit, counts.beacons);
        let (found, all) = (counts.collected(), counts.stardust.len());
        let has_goal = referee.course().all(TriggerKind::Goal).next().is_some();
        let (text, colour) = match (event, beacons - lit) {
            (RuleEvent::StardustCollected, _) if found == all => {
                ("All the stardust!".to_owned(), STARDUST)
            }
            (RuleEvent::StardustCollected, _) => (format!("Stardust {found} of {all}"), STARDUST),
            (RuleEvent::BeaconLit, 0) if has_goal => ("The goal is open".to_owned(), GOAL),
            (RuleEvent::BeaconLit, _) => (format!("Beacon {lit} of {beacons}"), BEACON),
            (RuleEvent::GoalClosed, 1) => ("Light one more beacon first".to_owned(), CREAM),
            (RuleEvent::GoalClosed, left) => (format!("Light {left} more beacons first"), CREAM),
            (RuleEvent::Finished, _) => {
                (format!("Finished in {}", format::time(referee.progress().ticks)), GOAL)
            }
            (RuleEvent::Respawned(setback), _) => {
                let why = match setback {
                    Setback::Hazard => "Ouch!",
                    Setback::Crushed => "Squashed!",
                    _ => "Lost in space.",
                };
                let place = if lit > 0 { "beacon" } else { "start" };
                (format!("{why} Back to the {place}"), WARNING)
            }
        };
        if event != RuleEvent::StardustCollected {
            self.flash = (event != RuleEvent::GoalClosed).then(|| Timed::new(colour));
        }
        self.banner = Some(Timed::new((text, colour)));
        self.card = None;
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, frame: &Frame, status: &RunStatus) {
        let settings = &frame.model.settings;
        if let Some(flash) = &mut self.flash {
            let left = 1.0 - flash.age() / FLASH_TIME;
            canvas.fading(left, |canvas| glow_at_the_edges(canvas, flash.content));
        }
        pointer::draw(canvas, status);
        if settings.centre_dot {
            canvas.disc(canvas.size / 2.0, 3.2, faded(NIGHT, 0.45));
            canvas.disc(canvas.size / 2.0, 2.0, faded(WHITE, 0.9));
        }
        counters::draw_counts(canvas, frame.model, &status.counts);
        counters::draw_timer(canvas, frame.model, status);

        if self.hint.as_ref().map(|hint| &hint.content) != status.hint.as_ref() {
            self.hint = status.hint.clone().map(Timed::new);
        }
        if let Some(hint) = &mut self.hint {
            let opacity = hint.opacity(f32::INFINITY);
            canvas.fading(opacity, |canvas| hint::draw(canvas, &hint.content, frame.devices));
        }
        if let Some(card) = &mut self.card {
            canvas.fading(card.opacity(CARD_TIME), |canvas| title_card(canvas, frame));
            if !status.has_hints && frame.model.role() != Some(Role::Watched) {
                let opacity = card.opacity(LEGEND_TIME);
                canvas.fading(opacity, |it| hint::legend(it, &status.controls, frame.devices));
            }
        }
        if let Some(banner) = &mut self.banner {
            let rise = 10.0 * (1.0 - ease_out(banner.age(), 0.3));
            canvas.fading(banner.opacity(BANNER_TIME), |canvas| {
                let (text, colour) = &banner.content;
                let style = TextStyle::new(24.0, *colour).centred();
                let place = at(canvas.size.x / 2.0, canvas.size.y * 0.19 + rise);
                let size = at(canvas.width(text, style) + 48.0, 46.0);
                canvas.pill(centred(place, size), SCRIM);
                canvas.text(text, place, style);
            });
        }
    }

    pub(super) fn draw_notices(&mut self, canvas: &mut Canvas) {
        let Some(notice) = self.notices.front_mut() else { return };
        let text = notice.content.to_string();
        let seconds = NOTICE_TIME + READING_TIME * text.len().min(400) as f32;
        canvas.fading(notice.opacity(seconds), |canvas| {
            let style = SMALL.coloured(WHITE);
            let lines = canvas.wrap(&text, 420.0, 8, style);
            let width = lines.iter().map(|line| canvas.width(line, style)).fold(0.0, f32::max);
            let size = at(width + 46.0, lines.len() as f32 * style.size * LEADING + 22.0);
            let area = Area { position: at(canvas.size.x - MARGIN - size.x, 76.0), size };
            canvas.rounded_rect(area, 10.0, PANEL);
            canvas.border(area, 10.0, 1.0, FAINT);
            let bar = Area::new(area.x() + 12.0, area.y() + 12.0, 4.0, size.y - 24.0);
            canvas.rounded_rect(bar, 2.0, STARDUST);
            canvas.lines(&lines, area.position + at(28.0, 22.0), style);
        });
        if notice.age() > seconds {
            self.notices.pop_front();
        }
    }
}

fn title_card(canvas: &mut Canvas, frame: &Frame) {
    let Some(level) = frame.model.level() else { return };
    let (title, tagline) = (&level.listing.title, &level.listing.tagline);
    let place = format::overline(level, frame.model);
    let lines = [(&place, OVERLINE, 26.0), (title, HEADING, 46.0), (tagline, BODY, 28.0)];
    let lines: Vec<_> = lines.into_iter().filter(|(text, ..)| !text.is_empty()).collect();
    let widths = lines.iter().map(|(text, style, _)| canvas.width(text, *style));
    let room = widths.fold(0.0, f32::max).min(canvas.size.x - 160.0);
    let size = at(room + 72.0, lines.iter().map(|(.., height)| height).sum::<f32>() + 28.0);
    let card = Area { position: at((canvas.size.x - size.x) / 2.0, canvas.size.y * 0.15), size };
    canvas.rounded_rect(card, 20.0, SCRIM);
    let mut y = card.y() + 14.0;
    for (text, style, height) in lines {
        canvas.text_within(text, at(card.center().x, y + height / 2.0), room, style.centred());
        y += height;
    }
}

fn glow_at_the_edges(canvas: &mut Canvas, colour: Color) {
    const DEPTH: f32 = 56.0;
    let (size, lit, clear) = (canvas.size, faded(colour, 0.55), faded(colour, 0.0));
    canvas.gradient(Area::new(0.0, 0.0, size.x, DEPTH), [lit, lit, clear, clear]);
    canvas.gradient(Area::new(0.0, size.y - DEPTH, size.x, DEPTH), [clear, clear, lit, lit]);
    canvas.gradient(Area::new(0.0, 0.0, DEPTH, size.y), [lit, clear, clear, lit]);
    canvas.gradient(Area::new(size.x - DEPTH, 0.0, DEPTH, size.y), [clear, lit, lit, clear]);
}
