//! Keeping Fyrox's physics and the motor's view of it in step.

pub(crate) mod bodies;
pub(crate) mod colliders;
pub(crate) mod fold;
pub(crate) mod joints;
pub(crate) mod loose;
pub(crate) mod one_way;
pub(crate) mod riders;
mod shapes;
pub(crate) mod solver_groups;
