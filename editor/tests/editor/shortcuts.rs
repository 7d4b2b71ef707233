//! The keys that save and play, while a field of the Inspector is being typed in.

use crate::fixture::Fixture;
use fyrox::gui::message::KeyCode;
use planetwalk_game::planet::Planet;

/// The planet's radius was 20, and is being made 120.
fn while_typing() -> Fixture {
    let editor = Fixture::with_new_level();
    editor.select(editor.node("Planet"));
    editor.type_digit("radius", '1');
    editor
}

fn radius_in(editor: &Fixture, file: impl AsRef<std::path::Path>) -> f32 {
    editor.close();
    editor.load(file);
    *editor.script::<Planet>(editor.node("Planet")).radius
}

#[test]
fn control_and_s_saves_what_was_typed() {
    let editor = while_typing();
    editor.press_with_control(KeyCode::KeyS);
    editor.update(3);
    assert!(editor.file().exists());
    assert_eq!(radius_in(&editor, editor.file()), 120.0);
}

#[cfg(unix)]
#[test]
fn f6_plays_with_what_was_typed() {
    let editor = while_typing();
    editor.replace_game("sh", &["-c", "cp \"$2\" data/levels/played.rgs"]);
    editor.press(KeyCode::F6);
    editor.update(3);
    editor.wait_for("the game to end", |editor| editor.mode.is_edit());
    assert_eq!(radius_in(&editor, "data/levels/played.rgs"), 120.0);
}
