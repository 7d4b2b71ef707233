//! A designer's desk: the real editor, without a window, on a copy of the project's data.

use editor::Headless;
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    Editor, StartupData,
    message::Message,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};
use std::{
    env, fs,
    ops::Deref,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};
use tempfile::TempDir;

/// The editor works in the working folder, of which a process has only one.
static WORKING_FOLDER: Mutex<()> = Mutex::new(());

/// Tests that have one take turns. Paths are relative to the copy, such as `data/levels/cubes.rgs`.
pub struct Desk {
    editor: Headless,
    _project: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Deref for Desk {
    type Target = Headless;

    fn deref(&self) -> &Headless {
        &self.editor
    }
}

impl Desk {
    /// With no scene open.
    pub fn empty() -> Self {
        Self::with_editor(editor::editor)
    }

    pub fn with_editor(make: fn(Option<StartupData>) -> Editor) -> Self {
        let turn = WORKING_FOLDER.lock().unwrap_or_else(PoisonError::into_inner);
        Log::enable_writing_to_stdout(false);
        let project = TempDir::new().unwrap();
        copy_folder(&data(), &project.path().join("data"));
        env::set_current_dir(project.path()).unwrap();
        let editor = Headless::made_by(make).unwrap();
        editor
            .wait_for("the registry", |editor| editor.engine.resource_manager.registry_is_loaded());
        Self { editor, _project: project, _turn: turn }
    }

    pub fn open(path: &str) -> Self {
        let desk = Self::empty();
        desk.load(path);
        desk
    }

    pub fn load(&self, path: &str) {
        let wanted = Some(PathBuf::from(path));
        self.send(Message::LoadScene(path.into()));
        self.wait_for(path, move |editor| editor.scenes.current_scene_entry_ref().path == wanted);
        self.update(2);
    }

    /// Sends the editor a message, and lets all that follows from it happen.
    pub fn send(&self, message: Message) {
        self.with(|editor| editor.message_sender.clone()).send(message);
        self.update(3);
    }

    pub fn undo(&self) {
        self.send(Message::UndoCurrentSceneCommand);
    }

    pub fn redo(&self) {
        self.send(Message::RedoCurrentSceneCommand);
    }

    /// Saves the open scene to `path`, closes it and opens that file. Handles do not survive this.
    pub fn save_and_reload(&self, path: &str) {
        let id = self.with(|editor| editor.scenes.current_scene_entry_ref().id);
        self.send(Message::SaveScene { id, path: path.into() });
        self.send(Message::CloseScene(id));
        self.load(path);
    }

    /// Lends the open scene's graph, and the root of the level in it.
    pub fn graph<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Graph, Handle<Node>) -> T + Send + 'static,
    ) -> T {
        self.with(|editor| {
            let (scene, root) = (game_scene(editor).scene, game_scene(editor).scene_content_root);
            job(&mut editor.engine.scenes[scene].graph, root)
        })
    }

    /// The first node of this name.
    pub fn node(&self, name: &str) -> Handle<Node> {
        let wanted = name.to_owned();
        let found = self.graph(move |graph, root| Some(graph.find_by_name(root, &wanted)?.0));
        found.unwrap_or_else(|| panic!("no node is named {name}"))
    }

    pub fn select(&self, node: Handle<Node>) {
        self.with(move |editor| {
            let selection = Selection::new(GraphSelection::single_or_empty(node));
            editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
        });
        self.update(2);
    }

    pub fn selection(&self) -> Vec<Handle<Node>> {
        self.with(|editor| {
            let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
            selection.map(|selection| selection.nodes.clone()).unwrap_or_default()
        })
    }
}

pub fn game_scene(editor: &Editor) -> &GameScene {
    editor.scenes.current_scene_controller_ref().downcast_ref().expect("no scene is open")
}

/// The project's own data, which no test may change.
pub fn data() -> PathBuf {
    Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("run the tests with cargo")).join("../data")
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}
