//! What the menus do: which screen is open, where the focus is, and what each input leads to.
//!
//! fyrox-ui moves its focus by Tab alone, so this model stands in for it. It draws nothing, and
//! keyboard, pad and mouse all end in the same few calls.

mod options;
mod pages;
#[cfg(test)]
mod tests;

pub(crate) use self::{
    options::{Setting, Topic, Value},
    pages::{Button, Item, LEVELS_ACROSS, Screen},
};

use crate::{
    campaign::{Entry, Shelf},
    input::{Action, Bindings, MenuInput, Slot},
    sound::Cue,
    state::State,
};

/// The place of an item among a screen's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub row: usize,
    pub column: usize,
}

/// What the mouse can be over.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    Item(Spot),
    /// This share of the way along a setting's slider.
    Slider(Spot, f32),
    Tab(Screen),
    /// The part of a scroll bar that stands for a row.
    Row(usize),
    /// A picture of a key or an arrow, which does what the key does.
    Key(MenuInput),
}

/// What the menu asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Order {
    Sound(Cue),
    Play(Entry),
    Restart,
    ShowTitle,
    /// Bind the next key or button that is pressed.
    Capture(Action, Slot),
    Quit,
}

#[derive(Debug)]
pub(crate) struct Page {
    pub screen: Screen,
    pub focus: Spot,
}

#[derive(Debug, Default)]
pub(crate) struct Menu {
    /// Back leads from each to the one before. With none, the level is being played.
    pages: Vec<Page>,
    orders: Vec<Order>,
    /// Whether the binding in focus waits for a key or a button.
    pub is_capturing: bool,
}

impl Menu {
    pub fn page(&self) -> Option<&Page> {
        self.pages.last()
    }

    /// The screen that the others were opened from.
    pub fn root(&self) -> Option<&Screen> {
        self.pages.first().map(|page| &page.screen)
    }

