//! The real editor, without a window, on a copy of the project's data.

use crate::{scenes, ui_driver::UiDriver};
use editor::Headless;
use fyrox::{resource::texture::TextureResource, scene::dim2::rectangle::Rectangle};
use fyroxed_base::StartupData;
use planetwalk_game::planet::Planet;
use planetwalk_kit::Powered;
use planetwalk_kit_editor::{prelude::*, selection_change};
use std::{
    env, fs,
    ops::Deref,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// The editor works in the working folder, of which a process has only one.
static WORKING_FOLDER: Mutex<()> = Mutex::new(());

/// Where a scene that a test has built is saved.
pub const LEVEL: &str = "data/levels/trial.rgs";

/// Only one exists at a time. Paths are relative to the copy, such as `data/levels/cubes.rgs`.
pub struct Fixture {
    driver: UiDriver,
    _lock: MutexGuard<'static, ()>,
}

impl Deref for Fixture {
    type Target = UiDriver;

    fn deref(&self) -> &UiDriver {
        &self.driver
    }
}

impl Fixture {
    /// With no scene open.
    pub fn empty() -> Self {
        Self::with_editor(editor::editor)
    }

    pub fn with_editor(make: fn(Option<StartupData>) -> Editor) -> Self {
        let _lock = WORKING_FOLDER.lock().unwrap_or_else(PoisonError::into_inner);
        Self { driver: UiDriver(Headless::start(&data(), make).unwrap()), _lock }
    }

    pub fn open(path: &str) -> Self {
        let editor = Self::empty();
        editor.load(path);
        editor
    }

    pub fn with_new_level() -> Self {
        let editor = Self::empty();
        editor.choose("New level");
        editor.update(3);
        editor
    }

    /// Opens a scene that a test has built, and waits for its checks.
    pub fn with_scene(self, scene: Scene) -> Self {
        scenes::save(scene, LEVEL);
        self.load(LEVEL);
        self.summary();
        self
    }

    /// Has a program stand in for the game.
    #[cfg(unix)]
    pub fn replace_game(&self, program: &str, arguments: &[&str]) {
        let (program, arguments) =
            (program.into(), arguments.iter().map(|&it| it.into()).collect());
        self.with(|editor| {
            let run = &mut editor.settings.build.profiles[0].run_command;
            run.command = program;
            run.args = arguments;
        });
    }

    pub fn undo(&self) {
        self.send(Message::UndoCurrentSceneCommand);
    }

    pub fn redo(&self) {
        self.send(Message::RedoCurrentSceneCommand);
    }

    /// Where the open scene is saved, or will be.
    pub fn file(&self) -> PathBuf {
        self.with(|editor| editor.entry().path.clone()).unwrap()
    }

    /// Saves the open scene, and returns the file's text.
    pub fn save(&self, path: impl AsRef<Path>) -> String {
        let id = self.with(|editor| editor.entry().id);
        self.send(Message::SaveScene { id, path: path.as_ref().into() });
        fs::read_to_string(path).unwrap()
    }

    pub fn close(&self) {
        self.send(Message::CloseScene(self.with(|editor| editor.entry().id)));
    }

    /// Handles do not survive this.
    pub fn save_and_reload(&self, path: impl AsRef<Path>) {
        self.save(&path);
        self.close();
        self.load(path);
    }

    pub fn copy_scene(&self) -> Scene {
        self.with(|editor| editor.copy_scene()).unwrap()
    }

    /// Lends the open scene's graph, and the root of the level in it.
    pub fn graph<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Graph, Handle<Node>) -> T + Send + 'static,
    ) -> T {
        self.with(|editor| {
            let (open, graph) = editor.scene_mut().expect("no scene is open");
            job(graph, open.scene_content_root)
        })
    }

    /// The first node of this name.
    pub fn node(&self, name: &str) -> Handle<Node> {
        let wanted = name.to_owned();
        let found = self.graph(move |graph, root| Some(graph.find_by_name(root, &wanted)?.0));
        found.unwrap_or_else(|| panic!("no node is named {name}"))
    }

    pub fn select(&self, node: Handle<Node>) {
        self.with(move |editor| editor.message_sender.send_command(selection_change(vec![node])));
        self.update(2);
    }

    pub fn selection(&self) -> Vec<Handle<Node>> {
        self.with(|editor| Some(editor.entry().selection.as_graph()?.nodes.clone()))
            .unwrap_or_default()
    }

    /// Puts the camera somewhere, level with the world.
    pub fn look(&self, from: Vec3, at: Vec3) {
        self.with(move |editor| {
            let (open, graph) = editor.scene_mut().unwrap();
            let (view, way) = (&mut open.camera_controller, at - from);
            view.set_yaw(way.x.atan2(way.z));
            view.set_pitch((-way.y).atan2(way.xz().norm()));
            view.z_offset = 0.0;
            graph[view.pivot].set_position(from);
        });
        self.update(3);
    }

    /// Where a node is drawn, and its up.
    pub fn pose(&self, node: Handle<Node>) -> (Vec3, Vec3) {
        self.graph(move |graph, _| (graph[node].global_position(), graph[node].up_vector()))
    }

    /// Where a point of the world is in the window.
    pub fn pixel(&self, point: Vec3) -> Vector2<f32> {
        self.with(move |editor| {
            let view = editor.scene_viewer.frame_bounds(editor.ui());
            let (open, graph) = editor.scene().unwrap();
            let pixel = graph[open.camera_controller.camera].project(point, view.size);
            view.position + pixel.expect("the point is out of view")
        })
    }

    /// Clicks where a point of the world is drawn.
    pub fn click_at(&self, point: Vec3) {
        self.drag(&[self.pixel(point)]);
    }

    /// Whether a line that is drawn in the scene ends within 10 cm of a point.
    pub fn draws(&self, point: [f32; 3]) -> bool {
        self.with(move |editor| {
            let lines =
                &editor.engine.scenes[editor.scene().unwrap().0.scene].drawing_context.lines;
            let mut ends = lines.iter().flat_map(|line| [line.begin, line.end]);
            ends.any(|end| end.metric_distance(&Vec3::from(point)) < 0.1)
        })
    }

    /// A line for each node of the level, with all that the menu can change of it.
    pub fn snapshot(&self) -> Vec<String> {
        self.graph(|graph, root| {
            let describe = |(_, node): (_, &Node)| {
                let transform = node.local_transform();
                let parent = Some(node).filter(|node| node.handle() != root);
                let planet = node.try_get_script::<Planet>();
                let picture = node.cast::<Rectangle>().map(|sprite| {
                    let texture = sprite.material().data_ref().texture("diffuseTexture");
                    (sprite.uv_rect(), texture.as_ref().map(TextureResource::resource_uuid))
                });
                let sources = node.try_get_script::<Powered>().map(|it| it.by.to_vec());
                format!(
                    "{} under {:?} at {:.3?} {:.3?} {:.3?}, {} scripts, {:?} {picture:?} {sources:?}",
                    node.name(),
                    parent.map(|node| graph[node.parent()].name()),
                    **transform.position(),
                    **transform.rotation(),
                    **transform.scale(),
                    node.script_count(),
                    planet.map(|it| (*it.form, *it.radius, *it.seed, *it.sea_colour, *it.trees)),
                )
            };
            let mut lines: Vec<_> = graph.traverse_iter(root).map(describe).collect();
            lines.sort();
            lines
        })
    }

    /// Does something, and checks that it is a change which one undo takes back and one redo
    /// repeats.
    pub fn assert_one_step(&self, what: &str, act: impl FnOnce()) {
        let after_sending = |message: fn() -> Message| {
            self.with(move |editor| editor.message_sender.send(message()));
            self.snapshot()
        };
        let before = self.snapshot();
        act();
        let after = self.snapshot();
        assert!(after != before, "{what} changed nothing");
        let undone = after_sending(|| Message::UndoCurrentSceneCommand);
        assert_same(&undone, &before, &format!("undoing {what}"));
        let redone = after_sending(|| Message::RedoCurrentSceneCommand);
        assert_same(&redone, &after, &format!("redoing {what}"));
    }

    pub fn assert_survives_reload(&self) {
        let before = self.snapshot();
        self.save_and_reload("data/levels/saved.rgs");
        assert_same(&self.snapshot(), &before, "saving and loading");
    }
}

fn assert_same(found: &[String], wanted: &[String], what: &str) {
    let only = |these: &[String], those: &[String]| -> Vec<String> {
        these.iter().filter(|line| !those.contains(line)).take(5).cloned().collect()
    };
    let (extra, lost) = (only(found, wanted), only(wanted, found));
    assert!(found == wanted, "{what} gave {extra:#?} and lost {lost:#?}");
}

/// The project's own data, which no test may change.
pub fn data() -> PathBuf {
    Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("run the tests with cargo")).join("../data")
}
