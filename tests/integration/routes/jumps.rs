//! Jumps that forgive a person's errors.

use super::*;

/// Whether each jump of the route over a gap is forgiving, if there is a route.
fn jumps_over(gap: f32, is_forgiving: bool) -> Option<Vec<bool>> {
    let mut level = TestLevel::deck();
    level.finish([0.0, 0.0, 4.0 + gap]);
    let (found, mut trial) = level.search(|it| it.is_forgiving = is_forgiving);
    Some(route::jumps(&mut trial, &found.replay?).iter().map(|jump| jump.is_forgiving).collect())
}

#[test]
fn a_jump_that_needs_the_very_edge_is_not_forgiving() {
    assert!(jumps_over(6.5, false).is_some_and(|jumps| jumps.contains(&false)));
    assert_eq!(jumps_over(6.5, true), None);
    assert_eq!(jumps_over(4.5, true), Some(vec![true]));
}

#[test]
fn a_jump_onto_a_post_is_not_forgiving_but_onto_a_table_it_is() {
    let is_found = |width: f32, is_forgiving| {
        let mut level =
            TestLevel::new(RigidbodyWalker { speed: 12.0.into(), ..Default::default() });
        level.slab([0.0; 3], [2.0, 8.0]);
        level.slab([0.0, 0.0, 16.0], [width, 4.0]);
        level.finish([0.0, 0.0, 28.0]);
        level.search(|it| it.is_forgiving = is_forgiving).0.replay.is_some()
    };
    // Five degrees are a metre at this distance.
    assert_eq!(
        [is_found(0.1, false), is_found(0.1, true), is_found(3.0, true)],
        [true, false, true]
    );
}

#[test]
fn a_forgiving_route_is_rated_so_when_its_last_jump_ends_in_the_air() {
    for z in [5.0, 5.3, 5.6, 6.0] {
        let mut level = TestLevel::deck();
        level.thing("goal", [0.0, 3.0, z], Goal::default());
        let (found, mut trial) = level.search(|it| it.is_forgiving = true);
        let jumps = route::jumps(&mut trial, &found.replay.expect("a route"));
        assert!(!jumps.is_empty() && jumps.iter().all(|it| it.is_forgiving), "{z}: {jumps:?}");
    }
}
