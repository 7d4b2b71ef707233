use super::*;
use crate::{
    campaign::tests::{catalogue, finish},
    controls::Binding,
    input::MenuInput::*,
    model::{Outcome, Role},
    save::{LevelKey, Time},
    settings::Settings,
};
use fyrox::keyboard::KeyCode;

struct Player {
    menu: Menu,
    model: Model,
}

impl Player {
    fn at_title() -> Self {
        let (settings, progress, current) = Default::default();
        let catalogue = catalogue(&["a", "b", "c", "d", "e", "f"]);
        Self {
            menu: Menu::new(Screen::Title),
            model: Model { settings, progress, catalogue, current, full_run: None },
        }
    }

    fn in_level(index: usize, role: Role, screen: Screen) -> Self {
        let mut model = Self::at_title().model;
        model.current = Some((model.catalogue.entries[index].clone(), role));
        Self { menu: Menu::new(screen), model }
    }

    fn press(&mut self, inputs: &[MenuInput]) {
        inputs.iter().for_each(|&input| self.menu.press(input, &mut self.model));
    }

    /// Goes to an item by the arrows alone.
    #[track_caller]
    fn go_to(&mut self, item: Item) {
        let rows = self.menu.screen.rows(&self.model);
        let row = rows.iter().position(|row| row.contains(&item)).expect("it is on offer");
        for _ in 0..50 {
            if self.menu.focused(&self.model).as_ref() == Some(&item) {
                return;
            }
            self.press(&[if self.menu.focus.row == row { Right } else { Down }]);
        }
        panic!("{item:?} cannot be reached");
    }

    #[track_caller]
    fn choose(&mut self, button: Button) {
        self.go_to(Item::Button(button));
        self.press(&[Accept]);
    }

    fn offers(&self, button: Button) -> bool {
        self.menu.screen.rows(&self.model).concat().contains(&Item::Button(button))
    }

    fn has_asked(&self, request: Request) -> bool {
        self.menu.requests.contains(&request)
    }

    /// The level that has been asked for since the last call.
    fn plays(&mut self) -> Option<String> {
        self.menu.requests.drain(..).find_map(|request| match request {
            Request::Go(Transition::Play(level)) => Some(level.listing.name),
            _ => None,
        })
    }
}

#[test]
fn one_press_at_the_title_plays_the_first_unfinished_level() {
    let mut player = Player::at_title();
    finish(&mut player.model.progress, "a");
    player.press(&[Accept]);
    assert_eq!(player.plays().unwrap(), "b");
}

#[test]
fn back_at_the_title_goes_to_quit_without_quitting() {
    let mut player = Player::at_title();
    player.press(&[Back, Back]);
    assert!(!player.has_asked(Request::Quit));
    player.press(&[Accept]);
    assert!(player.has_asked(Request::Quit));
}

#[test]
fn the_arrows_move_through_the_grid_of_levels_and_a_locked_one_asks_first() {
    let mut player = Player::at_title();
    player.choose(Button::Levels);
    player.press(&[Right, Right, Accept]);
    assert_eq!(player.plays().unwrap(), "c");

    player.press(&[Right, Right, Right, Accept]);
    assert!(matches!(player.menu.screen, Screen::Locked(_)) && player.plays().is_none());
    player.choose(Button::PlayAnyway);
    assert_eq!(player.plays().unwrap(), "f");
}

#[test]
fn opening_the_list_asks_for_a_scan_and_the_focus_can_follow_its_level_into_the_new_list() {
    let mut player = Player::in_level(4, Role::Played, Screen::Pause);
    player.choose(Button::Levels);
    assert!(player.has_asked(Request::ScanLevels));
    player.model.catalogue = catalogue(&["d", "e"]);
    player.menu.focus_level(player.model.level(), &player.model);
    player.press(&[Accept]);
    assert_eq!(player.plays().unwrap(), "e");
}

#[test]
fn every_setting_can_be_changed_by_the_arrows_and_its_page_reset() {
    let mut player = Player::at_title();
    player.choose(Button::Settings);
    let mut changed = Vec::new();
    for tab in SettingsTab::iter() {
        assert_eq!(player.menu.screen, Screen::Settings(tab));
        for setting in tab.settings() {
            let before = player.model.settings.clone();
            player.go_to(Item::Setting(setting));
            let is_lowest =
                matches!((setting.get)(&before), SettingValue::Slider(it) if it.share() == 0.0);
            player.press(&[if is_lowest { Right } else { Left }]);
            assert_ne!(player.model.settings, before, "{setting:?}");
            changed.push(setting.label);
        }
        if tab == SettingsTab::Bindings {
            player.model.settings.bindings.set(Action::Jump, Slot::Pad, None);
        }
        player.choose(Button::Reset);
        assert_eq!(player.model.settings, Settings::default(), "{tab}");
        player.press(&[Down, Right]);
    }
    changed.sort_unstable();
    changed.dedup();
    assert_eq!(changed.len(), 33);
}

