//! Lets colliders of the very same triangles share one shape, as two copies of a level do.

use fyrox::{
    core::parking_lot::Mutex,
    fxhash::{FxHashMap, FxHasher},
};
use planetwalk_motion::{
    math::Vec3,
    parry3d::shape::{Shape, SharedShape},
};
use std::{
    hash::{Hash, Hasher},
    sync::{Arc, LazyLock, Weak},
};

/// By a hash of the triangles. It keeps no shape alive.
static IN_USE: LazyLock<Mutex<FxHashMap<u64, Weak<dyn Shape>>>> = LazyLock::new(Mutex::default);

/// `None` if there are no triangles.
pub(super) fn trimesh(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Option<SharedShape> {
    let mut hasher = FxHasher::default();
    vertices.iter().for_each(|vertex| vertex.to_array().map(f32::to_bits).hash(&mut hasher));
    triangles.hash(&mut hasher);
    let key = hasher.finish();

    let is_same = |shape: &Arc<dyn Shape>| {
        shape.as_trimesh().is_some_and(|it| it.vertices() == vertices && it.indices() == triangles)
    };
    let known = IN_USE.lock().get(&key).and_then(Weak::upgrade);
    if let Some(known) = known.filter(is_same) {
        return Some(SharedShape(known));
    }
    let new = SharedShape::trimesh(vertices, triangles).ok()?;
    let mut in_use = IN_USE.lock();
    if in_use.len() == in_use.capacity() {
        in_use.retain(|_, shape| shape.strong_count() > 0);
    }
    in_use.insert(key, Arc::downgrade(&new.0));
    Some(new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_meshes_share_a_shape_and_it_goes_with_its_last_user() {
        let mesh = |top: f32| trimesh(vec![Vec3::X, Vec3::Y * top, Vec3::Z], vec![[0, 1, 2]]);
        let [first, same, other] = [71.0, 71.0, 72.0].map(|top| mesh(top).unwrap().0);
        assert!(Arc::ptr_eq(&first, &same) && !Arc::ptr_eq(&first, &other));
        let weak = Arc::downgrade(&first);
        drop((first, same));
        assert!(weak.upgrade().is_none());
    }
}
