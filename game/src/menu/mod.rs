//! The menu's model: which screen is open, where the focus is, and what each input leads to.
//!
//! fyrox-ui moves its focus by Tab alone, so this stands in for it. It draws nothing and reads no
//! file: what it cannot do itself becomes a [`Request`] to the app.

mod screens;
#[cfg(test)]
mod tests;

pub use self::screens::{Button, Item, LEVELS_PER_ROW, MAX_LEVEL_ROWS, Screen, WORLDS_PER_ROW};

use self::screens::level_rows;
use crate::{
    campaign::{LevelEntry, Section},
    controls::{Action, Slot},
    input::MenuInput,
    model::{Model, Transition},
    settings::{Quality, Setting, SettingValue, SettingsTab},
    sound::Cue,
};
use std::{mem, path::PathBuf};
use strum::IntoEnumIterator;

/// The position of an item among a screen's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

/// What the mouse can be over.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Item(Cell),
    /// This share of the way along a setting's slider.
    Slider(Cell, f32),
    Tab(Screen),
    /// The part of a scroll bar that stands for a row.
    Row(usize),
    /// A picture of a key or an arrow, which does what the key does.
    Key(MenuInput),
}

pub enum Gesture {
    Hover(Target),
    /// The button has gone down, or has dragged a slider.
    Click(Target),
    /// By this many rows downward.
    Scroll(i32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Sound(Cue),
    Go(Transition),
    /// Look for levels that have been saved or removed.
    ScanLevels,
    /// Bind the next key or button that is pressed.
    Capture(Action, Slot),
    Quit,
}

pub struct Menu {
    pub screen: Screen,
    pub focus: Cell,
    /// Whether the binding in focus waits for a key or a button.
    pub is_capturing: bool,
    /// For the app to take.
    pub requests: Vec<Request>,
    /// The screens that Back leads through, from the last.
    history: Vec<(Screen, Cell)>,
}

impl Menu {
    pub fn new(screen: Screen) -> Self {
        let focus = Cell::default();
        Self { screen, focus, is_capturing: false, requests: Vec::new(), history: Vec::new() }
    }

    /// Opens a screen over the present one.
    pub fn open(&mut self, screen: Screen) {
        self.history.push((mem::replace(&mut self.screen, screen), mem::take(&mut self.focus)));
    }

    /// Moves the focus to a level if the screen lists it, or else to the first that it lists.
    pub fn focus_level(&mut self, level: Option<&LevelEntry>, model: &Model) {
        if let Screen::Levels(section) = self.screen {
            let rows = level_rows(section, model);
            let in_row = |(row, levels): (usize, &Vec<&LevelEntry>)| {
                let column =
                    levels.iter().position(|it| level.is_some_and(|level| level.key == it.key))?;
                Some(Cell { row, column })
            };
            let first = Cell { row: rows.len().min(1), column: 0 };
            self.focus = (1..).zip(&rows).find_map(in_row).unwrap_or(first);
        }
    }

    /// The files of the listed levels that are in view, or a row's scroll from it.
    pub fn levels_near_focus(&self, model: &Model) -> Vec<PathBuf> {
        let Screen::Levels(section) = self.screen else { return Vec::new() };
        let rows = (1usize..).zip(level_rows(section, model));
        let near = rows.filter(|(row, _)| row.abs_diff(self.focus.row) <= MAX_LEVEL_ROWS);
        near.flat_map(|(_, levels)| levels).map(|level| level.listing.path.clone()).collect()
    }

    pub fn focused(&self, model: &Model) -> Option<Item> {
        self.screen.rows(model).get(self.focus.row)?.get(self.focus.column).cloned()
    }

    pub fn press(&mut self, input: MenuInput, model: &mut Model) {
        match input {
            MenuInput::Up => self.move_down(-1, model),
            MenuInput::Down => self.move_down(1, model),
            MenuInput::Left => self.move_right(-1, model),
            MenuInput::Right => self.move_right(1, model),
            MenuInput::Accept => self.accept(model),
            MenuInput::Back => self.back(model),
        }
    }

