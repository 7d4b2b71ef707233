//! The real editor, without a window, on a copy of the project's data.

use crate::{scenes, ui_driver::UiDriver};
use editor::Headless;
use fyrox::{
    gui::message::OsEvent,
    resource::texture::TextureResource,
    scene::{dim2::rectangle::Rectangle, rigidbody::RigidBody},
};
use fyroxed_base::{StartupData, asset::item::AssetItemBuilder};
use planetwalk_game::{planet::Planet, rules::Music};
use planetwalk_kit::{LaunchPad, Orbit, PathPlatform, Powered, Sky};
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

    /// Drags a file from the Asset Browser to where a point of the world is drawn.
    pub fn drop_file(&self, path: &'static str, point: Vec3) {
        self.input(OsEvent::CursorMoved { position: self.pixel(point) });
        let item = self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first_mut();
            let (resources, sender) = (&editor.engine.resource_manager, &editor.message_sender);
            let item = AssetItemBuilder::new(WidgetBuilder::new()).with_path(path);
            item.build(resources.clone(), sender.clone(), &mut ui.build_ctx()).to_base()
        });
        let over = WidgetMessage::DragOver(item);
        for message in [over.clone(), over, WidgetMessage::Drop(item)] {
            self.with(|editor| editor.ui().post(editor.scene_viewer.frame(), message));
        }
        self.update(1);
    }

    pub fn parent(&self, node: Handle<Node>) -> Handle<Node> {
        self.graph(move |graph, _| graph[node].parent())
    }

    pub fn script<S: fyrox::script::ScriptTrait + Clone>(&self, node: Handle<Node>) -> S {
        self.graph(move |graph, _| graph[node].try_get_script::<S>().cloned()).unwrap()
    }

    /// What `planetwalk check` says of the open level.
    pub fn mistakes(&self) -> Vec<String> {
        planetwalk_game::check::level(&self.copy_scene()).iter().map(ToString::to_string).collect()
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
                let links = (
                    node.try_get_script::<Powered>().map(|it| it.by.to_vec()),
                    node.try_get_script::<PathPlatform>().map(|it| it.waypoints.to_vec()),
                    node.try_get_script::<LaunchPad>().map(|it| *it.target),
                    node.try_get_script::<Orbit>().map(|it| *it.around),
                );
                let files = (
                    node.cast::<Sky>().and_then(|it| Some(it.panorama.as_ref()?.resource_uuid())),
                    (node.try_get_script::<Music>())
                        .and_then(|it| Some(it.file.as_ref()?.resource_uuid())),
                );
                let state = (node.visibility(), node.cast::<RigidBody>().map(RigidBody::body_type));
                format!(
                    "{} under {:?} at {:.3?} {:.3?} {:.3?}, {} scripts, {:?} {picture:?} {links:?} {files:?} {state:?}",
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
