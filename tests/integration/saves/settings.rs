//! `settings.toml`.

use super::*;
use fyrox::{event::MouseButton, keyboard::KeyCode};
use planetwalk_game::{
    controls::{Action, Binding, PadControl, Slot, Wheel},
    settings::Quality,
};

const NAME: &str = "settings.toml";
const VERSION_1: &str = include_str!("../../fixtures/version_1.settings.toml");

fn load(home: &Home) -> (Settings, String) {
    let (mut saves, settings, _) = open(&home.folder);
    (settings, home.said(&mut saves))
}

/// Starts the game and makes a change. Returns the notices from saving it.
fn change(home: &Home, change: impl FnOnce(&mut Settings)) -> String {
    let (mut saves, mut settings, _) = open(&home.folder);
    saves.update();
    change(&mut settings);
    saves.save_settings(&settings);
    home.said(&mut saves)
}

#[test]
fn version_1_opens_whole() {
    let (it, notices) = load(&Home::with(NAME, VERSION_1));
    assert_eq!(notices, "");
    let looking = [it.mouse_sensitivity, it.pad_sensitivity, it.dead_zone, it.field_of_view];
    assert_eq!(looking.map(|slider| slider.get()), [0.65, 1.5, 0.2, 90.0]);
    let rest = [it.righting_speed, it.ui_scale, it.music_volume, it.effects_volume, it.game_speed];
    assert_eq!(rest.map(|slider| slider.get()), [0.5, 1.25, 0.3, 1.0, 0.8]);
    assert!(it.invert_look && it.head_bob && it.still_sky && it.full_screen && it.timer);
    assert!(!(it.turn_with_platforms || it.centre_dot || it.vsync || it.own_ghost));
    assert!(it.par_ghost && it.is_assisted() && it.quality == Quality::Medium);

    let slots = |action| Slot::ALL.map(|slot| it.bindings.get(action, slot));
    let jump = [
        Binding::Mouse(MouseButton::Right),
        Binding::Wheel(Wheel::Down),
        Binding::Pad(PadControl::RightBumper),
    ];
    assert_eq!(slots(Action::Jump), jump.map(Some));
    assert_eq!(slots(Action::Drop)[..2], [None, Some(Binding::Key(KeyCode::ControlLeft))]);
    assert_eq!(slots(Action::Sprint), [None; 3]);
}

#[test]
fn a_file_without_the_slide_and_the_tether_gets_controls_for_them_that_are_free() {
    let crowded = "keys.jump = [\"Left Click\", \"E\"]\nkeys.drop = \"C\"\npad.jump = \"Right Trigger\"\npad.sprint = \"Left Bumper\"";
    for text in [VERSION_1, crowded] {
        let (Settings { bindings, .. }, notices) = load(&Home::with(NAME, text));
        assert_eq!(notices, "");
        for action in [Action::Slide, Action::Tether] {
            let [key, _, pad] = Slot::ALL.map(|slot| bindings.get(action, slot));
            assert!(key.is_some() && pad.is_some(), "{action:?} in {text}");
            assert!(Slot::ALL.into_iter().all(|slot| bindings.conflicts(action, slot).is_empty()));
        }
    }
}

#[test]
fn every_setting_comes_back_from_a_new_file_and_from_a_changed_one() {
    let unusual = load(&Home::with(NAME, VERSION_1)).0;
    let home = Home::without(NAME);
    assert_eq!(load(&home), (Settings::default(), String::new()));
    for wanted in [&unusual, &Settings::default(), &unusual] {
        assert_eq!(change(&home, |it| it.clone_from(wanted)), "");
        assert_eq!(load(&home), (wanted.clone(), String::new()));
        home.text().parse::<toml::Table>().unwrap();
    }
    assert_eq!(home.names(), [NAME]);
}

