//! The Level panel's row that holds a switch on or off.

use crate::{
    holds::HeldSwitches,
    nodes,
    prelude::*,
    widgets::{ROW_HEIGHT, caption, check_box, control, grid},
};
use fyrox::{
    fxhash::{FxHashMap, FxHashSet},
    gui::{
        Orientation,
        check_box::{CheckBox, CheckBoxMessage},
        dropdown_list::{DropdownList, DropdownListBuilder, DropdownListMessage},
        grid::Column,
        utils::make_dropdown_list_option,
    },
};
use planetwalk_kit::{Powered, Switch};

/// A switch, or any other source of power, with a name that no other has.
#[derive(PartialEq)]
pub struct Source {
    node: Handle<Node>,
    name: String,
}

impl Source {
    pub fn all(graph: &Graph) -> Vec<Self> {
        let targets = nodes::scripted(graph).filter_map(|(_, it)| it.try_get_script::<Powered>());
        let linked: FxHashSet<_> = targets.flat_map(|it| it.by.iter().copied()).collect();
        let mut found: Vec<_> = nodes::scripted(graph)
            .filter(|(handle, node)| node.has_script::<Switch>() || linked.contains(handle))
            .map(|(node, _)| Self { node, name: nodes::title(graph, node) })
            .collect();
        found.sort_by(|a, b| (&a.name, a.node.index()).cmp(&(&b.name, b.node.index())));
        let mut counts = FxHashMap::default();
        for Self { name, .. } in &mut found {
            let count = counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                *name = format!("{name} ({count})");
            }
        }
        found
    }
}

pub struct HoldRow {
    pub widget: Handle<UiNode>,
    pub held: HeldSwitches,
    sources: Vec<Source>,
    chosen: Handle<Node>,
    list: Handle<DropdownList>,
    /// Each box, and whether it holds the switch on.
    boxes: [(Handle<CheckBox>, bool); 2],
}

impl HoldRow {
    pub fn new(build: &mut BuildContext) -> Self {
        let tip = "The switch to hold. Selecting one in the scene also chooses it.";
        let list = DropdownListBuilder::new(control(build, "Held switch", tip))
            .with_close_on_selection(true)
            .build(build);
        let tip = "Show the level with this switch held so from the start. \
                   The scene is not changed.";
        let boxes = [("On", true), ("Off", false)]
            .map(|(name, is_on)| (check_box(build, name, tip, false), is_on));
        let mut cells = vec![
            (caption(build, "Hold"), Column::strict(42.0)),
            (list.to_base(), Column::stretch()),
        ];
        cells.extend(boxes.map(|(it, _)| (it.to_base(), Column::strict(52.0))));
        let widget = grid(build, Orientation::Horizontal, cells);
        build[widget].set_height(ROW_HEIGHT).set_visibility(false);
        let held = HeldSwitches::default();
        Self { widget, held, sources: Vec::new(), chosen: Handle::NONE, list, boxes }
    }

    /// Lists these, and lets go of any other switch.
    pub fn show(&mut self, ui: &mut UserInterface, sources: Vec<Source>) {
        if sources == self.sources {
            return;
        }
        self.held.retain(|switch| sources.iter().any(|it| it.node == switch));
        let build = &mut ui.build_ctx();
        let items = sources.iter().map(|it| make_dropdown_list_option(build, &it.name)).collect();
        ui.send_sync(self.list, DropdownListMessage::Selection(None));
        ui.send(self.list, DropdownListMessage::Items(items));
        ui.send(self.widget, WidgetMessage::Visibility(!sources.is_empty()));
        self.sources = sources;
        let kept = self.sources.iter().position(|it| it.node == self.chosen);
        self.choose(ui, kept.unwrap_or(0));
    }

    /// Chooses the switch that is in the selected node, if there is one.
    pub fn follow_selection(&mut self, editor: &Editor) -> Option<()> {
        let (_, graph) = editor.scene()?;
        let selected = *editor.entry().selection.as_graph()?.nodes.first()?;
        let parts = graph.is_valid_handle(selected).then(|| nodes::parts(graph, selected))?;
        let place = self.sources.iter().position(|it| parts.contains(&it.node))?;
        self.choose(editor.ui(), place);
        Some(())
    }

    fn choose(&mut self, ui: &UserInterface, place: usize) {
        let Some(source) = self.sources.get(place) else { return };
        self.chosen = source.node;
        ui.send_sync(self.list, DropdownListMessage::Selection(Some(place)));
        self.sync_boxes(ui);
    }

    fn sync_boxes(&self, ui: &UserInterface) {
        for (widget, is_on) in self.boxes {
            let is_checked = self.held.get(self.chosen) == Some(is_on);
            ui.send_sync(widget, CheckBoxMessage::Check(Some(is_checked)));
        }
    }

    /// Returns whether a hold has changed.
    pub fn on_ui_message(&mut self, message: &UiMessage, ui: &UserInterface) -> bool {
        if let Some(&DropdownListMessage::Selection(Some(place))) = message.data_from(self.list) {
            self.choose(ui, place);
        }
        let clicked = self.boxes.iter().find_map(|&(widget, is_on)| {
            let &CheckBoxMessage::Check(is_checked) = message.data_from(widget)?;
            Some(is_checked?.then_some(is_on))
        });
        let Some(hold) = clicked else { return false };
        self.held.set(self.chosen, hold);
        self.sync_boxes(ui);
        true
    }

    /// Reminds the designer that the view is not of the level as it starts.
    pub fn caption(&self) -> Option<String> {
        let held = self.sources.iter().filter_map(|it| {
            Some(format!("{} {}", it.name, if self.held.get(it.node)? { "on" } else { "off" }))
        });
        (!self.held.is_empty()).then(|| format!("Held: {}", Vec::from_iter(held).join(", ")))
    }
}