    pub fn on_mouse(&mut self, gesture: Gesture, model: &mut Model) {
        if let Gesture::Hover(target) | Gesture::Click(target) = &gesture
            && let Target::Item(cell) | Target::Slider(cell, _) = target
        {
            self.move_to(*cell);
        }
        match gesture {
            Gesture::Hover(_) => {}
            Gesture::Click(target) => self.click(target, model),
            // Unlike the keys, the wheel stops at the ends.
            Gesture::Scroll(steps) => {
                let (row, last) = (self.focus.row as i32, self.screen.rows(model).len() as i32 - 1);
                self.move_down(steps.clamp(-row, last - row), model);
            }
        }
    }

    fn click(&mut self, target: Target, model: &mut Model) {
        match target {
            Target::Item(_) => self.accept(model),
            Target::Tab(screen) => self.switch_tab(screen),
            Target::Row(row) => self.move_to(Cell { row, column: 0 }),
            Target::Key(input) => self.press(input, model),
            Target::Slider(_, share) => {
                if let Some(Item::Setting(setting)) = self.focused(model)
                    && let SettingValue::Slider(before) = (setting.get)(&model.settings)
                {
                    let mut slider = before;
                    slider.set_share(share);
                    (setting.set)(&mut model.settings, SettingValue::Slider(slider));
                    self.requests
                        .extend((slider != before).then_some(Request::Sound(Cue::MenuMove)));
                }
            }
        }
    }

    fn move_to(&mut self, cell: Cell) {
        if mem::replace(&mut self.focus, cell) != cell {
            self.requests.push(Request::Sound(Cue::MenuMove));
        }
    }

    fn move_down(&mut self, steps: i32, model: &Model) {
        let rows = self.screen.rows(model);
        let row = wrapped(self.focus.row, steps, rows.len());
        self.move_to(Cell { row, column: self.focus.column.min(rows[row].len() - 1) });
    }

    fn move_right(&mut self, steps: i32, model: &mut Model) {
        let Cell { row, column } = self.focus;
        match self.focused(model) {
            Some(Item::Tabs) => self.switch_tab(cycled(&self.screen.tabs(), &self.screen, steps)),
            Some(Item::Setting(setting)) => {
                step(setting, steps, model);
                self.requests.push(Request::Sound(Cue::MenuMove));
            }
            Some(_) => {
                let column = wrapped(column, steps, self.screen.rows(model)[row].len());
                self.move_to(Cell { row, column });
            }
            None => self.move_to(Cell::default()),
        }
    }

    fn switch_tab(&mut self, screen: Screen) {
        self.screen = screen;
        self.focus = Cell::default();
        self.requests.push(Request::Sound(Cue::MenuMove));
    }

    fn accept(&mut self, model: &mut Model) {
        match self.focused(model) {
            None => return,
            Some(Item::Tabs) => return self.move_down(1, model),
            Some(Item::Button(Button::Back | Button::Done)) => return self.back(model),
            Some(Item::Button(button)) => self.activate(button, model),
            Some(Item::Level(level)) if model.catalogue.is_locked(&level, &model.progress) => {
                self.open(Screen::Locked(level))
            }
            Some(Item::Level(level)) => {
                model.full_run = None;
                self.play(Some(&level));
            }
            Some(Item::Setting(setting)) => match (setting.get)(&model.settings) {
                SettingValue::Slider(_) => return,
                _ => step(setting, 1, model),
            },
            Some(Item::Binding(action, slot)) => {
                self.is_capturing = true;
                self.requests.push(Request::Capture(action, slot));
            }
        }
        self.requests.push(Request::Sound(Cue::MenuAccept));
    }

