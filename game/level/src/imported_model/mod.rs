//! A designer's own model as a planet or a prop: solid, and lit like the game's art.

mod bake;
mod measure;

pub use self::measure::ModelShape;

use self::bake::Baked;
pub(crate) use self::bake::MODEL_SHADER;
use crate::mesh::{
    Vec3,
    generated::{self, Children, Parts},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{graph::Graph, mesh::RenderPath, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use planetwalk_kit::{FieldShape, GravityField, Problem};
use std::sync::Arc;
use strum_macros::{AsRefStr, EnumString, VariantNames};

const MESH: &str = "Model";
const COLLIDER: &str = "Collider";

/// Shows a model's file at rest, and on a rigid body makes it solid. Only these fields are saved,
/// so the level follows the file when that is exported again.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b52f8d17-4c9a-4e63-8a70-d1c6e3f9a284")]
#[visit(optional)]
pub struct ImportedModel {
    /// A glTF or GLB file in the data folder.
    pub model: InheritableVariable<Option<ModelResource>>,
    /// What the model is used as. A gravity field on the same node follows this.
    pub kind: InheritableVariable<ModelKind>,
    /// The model's longest side, in metres.
    #[reflect(min_value = 0.05, max_value = 2000.0, step = 0.5)]
    pub size: InheritableVariable<f32>,

    /// What the child nodes now show.
    #[visit(skip)]
    #[reflect(hidden)]
    generated: Option<(Arc<Baked>, f32)>,
    #[visit(skip)]
    #[reflect(hidden)]
    parts: Parts,
}

/// What an [`ImportedModel`] is used as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "6e0a3c95-d28b-47f1-b4c6-90a7f5e21d38")]
pub enum ModelKind {
    /// Stands on the node, with its top toward +Y.
    #[default]
    Prop,
    /// Is centred on the node, and pulls toward its centre. Trees and walls on it stay upright.
    RoundPlanet,
    /// Is centred on the node, and pulls toward the nearest point of its surface.
    ShapedPlanet,
}

impl Default for ImportedModel {
    fn default() -> Self {
        Self {
            model: None.into(),
            kind: ModelKind::Prop.into(),
            size: 4.0.into(),
            generated: None,
            parts: Parts::default(),
        }
    }
}

/// The models that have been baked in one pass over a level, so that copies share their meshes.
#[derive(Default)]
pub(crate) struct BakeCache(Vec<Arc<Baked>>);

impl ImportedModel {
    /// Brings the mesh, the collider and the field of the model on `node` up to date.
    pub(crate) fn generate(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        resources: &ResourceManager,
        cache: &mut BakeCache,
    ) {
        Problem::in_numbers(graph, node, self).iter().for_each(Problem::log);
        if self.parts.missing(graph, node).is_some() {
            return;
        }
        let is_filled = Children(graph, node).keep_unsaved(MESH);
        let Some(baked) = self.baked(resources, cache) else {
            if self.generated.take().is_some() {
                let mesh = Children(graph, node).mesh(MESH, RenderPath::Deferred);
                generated::fill_with(graph, mesh, Vec::new());
            }
            return;
        };
        let scale = *self.size / baked.shape.size;
        self.fit_field(&mut graph[node], baked.shape.radius * scale);
        let is_current = |(old, size): &(_, f32)| Arc::ptr_eq(old, &baked) && *size == *self.size;
        if is_filled && self.generated.as_ref().is_some_and(is_current) {
            return;
        }
        let mesh = Children(graph, node).mesh(MESH, RenderPath::Deferred);
        graph[mesh].set_cast_shadows(true);
        graph[mesh].set_scale(Vec3::repeat(scale));
        generated::fill_with(graph, mesh, baked.surfaces());
        if graph[node].is_rigid_body() {
            Children(graph, node).set_collider(COLLIDER, mesh);
        }
        self.generated = Some((baked, *self.size));
        self.parts = Parts::of(graph, node, &[MESH, COLLIDER]);
    }

    /// `None` unless the model has loaded and has triangles.
    fn baked(&self, resources: &ResourceManager, cache: &mut BakeCache) -> Option<Arc<Baked>> {
        let model = self.model.as_ref()?;
        let own = self.generated.as_ref().map(|(baked, _)| baked);
        let known = with_graph(model, |source| {
            own.into_iter().chain(&cache.0).find(|it| it.is_of(source, *self.kind)).cloned()
        })?;
        let baked = known.or_else(|| {
            let shader = resources.request(MODEL_SHADER);
            with_graph(model, |source| Baked::new(source, *self.kind, &shader))?.map(Arc::new)
        })?;
        if !cache.0.iter().any(|known| Arc::ptr_eq(known, &baked)) {
            cache.0.push(baked.clone());
        }
        Some(baked)
    }

    fn fit_field(&self, node: &mut Node, radius: f32) {
        let shape = match *self.kind {
            ModelKind::Prop => return,
            ModelKind::RoundPlanet => FieldShape::Sphere { radius },
            ModelKind::ShapedPlanet => FieldShape::Collider,
        };
        if let Some(field) = node.try_get_script_mut::<GravityField>() {
            field.shape.set_value_silent(shape);
            generated::mark_unmodified(field, "shape");
        }
    }

    /// The model's triangles. 0 unless it has loaded.
    pub(crate) fn facets(&self) -> u64 {
        self.model.as_ref().and_then(|it| with_graph(it, bake::triangle_count)).unwrap_or(0)
    }

    /// What keeps the script on `node` from working. A file that did not load is reported apart.
    pub(crate) fn mistake(&self, graph: &Graph, node: Handle<Node>) -> Option<Problem> {
        let (what, fix) = match &*self.model {
            None => ("ImportedModel.model is not assigned", "drag a glTF or GLB file onto it"),
            Some(model) if model.is_ok() && self.facets() == 0 => {
                ("ImportedModel.model has no triangles", "export the model with its meshes")
            }
            Some(_) => return self.parts.problem(graph, node),
        };
        Some(Problem::new(graph, node, what, fix))
    }

    /// Whether a node is one of the children that a model fills.
    #[doc(hidden)]
    pub fn is_part(graph: &Graph, node: Handle<Node>) -> bool {
        [MESH, COLLIDER].contains(&graph[node].name())
            && graph.try_get_node(graph[node].parent()).is_ok_and(|it| it.has_script::<Self>())
    }
}

/// `None` unless the model has loaded. `read` must request no resource: a request locks each one in
/// turn, and this one is locked.
fn with_graph<T>(model: &ModelResource, read: impl FnOnce(&Graph) -> T) -> Option<T> {
    Some(read(&model.data_ref().as_loaded_ref()?.get_scene().graph))
}

impl ScriptTrait for ImportedModel {
    /// A level's models are generated as it loads. This is for one that is added during play.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.generated.is_none() {
            let graph = &mut ctx.scene.graph;
            self.generate(graph, ctx.handle, ctx.resource_manager, &mut BakeCache::default());
            planetwalk_kit::refresh(graph, ctx.handle);
        }
        Ok(())
    }
}
