//! A scene's nodes as its file lists them.

use super::{
    Limit, Reason, catch_panic, embedded, file, prescan,
    visitor::{items, value, within},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        Uuid,
        pool::Handle,
        visitor::{Visitor, error::VisitError},
    },
    fxhash::FxHashMap,
    resource::model::Model,
    scene::node::Node,
};
use std::path::Path;

/// The names under which the engine's node types save the part that all nodes have.
pub(crate) const BASES: [&str; 3] = ["Base", "Common", "BaseLight"];

/// The nodes of a file, which are known to make one tree. The engine takes that on trust, and a
/// loop or a stray handle would hang it.
pub(crate) struct Records(FxHashMap<Handle<Node>, Record>);

struct Record {
    parent: Handle<Node>,
    children: Vec<Handle<Node>>,
    /// The types of its scripts, as far as the first that has none.
    scripts: Vec<Uuid>,
    /// The prefab, if the node is the root of an instance.
    prefab: Option<Uuid>,
    name: String,
    /// None if its meshes or its terrain are invalid.
    terrain_points: Option<usize>,
}

impl Records {
    pub fn of_file(path: &Path) -> Result<Self, Reason> {
        Self::read(&mut prescan::parse(&file::read(path)?)?)
    }

    pub fn read(file: &mut Visitor) -> Result<Self, Reason> {
        let root = within(file, &["Scene", "Graph"], |graph| value(graph, "Root"))?;
        let (slots, mut free) = within(file, &["Scene", "Graph", "Pool"], |pool| {
            Ok((items(pool, "Records", slot)?, value::<Vec<u32>>(pool, "FreeStack")?))
        })?;
        free.sort_unstable();
        let is_vacant = |&index: &u32| slots.get(index as usize).is_some_and(Option::is_none);
        if !free.iter().all(is_vacant) || !free.is_sorted_by(|a, b| a < b) {
            return Err(Reason::damaged("its list of free places is wrong"));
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
    pub async fn check_prefabs(&self, resources: &ResourceManager) -> Result<(), Reason> {
        let mut instances = FxHashMap::<Uuid, usize>::default();
        for prefab in self.0.values().filter_map(|record| record.prefab) {
            *instances.entry(prefab).or_default() += 1;
        }
        let mut nodes = 0;
        for (prefab, count) in instances {
            nodes += count * prefab_size(resources, prefab).await.unwrap_or(0);
        }
        Limit::NODES.check(nodes)
    }

    fn check_embedded(&self) -> Result<(), Reason> {
        if let Some(Record { name, .. }) = self.0.values().find(|it| it.terrain_points.is_none()) {
            let what = format!("the mesh or terrain of \"{name:.80}\" does not add up");
            return Err(Reason::damaged(&what));
        }
        let points = self.0.values().filter_map(|record| record.terrain_points);
        Limit::TERRAIN_POINTS.check(points.fold(0, usize::saturating_add))
    }

    fn check_tree(&self, root: Handle<Node>) -> Result<(), Reason> {
        let not_a_tree = || Reason::damaged("its nodes do not make one tree");
        let mut unseen: FxHashMap<_, _> = self.0.iter().collect();
        let mut next = vec![(root, Handle::NONE, 0)];
        while let Some((node, parent, depth)) = next.pop() {
            Limit::DEPTH.check(depth)?;
            let record = unseen.remove(&node).filter(|it| it.parent == parent && node.is_some());
            let children = record.ok_or_else(not_a_tree)?.children.iter();
            next.extend(children.map(|&child| (child, node, depth + 1)));
        }
        if unseen.is_empty() { Ok(()) } else { Err(not_a_tree()) }
    }
}

async fn prefab_size(resources: &ResourceManager, prefab: Uuid) -> Option<usize> {
    let model = match resources.uuid_to_resource_path(prefab) {
        Some(path) => catch_panic(|| resources.try_request::<Model>(path)).ok()??.await.ok()?,
        // A pack's prefabs have no paths.
        None => resources.state().find_by_uuid(prefab)?.try_cast::<Model>()?,
    };
    Some(model.data_ref().get_scene().graph.node_count() as usize)
}

/// A slot of the pool: its generation and its node, unless it is vacant.
fn slot(slot: &mut Visitor) -> Result<Option<(u32, Record)>, VisitError> {
    if within(slot, &["Payload"], |payload| value::<u8>(payload, "IsSome"))? == 0 {
        return Ok(None);
    }
    let record = within(slot, &["Payload", "Data", "NodeData"], |node| {
        let terrain_points = embedded::check(node);
        record(node, terrain_points)
    })?;
    Ok(Some((value(slot, "Generation")?, record)))
}

fn record(node: &mut Visitor, terrain_points: Option<usize>) -> Result<Record, VisitError> {
    if let Some(base) = BASES.into_iter().find(|base| node.has_region(base)) {
        return within(node, &[base], |base| record(base, terrain_points));
    }
    let scripts = items(node, "Scripts", |script| Ok(value(script, "TypeUuid").ok()));
    let prefab = within(node, &["Resource", "Data"], |prefab| value(prefab, "Uuid")).ok();
    Ok(Record {
        parent: value(node, "Parent")?,
        children: value(node, "Children")?,
        scripts: scripts.into_iter().flatten().map_while(|it| it).collect(),
        prefab: prefab.filter(|_| value(node, "IsResourceInstance").unwrap_or(false)),
        name: value(node, "Name").unwrap_or_default(),
        terrain_points,
    })
}
