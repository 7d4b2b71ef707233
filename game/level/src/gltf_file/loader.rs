//! Our loader in the engine's resource manager, and the engine's own loader behind it.

use super::{GltfError, GltfFile};
use crate::{
    read_only_io::{FilesInMemory, ReadOnlyIo},
    validate::catch_panic_async,
};
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid},
    resource::{gltf::GltfLoader, model::Model},
};
use std::{
    mem,
    path::{Path, PathBuf},
    sync::Arc,
};

const EXTENSIONS: &[&str] = &["gltf", "glb"];

/// Has these resources load glTF and GLB files through [`GltfFile`].
pub(crate) fn install_loader(resources: &ResourceManager) {
    let loader = Loader(resources.clone());
    resources.state().loaders.lock().try_replace::<GltfLoader, _>(loader);
}

struct Loader(ResourceManager);

impl ResourceLoader for Loader {
    fn extensions(&self) -> &[&str] {
        EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        Model::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let resources = self.0.clone();
        Box::pin(async move {
            let file = GltfFile::read(&path, &*io, usize::MAX).await.map_err(LoadError::new)?;
            let model = file.into_model(&resources, |texture| resources.try_request(texture)).await;
            model.map(LoaderPayload::new).map_err(LoadError::new)
        })
    }
}

/// Only a resource manager can take a model out of what a loader returns, so this uses one of its
/// own.
pub(super) async fn load_with_engine(
    path: &Path,
    files: FilesInMemory,
    resources: &ResourceManager,
) -> Result<Model, GltfError> {
    let manager = ResourceManager::new(Arc::new(ReadOnlyIo(files)), resources.task_pool());
    let (resource_manager, default_import_options) = (resources.clone(), Default::default());
    manager.add_loader(PanicCatcher(GltfLoader { resource_manager, default_import_options }));
    manager.state().resource_registry.lock().status_flag().mark_as_loaded();
    let model = manager.request::<Model>(path).await.map_err(GltfError::invalid)?;
    Ok(mem::take(&mut *model.data_ref()))
}

struct PanicCatcher(GltfLoader);

impl ResourceLoader for PanicCatcher {
    fn extensions(&self) -> &[&str] {
        EXTENSIONS
    }

    fn data_type_uuid(&self) -> Uuid {
        Model::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loading = catch_panic_async(self.0.load(path, io));
        Box::pin(async { loading.await.map_err(|_| LoadError::new("the engine cannot read it"))? })
    }
}
