//! The two skies that levels are given.

use super::{sky::draw_calls, *};
use fyrox::{
    core::algebra::UnitQuaternion,
    engine::executor::Executor,
    resource::model::{Model, ModelResourceExtension},
};
use planetwalk_kit::KitPlugin;
use planetwalk_level::tasks::wait;

/// The fewest and the most draw calls over a tour of all directions, and the kit's complaints.
fn tour(prefab: &str) -> (usize, usize, usize) {
    let mut executor = Executor::new(None);
    executor.add_plugin(KitPlugin::default());
    crate::levels::data().mount(&executor.resource_manager);
    let mut scene = Scene::new();
    wait(executor.resource_manager.request::<Model>(prefab)).unwrap().instantiate(&mut scene);
    let eye = camera(&mut scene.graph, [0.0, 20.0, 0.0], perspective(70.0).with_z_far(1000.0));
    let mut sim = start(scene);
    let mut counts = Vec::new();
    for (pitch, yaw) in (-3..=3).flat_map(|pitch| (0..12).map(move |yaw| (pitch, yaw))) {
        let [pitch, yaw] = [pitch, yaw].map(|step| (step as f32 * 30.0).to_radians());
        sim.graph()[eye].set_rotation(UnitQuaternion::from_euler_angles(pitch, yaw, 0.0));
        sim.run(2);
        counts.push(draw_calls(sim.graph(), eye).len());
    }
    counts.sort();
    (counts[0], counts[counts.len() - 1], planetwalk_kit::problems(sim.graph()).len())
}

#[test]
fn the_orrery_has_three_layers_in_view_in_every_direction_in_few_draw_calls() {
    let (fewest, most, problems) = tour("data/prefabs/sky_orrery.rgs");
    assert!(fewest > 3 && most <= 16, "from {fewest} to {most} draw calls");
    assert_eq!(problems, 0);
}

#[test]
fn the_valley_has_more_than_its_gradient_in_every_direction_in_few_draw_calls() {
    let (fewest, most, problems) = tour("data/prefabs/sky_backdrop.rgs");
    assert!(fewest > 1 && most <= 20, "from {fewest} to {most} draw calls");
    assert_eq!(problems, 0);
}
