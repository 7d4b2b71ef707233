//! A listing, which is read without loading its level, agrees with the loaded level.

use super::{building::Fixture, data};
use fyrox::graph::SceneGraph;
use planetwalk_game::{
    Listing,
    build::Pose,
    rules::{Course, LevelInfo, TriggerKind},
};

fn assert_agrees_with_course(listing: &Listing) {
    let course = Course::read(&data().loader().load(&listing.path).unwrap().scene().graph);
    assert_eq!(course.title.as_ref(), Some(&listing.title));
    assert_eq!(course.all(TriggerKind::Stardust).count(), listing.stardust, "{}", listing.name);
}

#[test]
fn every_shipped_level_is_listed_as_it_loads() {
    data().levels().listings().iter().for_each(assert_agrees_with_course);
}

#[test]
fn disabled_stardust_and_titles_are_not_listed() {
    let mut fixture = Fixture::new();
    fixture.add().walker(Pose::identity()).unwrap();
    let [disabled, child, grandchild, first, second] =
        [(); 5].map(|()| fixture.add().stardust(Pose::identity()).unwrap());
    let graph = &mut fixture.scene.graph;
    graph[disabled].set_enabled(false);
    graph.link_nodes(child, disabled);
    graph.link_nodes(grandchild, child);
    for (node, title) in [(child, "Disabled"), (first, ""), (second, "Enabled")] {
        graph[node].add_script(LevelInfo { title: title.to_owned().into(), ..Default::default() });
    }
    let file = tempfile::Builder::new().suffix(".rgs").tempfile().unwrap();
    std::fs::write(&file, fixture.save()).unwrap();
    let listing = Listing::of_file(file.path().to_owned());
    assert_eq!((&*listing.title, listing.stardust), ("Enabled", 2));
    assert_agrees_with_course(&listing);
}
