//! Loads glTF and GLB models.
//!
//! The engine's loader builds the nodes, skins and animations, so that scenes which use them keep
//! working. It fails on much else that is valid, and panics or hangs on what is not. So a file is
//! [read and checked](read) here, [rewritten](rewrite) into the subset that the engine handles, and
//! then [given](restore) the textures and colours that were left out.

mod loader;
mod read;
mod restore;
mod rewrite;

pub(crate) use self::loader::install_loader;

use crate::validate::catch_panic;
use fyrox::{
    asset::manager::ResourceManager,
    resource::{model::Model, texture::TextureResource},
};
use gltf::Document;
use std::{
    ops::Range,
    path::{Path, PathBuf},
};

/// Why a model did not load.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GltfError {
    #[error("cannot read {}: {reason}", path.display())]
    Unreadable { path: PathBuf, reason: String },
    #[error("it names \"{0:.200}\", which is outside the data folder; export it as one .glb file")]
    Outside(String),
    #[error("it needs {0:.80}; export it without compression, and with PNG or JPEG textures")]
    Extension(String),
    #[error("its texture {} is not a PNG or JPEG file", .0.display())]
    NotATexture(PathBuf),
    #[error("it is too large")]
    TooLarge,
    #[error("it is not valid glTF: {0:.200}")]
    Invalid(String),
}

impl GltfError {
    fn invalid(reason: impl ToString) -> Self {
        Self::Invalid(reason.to_string().replace(char::is_control, " "))
    }

    fn panicked(_: impl Sized) -> Self {
        Self::invalid("its data does not fit its description")
    }
}

/// A model's file with all its buffers. Its views are within the buffers, and its nodes make trees.
pub(crate) struct GltfFile {
    path: PathBuf,
    document: Document,
    /// Those of the document, and then one for each image that is written into its text.
    buffers: Vec<Vec<u8>>,
    images: Vec<Image>,
    /// The files that buffers were read from.
    pub buffer_files: Vec<PathBuf>,
}

enum Image {
    File(PathBuf),
    Embedded { buffer: usize, bytes: Range<usize> },
}

impl GltfFile {
    /// The textures that are separate files.
    pub fn texture_files(&self) -> impl Iterator<Item = &Path> {
        self.images.iter().filter_map(|image| match image {
            Image::File(path) => Some(&**path),
            Image::Embedded { .. } => None,
        })
    }

    /// The textures that are inside the model, not yet decoded.
    pub fn embedded_textures(&self) -> impl Iterator<Item = &[u8]> {
        self.images.iter().filter_map(|image| match image {
            Image::File(_) => None,
            Image::Embedded { buffer, bytes } => Some(&self.buffers[*buffer][bytes.clone()]),
        })
    }

    pub fn node_count(&self) -> usize {
        let joints = self.document.skins().map(|skin| skin.joints().count());
        self.document.nodes().len() + joints.sum::<usize>()
    }

    /// How many vertices, triangles and animation keys the engine will make room for. It copies a
    /// mesh for each node that shows it.
    pub fn element_count(&self) -> usize {
        let count = |primitive: gltf::Primitive| {
            let vertices = primitive.attributes().map(|(_, values)| values.count()).max();
            let copies = 1 + primitive.morph_targets().len();
            let triangles = primitive.indices().map_or(0, |indices| indices.count() / 3);
            // Even an empty primitive has a material and buffers.
            vertices.unwrap_or(0).saturating_mul(copies).saturating_add(triangles).max(100)
        };
        let meshes = self.document.nodes().filter_map(|node| node.mesh());
        let meshes = meshes.flat_map(|mesh| mesh.primitives().map(count));
        let channels = self.document.animations().flat_map(|animation| animation.channels());
        let keys =
            channels.map(|it| it.sampler().input().count().max(it.sampler().output().count()));
        let longest = self.document.accessors().map(|values| values.count() / 3).max();
        // The sum stops early, since a small file can ask for a great many.
        let mut all = meshes.chain(keys).chain(longest);
        all.try_fold(0usize, |sum, count| sum.checked_add(count).filter(|&it| it < 1 << 30))
            .unwrap_or(1 << 30)
    }

    /// `texture` gives the resource of each of [`Self::texture_files`].
    pub async fn into_model(
        self,
        resources: &ResourceManager,
        texture: impl Fn(&Path) -> Option<TextureResource>,
    ) -> Result<Model, GltfError> {
        catch_panic(|| self.check_corners()).map_err(GltfError::panicked)??;
        let files = rewrite::for_engine(&self)?;
        let model = loader::load_with_engine(&self.path, files, resources).await?;
        catch_panic(|| restore::all(&self, &model, &texture)).map_err(GltfError::panicked)??;
        Ok(model)
    }
}
