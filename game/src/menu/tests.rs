use super::*;
use crate::{
    campaign::tests::{catalogue, finish},
    input::{Binding, MenuInput::*},
    save::{LevelKey, Progress},
    settings::Settings,
    state::Role,
};
use fyrox::keyboard::KeyCode;
use tempfile::TempDir;

struct Player {
    menu: Menu,
    state: State,
    root: TempDir,
}

impl Player {
    fn at_title() -> Self {
        let (root, catalogue) = catalogue(&["a", "b", "c", "d", "e", "f"]);
        let state = State::new(Settings::default(), Progress::default(), catalogue);
        let mut player = Self { menu: Menu::default(), state, root };
        player.menu.open(Screen::Title, &player.state);
        player
    }

    fn in_level(index: usize, role: Role, screen: Screen) -> Self {
        let mut player = Self::at_title();
        player.state.on_show = Some((player.state.catalogue.entries[index].clone(), role));
        player.menu.close();
        player.menu.open(screen, &player.state);
        player
    }

    fn press(&mut self, inputs: &[MenuInput]) {
        inputs.iter().for_each(|&input| self.menu.press(input, &mut self.state));
    }

    /// Goes to an item by the arrows alone.
    #[track_caller]
    fn go_to(&mut self, item: Item) {
        let rows = self.screen().rows(&self.state);
        let row = rows.iter().position(|row| row.contains(&item)).expect("it is on offer");
        for _ in 0..50 {
            if self.menu.focused(&self.state).as_ref() == Some(&item) {
                return;
            }
            self.press(&[if self.menu.page().unwrap().focus.row == row { Right } else { Down }]);
        }
        panic!("{item:?} cannot be reached");
    }

    #[track_caller]
    fn choose(&mut self, button: Button) {
        self.go_to(Item::Button(button));
        self.press(&[Accept]);
    }

    fn screen(&self) -> Screen {
        self.menu.page().unwrap().screen.clone()
    }

    fn offers(&self, button: Button) -> bool {
        self.screen().rows(&self.state).concat().contains(&Item::Button(button))
    }

    /// The level that has been asked for.
    fn plays(&mut self) -> Option<String> {
        self.menu.take_orders().into_iter().find_map(|order| match order {
            Order::Play(level) => Some(level.listing.name),
            _ => None,
        })
    }
}

#[test]
fn one_press_at_the_title_plays_the_first_unfinished_level() {
    let mut player = Player::at_title();
    finish(&mut player.state.progress, "a");
    player.press(&[Accept]);
    assert_eq!(player.plays().unwrap(), "b");
}

#[test]
fn back_at_the_title_goes_to_quit_without_quitting() {
    let mut player = Player::at_title();
    player.press(&[Back, Back]);
    assert!(!player.menu.take_orders().contains(&Order::Quit));
    player.press(&[Accept]);
    assert!(player.menu.take_orders().contains(&Order::Quit));
}

#[test]
fn the_arrows_move_through_the_grid_of_levels_and_a_locked_one_asks_first() {
    let mut player = Player::at_title();
    player.choose(Button::Levels);
    player.press(&[Right, Right, Accept]);
    assert_eq!(player.plays().unwrap(), "c");

    // The second row is shorter than the first.
    player.press(&[Down, Accept]);
    assert!(matches!(player.screen(), Screen::Locked(_)) && player.plays().is_none());
    player.choose(Button::PlayAnyway);
    assert_eq!(player.plays().unwrap(), "f");
}

#[test]
fn a_level_saved_while_the_game_runs_is_in_the_list_when_that_opens() {
    let mut player = Player::at_title();
    std::fs::write(player.root.path().join("home/levels/new.rgs"), "").unwrap();
    player.choose(Button::Levels);
    player.press(&[Up, Left]);
    assert_eq!(player.screen(), Screen::Levels(Shelf::Yours));
    player.press(&[Down, Right, Accept]);
    assert_eq!(player.plays().unwrap(), "new");
}