    /// What has been asked for since the last call.
    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.orders)
    }

    pub fn close(&mut self) {
        self.pages.clear();
    }

    /// Opens a screen over the present one, with the focus on what is most likely wanted.
    pub fn open(&mut self, screen: Screen, state: &State) {
        let rows = screen.rows(state);
        let spot_of = |wanted: &dyn Fn(&Entry) -> bool| {
            let is_wanted = |item: &Item| matches!(item, Item::Level(level) if wanted(level));
            let spot = |(row, items): (_, &Vec<_>)| {
                Some(Spot { row, column: items.iter().position(is_wanted)? })
            };
            rows.iter().enumerate().find_map(spot)
        };
        let on_show = spot_of(&|level| state.level().is_some_and(|it| it.key == level.key));
        let focus = on_show.or_else(|| spot_of(&|_| true)).unwrap_or_default();
        self.pages.push(Page { screen, focus });
    }

    pub fn press(&mut self, input: MenuInput, state: &mut State) {
        match input {
            MenuInput::Up => self.move_down(-1, state),
            MenuInput::Down => self.move_down(1, state),
            MenuInput::Left => self.move_right(-1, state),
            MenuInput::Right => self.move_right(1, state),
            MenuInput::Accept => self.accept(state),
            MenuInput::Back => self.back(state),
        }
    }

    /// The mouse has moved over something.
    pub fn point(&mut self, target: &Target) {
        if let Target::Item(spot) | Target::Slider(spot, _) = target {
            self.focus(*spot);
        }
    }

    /// The mouse's button has gone down on something, or has dragged a slider.
    pub fn click(&mut self, target: Target, state: &mut State) {
        self.point(&target);
        match target {
            Target::Item(_) => self.accept(state),
            Target::Tab(screen) => self.turn_to(screen),
            Target::Row(row) => self.focus(Spot { row, column: 0 }),
            Target::Key(input) => self.press(input, state),
            Target::Slider(_, share) => {
                if let Some(Item::Setting(setting)) = self.focused(state)
                    && let Value::Dial(dial) = setting.of(&mut state.settings)
                {
                    let before = dial.get();
                    dial.set_share(share);
                    self.orders
                        .extend((dial.get() != before).then_some(Order::Sound(Cue::MenuMove)));
                }
            }
        }
    }

    /// The mouse's wheel has turned. Unlike the keys, it stops at the ends.
    pub fn scroll(&mut self, steps: i32, state: &State) {
        if let Some(Page { screen, focus }) = self.page() {
            let (row, last) = (focus.row as i32, screen.rows(state).len() as i32 - 1);
            self.move_down(steps.clamp(-row, last - row), state);
        }
    }

    pub fn focused(&self, state: &State) -> Option<Item> {
        let Page { screen, focus } = self.page()?;
        screen.rows(state).get(focus.row)?.get(focus.column).cloned()
    }

    fn focus(&mut self, spot: Spot) {
        if let Some(page) = self.pages.last_mut().filter(|page| page.focus != spot) {
            page.focus = spot;
            self.orders.push(Order::Sound(Cue::MenuMove));
        }
    }

    fn move_down(&mut self, steps: i32, state: &State) {
        if let Some(Page { screen, focus }) = self.page() {
            let rows = screen.rows(state);
            let row = wrapped(focus.row, steps, rows.len());
            self.focus(Spot { row, column: focus.column.min(rows[row].len() - 1) });
        }
    }

    fn move_right(&mut self, steps: i32, state: &mut State) {
        let Some(Page { screen, focus }) = self.page() else {
            return;
        };
        match self.focused(state) {
            Some(Item::Tabs) => self.turn_to(beside(&screen.tabs(), screen, steps)),
            Some(Item::Setting(setting)) => {
                setting.step(&mut state.settings, steps);
                self.orders.push(Order::Sound(Cue::MenuMove));
            }
            Some(_) => {
                let across = screen.rows(state)[focus.row].len();
                self.focus(Spot { column: wrapped(focus.column, steps, across), ..*focus });
            }
            None => self.focus(Spot::default()),
        }
    }

    fn turn_to(&mut self, screen: Screen) {
        if let Some(page) = self.pages.last_mut() {
            *page = Page { screen, focus: Spot::default() };
            self.orders.push(Order::Sound(Cue::MenuMove));
        }
    }

    fn accept(&mut self, state: &mut State) {
        match self.focused(state) {
            None => return,
            Some(Item::Tabs) => return self.move_down(1, state),
            Some(Item::Button(Button::Back)) => return self.back(state),
            Some(Item::Button(button)) => self.push(button, state),
            Some(Item::Level(level)) if state.catalogue.is_locked(&level, &state.progress) => {
                self.open(Screen::Locked(level), state)
            }
            Some(Item::Level(level)) => self.orders.push(Order::Play(level)),
            Some(Item::Setting(setting)) => match setting.of(&mut state.settings) {
                Value::Dial(_) => return,
                _ => setting.step(&mut state.settings, 1),
            },
            Some(Item::Binding(action, slot)) => {
                self.is_capturing = true;
                self.orders.push(Order::Capture(action, slot));
            }
        }
        self.orders.push(Order::Sound(Cue::MenuAccept));
    }

    fn push(&mut self, button: Button, state: &mut State) {
        let screen = self.page().map(|page| page.screen.clone());
        match (button, screen) {
            (Button::Continue, _) => self.play(state.catalogue.to_continue(&state.progress)),
            (Button::Next, _) => self.play(state.next_level()),
            (Button::Skip, _) => {
                if let Some(key) = state.played().map(|level| level.key.clone()) {
                    state.progress.skip(&key);
                }
                if state.is_at_the_end() {
                    self.open(Screen::Ending, state);
                }
                self.play(state.next_level());
            }
            (Button::PlayAnyway, Some(Screen::Locked(level))) => {
                self.pages.pop();
                self.play(Some(&level));
            }
            (Button::Levels, _) => {
                state.catalogue.read_again();
                let shelf = state.played().map_or(Shelf::Campaign, |level| level.shelf);
                let has_levels = |shelf: &Shelf| state.catalogue.on(*shelf).next().is_some();
                let stocked = [shelf].into_iter().chain(Shelf::ALL).find(has_levels);
                self.open(Screen::Levels(stocked.unwrap_or(shelf)), state);
            }
            (Button::Reset, Some(Screen::Settings(Topic::Bindings))) => {
                state.settings.bindings = Bindings::default()
            }
            (Button::Reset, Some(Screen::Settings(topic))) => {
                topic.settings().iter().for_each(|setting| setting.reset(&mut state.settings))
            }
            (Button::Settings, _) => self.open(Screen::Settings(Topic::ALL[0]), state),
            (Button::Credits, _) => self.open(Screen::Credits, state),
            (Button::Ending, _) => self.open(Screen::Ending, state),
            (Button::Resume, _) => self.close(),
            (Button::Restart | Button::Retry, _) => self.orders.push(Order::Restart),
            (Button::Title, _) => self.orders.push(Order::ShowTitle),
            (Button::Quit, _) => self.orders.push(Order::Quit),
            (Button::Back | Button::PlayAnyway | Button::Reset, _) => {}
        }
    }

    fn play(&mut self, level: Option<&Entry>) {
        self.orders.extend(level.cloned().map(Order::Play));
    }

    fn back(&mut self, state: &State) {
        match self.page().map(|page| &page.screen) {
            Some(Screen::Title) => {
                let quit = Screen::Title.rows(state).len() - 1;
                return self.focus(Spot { row: quit, column: 0 });
            }
            Some(Screen::Results) => self.orders.push(Order::ShowTitle),
            None => self.open(Screen::Pause, state),
            Some(_) => drop(self.pages.pop()),
        }
        self.orders.push(Order::Sound(Cue::MenuBack));
    }
}

fn wrapped(index: usize, steps: i32, count: usize) -> usize {
    (index as i32 + steps).rem_euclid(count as i32) as usize
}

/// The one that is some steps on from `now`, going round.
fn beside<T: Clone + PartialEq>(all: &[T], now: &T, steps: i32) -> T {
    all[wrapped(all.iter().position(|it| it == now).unwrap_or(0), steps, all.len())].clone()
}
