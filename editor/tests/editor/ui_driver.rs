//! Works the editor's widgets as a designer does: menus, buttons, keys and the mouse.

use editor::Headless;
use fyrox::gui::{
    button::ButtonMessage,
    inspector::Inspector,
    menu::{MenuItem, MenuItemMessage},
    message::{ButtonState, KeyCode, KeyboardModifiers, MessageData, MouseButton, OsEvent},
    messagebox::{MessageBox, MessageBoxMessage, MessageBoxResult},
    numeric::{NumericUpDown, NumericUpDownMessage},
    popup::Popup,
    text::Text,
    text_box::TextBox,
};
use fyroxed_base::plugins::inspector::InspectorPlugin;
use planetwalk_kit_editor::prelude::*;
use std::ops::Deref;

pub struct UiDriver(pub Headless);

impl Deref for UiDriver {
    type Target = Headless;

    fn deref(&self) -> &Headless {
        &self.0
    }
}

impl UiDriver {
    fn ui<T: Send + 'static>(&self, job: impl FnOnce(&UserInterface) -> T + Send + 'static) -> T {
        self.with(|editor| job(editor.ui()))
    }

    /// The paths of the Planetwalk menu's items that start like this, such as `Add planet > Ball`.
    pub fn menu(&self, start: &str) -> Vec<String> {
        let paths = self.ui(our_items).into_iter().map(|(path, _)| path);
        let paths: Vec<_> = paths.filter(|path| path.starts_with(start)).collect();
        assert!(paths.len() > 1, "the menu lacks {start}");
        paths
    }

    pub fn choose(&self, path: &str) {
        let path = path.to_owned();
        self.ui(move |ui| {
            let found = our_items(ui).into_iter().find(|(known, _)| *known == path);
            ui.post(found.unwrap_or_else(|| panic!("no item is {path}")).1, MenuItemMessage::Click);
        });
        self.update(1);
    }

    /// Opens and closes the Planetwalk menu, which then lists the designer's files.
    pub fn open_menu(&self) {
        for message in [MenuItemMessage::Open, MenuItemMessage::Close { deselect: true }] {
            self.ui(|ui| ui.send(our_menu(ui).handle(), message));
        }
        self.update(1);
    }

    /// Clicks the right button in the scene, and chooses from the menu that opens.
    pub fn choose_at(&self, position: Vector2<f32>, path: &'static str) {
        self.input(OsEvent::CursorMoved { position });
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.input(OsEvent::MouseInput { button: MouseButton::Right, state });
        }
        self.update(1);
        self.ui(move |ui| {
            let popup = ui.try_get_of_type::<Popup>(widget(ui, "At the pointer")).unwrap();
            assert!(*popup.is_open, "no menu has opened");
            let rows = ui.node(*popup.content).children().iter().map(|row| row.transmute());
            let found = items(ui, rows.collect(), "").into_iter().find(|(known, _)| known == path);
            ui.post(found.unwrap_or_else(|| panic!("no item is {path}")).1, MenuItemMessage::Click);
        });
        self.input(OsEvent::CursorMoved { position: Vector2::repeat(1.0) });
        self.update(1);
    }

    /// Closes the menu's message box, and returns its text.
    pub fn dismiss_notice(&self) -> String {
        self.update(2);
        self.ui(|ui| {
            let is_open = |it: &UiNode| it.cast::<MessageBox>().is_some() && it.visibility();
            let found = ui.pair_iter().find(|(_, it)| it.name() == "Planetwalk" && is_open(it));
            let (notice, _) = found.expect("no notice is open");
            ui.send(notice, MessageBoxMessage::Close(MessageBoxResult::Ok));
            let texts = ui.traverse_iter(notice).filter_map(|(_, part)| part.cast::<Text>());
            texts.map(Text::text).collect()
        })
    }

    /// The text of the widget of this name.
    pub fn text(&self, name: &'static str) -> String {
        self.ui(move |ui| text(ui, name))
    }

    /// The first text anywhere in the editor that starts like this.
    pub fn label(&self, start: &'static str) -> Option<String> {
        self.ui(move |ui| {
            let mut texts = ui.pair_iter().filter_map(|(_, it)| Some(it.cast::<Text>()?.text()));
            texts.find(|text| text.starts_with(start))
        })
    }

    /// The Level panel's count of mistakes, once it is current.
    pub fn summary(&self) -> String {
        self.update(2);
        self.wait_for("the checks", |editor| !editor.is_in_preview_mode());
        self.update(2);
        self.text("Summary")
    }

    pub fn click(&self, name: &'static str) {
        self.ui(move |ui| ui.post(widget(ui, name), ButtonMessage::Click));
        self.update(2);
    }

    pub fn send_to(&self, name: &'static str, message: impl MessageData) {
        self.ui(move |ui| ui.send(widget(ui, name), message));
        self.update(2);
    }

    /// Enters a number in the Inspector's first field of this name.
    pub fn enter_number(&self, field: &'static str, value: f32) {
        self.with(move |editor| {
            editor.ui().send(number_field(editor, field), NumericUpDownMessage::Value(value));
        });
        self.update(2);
    }

    /// Types a digit at the start of the Inspector's first field of this name, and stays there.
    pub fn type_digit(&self, field: &'static str, digit: char) {
        self.with(move |editor| {
            let is_text = &mut |widget: &UiNode| widget.cast::<TextBox>().is_some();
            let (text, _) = editor.ui().find(number_field(editor, field), is_text).unwrap();
            editor.ui().send(text, WidgetMessage::Focus);
        });
        self.press(KeyCode::Home);
        let (button, state) = (KeyCode::Numpad0, ButtonState::Pressed);
        self.input(OsEvent::KeyboardInput { button, state, text: digit.into() });
    }

    pub fn press_with_control(&self, key: KeyCode) {
        let hold = |control| {
            let modifiers = KeyboardModifiers { control, ..Default::default() };
            self.input(OsEvent::KeyboardModifiers(modifiers));
        };
        hold(true);
        self.press(key);
        hold(false);
    }

    pub fn input(&self, event: OsEvent) {
        self.with(move |editor| editor.engine.user_interfaces.first_mut().process_os_event(&event));
    }

    pub fn press(&self, button: KeyCode) {
        let state = ButtonState::Pressed;
        self.input(OsEvent::KeyboardInput { button, state, text: String::new() });
    }

    /// Moves the pointer over the scene's view.
    pub fn hover(&self, pos: Vector2<f32>) {
        let moved = WidgetMessage::MouseMove { pos, state: Default::default() };
        self.with(|editor| editor.ui().post(editor.scene_viewer.frame(), moved));
        self.update(2);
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
}

