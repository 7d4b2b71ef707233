//! Loads a pack's own resources, and then its level.

use super::{Pack, screening, sounds::SampleCount, textures::PixelCount};
use crate::{
    gltf_file::{GltfError, GltfFile},
    read_only_io::{FilesInMemory, ReadOnlyIo},
    scene_reader::SceneReader,
    validate::{
        Limit, Reason, Unpackable, catch_panic, embedded, missing,
        visitor::{value, within},
    },
};
use fyrox::{
    asset::{
        ResourceData,
        options::try_get_import_settings,
        untyped::{ResourceKind, UntypedResource},
    },
    core::{
        Uuid,
        visitor::{Visit, Visitor},
    },
    fxhash::FxHashMap,
    graph::NodeMapping,
    material::Material,
    resource::{model::Model, texture::Texture},
    scene::{Scene, mesh::surface::SurfaceData},
};
use std::{path::Path, sync::Arc};

/// The kinds of resource that a pack may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FileKind {
    Gltf,
    Material,
    Prefab,
    Sound,
    Surface,
    Texture,
}

impl FileKind {
    pub fn of(path: &Path) -> Result<Self, Reason> {
        Ok(match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "gltf" | "glb" => Self::Gltf,
            "material" => Self::Material,
            "rgs" => Self::Prefab,
            "ogg" | "wav" => Self::Sound,
            "surface" => Self::Surface,
            "png" | "jpg" | "jpeg" | "tga" | "bmp" => Self::Texture,
            "shader" => return Err(Reason::NotForPacks(Unpackable::Shader)),
            _ => return Err(Reason::NotForPacks(Unpackable::Resource)),
        })
    }
}

impl Pack {
    /// Makes a scene of the pack's level, whose file is `bytes`. The scene keeps the pack's
    /// resources alive.
    pub async fn load_scene(
        mut self,
        bytes: Vec<u8>,
        reader: &SceneReader,
    ) -> Result<Scene, Reason> {
        let mut art = Art::new(self.read_data()?, reader);
        for resource in &self.manifest.resources {
            art.measure(&resource.path).await.map_err(|it| it.in_pack(&resource.path))?;
        }
        for resource in &self.manifest.resources {
            let data = art.load(&resource.path).await.map_err(|it| it.in_pack(&resource.path))?;
            let mut loaded =
                UntypedResource::new_ok_untyped(Uuid::new_v4(), ResourceKind::External, data);
            reader.resources.state().add_resource(&mut loaded);
            art.new_ids.insert(resource.id, loaded.resource_uuid());
            art.loaded.push((&resource.path, loaded));
        }
        art.scene(bytes).await
    }
}

struct Art<'a> {
    files: ReadOnlyIo<FilesInMemory>,
    reader: &'a SceneReader,
    /// By the ids in the pack's files. It has only what is loaded, so no prefab can hold itself.
    new_ids: FxHashMap<Uuid, Uuid>,
    loaded: Vec<(&'a Path, UntypedResource)>,
    pixels: PixelCount,
    samples: SampleCount,
    /// Of all the models, and all the prefabs too.
    nodes: usize,
    model_elements: usize,
    /// What has been read, counting a file each time that it is used.
    bytes: u64,
}

impl<'a> Art<'a> {
    fn new(files: FilesInMemory, reader: &'a SceneReader) -> Self {
        let (new_ids, loaded, pixels, samples, nodes, model_elements, bytes) = Default::default();
        let files = ReadOnlyIo(files);
        Self { files, reader, new_ids, loaded, pixels, samples, nodes, model_elements, bytes }
    }

