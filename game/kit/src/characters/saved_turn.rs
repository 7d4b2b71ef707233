//! Keeping a character's heading and pitch through cloning and saving.
//!
//! A running character's rotation is folded into its children, and its pitch is in its camera. Both
//! are noted in its node's properties, which a copy has too, so that the copy can undo them.

use fyrox::scene::{
    base::{Property, PropertyValue},
    node::Node,
};
use planetwalk_motion::math::Quat;

const NAMES: [&str; 5] = [
    "planetwalk.rotation.x",
    "planetwalk.rotation.y",
    "planetwalk.rotation.z",
    "planetwalk.rotation.w",
    "planetwalk.pitch",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct SavedTurn {
    pub rotation: Quat,
    pub pitch: f32,
}

impl SavedTurn {
    pub fn read(node: &Node) -> Option<Self> {
        let [x, y, z, w, pitch] = NAMES.map(|name| match node.find_first_property_ref(name) {
            Some(&Property { value: PropertyValue::F32(value), .. }) => value,
            _ => f32::NAN,
        });
        let rotation = Quat::from_xyzw(x, y, z, w);
        (rotation.is_normalized() && pitch.is_finite()).then_some(Self { rotation, pitch })
    }

    pub fn write(self, node: &mut Node) {
        let [x, y, z, w] = self.rotation.to_array();
        let properties = node.properties.get_value_mut_and_mark_modified();
        for (name, value) in NAMES.into_iter().zip([x, y, z, w, self.pitch]) {
            let value = PropertyValue::F32(value);
            match properties.iter_mut().find(|property| property.name == name) {
                Some(property) => property.value = value,
                None => properties.push(Property { name: name.to_owned(), value }),
            }
        }
    }
}
