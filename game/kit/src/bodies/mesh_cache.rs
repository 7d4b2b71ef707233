//! Lets colliders of the very same triangles share one shape, as two copies of a level do.

use fyrox::{
    core::parking_lot::Mutex,
    fxhash::{FxHashMap, FxHasher},
};
use planetwalk_motion::{
    math::Vec3,
    parry3d::shape::{Shape, SharedShape, TriMesh},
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

    let known = |vertices: &[Vec3], triangles: &[[u32; 3]]| {
        let shape = IN_USE.lock().get(&key)?.upgrade()?;
        let mesh = shape.as_trimesh()?;
        (mesh.vertices() == vertices && mesh.indices() == triangles).then(|| SharedShape(shape))
    };
    known(&vertices, &triangles).or_else(|| {
        let new = TriMesh::new(vertices, triangles).ok()?;
        // Another thread may have made the same meanwhile.
        Some(known(new.vertices(), new.indices()).unwrap_or_else(|| remember(key, new)))
    })
}

fn remember(key: u64, mesh: TriMesh) -> SharedShape {
    let (shape, mut in_use) = (SharedShape::new(mesh), IN_USE.lock());
    if in_use.len() == in_use.capacity() {
        in_use.retain(|_, shape| shape.strong_count() > 0);
    }
    in_use.insert(key, Arc::downgrade(&shape.0));
    shape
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
