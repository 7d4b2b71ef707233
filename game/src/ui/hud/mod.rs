//! What is drawn during play. It keeps to small areas, which cost little without a graphics card.

mod counters;
mod hint;
mod pointer;
mod prompts;

// The parts of the HUD share these imports.
use self::prompts::Prompts;
use super::{Counts, Frame, RunStatus, canvas::*, format, icons::gem, text::*, theme::*};
use crate::{
    input::MenuInput,
    model::{Model, Role},
    rules::{Referee, RuleEvent, Setback, TICKS_PER_SECOND, TriggerKind, seconds},
    save::SaveNotice,
    scenery::Speaker,
};
use fyrox::core::color::Color;
use planetwalk_kit::Character;
use planetwalk_level::{
    clock::{self, Instant},
    mesh::{Vec3, ease},
};
use std::{collections::VecDeque, path::PathBuf};

/// From the window's edge to what lies along it.
const MARGIN: f32 = 22.0;

/// Seconds for which each element is shown.
const BANNER_TIME: f32 = 2.6;
const FLASH_TIME: f32 = 0.7;
const CARD_TIME: f32 = 3.5;
const LEGEND_TIME: f32 = 9.0;
const NOTICE_TIME: f32 = 2.5;
/// A notice stays longer by this for each letter.
const READING_TIME: f32 = 0.045;

/// The vignette comes in as the player tilts at between these many degrees a second, and goes in
/// this many seconds.
const VIGNETTE_TILT: [f32; 2] = [45.0, 140.0];
const VIGNETTE_FADE: f32 = 0.9;
const VIGNETTE_RISE: f32 = 0.12;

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
    /// How many ticks behind the best run the last beacon was lit.
    split: Option<i64>,
    prompts: Prompts,
    /// The player's up at the last tick, and the vignette's strength from 0 to 1.
    up: Option<Vec3>,
    vignette: f32,
    /// Shown one at a time.
    notices: VecDeque<Timed<Notice>>,
}

impl Hud {
    /// Call when a level starts or restarts.
    pub fn begin(&mut self, is_new_level: bool) {
        let (notices, mut prompts) =
            (std::mem::take(&mut self.notices), std::mem::take(&mut self.prompts));
        prompts.begin();
        *self = Self {
            card: is_new_level.then(|| Timed::new(())),
            notices,
            prompts,
            ..Self::default()
        };
    }

    /// Call after each tick, with the hint that the player is at and any speaker that they have just
    /// met. Returns whether a spoken line has begun.
    pub fn tick(
        &mut self,
        player: Character,
        hint: Option<&str>,
        speaker: Option<Speaker>,
    ) -> bool {
        let rate = TICKS_PER_SECOND as f32;
        let old_up = self.up.replace(player.up()).unwrap_or(player.up());
        let wanted = ease(
            VIGNETTE_TILT[0],
            VIGNETTE_TILT[1],
            (player.up() - old_up).norm().to_degrees() * rate,
        );
        self.vignette += (wanted - self.vignette)
            .clamp(-1.0 / (VIGNETTE_FADE * rate), 1.0 / (VIGNETTE_RISE * rate));
        self.prompts.follow_hint(hint, player.last_command());
        self.prompts.follow_speech(speaker)
    }

