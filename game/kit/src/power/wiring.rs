//! Turning the scripts into the level's wiring.

use super::PowerNodes;
use crate::{
    PowerEffect, PowerRule, Powered, Switch, SwitchMode, SwitchShape, nodes, scripts,
    shared::{Shared, mover_id, presence},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    power::{self, Drive, Mode, Removable, SwitchId, Wiring},
    presence::PresenceId,
    volume::Volume,
};

impl PowerNodes {
    pub(super) fn wiring(&self, graph: &Graph, shared: &mut Shared) -> Wiring {
        let mut order: Vec<_> = self.nodes.iter().collect();
        order
            .sort_by_cached_key(|&(node, _)| (nodes::ancestors(graph, node).count(), node.index()));
        let mut wiring = Wiring::default();
        for &(node, own) in &order {
            if let Some((script, tracking)) = &own.switch {
                wiring.switches.push(power::Switch {
                    id: SwitchId(node.index()),
                    mount: tracking.mount(graph, shared, node),
                    volume: volume(script),
                    mode: mode(script),
                    presence: own.presences[0],
                });
            }
        }
        for (node, own) in order {
            let id = PresenceId(node.index());
            let parent = wiring.removables.iter().position(|it| Some(it.id) == own.presences[1]);
            let mut removable = Removable { id, parent, powered: None, crumble: None };
            if let Some(script) = &own.powered {
                let place = self.add_powered(graph, shared, &mut wiring, (node, script));
                match *script.effect {
                    PowerEffect::Exist => removable.powered = Some(place),
                    effect => add_drives(graph, shared, &mut wiring, (node, place), effect),
                }
            }
            if let Some(script) = &own.crumble {
                removable.crumble = Some(wiring.crumbles.len());
                let respawn = Some(*script.respawn).filter(|seconds| *seconds > 0.0);
                wiring.crumbles.push(power::Crumble { id, delay: *script.delay, respawn });
            }
            if own.presences[0] == Some(id) {
                wiring.removables.push(removable);
            }
        }
        wiring.drives.sort_by_key(|drive| drive.mover);
        wiring
    }

    /// Returns its place in the list.
    fn add_powered(
        &self,
        graph: &Graph,
        shared: &mut Shared,
        wiring: &mut Wiring,
        (node, script): (Handle<Node>, &Powered),
    ) -> usize {
        let source = |&source: &Handle<Node>| {
            let source = shared.problems.existing(graph, node, "Powered.by", source)?;
            let id = SwitchId(source.index());
            wiring.find_switch(id).or_else(|| {
                wiring.switches.push(power::Switch {
                    id,
                    volume: *self.sources.get(source)?,
                    mount: shared.mount(graph, source),
                    mode: Mode::Latch,
                    presence: presence(graph, source),
                });
                Some(wiring.switches.len() - 1)
            })
        };
        let sources = script.by.iter().map(source).collect();
        wiring.powered.push(power::Powered {
            id: node.index(),
            sources,
            needs_all: *script.when == PowerRule::All,
            invert: *script.invert,
            delay: *script.delay,
        });
        wiring.powered.len() - 1
    }
}

/// Gives the movers that a node powers their clocks.
fn add_drives(
    graph: &Graph,
    shared: &mut Shared,
    wiring: &mut Wiring,
    (node, powered): (Handle<Node>, usize),
    effect: PowerEffect,
) {
    let mut has_mover = false;
    for handle in nearest_movers(graph, node, effect) {
        let mover = mover_id(handle);
        let Some(track) = shared.level.movers.get(mover) else { continue };
        let far_end = track.far_end().filter(|_| effect == PowerEffect::Travel);
        // Children come later, so a mover obeys the nearest script.
        wiring.drives.retain(|drive| drive.mover != mover);
        wiring.drives.push(Drive { mover, powered, far_end, track_start: track.start });
        has_mover = true;
    }
    if !has_mover {
        let movers = match effect {
            PowerEffect::Travel => "MovingPlatform or PathPlatform",
            _ => "MovingPlatform, PathPlatform, Spin or Orbit",
        };
        let what =
            format!("Powered.effect is {}, but there is no mover to act on", effect.as_ref());
        let fix = format!("add a {movers}, or set `effect` to Exist");
        shared.problems.report(graph, node, &what, &fix);
    }
}

/// The node if an effect can act on it, and otherwise the nearest such nodes under it.
fn nearest_movers(graph: &Graph, node: Handle<Node>, effect: PowerEffect) -> Vec<Handle<Node>> {
    let (mut found, mut open) = (Vec::new(), vec![node]);
    while let Some(handle) = open.pop() {
        let Ok(node) = graph.try_get_node(handle) else { continue };
        if scripts::is_mover(node) && (effect == PowerEffect::Run || scripts::is_platform(node)) {
            found.push(handle);
        } else {
            open.extend(node.children());
        }
    }
    found
}

fn volume(script: &Switch) -> Volume {
    match *script.shape {
        SwitchShape::Ball => Volume::Ball { radius: *script.radius },
        SwitchShape::Box { size } => Volume::Box { size: size.into() },
    }
}

fn mode(script: &Switch) -> Mode {
    match *script.mode {
        SwitchMode::Latch => Mode::Latch,
        SwitchMode::Toggle => Mode::Toggle,
        SwitchMode::Timer { seconds } => Mode::Timer { seconds },
        SwitchMode::Plate { mass } => Mode::Plate { mass },
        SwitchMode::Clock { on, off, phase } => Mode::Clock { on, off, phase },
    }
}