    fn activate(&mut self, button: Button, model: &mut Model) {
        match (button, self.screen.clone()) {
            (Button::Play | Button::Continue, _) => {
                model.full_run = None;
                self.play(model.catalogue.to_continue(&model.progress))
            }
            (Button::FullRun, _) => {
                model.full_run = Some(Default::default());
                self.play(model.catalogue.on(Section::Campaign).next());
            }
            (Button::Race, _) => self.go(Transition::RacePar),
            (Button::Watch, _) => self.go(Transition::WatchPar),
            (Button::Next, _) => self.play(model.next_level()),
            (Button::Skip, _) => {
                if let Some((level, _)) = &model.current {
                    model.progress.skip(&level.key);
                }
                if model.is_last_of_campaign() {
                    self.open(Screen::Ending);
                }
                self.play(model.next_level());
            }
            (Button::PlayAnyway, Screen::Locked(level)) => {
                self.close_screen();
                self.play(Some(&level));
            }
            (Button::Levels, _) => {
                let wanted = model.played().map_or(Section::Campaign, |level| level.section.tab());
                let has_levels = |section: &Section| model.catalogue.on(*section).next().is_some();
                let section =
                    [wanted].into_iter().chain(Section::iter()).find(has_levels).map(Section::tab);
                self.open(Screen::Levels(section.unwrap_or(wanted)));
                self.focus_level(model.level(), model);
                self.requests.push(Request::ScanLevels);
            }
            (Button::Reset, Screen::Settings(tab)) => tab.reset(&mut model.settings),
            (Button::Settings, _) => self.open(Screen::Settings(SettingsTab::View)),
            (Button::Credits, _) => self.open(Screen::Credits),
            (Button::Ending, _) => self.open(Screen::Ending),
            (Button::Resume, _) => self.go(Transition::Resume),
            (Button::Restart | Button::Retry, _) => self.go(Transition::Restart),
            (Button::Title, _) => self.go(Transition::ShowTitle),
            (Button::Quit, _) => self.requests.push(Request::Quit),
            (Button::Back | Button::Done | Button::PlayAnyway | Button::Reset, _) => {}
        }
    }

    fn back(&mut self, model: &Model) {
        match self.screen {
            Screen::Title => {
                let quit = Screen::Title.rows(model).len() - 1;
                return self.move_to(Cell { row: quit, column: 0 });
            }
            Screen::Pause => self.go(Transition::Resume),
            Screen::Results(_) => self.go(Transition::ShowTitle),
            _ => self.close_screen(),
        }
        self.requests.push(Request::Sound(Cue::MenuBack));
    }

    fn close_screen(&mut self) {
        if let Some((screen, focus)) = self.history.pop() {
            self.screen = screen;
            self.focus = focus;
        }
    }

    fn go(&mut self, transition: Transition) {
        self.requests.push(Request::Go(transition));
    }

    fn play(&mut self, level: Option<&LevelEntry>) {
        self.requests.extend(level.map(|level| Request::Go(Transition::Play(level.clone()))));
    }
}

/// Moves a setting up or down. Switches and lists wrap round.
fn step(setting: &Setting, steps: i32, model: &mut Model) {
    let mut value = (setting.get)(&model.settings);
    match &mut value {
        SettingValue::Switch(is_on) => *is_on = !*is_on,
        SettingValue::Slider(slider) => slider.nudge(steps),
        SettingValue::Quality(quality) => *quality = cycled(&Quality::ALL, quality, steps),
    }
    (setting.set)(&mut model.settings, value);
}

fn wrapped(index: usize, steps: i32, count: usize) -> usize {
    (index as i32 + steps).rem_euclid(count as i32) as usize
}

/// The item that is some steps on from `now`, wrapping round.
fn cycled<T: Clone + PartialEq>(all: &[T], now: &T, steps: i32) -> T {
    all[wrapped(all.iter().position(|it| it == now).unwrap_or(0), steps, all.len())].clone()
}
