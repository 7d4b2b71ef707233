//! Markers over the next beacon, the goal, the ghosts and the anchor that is aimed at.

use super::*;
use crate::ui::status::ScreenPoint;
use planetwalk_motion::math::PortableMath;
use std::f32::consts::{FRAC_PI_2, PI};

/// The pointer keeps inside a rounded box that is this share of the window, clear of the corners.
const POINTER_BOUNDS: Point = Point::new(0.88, 0.74);
/// How far the pointer reaches from its middle, with its arrow or its label.
const POINTER_REACH: Point = Point::new(40.0, 44.0);
/// The pointer fades as its target comes between these distances, in metres.
const NEAR: [f32; 2] = [7.0, 12.0];
/// A ghost's name fades between these.
const FAR: [f32; 2] = [45.0, 70.0];
/// Two markers whose middles are nearer than this, across and down, would cover each other.
const MARKER_SPACING: Point = Point::new(76.0, 38.0);

/// Draws the pointer, and the name of each ghost that has room for it. The pointer keeps below all
/// that is `covered`.
pub fn draw(canvas: &mut Canvas, status: &RunStatus, covered: &[Area]) {
    if let Some(anchor) = status.anchor.filter(|it| it.is_ahead) {
        draw_sight(canvas, anchor);
    }
    let mut taken = Vec::from_iter(draw_pointer(canvas, status, covered));
    for (kind, ghost) in status.ghosts.iter().filter(|(_, ghost)| ghost.is_ahead) {
        let place = ghost.place.add_scalar(1.0).component_mul(&canvas.size) / 2.0;
        let opacity = room_at(place, &taken).min((FAR[1] - ghost.metres) / (FAR[1] - FAR[0]));
        canvas.fading(opacity, |canvas| label(canvas, &kind.to_string(), place, kind.colour()));
        taken.extend((opacity > 0.0).then_some(place));
    }
}

/// Four arrowheads that point in at an anchor.
fn draw_sight(canvas: &mut Canvas, anchor: ScreenPoint) {
    let centre = anchor.place.add_scalar(1.0).component_mul(&canvas.size) / 2.0;
    let radius = 20.0 + 0.4 * canvas.size.y / anchor.metres.max(4.0);
    for quarter in [0.5, 1.5, 2.5, 3.5] {
        let angle = quarter * FRAC_PI_2;
        let tip = centre + toward(angle) * radius;
        canvas.arrow(tip, 13.0, angle + PI, faded(NIGHT, 0.6));
        canvas.arrow(tip, 9.0, angle + PI, ANCHOR);
    }
}

/// From 0, where a marker would cover one of the others, to 1 where it is well clear of them.
fn room_at(place: Point, taken: &[Point]) -> f32 {
    let gaps = taken.iter().map(|other| (place - other).component_div(&MARKER_SPACING).amax());
    gaps.map(|gap| ((gap - 1.0) * 3.0).max(0.0)).fold(1.0, f32::min)
}

/// Marks the next beacon or the goal, or shows which way to turn. Returns the marker's middle.
fn draw_pointer(canvas: &mut Canvas, status: &RunStatus, covered: &[Area]) -> Option<Point> {
    let next = status.next?;
    let (place, is_in_view) = on_screen(next);
    let half = canvas.size / 2.0;
    let (centre, outward) =
        (below(half + place.component_mul(&half), covered), place.component_mul(&half));
    let is_goal = status.counts.lit == status.counts.beacons;
    let colour = if is_goal { GOAL } else { BEACON };
    let opacity = if is_in_view { (next.metres - NEAR[0]) / (NEAR[1] - NEAR[0]) } else { 1.0 };
    canvas.fading(opacity, |canvas| {
        canvas.disc(centre, 14.0, SCRIM);
        match is_goal {
            true => canvas.outline(&regular(centre, 7.0, 24, 0.0), 3.0, colour),
            false => canvas.polygon(&gem(centre, 9.5), colour),
        }
        if is_in_view {
            label(canvas, &format!("{:.0} m", next.metres), centre - at(0.0, 29.0), WHITE);
        } else {
            let (tip, angle) =
                (centre + outward.normalize() * 24.0, outward.x.portable_atan2(-outward.y));
            canvas.arrow(tip, 13.0, angle, faded(NIGHT, 0.6));
            canvas.arrow(tip, 9.5, angle, colour);
        }
    });
    (opacity > 0.0).then(|| centre - at(0.0, if is_in_view { 13.0 } else { 0.0 }))
}

/// A place for the pointer that is clear of some areas, which are in order from the top.
fn below(mut centre: Point, covered: &[Area]) -> Point {
    for area in covered.iter().map(|area| area.inflate(POINTER_REACH.x, POINTER_REACH.y)) {
        // It comes down gradually as it nears either end.
        let outside = (centre.x - area.center().x).abs() - area.w() / 2.0;
        centre.y = centre.y.max(area.y() + area.h() - 2.0 * outside.max(0.0));
    }
    centre
}

fn label(canvas: &mut Canvas, text: &str, centre: Point, colour: Color) {
    canvas.pill(centred(centre, at(canvas.width(text, SMALL) + 18.0, 22.0)), SCRIM);
    canvas.text(text, centre, SMALL.coloured(colour).centred());
}

/// The pointer's place, from -1 to 1 across the window and down it, and whether its target is
/// there.
fn on_screen(ScreenPoint { place, is_ahead, .. }: ScreenPoint) -> (Point, bool) {
    let reach = place.component_div(&POINTER_BOUNDS).lp_norm(4);
    if is_ahead && reach <= 1.0 {
        return (place, true);
    }
    // For something straight behind, either way round will do.
    (if reach > 1e-3 { place / reach } else { at(POINTER_BOUNDS.x, 0.0) }, false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_is_over_what_is_in_view_and_at_the_nearer_edge_for_what_is_not() {
        let seen =
            |x, is_ahead| on_screen(ScreenPoint { place: at(x, 0.0), is_ahead, metres: 9.0 });
        assert_eq!(seen(0.5, true), (at(0.5, 0.0), true));
        for (x, is_ahead, side) in [(4.0, true, 1.0), (-0.25, false, -1.0), (0.0, false, 1.0)] {
            let (place, is_in_view) = seen(x, is_ahead);
            assert!(
                !is_in_view && (place - at(side * POINTER_BOUNDS.x, 0.0)).norm() < 1e-5,
                "{place:?}"
            );
        }
    }

    #[test]
    fn the_pointer_never_touches_a_message() {
        let covered = [Area::new(0.0, 22.0, 853.0, 40.0), Area::new(200.0, 70.0, 450.0, 76.0)];
        for (x, y) in (0..86).flat_map(|x| (0..48).map(move |y| (x as f32 * 10.0, y as f32 * 10.0)))
        {
            let pointer = centred(below(at(x, y), &covered), POINTER_REACH * 1.99);
            assert!(covered.iter().all(|area| !area.intersects(pointer)), "{x} {y}");
        }
        assert_eq!(below(at(400.0, 240.0), &covered), at(400.0, 240.0));
    }

    #[test]
    fn a_name_fades_out_before_it_reaches_another_marker() {
        let taken = [at(900.0, 0.0), at(400.0, 300.0)];
        let room = |x, y| room_at(at(x, y), &taken);
        assert_eq!([room(460.0, 320.0), room(400.0, 360.0), room(280.0, 300.0)], [0.0, 1.0, 1.0]);
        assert!((0.1..0.9).contains(&room(490.0, 300.0)));
    }
}
