//! A scene's nodes as its file lists them.

use super::{
    Fault,
    embedded::Embedded,
    limits::Limit,
    sections::{items, value, within},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        Uuid,
        futures::executor::block_on,
        pool::Handle,
        visitor::{Visitor, error::VisitError},
    },
    fxhash::FxHashMap,
    resource::model::Model,
    scene::node::Node,
};
use std::collections::hash_map::Entry;

/// The names under which the engine's node types save the part that all nodes have.
const BASES: [&str; 3] = ["Base", "Common", "BaseLight"];

/// The nodes of a file, which are known to make one tree. The engine takes that on trust, and a
/// loop or a stray handle would hang it.
pub(super) struct Records(FxHashMap<Handle<Node>, Record>);

struct Record {
    parent: Handle<Node>,
    children: Vec<Handle<Node>>,
    /// The types of its scripts, as far as the first that has none.
    scripts: Vec<Uuid>,
    /// The prefab that it is the root of an instance of.
    prefab: Option<Uuid>,
    name: String,
    embedded: Embedded,
}

impl Records {
    pub fn read(file: &mut Visitor) -> Result<Self, Fault> {
        let root = within(file, &["Scene", "Graph"], |graph| value(graph, "Root"))?;
        let (slots, mut free) = within(file, &["Scene", "Graph", "Pool"], |pool| {
            Ok((items(pool, "Records", slot)?, value::<Vec<u32>>(pool, "FreeStack")?))
        })?;
        free.sort_unstable();
        let is_vacant = |&index: &u32| slots.get(index as usize).is_some_and(Option::is_none);
        if !free.iter().all(is_vacant) || !free.is_sorted_by(|a, b| a < b) {
            return Err(Fault::damaged("its list of free places is wrong"));
        }
        let nodes = (0..).zip(slots).filter_map(|(index, slot)| {
            slot.map(|(generation, record)| (Handle::new(index, generation), record))
        });
        let records = Self(nodes.collect());
        records.check_tree(root)?;
        records.check_embedded().map(|()| records)
    }

    /// The type of the node's script at this index, if it was saved with one.
    pub fn script(&self, node: Handle<Node>, index: usize) -> Option<Uuid> {
        self.0.get(&node)?.scripts.get(index).copied()
    }

    /// A file need list only the root of an instance, and the engine copies in the rest.
    pub fn check_prefabs(&self, resources: &ResourceManager) -> Result<(), Fault> {
        let (mut sizes, mut nodes) = (FxHashMap::default(), 0);
        for prefab in self.0.values().filter_map(|record| record.prefab) {
            nodes += match sizes.entry(prefab) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(prefab_size(resources, prefab).unwrap_or(0)),
            };
        }
        Limit::Nodes.check(nodes)
    }

    fn check_embedded(&self) -> Result<(), Fault> {
        if let Some(Record { name, .. }) = self.0.values().find(|it| !it.embedded.is_sound) {
            let what = format!("the mesh or terrain of \"{name:.80}\" does not add up");
            return Err(Fault::damaged(&what));
        }
        let points = self.0.values().map(|record| record.embedded.terrain_points);
        Limit::TerrainPoints.check(points.fold(0, usize::saturating_add))
    }

    fn check_tree(&self, root: Handle<Node>) -> Result<(), Fault> {
        let tangled = || Fault::damaged("its nodes do not make one tree");
        let (mut unseen, mut next): (FxHashMap<_, _>, _) =
            (self.0.iter().map(|(node, it)| (*node, it)).collect(), vec![(root, Handle::NONE, 0)]);
        while let Some((node, parent, depth)) = next.pop() {
            Limit::Depth.check(depth)?;
            let record = unseen.remove(&node).filter(|it| it.parent == parent && node.is_some());
            let children = record.ok_or_else(tangled)?.children.iter();
            next.extend(children.map(|&child| (child, node, depth + 1)));
        }
        if unseen.is_empty() { Ok(()) } else { Err(tangled()) }
    }
}

fn prefab_size(resources: &ResourceManager, prefab: Uuid) -> Option<usize> {
    let path = resources.uuid_to_resource_path(prefab)?;
    let model = block_on(resources.try_request::<Model>(path)?).ok()?;
    Some(model.data_ref().get_scene().graph.node_count() as usize)
}

/// A place in the pool: its generation and its node, unless it is vacant.
fn slot(slot: &mut Visitor) -> Result<Option<(u32, Record)>, VisitError> {
    if within(slot, &["Payload"], |payload| value::<u8>(payload, "IsSome"))? == 0 {
        return Ok(None);
    }
    let record = within(slot, &["Payload", "Data", "NodeData"], |node| {
        let embedded = Embedded::read(node);
        record(node, embedded)
    })?;
    Ok(Some((value(slot, "Generation")?, record)))
}

fn record(node: &mut Visitor, embedded: Embedded) -> Result<Record, VisitError> {
    if let Some(base) = BASES.into_iter().find(|base| node.has_region(base)) {
        return within(node, &[base], |base| record(base, embedded));
    }
    let scripts = items(node, "Scripts", |script| Ok(value(script, "TypeUuid").ok()));
    let prefab = within(node, &["Resource", "Data"], |prefab| value(prefab, "Uuid")).ok();
    Ok(Record {
        parent: value(node, "Parent")?,
        children: value(node, "Children")?,
        scripts: scripts.into_iter().flatten().map_while(|it| it).collect(),
        prefab: prefab.filter(|_| value(node, "IsResourceInstance").unwrap_or(false)),
        name: value(node, "Name").unwrap_or_default(),
        embedded,
    })
}
