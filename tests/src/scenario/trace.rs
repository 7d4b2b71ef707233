//! Where everything was after each tick.

use super::RATE;
use fyrox::{
    core::{
        algebra::{Isometry3, Rotation3, UnitQuaternion},
        math::Matrix4Ext,
        pool::Handle,
    },
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Character, placement};
use std::io::{self, Write};

/// Something that is traced.
pub(super) struct Subject {
    name: String,
    node: Handle<Node>,
    /// Its collider, or the node itself if it has none.
    measured: Handle<Node>,
}

impl Subject {
    pub fn new(graph: &Graph, name: &str, node: Handle<Node>) -> Self {
        let measured = graph[node].children().first().copied().unwrap_or(node);
        Self { name: name.to_owned(), node, measured }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Row {
    pub pose: Isometry3<f64>,
    pub is_grounded: bool,
}

/// A row for each node and the player after every tick.
#[derive(Debug, PartialEq)]
pub struct Trace(Vec<(String, Vec<Row>)>);

/// The time at the end of a row's tick.
pub(super) fn time_of(row: usize) -> f64 {
    (row + 1) as f64 / RATE
}

impl Trace {
    pub(super) fn new(subjects: &[Subject]) -> Self {
        Self(subjects.iter().map(|subject| (subject.name.clone(), Vec::new())).collect())
    }

    pub(super) fn record(&mut self, graph: &Graph, subjects: &[Subject]) {
        for ((_, rows), subject) in self.0.iter_mut().zip(subjects) {
            let matrix = placement(graph, subject.measured).cast::<f64>();
            let rotation = UnitQuaternion::from(Rotation3::from_matrix_unchecked(matrix.basis()));
            rows.push(Row {
                pose: Isometry3::from_parts(
                    matrix.position().into(),
                    UnitQuaternion::new_normalize(*rotation),
                ),
                is_grounded: Character::of(graph, subject.node).is_some_and(|c| c.is_grounded()),
            });
        }
    }

    /// The rows of a subject; none if there is no such subject.
    pub(super) fn rows(&self, name: &str) -> &[Row] {
        self.0.iter().find(|(known, _)| known == name).map_or(&[], |(_, rows)| rows)
    }

    pub(super) fn first_non_finite(&self) -> Option<String> {
        self.0.iter().find_map(|(name, rows)| {
            let row =
                rows.iter().position(|row| !row.pose.to_matrix().iter().all(|x| x.is_finite()))?;
            Some(format!("the pose of {name} is not finite at {:.3} s", time_of(row)))
        })
    }

    /// Writes it as CSV. A node that never moves has only its first row.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "t,node,x,y,z,qx,qy,qz,qw,grounded")?;
        let is_lively = |(name, rows): &(String, Vec<Row>)| {
            name == super::format::PLAYER || rows.iter().any(|row| *row != rows[0])
        };
        let lively: Vec<_> = self.0.iter().map(is_lively).collect();
        for tick in 0..self.0.first().map_or(0, |(_, rows)| rows.len()) {
            for ((name, rows), _) in self.0.iter().zip(&lively).filter(|(_, is)| **is || tick == 0)
            {
                let Row { pose, is_grounded } = rows[tick];
                let is_plain = !name.contains([',', '"', '\n', '\r']);
                let name = if is_plain {
                    name.clone()
                } else {
                    format!("\"{}\"", name.replace('"', "\"\""))
                };
                write!(out, "{:.6},{name}", time_of(tick))?;
                for number in pose.translation.vector.iter().chain(&pose.rotation.coords) {
                    write!(out, ",{}", *number as f32)?;
                }
                writeln!(out, ",{}", u8::from(is_grounded))?;
            }
        }
        out.flush()
    }
}
