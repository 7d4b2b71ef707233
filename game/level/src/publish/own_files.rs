//! Finds the files that a level uses and that a player's game lacks.

use super::stock;
use crate::{
    gltf_file::GltfFile,
    pack::{FileKind, PackedResource, referenced_ids},
    storage::web_layout::with_slashes,
    validate::{Reason, prescan},
};
use fyrox::{
    asset::{io::ResourceIo, manager::ResourceManager, registry::RegistryContainer},
    core::{Uuid, append_extension},
    fxhash::FxHashMap,
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Default)]
pub(super) struct OwnFiles {
    /// Each comes after those that it uses.
    pub resources: Vec<PackedResource>,
    /// The resources with their buffers and options, by their names in the pack.
    pub files: Vec<(String, Vec<u8>)>,
}

impl OwnFiles {
    pub async fn of(level: &str, resources: &ResourceManager) -> Result<Self, Reason> {
        let registry = resources.state().resource_registry.lock().inner().clone();
        let (is_own, found) = Default::default();
        let mut finder = Finder { registry, io: resources.resource_io(), is_own, found };
        for (_, id) in referenced_ids(level) {
            finder.visit(id, false).await?;
        }
        Ok(finder.found)
    }
}

struct Finder {
    registry: RegistryContainer,
    io: Arc<dyn ResourceIo>,
    /// For each id that has been visited.
    is_own: FxHashMap<Uuid, bool>,
    found: OwnFiles,
}

impl Finder {
    /// Returns whether the id is of a file that goes into the pack: one that the game does not have
    /// as it is here, or that uses such a file.
    async fn visit(&mut self, id: Uuid, is_model_texture: bool) -> Result<bool, Reason> {
        if let Some(&is_own) = self.is_own.get(&id).filter(|&&is_own| is_own || !is_model_texture) {
            return Ok(is_own);
        }
        self.is_own.insert(id, false);
        let Some(path) = self.registry.get(&id).cloned() else { return Ok(false) };
        let bytes = self.read(&path).await?;
        // A model's textures are found by their paths, which only a pack's own files have.
        let mut is_own = is_model_texture || !stock::has(id, &bytes);
        let (used, buffers) = self.uses(&path, &bytes).await.map_err(|it| it.in_pack(&path))?;
        let is_model = matches!(FileKind::of(&path), Ok(FileKind::Gltf));
        for used in used {
            is_own |= Box::pin(self.visit(used, is_model)).await?;
        }
        if !is_own {
            return Ok(false);
        }
        FileKind::of(&path).map_err(|it| it.in_pack(&path))?;
        let options = Some(append_extension(&path, "options")).filter(|it| self.io.exists_sync(it));
        for file in buffers.into_iter().chain(options) {
            let bytes = self.read(&file).await?;
            self.add_file(&file, bytes);
        }
        let path = self.add_file(&path, bytes).into();
        self.found.resources.push(PackedResource { id, path });
        self.is_own.insert(id, true);
        Ok(true)
    }

    /// The resources that a file refers to, and the other files that are read with it.
    async fn uses(&self, path: &Path, bytes: &[u8]) -> Result<(Vec<Uuid>, Vec<PathBuf>), Reason> {
        match FileKind::of(path) {
            Ok(FileKind::Prefab | FileKind::Material) => {
                let text = prescan::as_text(bytes.to_vec())?;
                Ok((referenced_ids(&text).map(|(_, id)| id).collect(), Vec::new()))
            }
            Ok(FileKind::Gltf) => {
                let model = GltfFile::read(path, &*self.io, usize::MAX).await;
                let model = model.map_err(|error| Reason::damaged(&error.to_string()))?;
                let id = |texture| Some(*self.registry.iter().find(|(_, it)| *it == texture)?.0);
                Ok((model.texture_files().filter_map(id).collect(), model.buffer_files.clone()))
            }
            _ => Ok(Default::default()),
        }
    }

    async fn read(&self, path: &Path) -> Result<Vec<u8>, Reason> {
        let bytes = self.io.load_file(path).await;
        bytes.map_err(|error| Reason::damaged(&error.to_string()).in_pack(path))
    }

    /// Returns the file's name in the pack.
    fn add_file(&mut self, path: &Path, bytes: Vec<u8>) -> String {
        let name = with_slashes(path);
        if self.found.files.iter().all(|(known, _)| *known != name) {
            self.found.files.push((name.clone(), bytes));
        }
        name
    }
}