#[test]
fn every_binding_can_be_reached_and_asks_for_a_key() {
    let mut player = Player::in_level(0, Role::Played, Screen::Settings(SettingsTab::Bindings));
    player.model.settings.bindings.set(Action::Drop, Slot::Key, Some(Binding::Key(KeyCode::Space)));
    for (action, slot) in Action::ALL.into_iter().flat_map(|it| Slot::ALL.map(|slot| (it, slot))) {
        player.go_to(Item::Binding(action, slot));
        player.press(&[Accept]);
        assert!(player.has_asked(Request::Capture(action, slot)));
    }
}

#[test]
fn the_mouse_turns_pages_drags_sliders_and_flips_switches() {
    let mut player = Player::in_level(0, Role::Played, Screen::Settings(SettingsTab::Sound));
    let row = |row| Cell { row, column: 0 };
    for target in [
        Target::Tab(Screen::Settings(SettingsTab::View)),
        Target::Slider(row(1), 0.25),
        Target::Item(row(6)),
    ] {
        player.menu.on_mouse(Gesture::Click(target), &mut player.model);
    }
    let settings = &player.model.settings;
    assert_eq!((settings.field_of_view.get(), settings.head_bob), (75.0, true));
    player.menu.on_mouse(Gesture::Scroll(-99), &mut player.model);
    assert_eq!(player.menu.focused(&player.model), Some(Item::Tabs));
}

#[test]
fn back_leads_from_the_settings_to_the_pause_menu_and_then_resumes() {
    let mut player = Player::in_level(0, Role::Played, Screen::Pause);
    player.choose(Button::Settings);
    player.press(&[Back]);
    assert_eq!(player.menu.focused(&player.model), Some(Item::Button(Button::Settings)));
    assert!(!player.has_asked(Request::Go(Transition::Resume)));
    player.press(&[Back]);
    assert!(player.has_asked(Request::Go(Transition::Resume)));
}

#[test]
fn skipping_marks_the_level_and_plays_the_next_but_a_visit_cannot_be_skipped() {
    let mut player = Player::in_level(1, Role::Played, Screen::Pause);
    player.choose(Button::Skip);
    assert_eq!(player.plays().unwrap(), "c");
    assert!(player.model.progress.level(&LevelKey::shipped("b")).is_skipped);
    assert!(!Player::in_level(1, Role::Visited, Screen::Pause).offers(Button::Skip));
}

#[test]
fn the_results_lead_to_the_next_level_and_after_the_last_to_the_ending() {
    let time = Time { ticks: 1, is_assisted: false };
    let results =
        Screen::Results(Outcome { time, previous_best: None, is_new_best: true, stardust: 0 });
    let mut player = Player::in_level(4, Role::Played, results.clone());
    player.press(&[Accept]);
    assert_eq!(player.plays().unwrap(), "f");

    let mut player = Player::in_level(5, Role::Played, results.clone());
    player.press(&[Accept]);
    assert_eq!((player.plays(), &player.menu.screen), (None, &Screen::Ending));
    player.press(&[Accept]);
    assert_eq!(player.menu.screen, Screen::Credits);

    let mut player = Player::in_level(5, Role::Visited, results);
    player.press(&[Accept]);
    assert!(player.has_asked(Request::Go(Transition::Restart)));
}

#[test]
fn a_full_run_is_offered_at_the_end_and_adds_up_every_try_until_the_last_goal() {
    let mut player = Player::at_title();
    assert!(!player.offers(Button::FullRun));
    let levels: Vec<_> = player.model.catalogue.on(Section::Campaign).cloned().collect();
    levels.iter().for_each(|level| finish(&mut player.model.progress, &level.listing.name));
    player.choose(Button::FullRun);
    assert_eq!(player.plays().unwrap(), "a");

    let time = |ticks| Time { ticks, is_assisted: false };
    for level in levels {
        assert_eq!(player.model.best_full_run(), None);
        player.model.current = Some((level, Role::Played));
        player.model.count_try(time(10), false);
        player.model.count_try(time(100), true);
    }
    player.model.count_try(time(100), true);
    assert_eq!(player.model.best_full_run(), Some(time(660)));
}

#[test]
fn choosing_a_level_gives_up_a_full_run() {
    let mut player = Player::at_title();
    player.model.full_run = Some(Default::default());
    player.choose(Button::Levels);
    player.press(&[Accept]);
    assert!(player.plays().is_some() && player.model.full_run.is_none());
}

#[test]
fn the_results_offer_to_race_and_to_watch_only_if_there_is_a_par_run() {
    let time = Time { ticks: 600, is_assisted: false };
    let outcome = Outcome { time, previous_best: None, is_new_best: true, stardust: 0 };
    let mut player = Player::in_level(0, Role::Played, Screen::Results(outcome));
    assert!(!player.offers(Button::Race) && !player.offers(Button::Watch));
    player.model.current.as_mut().unwrap().0.par = Some(crate::campaign::Par::of(300));
    player.choose(Button::Race);
    player.choose(Button::Watch);
    assert!(player.has_asked(Request::Go(Transition::RacePar)));
    assert!(player.has_asked(Request::Go(Transition::WatchPar)));
}