pub fn text(ui: &UserInterface, name: &str) -> String {
    ui.node(widget(ui, name)).cast::<Text>().unwrap().text()
}

fn widget(ui: &UserInterface, name: &str) -> Handle<UiNode> {
    let found = ui.pair_iter().find(|(_, widget)| widget.name() == name);
    found.unwrap_or_else(|| panic!("no widget is named {name}")).0
}

fn number_field(editor: &Editor, field: &str) -> Handle<UiNode> {
    let (ui, inspector) = (editor.ui(), editor.plugins.get::<InspectorPlugin>().inspector);
    let row = (ui.traverse_iter(inspector))
        .filter_map(|(_, widget)| widget.cast::<Inspector>())
        .flat_map(|nested| &nested.context().entries)
        .find(|row| row.property_name == field)
        .expect("the Inspector has no such field");
    let is_number = &mut |widget: &UiNode| widget.cast::<NumericUpDown<f32>>().is_some();
    ui.find(row.property_editor, is_number).unwrap().0
}

/// Every item in or under these rows of a menu, by its path.
fn items(
    ui: &UserInterface,
    rows: Vec<Handle<MenuItem>>,
    path: &str,
) -> Vec<(String, Handle<MenuItem>)> {
    let below = rows.into_iter().filter_map(|handle| {
        let item = ui.try_get(handle).ok()?;
        let path = format!("{path}{}", item.name());
        Some(match item.items_container.items.is_empty() {
            true => vec![(path, handle)],
            false => items(ui, item.items_container.items.to_vec(), &format!("{path} > ")),
        })
    });
    below.flatten().collect()
}

fn our_menu(ui: &UserInterface) -> &MenuItem {
    let mut menus = ui.pair_iter().filter_map(|(_, widget)| widget.cast::<MenuItem>());
    menus.find(|menu| menu.name() == "Planetwalk").expect("there is no menu")
}

fn our_items(ui: &UserInterface) -> Vec<(String, Handle<MenuItem>)> {
    items(ui, our_menu(ui).items_container.items.to_vec(), "")
}
