//! Reads a model's description and buffers, and checks what the engine takes on trust.

use super::{GltfError, GltfFile, Image};
use crate::validate::{Limit, catch_panic};
use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use fyrox::asset::io::ResourceIo;
use gltf::{Document, Glb, Primitive, Semantic, buffer, image, json::Root};
use percent_encoding::percent_decode_str;
use std::path::{Component, Path, PathBuf};

/// Without these, a model's shape or textures cannot be read at all. Any other extension only
/// refines its look, and is ignored.
const NEEDED_EXTENSIONS: [&str; 5] = ["draco", "meshopt", "quantization", "basisu", "webp"];

impl GltfFile {
    /// Reads at most `max_bytes` of buffers, and a description in proportion to that.
    pub async fn read(
        path: &Path,
        io: &dyn ResourceIo,
        max_bytes: usize,
    ) -> Result<Self, GltfError> {
        let bytes = load(path, io).await?;
        let (document, mut blob) =
            catch_panic(|| parse(&bytes, max_bytes)).map_err(GltfError::panicked)??;
        drop(bytes);
        let (mut buffers, mut buffer_files, mut total) = (Vec::new(), Vec::new(), 0);
        for buffer in document.buffers() {
            let bytes = match buffer.source() {
                buffer::Source::Bin => blob.take().unwrap_or_default(),
                buffer::Source::Uri(uri) if uri.starts_with("data:") => decode(uri)?,
                buffer::Source::Uri(uri) => {
                    let file = find(path, uri, io).await?;
                    buffer_files.push(file.clone());
                    load(&file, io).await?
                }
            };
            total += bytes.len();
            if total > max_bytes {
                return Err(GltfError::TooLarge);
            }
            buffers.push(bytes);
        }
        check_views(&document, &buffers)?;
        check_tree(&document)?;

        let mut images = Vec::new();
        for index in 0..document.images().len() {
            let image = document.images().nth(index).expect("counted above");
            images.push(match catch_panic(|| image.source()).map_err(GltfError::panicked)? {
                image::Source::View { view, .. } => Image::Embedded {
                    buffer: view.buffer().index(),
                    bytes: view.offset()..view.offset() + view.length(),
                },
                image::Source::Uri { uri, .. } if uri.starts_with("data:") => {
                    buffers.push(decode(uri)?);
                    let buffer = buffers.len() - 1;
                    Image::Embedded { buffer, bytes: 0..buffers[buffer].len() }
                }
                image::Source::Uri { uri, .. } => Image::File(find(path, uri, io).await?),
            });
        }
        Ok(Self { path: path.to_owned(), document, buffers, images, buffer_files })
    }

    /// Not part of [`Self::read`], because it takes as long as the model is large.
    pub(super) fn check_corners(&self) -> Result<(), GltfError> {
        let is_broken = |primitive: Primitive| {
            let count = primitive.get(&Semantic::Positions).map_or(0, |it| it.count());
            let reader = primitive.reader(|it| self.buffers.get(it.index()).map(Vec::as_slice));
            reader.read_indices().is_some_and(|it| it.into_u32().any(|at| at as usize >= count))
        };
        let meshes = self.document.nodes().filter_map(|node| node.mesh());
        match meshes.flat_map(|mesh| mesh.primitives()).any(is_broken) {
            true => Err(GltfError::invalid("a triangle has a corner that does not exist")),
            false => Ok(()),
        }
    }
}

async fn load(path: &Path, io: &dyn ResourceIo) -> Result<Vec<u8>, GltfError> {
    let unreadable = |reason: String| GltfError::Unreadable { path: path.to_owned(), reason };
    io.load_file(path).await.map_err(|reason| unreadable(reason.to_string()))
}

fn parse(bytes: &[u8], max_bytes: usize) -> Result<(Document, Option<Vec<u8>>), GltfError> {
    /// About what an entry of the description takes once it is parsed.
    const ENTRY_BYTES: usize = 500;
    let (text, blob) = match bytes.starts_with(b"glTF") {
        true => Glb::from_slice(bytes).map(|it| (it.json, it.bin)).map_err(GltfError::invalid)?,
        false => (bytes.strip_prefix(crate::storage::BOM).unwrap_or(bytes).into(), None),
    };
    if memchr::memchr2_iter(b'{', b',', &text).count() > max_bytes / ENTRY_BYTES {
        return Err(GltfError::TooLarge);
    }
    let mut root = Root::from_slice(&text).map_err(GltfError::invalid)?;
    let mut required = std::mem::take(&mut root.extensions_required).into_iter();
    if let Some(name) = required.find(|name| NEEDED_EXTENSIONS.iter().any(|it| name.contains(it))) {
        return Err(GltfError::Extension(name));
    }
    Ok((Document::from_json(root).map_err(GltfError::invalid)?, blob.map(Vec::from)))
}

fn decode(uri: &str) -> Result<Vec<u8>, GltfError> {
    let (_, digits) = uri.split_once(',').unwrap_or_default();
    STANDARD_NO_PAD.decode(digits.trim_end_matches('=')).map_err(GltfError::invalid)
}

/// The file that a model means. Like the engine, this also looks in the folders above the model.
async fn find(model: &Path, uri: &str, io: &dyn ResourceIo) -> Result<PathBuf, GltfError> {
    let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    let mut places =
        model.ancestors().skip(1).filter_map(|folder| inside_top_folder(folder, &name));
    let beside = places.next().ok_or_else(|| GltfError::Outside(name.clone()))?;
    for place in [beside.clone()].into_iter().chain(Vec::from_iter(places)) {
        if io.is_file(&place).await {
            return Ok(place);
        }
    }
    Ok(beside)
}

/// Joins two paths, unless that leads out of the first part of `folder`.
fn inside_top_folder(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut parts: Vec<_> = folder.iter().map(|part| part.to_string_lossy()).collect();
    if parts.is_empty() || name.contains(':') {
        return None;
    }
    for part in Path::new(name).components() {
        match part {
            Component::Normal(part) => parts.push(part.to_string_lossy()),
            Component::CurDir => {}
            Component::ParentDir if parts.len() > 1 => _ = parts.pop(),
            _ => return None,
        }
    }
    Some(parts.join("/").into())
}

fn check_views(document: &Document, buffers: &[Vec<u8>]) -> Result<(), GltfError> {
    let is_cut = |view: &buffer::View| {
        view.offset().saturating_add(view.length()) > buffers[view.buffer().index()].len()
    };
    match document.views().find(is_cut) {
        Some(view) => {
            Err(GltfError::invalid(format!("buffer {} is cut short", view.buffer().index())))
        }
        None => Ok(()),
    }
}

/// The engine would follow a loop of nodes for ever.
fn check_tree(document: &Document) -> Result<(), GltfError> {
    let mut parents = vec![None; document.nodes().len()];
    for node in document.nodes() {
        if node.children().any(|child| parents[child.index()].replace(node.index()).is_some()) {
            return Err(GltfError::invalid("a node has two parents"));
        }
    }
    let is_too_deep = |node| {
        let mut above = std::iter::successors(Some(node), |&node: &usize| parents[node]);
        above.nth(Limit::DEPTH.0 as usize).is_some()
    };
    match (0..parents.len()).any(is_too_deep) {
        true => Err(GltfError::invalid("its nodes make a loop, or are nested too deeply")),
        false => Ok(()),
    }
}
