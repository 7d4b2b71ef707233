//! Refuses what a pack's scenes and materials may not hold, and gives their resources new ids.

use crate::validate::{
    Limit, Reason, Unpackable, prescan,
    visitor::{value, within},
};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager, untyped::UntypedResource},
    core::{TypeUuidProvider, Uuid, reflect::Reflect, visitor::Visitor},
    fxhash::{FxHashMap, FxHashSet},
    generic_animation::AnimationTracksData,
    material::{Material, shader::Shader},
    resource::{model::Model, texture::Texture},
    scene::{
        Scene,
        mesh::surface::SurfaceData,
        sound::SoundBuffer,
        tilemap::{
            CustomTileCollider, TileMap, TileMapData, brush::TileMapBrush, tileset::TileSet,
        },
    },
};
use std::any::TypeId;

/// Comes before each id in the engine's text format.
const ID_MARK: &str = "<uuid:";
const ID_LENGTH: usize = 36;

/// Every id in a file's text, with where it starts: those of resources, types, scripts and nodes.
pub(crate) fn referenced_ids(text: &str) -> impl Iterator<Item = (usize, Uuid)> {
    memchr::memmem::find_iter(text.as_bytes(), ID_MARK).filter_map(|mark| {
        let start = mark + ID_MARK.len();
        Some((start, text.get(start..start + ID_LENGTH)?.parse().ok()?))
    })
}

/// Parses a file with the `new_ids` in place of the old. This refuses what shows in the text before
/// the engine spends time on it; [`check_scene`] is what makes sure.
pub(super) fn parse(
    bytes: Vec<u8>,
    new_ids: &FxHashMap<Uuid, Uuid>,
    resources: &ResourceManager,
) -> Result<Visitor, Reason> {
    Limit::MEGABYTES.check_millions(bytes.len() as u64)?;
    let mut text = prescan::as_text(bytes)?;
    let mut types: FxHashSet<_> =
        resources.state().constructors_container.map.lock().keys().copied().collect();
    types.insert(TileMap::type_uuid());
    for (start, id) in Vec::from_iter(referenced_ids(&text)) {
        if types.contains(&id) {
            check_embedded_type(id)?;
        } else if let Some(new) = new_ids.get(&id) {
            text.replace_range(start..start + ID_LENGTH, &new.to_string());
        }
    }
    let mut file = prescan::parse(text.as_bytes())?;
    match within(&mut file, &["Scene", "Graph", "Lightmap"], |it| value::<u8>(it, "IsSome")) {
        Ok(1..) => Err(Reason::NotForPacks(Unpackable::LightMap)),
        _ => Ok(file),
    }
}

fn check_embedded_type(id: Uuid) -> Result<(), Reason> {
    let allowed = [
        Material::type_uuid(),
        SurfaceData::type_uuid(),
        Texture::type_uuid(),
        AnimationTracksData::type_uuid(),
    ];
    let tiles = [
        TileMap::type_uuid(),
        TileMapData::type_uuid(),
        TileMapBrush::type_uuid(),
        TileSet::type_uuid(),
        CustomTileCollider::type_uuid(),
    ];
    match id {
        _ if allowed.contains(&id) => Ok(()),
        _ if id == Shader::type_uuid() => Err(Reason::NotForPacks(Unpackable::Shader)),
        _ if tiles.contains(&id) => Err(Reason::NotForPacks(Unpackable::TileMap)),
        _ => Err(Reason::NotForPacks(Unpackable::Resource)),
    }
}

/// Checks a scene as it was loaded.
pub(super) fn check_scene(scene: &Scene) -> Result<(), Reason> {
    if scene.graph.linear_iter().any(|node| node.cast::<TileMap>().is_some()) {
        return Err(Reason::NotForPacks(Unpackable::TileMap));
    }
    check_resources_in(scene)
}

/// Checks each resource that a value refers to, and those of its materials.
fn check_resources_in(value: &dyn Reflect) -> Result<(), Reason> {
    let (mut seen, mut found) = (FxHashSet::default(), uses_in(value));
    while let Some((resource, wanted)) = found.pop() {
        let Some(actual) = resource.type_uuid() else { continue };
        // The engine panics when it comes to draw with a resource of another type.
        if actual != wanted {
            return Err(Reason::damaged("a resource is used as another kind of resource"));
        } else if !seen.insert(resource.key()) {
            continue;
        } else if resource.is_embedded() {
            check_embedded_type(actual)?;
        }
        if let Some(material) = resource.try_cast::<Material>() {
            found.extend(uses_in(&*material.data_ref()));
        } else if let Some(texture) = resource.try_cast::<Texture>() {
            let size = texture.data_ref().kind().rectangle_size();
            Limit::TEXTURE_SIDE.check(size.map_or(0, |size| size.max() as usize))?;
        }
    }
    Ok(())
}

/// The resources in a value, each with the type that it is used as.
fn uses_in(value: &dyn Reflect) -> Vec<(UntypedResource, Uuid)> {
    fn used_as<T: TypedResourceData>(field: &dyn Reflect) -> Option<(UntypedResource, Uuid)> {
        let mut found = None;
        field.downcast_ref::<Resource<T>>(&mut |it| found = it.cloned());
        Some((found?.into_untyped(), <T as TypeUuidProvider>::type_uuid()))
    }
    let kinds = [
        used_as::<Material>,
        used_as::<Model>,
        used_as::<Shader>,
        used_as::<SoundBuffer>,
        used_as::<SurfaceData>,
        used_as::<Texture>,
    ];
    let (mut uses, skipped) = (Vec::new(), [TypeId::of::<UntypedResource>()]);
    value.apply_recursively(
        &mut |field| uses.extend(kinds.iter().find_map(|it| it(field))),
        &skipped,
    );
    uses
}
