//! Which repeats of a looping sprite a camera can see. Pure geometry, in the layer's own axes.

use fyrox::core::algebra::{Matrix4, Vector2, Vector3, Vector4};

/// How many periods a repeat lies from the sprite's own place, along X and Y.
pub(super) type Repeat = Vector2<i64>;

/// Repeats further than this from the camera's are never looked for.
const SEARCH_REACH: f64 = 1.0e6;

/// What a camera can see, in a layer's axes.
pub(super) struct View {
    pub eye: Vector3<f64>,
    /// A point is in view if it is on the positive side of all six.
    planes: [Vector4<f64>; 6],
}

impl View {
    /// `to_clip` takes the layer's axes to the camera's clip space.
    pub fn new(eye: Vector3<f64>, to_clip: &Matrix4<f64>) -> Self {
        let row = |index| to_clip.row(index).transpose();
        let planes = [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0), (2, 1.0), (2, -1.0)]
            .map(|(axis, sign)| row(3) + row(axis) * sign);
        Self { eye, planes }
    }
}

/// A box that repeats without end.
pub(super) struct Tile {
    pub centre: Vector3<f64>,
    pub half_extents: Vector3<f64>,
    /// The distance between repeats; 0 along an axis on which there are none.
    pub period: Vector2<f64>,
}

/// A rectangle of repeats, both ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub first: Repeat,
    pub last: Repeat,
}

impl Tile {
    /// The centre of one repeat.
    pub fn position(&self, repeat: Repeat) -> Vector3<f64> {
        self.centre + self.period.component_mul(&repeat.cast()).push(0.0)
    }

    /// The repeat that is nearest to a point.
    pub fn nearest(&self, point: Vector3<f64>) -> Repeat {
        (point - self.centre).xy().zip_map(&self.period, |gap, period| {
            if period > 0.0 { (gap / period).round() as i64 } else { 0 }
        })
    }

    /// A span that holds every repeat of which any part is in view.
    ///
    /// Each side of the view rules out a half-plane of repeats, so the work does not depend on how
    /// far the layer has travelled or on how many repeats there are.
    pub fn in_view(&self, view: &View) -> Option<Span> {
        let middle = self.nearest(view.eye).cast::<f64>();
        let reach = self.period.map(|p| if p > 0.0 { SEARCH_REACH } else { 0.0 });
        let mut region = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|(x, y)| middle + reach.component_mul(&Vector2::new(x, y)))
            .to_vec();
        for plane in &view.planes {
            let normal = plane.xyz();
            let slope = normal.xy().component_mul(&self.period);
            let base = normal.dot(&self.centre) + normal.abs().dot(&self.half_extents) + plane.w;
            region = clip(&region, |repeat| slope.dot(repeat) + base);
        }
        let low = region.iter().copied().reduce(|a, b| a.inf(&b))?;
        let high = region.iter().copied().reduce(|a, b| a.sup(&b))?;
        let first = low.map(|end| end.ceil() as i64);
        let last = high.map(|end| end.floor() as i64);
        (first.x <= last.x && first.y <= last.y).then_some(Span { first, last })
    }
}

/// The part of a convex polygon on which a linear function is not negative.
fn clip(polygon: &[Vector2<f64>], height: impl Fn(&Vector2<f64>) -> f64) -> Vec<Vector2<f64>> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        if start >= 0.0 {
            kept.push(*from);
        }
        if start * end < 0.0 {
            kept.push(from + (to - from) * (start / (start - end)));
        }
    }
    kept
}

impl Span {
    pub fn count(&self) -> usize {
        (self.last - self.first).map(|n| n as usize + 1).product()
    }

    pub fn contains(&self, repeat: Repeat) -> bool {
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&repeat[axis]))
    }

    pub fn iter(self) -> impl Iterator<Item = Repeat> {
        (self.first.y..=self.last.y)
            .flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Repeat::new(x, y)))
    }

    /// At most `most` of these repeats, as near to `wanted` as they can be.
    pub fn limited(self, most: usize, wanted: Repeat) -> Self {
        let size = (self.last - self.first).add_scalar(1);
        let most = most.max(1) as i64;
        let rows = size.y.min(most.isqrt().max(most / size.x));
        let kept = Repeat::new(size.x.min(most / rows), rows);
        let first = (wanted - kept / 2).sup(&self.first).inf(&(self.last - kept).add_scalar(1));
        Self { first, last: (first + kept).add_scalar(-1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sees x and y from -5 to 5.
    fn square_view() -> View {
        View::new(Vector3::zeros(), &Matrix4::new_scaling(0.2))
    }

    fn tile(x: f64, period: [f64; 2]) -> Tile {
        Tile {
            centre: Vector3::new(x, 0.0, 0.0),
            half_extents: Vector3::new(1.0, 1.0, 0.0),
            period: period.into(),
        }
    }

    fn span(first: [i64; 2], last: [i64; 2]) -> Span {
        Span { first: first.into(), last: last.into() }
    }

    #[test]
    fn a_repeat_that_only_overlaps_the_edge_is_in_view() {
        // Repeat 2 covers x from 4.9 to 6.9, and repeat -3 from -5.1 to -3.1.
        let seen = tile(1.9, [2.0, 0.0]).in_view(&square_view());
        assert_eq!(seen, Some(span([-3, 0], [2, 0])));
    }

    #[test]
    fn a_wide_gap_can_leave_nothing_in_view() {
        assert_eq!(tile(50.0, [100.0, 0.0]).in_view(&square_view()), None);
    }

    #[test]
    fn a_limited_span_keeps_the_repeats_nearest_the_camera() {
        let limited = span([0, 0], [999, 0]).limited(10, Repeat::new(-50, 0));
        assert_eq!(limited, span([0, 0], [9, 0]));
        let limited = span([-99, -99], [99, 99]).limited(9, Repeat::new(5, 5));
        assert_eq!(limited, span([4, 4], [6, 6]));
    }
}