#[test]
fn a_file_reads_the_same_however_it_is_typed() {
    let expected = load(&Home::with(NAME, VERSION_1));
    let headed = VERSION_1.replace("pad.", "").replace("\nforward", "\n[Pad]\nforward");
    let pasted = VERSION_1.replace(" Stick ", "\u{a0}Stick\u{a0}").replace("none", "");
    let others = [VERSION_1.to_uppercase(), VERSION_1.replace('_', "-"), pasted, headed];
    for text in retyped(VERSION_1).into_iter().chain(others) {
        assert_eq!(load(&Home::with(NAME, &text)), expected, "{text}");
    }
    let loose = "[Video]\nFOV = \"90\"\nquality = High\nmusic volume = 30%\ntimer = on\nkeys.jump = [\n  \"KeyZ\", # mine\n]";
    let (it, notices) = load(&Home::with(NAME, loose));
    assert_eq!(notices, "");
    assert_eq!((it.field_of_view.get(), it.music_volume.get(), it.timer), (90.0, 0.3, true));
    assert_eq!(it.quality, Quality::High);
    assert_eq!(it.bindings.get(Action::Jump, Slot::Key), Some(Binding::Key(KeyCode::KeyZ)));
}

#[test]
fn bindings_in_an_inline_or_a_headed_table_are_read_and_the_file_stays_valid_after_a_save() {
    let key = |code| Some(Binding::Key(code));
    let inline = include_str!("../../fixtures/settings-inline.toml");
    for text in [inline, "[ \"keys\" ]\n'jump' = [\n\n'F']\ndrop = '''G'''"] {
        let home = Home::with(NAME, text);
        let (mut wanted, notices) = load(&home);
        let read = [Action::Jump, Action::Drop].map(|it| wanted.bindings.get(it, Slot::Key));
        assert_eq!((read, &*notices), ([KeyCode::KeyF, KeyCode::KeyG].map(key), ""));
        wanted.timer = true;
        wanted.bindings.set(Action::Drop, Slot::Key, key(KeyCode::KeyH));
        wanted.bindings.set(Action::Sprint, Slot::Key, key(KeyCode::KeyX));
        change(&home, |it| it.clone_from(&wanted));
        assert_eq!(load(&home), (wanted, String::new()));
        home.text().parse::<toml::Table>().unwrap();
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_of_the_file_is_used() {
    let expected = Settings { timer: true, head_bob: true, ..Settings::default() };
    for (line, why) in [
        ("field_of_view = 500", "`field_of_view` is `500`, but must be a number from 60 to 120"),
        ("field_of_view = nan", "from 60 to 120"),
        ("music_volume = 0,5", "from 0 to 1"),
        ("vsync = perhaps", "true or false"),
        ("quality = ultra", "auto, low, medium or high"),
        ("keys.jump = [\"Space\"", "up to two keys"),
        ("keys.jump = [\"Z\", \"South\"]", "up to two keys"),
        ("pad.jump = \"Space\"", "a control of the pad"),
        ("colour = 3", "there is no setting `colour`"),
        ("what is this", "not of the form `name = value`"),
        ("[video", "lacks its `]`"),
        ("[keys] jump = [\"Z\"]", "only its heading"),
        ("timer = true", "overrules line 1"),
        (&format!("vsync = {}", "[".repeat(100_000)), "true or false"),
    ] {
        let (settings, said) =
            load(&Home::with(NAME, format!("timer = true\n\n{line}\nhead_bob = true\n")));
        assert!(said.starts_with("settings.toml, line 3: ") && said.contains(why), "{said}");
        assert_eq!((said.lines().count(), &settings), (1, &expected), "{said}");
    }
}

#[test]
fn saving_changes_only_the_value_that_was_changed() {
    let typed = "\u{feff}# Mine\r\nFOV=90 # for the sofa\r\ncolour = 3\r\nvsync = maybe\r\nTimer = x\r\n[pad]\r\njump = 'west'";
    let home = Home::with(NAME, typed);
    change(&home, |_| {});
    assert_eq!(home.text(), typed);
    change(&home, |it| {
        it.field_of_view.set(110.0);
        it.timer = true;
        it.head_bob = true;
    });
    let expected = typed
        .replace("=90", "=110.0")
        .replace("Timer = x\r\n", "Timer = true\r\nhead_bob = true\r\n")
        + "\r\n# Timer = x\r\n";
    assert_eq!(home.text(), expected);
}

#[test]
fn an_edit_made_while_the_game_runs_is_kept() {
    let home = Home::with(NAME, "timer = false\n");
    change(&home, |it| {
        fs::write(&home.file, "timer = true").unwrap();
        it.vsync = false;
    });
    assert_eq!(home.text(), "timer = true\nvsync = false\n");
}

#[test]
fn a_file_that_is_not_text_is_reported_and_kept() {
    let utf_16 = VERSION_1.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let huge = b"# a comment\n".repeat(100_000);
    for bytes in [utf_16, huge, vec![0; 100], b"timer = true\n# caf\xe9\n".to_vec()] {
        let home = Home::with(NAME, &bytes);
        assert!(load(&home).1.starts_with("settings.toml: it is damaged"));
        assert!(change(&home, |it| it.head_bob = true).contains("settings.kept-1.toml"));
        assert_eq!(home.bytes_of("settings.kept-1.toml"), bytes);
        let (settings, notices) = load(&home);
        assert!(settings.head_bob && notices.is_empty());
        assert_eq!(settings.timer, bytes.starts_with(b"timer"));
    }
}

#[test]
fn a_newer_file_is_reported_and_left_for_the_newer_game() {
    let newer = VERSION_1.replace("version = 1", "version = 2");
    let home = Home::with(NAME, &newer);
    change(&home, |it| it.head_bob = true);
    let (settings, notices) = load(&home);
    assert!(notices.contains("newer version") && settings.head_bob && !settings.timer);
    assert_eq!(home.text(), newer);
}

#[test]
fn a_save_that_fails_is_reported_once_and_repeated_by_the_next_that_works() {
    let home = Home::with("in the way", "");
    let (mut saves, mut settings, _) = open(&home.file);
    settings.timer = true;
    for _ in 0..3 {
        saves.save_settings(&settings);
        saves.flush();
    }
    let notices = home.said(&mut saves);
    assert!(notices.lines().count() == 1 && notices.contains("cannot save"), "{notices:?}");
    fs::remove_file(&home.file).unwrap();
    saves.save_settings(&settings);
    drop(saves);
    assert_eq!(open(&home.file).1, settings);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let home = Home::with(NAME, VERSION_1);
    let mut permissions = fs::metadata(&home.file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&home.file, permissions).unwrap();
    assert!(change(&home, |it| it.timer = false).contains("read-only"));
    assert_eq!(home.text(), VERSION_1);
}

#[test]
fn whatever_the_damage_a_save_is_read_back_as_it_was_made() {
    for bytes in mutants(VERSION_1) {
        let (home, mut wanted) = (Home::with(NAME, &bytes), Settings::default());
        change(&home, |it| {
            it.field_of_view.set(77.0);
            it.timer = !it.timer;
            it.bindings.set(Action::Jump, Slot::Key, Some(Binding::Key(KeyCode::KeyZ)));
            wanted.clone_from(it);
        });
        assert_eq!(load(&home).0, wanted, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_file_of_countless_wrong_lines_is_read_in_part_and_loses_nothing() {
    let wrong = "what is this\n".repeat(70_000);
    let home = Home::with(NAME, format!("timer = true\n{wrong}"));
    change(&home, |it| it.head_bob = true);
    let (settings, said) = load(&home);
    assert!(settings.timer && settings.head_bob && said.contains("more lines have faults"));
    assert!(home.text() == format!("timer = true\nhead_bob = true\n{wrong}"));
}