    /// Counts a resource against the limits, as far as that can be done without decoding it.
    async fn measure(&mut self, path: &Path) -> Result<(), Reason> {
        let (kind, bytes) = (FileKind::of(path)?, self.files.0.get(path).ok_or(Reason::Gone)?);
        self.bytes += bytes.len() as u64;
        if kind == FileKind::Texture {
            self.pixels.add(bytes)?;
        } else if kind == FileKind::Gltf {
            let model = self.gltf(path).await?;
            let buffers = model.buffer_files.iter().filter_map(|file| self.files.0.get(file));
            self.bytes += buffers.map(|bytes| bytes.len() as u64).sum::<u64>();
            self.add_nodes(model.node_count())?;
            self.model_elements += model.element_count();
            Limit::MODEL_ELEMENTS.check(self.model_elements)?;
            model.embedded_textures().try_for_each(|bytes| self.pixels.add(bytes))?;
        }
        Limit::PACK_MEGABYTES.check_millions(self.bytes)
    }

    async fn load(&mut self, path: &Path) -> Result<Box<dyn ResourceData>, Reason> {
        let bytes = || self.files.0.get(path).cloned().ok_or(Reason::Gone);
        Ok(match FileKind::of(path)? {
            FileKind::Gltf => {
                let texture =
                    |path: &Path| self.loaded.iter().find(|it| it.0 == path)?.1.try_cast();
                let model = self.gltf(path).await?.into_model(&self.reader.resources, texture);
                Box::new(model.await.map_err(refusal)?)
            }
            FileKind::Material => {
                Box::new(self.visit::<Material>(self.parse(bytes()?)?, "Material")?)
            }
            FileKind::Prefab => {
                let scene = self.scene(bytes()?).await?;
                self.add_nodes(scene.graph.node_count() as usize)?;
                Box::new(Model::new(NodeMapping::UseHandles, scene))
            }
            FileKind::Sound => Box::new(self.samples.decode(bytes()?)?),
            FileKind::Surface => {
                let mut file = self.parse(bytes()?)?;
                if within(&mut file, &["SurfaceData"], |it| Ok(embedded::is_valid_mesh(it)))?
                    != Some(true)
                {
                    return Err(Reason::damaged("the mesh does not add up"));
                }
                Box::new(self.visit::<SurfaceData>(file, "SurfaceData")?)
            }
            FileKind::Texture => {
                let (bytes, options) = (bytes()?, try_get_import_settings(path, &self.files).await);
                let texture =
                    catch_panic(|| Texture::load_from_memory(&bytes, options.unwrap_or_default()))?;
                Box::new(texture.map_err(|error| Reason::damaged(&error.to_string()))?)
            }
        })
    }

    fn add_nodes(&mut self, count: usize) -> Result<(), Reason> {
        self.nodes += count;
        Limit::NODES.check(self.nodes)
    }

    async fn gltf(&self, path: &Path) -> Result<GltfFile, Reason> {
        let max_bytes = Limit::PACK_MEGABYTES.0 as usize * 1_000_000;
        GltfFile::read(path, &self.files, max_bytes).await.map_err(refusal)
    }

    fn parse(&self, bytes: Vec<u8>) -> Result<Visitor, Reason> {
        screening::parse(bytes, &self.new_ids, &self.reader.resources)
    }

    async fn scene(&self, bytes: Vec<u8>) -> Result<Scene, Reason> {
        let scene = self.reader.read(self.parse(bytes)?).await?;
        // A resource has no type until it has loaded.
        missing::all_failed(&self.reader.resources).await;
        screening::check_scene(&scene).map(|()| scene)
    }

    #[allow(clippy::arc_with_non_send_sync, reason = "the engine asks for one, even in a browser")]
    fn visit<T: Visit + Default>(&self, mut file: Visitor, name: &str) -> Result<T, Reason> {
        file.blackboard.register(Arc::new(self.reader.resources.clone()));
        Ok(value(&mut file, name)?)
    }
}

fn refusal(error: GltfError) -> Reason {
    match error {
        GltfError::TooLarge => Reason::OverLimit(Limit::PACK_MEGABYTES),
        other => Reason::damaged(&other.to_string()),
    }
}