    /// Adds to the banner how many ticks behind the best run the player is.
    pub fn show_split(&mut self, ticks: i64) {
        self.split = Some(ticks);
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
            (RuleEvent::Finished, _) => (String::new(), GOAL),
            (RuleEvent::Respawned(setback), _) => {
                let why = match setback {
                    Setback::Hazard => "Ouch! ",
                    Setback::Crushed => "Squashed! ",
                    Setback::Asked => "",
                    _ => "Lost in space. ",
                };
                let place = if lit > 0 { "beacon" } else { "start" };
                self.prompts.on_setback();
                self.up = None;
                (format!("{why}Back to the {place}"), WARNING)
            }
        };
        if event != RuleEvent::StardustCollected {
            self.flash = (event != RuleEvent::GoalClosed).then(|| Timed::new(colour));
        }
        self.banner = (!text.is_empty()).then(|| Timed::new((text, colour)));
        self.split = None;
        self.card = None;
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, frame: &Frame, status: &RunStatus) {
        let settings = &frame.model.settings;
        if let Some(flash) = &mut self.flash {
            let left = 1.0 - flash.age() / FLASH_TIME;
            canvas.fading(left, |canvas| shade_the_edges(canvas, faded(flash.content, 0.55), 56.0));
        }
        if frame.can_be_skipped {
            let key = frame.devices.menu_label(MenuInput::Accept);
            let place = canvas.size - at(MARGIN + canvas.key_cap_width(&key) + 60.0, MARGIN + 14.0);
            canvas.pill(
                Area::new(place.x - 10.0, place.y - 19.0, canvas.key_cap_width(&key) + 70.0, 38.0),
                SCRIM,
            );
            let width = canvas.key_cap(&key, place);
            canvas.text("Skip", place + at(width + 10.0, 0.0), SMALL.coloured(WHITE));
        }
        if status.is_finished {
            return;
        }
        if settings.vignette {
            let depth = 0.3 * canvas.size.y;
            canvas
                .fading(self.vignette, |canvas| shade_the_edges(canvas, faded(NIGHT, 0.9), depth));
        }
        if settings.centre_dot {
            canvas.disc(canvas.size / 2.0, 3.2, faded(NIGHT, 0.45));
            canvas.disc(canvas.size / 2.0, 2.0, faded(WHITE, 0.9));
        }
        counters::draw_counts(canvas, frame.model, &status.counts);
        counters::draw_timer(canvas, frame.model, status);
        let covered = self.draw_messages(canvas, frame, status);
        pointer::draw(canvas, status, &covered);
    }

    /// They go one under another from the top, since the ground ahead is at the bottom. Returns all
    /// that the HUD covers there.
    fn draw_messages(
        &mut self,
        canvas: &mut Canvas,
        frame: &Frame,
        status: &RunStatus,
    ) -> Vec<Area> {
        let mut covered = vec![Area::new(0.0, MARGIN, canvas.size.x, counters::HEIGHT)];
        let mut add = |opacity: f32, draw: &dyn Fn(&mut Canvas, f32) -> Area| {
            let top = covered.last().map_or(0.0, |last| last.y() + last.h() + 6.0);
            canvas.fading(opacity, |canvas| covered.push(draw(canvas, top)));
        };
        let fade_in = |ticks: u32| ease_out(seconds(ticks) as f32, 0.2);
        let card = self.card.as_mut().map_or(0.0, |card| card.opacity(CARD_TIME));
        add(card, &|canvas, top| title_card(canvas, top, frame));
        if let Some((name, line)) = self.prompts.lines.front() {
            add(fade_in(line.ticks), &|canvas, top| {
                hint::draw(canvas, top, Some(name), &line.text, frame.devices)
            });
        }
        if frame.model.role() != Some(Role::Watched) {
            if let Some(hint) = &self.prompts.hint {
                add(fade_in(hint.ticks), &|canvas, top| {
                    hint::draw(canvas, top, None, &hint.text, frame.devices)
                });
            }
            let legend = self.card.as_mut().filter(|_| !status.has_hints);
            let opacity = legend.map_or(0.0, |card| card.opacity(LEGEND_TIME));
            add(opacity, &|canvas, top| hint::legend(canvas, top, &status.controls, frame.devices));
        }
        if let Some(banner) = &mut self.banner {
            add(banner.opacity(BANNER_TIME), &|canvas, top| {
                draw_banner(canvas, top, &banner.content, self.split)
            });
        }
        covered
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
            let area = Area {
                position: at(canvas.size.x - MARGIN - size.x, canvas.size.y - MARGIN - size.y),
                size,
            };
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

fn draw_banner(
    canvas: &mut Canvas,
    top: f32,
    (text, colour): &(String, Color),
    split: Option<i64>,
) -> Area {
    let style = TextStyle::new(22.0, *colour);
    let gap =
        split.map(|ticks| format!("   {:+.2} s", ticks as f64 * seconds(1))).unwrap_or_default();
    let size = at(canvas.width(text, style) + canvas.width(&gap, style) + 48.0, 42.0);
    let area = Area { position: at((canvas.size.x - size.x) / 2.0, top), size };
    canvas.pill(area, SCRIM);
    let place = at(area.x() + 24.0, area.center().y);
    let width = canvas.text(text, place, style);
    canvas.text(
        &gap,
        place + at(width, 0.0),
        style.coloured(if split > Some(0) { WARNING } else { GOAL }),
    );
    area
}

fn title_card(canvas: &mut Canvas, top: f32, frame: &Frame) -> Area {
    let Some(level) = frame.model.level() else { return Area::new(0.0, top, 0.0, 0.0) };
    let (title, tagline) = (&level.listing.title, &level.listing.tagline);
    let place = format::overline(level, frame.model);
    let lines = [(&place, OVERLINE, 20.0), (title, HEADING, 42.0), (tagline, BODY, 26.0)];
    let lines: Vec<_> = lines.into_iter().filter(|(text, ..)| !text.is_empty()).collect();
    let widths = lines.iter().map(|(text, style, _)| canvas.width(text, *style));
    let room = widths.fold(0.0, f32::max).min(canvas.size.x - 160.0);
    let size = at(room + 72.0, lines.iter().map(|(.., height)| height).sum::<f32>() + 18.0);
    let card = Area { position: at((canvas.size.x - size.x) / 2.0, top), size };
    canvas.rounded_rect(card, 20.0, SCRIM);
    let mut y = card.y() + 9.0;
    for (text, style, height) in lines {
        canvas.text_within(text, at(card.center().x, y + height / 2.0), room, style.centred());
        y += height;
    }
    card
}

fn shade_the_edges(canvas: &mut Canvas, edge: Color, depth: f32) {
    let (size, clear) = (canvas.size, faded(edge, 0.0));
    canvas.gradient(Area::new(0.0, 0.0, size.x, depth), [edge, edge, clear, clear]);
    canvas.gradient(Area::new(0.0, size.y - depth, size.x, depth), [clear, clear, edge, edge]);
    canvas.gradient(Area::new(0.0, 0.0, depth, size.y), [edge, clear, clear, edge]);
    canvas.gradient(Area::new(size.x - depth, 0.0, depth, size.y), [clear, edge, edge, clear]);
}
