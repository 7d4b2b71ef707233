//! The jump preview.

use crate::{
    fixture::Fixture,
    scenes::{at, valid_level},
};
use fyrox::{graph::SceneGraph, gui::check_box::CheckBoxMessage, scene::pivot::PivotBuilder};
use planetwalk_game::{
    LevelFolder, LevelLoader, Trial,
    build::{self, Vec3},
    check::Survey,
};
use planetwalk_kit::{Character, CharacterMut, RigidbodyWalker, TetherAnchor};
use planetwalk_kit_editor::{Gait, Jump};
use std::path::Path;

#[test]
fn the_preview_follows_the_pointer_and_runs_the_way_it_moves() {
    let editor = Fixture::empty().with_scene(valid_level());
    editor.send_to("Jump preview", CheckBoxMessage::Check(Some(true)));
    for x in [-6.0, 0.0, 3.0, 4.0] {
        editor.hover(editor.pixel(Vec3::new(x, 0.0, 8.0)));
    }
    // 2 m up and down again takes 1.28 s, at 5 m/s.
    assert_eq!(editor.label("Standing").as_deref(), Some("Standing: 2.0 m high"));
    assert_eq!(editor.label("Running").as_deref(), Some("Running: 6.4 m, 1.3 s"));
    assert!(editor.draws([4.0, 2.0, 8.0]) && editor.draws([10.5, 0.0, 8.0]));
}

#[test]
fn a_slide_and_a_swing_are_shown_only_for_a_player_who_can_make_them() {
    for can in [false, true] {
        let mut scene = valid_level();
        PivotBuilder::new(at("Anchor", [12.0, 8.0, 8.0]).with_script(TetherAnchor::default()))
            .build(&mut scene.graph);
        let player = scene.graph.find_by_name_from_root("Player").unwrap().0;
        let handling =
            &mut scene.graph[player].try_get_script_mut::<RigidbodyWalker>().unwrap().handling;
        (*handling.can_slide, *handling.can_tether) = (can, can);
        let editor = Fixture::empty().with_scene(scene);
        editor.send_to("Jump preview", CheckBoxMessage::Check(Some(true)));
        for x in [-6.0, -3.0, -1.0, 0.0] {
            editor.hover(editor.pixel(Vec3::new(x, 0.0, 8.0)));
        }
        // From 5 m/s to 3.5 m/s at 1 m/s² is 6.4 m, and it stops at the tick after.
        assert_eq!(editor.label("Sliding").as_deref(), can.then_some("Sliding: 6.5 m, 1.5 s"));
        assert_eq!(editor.label("Swinging").is_some(), can);
    }
}

/// From the ground round each shipped level's player, in several directions.
#[test]
fn a_previewed_jump_lands_within_5_cm_of_the_games() {
    let editor = Fixture::empty();
    let loader = editor.with(|editor| LevelLoader::from(&editor.engine));
    for path in LevelFolder::in_data(Path::new("data")).paths() {
        editor.load(&path);
        let mut survey = Survey::of(editor.copy_scene().graph);
        let puppet = survey.forecast.puppet(survey.player.unwrap()).unwrap();
        let mut trial = Trial::start(loader.load(&path).unwrap());
        let (player, mut landed) = (trial.player(), 0);
        for turn in [0.0_f32, 1.3, 2.6, 3.9, 5.2] {
            for gait in [Gait::Standing, Gait::Running] {
                survey.forecast.seek(0);
                let up = -survey.forecast.gravity_at(puppet.feet()).normalize();
                let feet =
                    build::upright(puppet.feet(), up, Vec3::new(turn.sin(), 0.0, turn.cos()));
                let jump = Jump::trace(&mut survey.forecast, puppet.clone(), feet, gait).unwrap();
                if !jump.lands {
                    continue;
                }
                trial.restart();
                CharacterMut::of(trial.graph(), player)
                    .unwrap()
                    .teleport(feet.translation.vector, feet.rotation);
                jump.commands.iter().for_each(|&command| trial.tick(command));
                if trial.progress().respawns > 0 {
                    continue;
                }
                let real = Character::of(trial.graph(), player).unwrap();
                let miss = real.feet().metric_distance(jump.path.last().unwrap());
                assert!(
                    real.is_grounded() && miss < 0.05,
                    "{path:?}, {gait:?} at {turn}: {miss} m"
                );
                assert!(jump.seconds() > 0.3);
                landed += 1;
            }
        }
        assert!(landed >= 5, "{path:?}");
    }
}