#[test]
fn every_setting_can_be_changed_by_the_arrows_and_its_page_reset() {
    let mut player = Player::at_title();
    player.choose(Button::Settings);
    let mut changed = Vec::new();
    for topic in Topic::ALL {
        assert_eq!(player.screen(), Screen::Settings(topic));
        for &setting in topic.settings() {
            let before = player.state.settings.clone();
            player.go_to(Item::Setting(setting));
            player.press(&[Left]);
            assert_ne!(player.state.settings, before, "{setting:?}");
            changed.push(setting.words().0);
        }
        if topic == Topic::Bindings {
            player.state.settings.bindings.set(Action::Jump, Slot::Pad, None);
        }
        player.choose(Button::Reset);
        assert_eq!(player.state.settings, Settings::default(), "{topic}");
        player.press(&[Down, Right]);
    }
    changed.sort_unstable();
    changed.dedup();
    assert_eq!(changed.len(), 20);
}

#[test]
fn every_binding_can_be_reached_and_asks_for_a_key() {
    let mut player = Player::in_level(0, Role::Played, Screen::Settings(Topic::Bindings));
    player.state.settings.bindings.set(Action::Drop, Slot::Key, Some(Binding::Key(KeyCode::Space)));
    for (action, slot) in Action::ALL.into_iter().flat_map(|it| Slot::ALL.map(|slot| (it, slot))) {
        player.go_to(Item::Binding(action, slot));
        player.press(&[Accept]);
        assert!(player.menu.take_orders().contains(&Order::Capture(action, slot)));
    }
}

#[test]
fn the_mouse_turns_pages_drags_sliders_and_flips_switches() {
    let mut player = Player::in_level(0, Role::Played, Screen::Settings(Topic::Sound));
    let row = |row| Spot { row, column: 0 };
    for target in [
        Target::Tab(Screen::Settings(Topic::View)),
        Target::Slider(row(1), 0.25),
        Target::Item(row(4)),
    ] {
        player.menu.click(target, &mut player.state);
    }
    let settings = &player.state.settings;
    assert_eq!((settings.field_of_view.get(), settings.head_bob), (75.0, true));
    player.menu.scroll(-99, &player.state);
    assert_eq!(player.menu.focused(&player.state), Some(Item::Tabs));
}

#[test]
fn back_leads_from_the_settings_to_the_pause_menu_to_the_level_and_pauses_that() {
    let mut player = Player::in_level(0, Role::Played, Screen::Pause);
    player.choose(Button::Settings);
    assert_eq!(player.menu.root(), Some(&Screen::Pause));
    player.press(&[Back]);
    assert_eq!(player.menu.focused(&player.state), Some(Item::Button(Button::Settings)));
    player.press(&[Back]);
    assert!(player.menu.page().is_none());
    player.press(&[Back]);
    assert_eq!(player.screen(), Screen::Pause);
}

#[test]
fn skipping_marks_the_level_and_plays_the_next_but_a_visit_cannot_be_skipped() {
    let mut player = Player::in_level(1, Role::Played, Screen::Pause);
    player.choose(Button::Skip);
    assert_eq!(player.plays().unwrap(), "c");
    assert!(player.state.progress.level(&LevelKey::shipped("b")).is_skipped);
    assert!(!Player::in_level(1, Role::Visited, Screen::Pause).offers(Button::Skip));
}

#[test]
fn the_results_lead_to_the_next_level_and_after_the_last_to_the_ending() {
    let mut player = Player::in_level(4, Role::Played, Screen::Results);
    player.press(&[Accept]);
    assert_eq!(player.plays().unwrap(), "f");

    let mut player = Player::in_level(5, Role::Played, Screen::Results);
    player.press(&[Accept]);
    assert_eq!((player.screen(), player.plays()), (Screen::Ending, None));
    player.press(&[Accept]);
    assert_eq!(player.screen(), Screen::Credits);

    let mut player = Player::in_level(5, Role::Visited, Screen::Results);
    player.press(&[Accept]);
    assert!(player.menu.take_orders().contains(&Order::Restart));
}
