use super::*;

fn road(points: &[[f32; 3]], sides: f32) -> RoadShape {
    let station = |&at: &[f32; 3]| Station { at: at.into(), up: Vec3::y(), half_width: 2.0 };
    let points = points.iter().map(station).collect();
    RoadShape { points, sides, thickness: 1.0, colours: [Color::RED, Color::GREEN, Color::BLUE] }
}

#[test]
fn a_road_is_closed_and_faces_outward() {
    for sides in [0.0, 1.0] {
        let shape = road(&[[0.0; 3], [4.0, -3.0, 15.0], [20.0, 1.0, 30.0]], sides);
        let facets = shape.facets().0;
        assert!(facets.len() as u64 <= shape.rough_facets());
        let areas = facets.iter().map(|it| {
            let [a, b, c] = it.corners;
            (b - a).cross(&(c - a)) / 2.0
        });
        assert!(areas.clone().sum::<Vec3>().norm() < 0.01, "it has a hole");
        let volume: f32 = areas.zip(&facets).map(|(area, it)| area.dot(&it.centre()) / 3.0).sum();
        assert!((100.0..300.0).contains(&volume), "{volume}");
    }
}

#[test]
fn a_road_passes_through_its_points_and_bends_gently_between_them() {
    let points = [[0.0, 10.0, 0.0], [0.0, 0.0, 20.0], [0.0, 4.0, 40.0]];
    let facets = road(&points, 0.0).facets().0;
    for point in points.map(Vec3::from) {
        let mut corners = facets.iter().flat_map(|it| it.corners);
        assert!(corners.any(|it| (it - point - Vec3::x() * 2.0).norm() < 1e-3), "{point}");
    }
    let top: Vec<_> = facets.iter().map(|it| it.normal()).filter(|it| it.y > 0.5).collect();
    assert!(top.windows(2).all(|pair| pair[0].angle(&pair[1]).to_degrees() < 6.0));
}

#[test]
fn a_road_of_one_point_has_no_facets() {
    assert!(road(&[[0.0; 3]], 1.0).facets().0.is_empty());
}
