//! What a designer does at a desk: menus, the mouse and the camera.

use crate::desk::{Desk, game_scene};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    gui::{
        UserInterface,
        menu::{MenuItem, MenuItemMessage},
        message::{ButtonState, MouseButton, OsEvent},
        messagebox::{MessageBox, MessageBoxMessage, MessageBoxResult},
        text::Text,
    },
    resource::texture::TextureResource,
    scene::{dim2::rectangle::Rectangle, node::Node},
};
use fyroxed_base::{message::Message, scene::GameScene};
use planetwalk_game::planet::Planet;
use std::path::PathBuf;

pub type Vec3 = Vector3<f32>;

/// Every item under a menu, by its path.
fn items(ui: &UserInterface, menu: &MenuItem, path: &str) -> Vec<(String, Handle<MenuItem>)> {
    let children = menu.items_container.items.iter();
    let below = children.filter_map(|&handle| {
        let item = ui.try_get(handle).ok()?;
        let path = format!("{path}{}", item.name());
        Some(match item.items_container.items.is_empty() {
            true => vec![(path, handle)],
            false => items(ui, item, &format!("{path} > ")),
        })
    });
    below.flatten().collect()
}

fn our_items(ui: &UserInterface) -> Vec<(String, Handle<MenuItem>)> {
    let mut menus = ui.pair_iter().filter_map(|(_, widget)| widget.cast::<MenuItem>());
    items(ui, menus.find(|menu| menu.name() == "Planetwalk").expect("there is no menu"), "")
}

impl Desk {
    pub fn with_new_level() -> Self {
        let desk = Self::empty();
        desk.choose("New level");
        desk.update(3);
        desk
    }

    /// Where the open scene is saved, or will be.
    pub fn file(&self) -> PathBuf {
        self.with(|editor| editor.scenes.current_scene_entry_ref().path.clone()).unwrap()
    }

    /// The paths of the Planetwalk menu's items, such as `Add planet > Ball`.
    pub fn menu(&self) -> Vec<String> {
        let items = self.with(|editor| our_items(editor.engine.user_interfaces.first()));
        items.into_iter().map(|(path, _)| path).collect()
    }

    pub fn choose(&self, path: &str) {
        let path = path.to_owned();
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            let found = our_items(ui).into_iter().find(|(known, _)| *known == path);
            ui.post(found.unwrap_or_else(|| panic!("no item is {path}")).1, MenuItemMessage::Click);
        });
        self.update(1);
    }

    /// Closes the menu's message box, and gives all that it said.
    pub fn dismiss_notice(&self) -> Option<String> {
        self.update(2);
        self.with(|editor| {
            let ui = editor.engine.user_interfaces.first();
            let (notice, _) = ui.pair_iter().find(|(_, widget)| {
                widget.cast::<MessageBox>().is_some()
                    && widget.name() == "Planetwalk"
                    && widget.visibility()
            })?;
            ui.send(notice, MessageBoxMessage::Close(MessageBoxResult::Ok));
            let texts = ui.traverse_iter(notice).filter_map(|(_, part)| part.cast::<Text>());
            Some(texts.map(Text::text).collect())
        })
    }

    /// Puts the camera somewhere, level with the world.
    pub fn look(&self, from: Vec3, at: Vec3) {
        self.with(move |editor| {
            let controller = editor.scenes.current_scene_controller_mut();
            let level = controller.downcast_mut::<GameScene>().unwrap();
            let (view, way) = (&mut level.camera_controller, at - from);
            view.set_yaw(way.x.atan2(way.z));
            view.set_pitch((-way.y).atan2(way.xz().norm()));
            view.z_offset = 0.0;
            editor.engine.scenes[level.scene].graph[view.pivot].set_position(from);
        });
        self.update(3);
    }

    /// A node's position and its up, in the world.
    pub fn stance(&self, node: Handle<Node>) -> (Vec3, Vec3) {
        self.graph(move |graph, _| (graph[node].global_position(), graph[node].up_vector()))
    }

    /// Where a point of the world is in the window.
    pub fn pixel(&self, point: Vec3) -> Vector2<f32> {
        self.with(move |editor| {
            let view = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first());
            let level = game_scene(editor);
            let camera = &editor.engine.scenes[level.scene].graph[level.camera_controller.camera];
            view.position + camera.project(point, view.size).expect("the point is out of view")
        })
    }

    pub fn input(&self, event: OsEvent) {
        self.with(move |editor| editor.engine.user_interfaces.first_mut().process_os_event(&event));
    }

    /// Presses the left button at the first pixel, and lets go at the last.
    pub fn drag(&self, pixels: &[Vector2<f32>]) {
        let button = |state| OsEvent::MouseInput { button: MouseButton::Left, state };
        self.input(OsEvent::CursorMoved { position: pixels[0] });
        self.input(button(ButtonState::Pressed));
        pixels[1..].iter().for_each(|&position| self.input(OsEvent::CursorMoved { position }));
        self.input(button(ButtonState::Released));
        self.update(2);
    }

    /// A line for each node of the level, with all that the menu can change of it.
    pub fn outline(&self) -> Vec<String> {
        self.graph(|graph, root| {
            let describe = |(_, node): (_, &Node)| {
                let transform = node.local_transform();
                let parent = Some(node).filter(|node| node.handle() != root);
                let planet = node.try_get_script::<Planet>();
                let picture = node.cast::<Rectangle>().map(|sprite| {
                    let texture = sprite.material().data_ref().texture("diffuseTexture");
                    (sprite.uv_rect(), texture.as_ref().map(TextureResource::resource_uuid))
                });
                format!(
                    "{} under {:?} at {:.3?} {:.3?} {:.3?}, {} scripts, {:?} {picture:?}",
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

    /// Does something, and checks that it is a change which one undo takes back and one redo repeats.
    pub fn one_step(&self, what: &str, act: impl FnOnce()) {
        let after_sending = |message: fn() -> Message| {
            self.with(move |editor| editor.message_sender.send(message()));
            self.outline()
        };
        let before = self.outline();
        act();
        let after = self.outline();
        assert!(after != before, "{what} changed nothing");
        same(
            &after_sending(|| Message::UndoCurrentSceneCommand),
            &before,
            &format!("undoing {what}"),
        );
        same(
            &after_sending(|| Message::RedoCurrentSceneCommand),
            &after,
            &format!("redoing {what}"),
        );
    }

    pub fn check_it_survives_a_reload(&self) {
        let before = self.outline();
        self.save_and_reload("data/levels/saved.rgs");
        same(&self.outline(), &before, "saving and loading");
    }
}

fn same(found: &[String], wanted: &[String], what: &str) {
    let only = |these: &[String], those: &[String]| -> Vec<String> {
        these.iter().filter(|line| !those.contains(line)).take(5).cloned().collect()
    };
    let (extra, lost) = (only(found, wanted), only(wanted, found));
    assert!(found == wanted, "{what} gave {extra:#?} and lost {lost:#?}");
}
