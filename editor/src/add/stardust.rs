//! Rows and arcs of stardust.

use super::object::{AHEAD, SMALL, add_clearing};
use crate::{
    placement::{self, upright_over},
    tool::{ToolContext, ToolResult},
};
use planetwalk_kit_editor::{name_apart, prelude::*};

const PIECES: u8 = 5;

/// How stardust is laid out.
#[derive(Clone, Copy)]
pub struct Trail {
    /// Along the ground, in metres.
    spacing: f32,
    /// How many metres the middle is above the ends.
    height: f32,
}

impl Trail {
    pub const ROW: Self = Self { spacing: 2.5, height: 0.0 };
    /// The flight of a running jump.
    pub const ARC: Self = Self { spacing: 1.4, height: 1.7 };

    /// Starts where the designer points, and follows the ground away from the camera.
    pub fn add(self, ctx: &mut ToolContext) -> ToolResult {
        let probe = ctx.probe_ground(&[]);
        let (mut ground, mut facing) = (probe.nearest(&ctx.ray, AHEAD), ctx.camera_pose().rotation);
        let mut pieces = Vec::new();
        for index in 0..PIECES {
            let pose = upright_over(ground, 0.0, facing);
            let piece = ctx.builder().stardust(pose)?;
            let graph = &mut ctx.scene.graph;
            graph.link_nodes(piece, probe.carrier(ground).unwrap_or(ctx.root));
            let share = f32::from(index) / f32::from(PIECES - 1);
            placement::stand(
                graph,
                piece,
                ground,
                4.0 * self.height * share * (1.0 - share),
                facing,
            );
            add_clearing(graph, piece, SMALL);
            name_apart(graph, ctx.root, piece, &[]);
            pieces.push(piece);

            facing = pose.rotation;
            ground.at += facing * Vec3::z() * self.spacing;
            // Over a gap, the trail goes straight on.
            let next = probe.near_surface(ground.at, ground.up).filter(|_| ground.body.is_some());
            ground = next.filter(|it| (it.at - ground.at).norm() < self.spacing).unwrap_or(ground);
        }
        ctx.commit_nodes("Add stardust", &pieces, &[], pieces.clone());
        Ok(())
    }
}
