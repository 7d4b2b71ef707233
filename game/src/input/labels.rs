//! What to call the player's controls on screen.

use super::{Devices, MenuInput, Stick, pad::PadBrand};
use crate::controls::{Action, Binding, Device, PadControl};

const WALK_ACTIONS: [Action; 4] = [Action::Forward, Action::Left, Action::Back, Action::Right];
const LOOK_ACTIONS: [Action; 4] =
    [Action::LookUp, Action::LookLeft, Action::LookDown, Action::LookRight];
const NAMED_ACTIONS: [Action; 8] = [
    Action::Jump,
    Action::Slide,
    Action::Tether,
    Action::Drop,
    Action::Sprint,
    Action::Respawn,
    Action::Restart,
    Action::Pause,
];

impl Devices {
    /// What is printed on a key or button, as far as that is known.
    pub fn binding_label(&self, binding: Binding) -> String {
        let printed = match binding {
            Binding::Key(code) => self.layout.letter(code).map(String::from),
            Binding::Pad(control) => button_label(control, self.brand()).map(str::to_owned),
            Binding::Mouse(_) | Binding::Wheel(_) => None,
        };
        printed.unwrap_or_else(|| binding.name().unwrap_or("?").to_owned())
    }

    /// The control for an action on the device that was last used, or failing that on the other.
    pub fn label(&self, action: Action) -> String {
        let binding = self.last_used_binding(action).or(self.bindings.of(action).next());
        binding.map_or_else(|| "(unbound)".to_owned(), |binding| self.binding_label(binding))
    }

    /// The control for a menu input on the device that was last used.
    pub fn menu_label(&self, input: MenuInput) -> String {
        let (keys, pad) = input.controls();
        self.binding_label(match self.last_used {
            Device::Keyboard => Binding::Key(keys[0]),
            Device::Pad => Binding::Pad(pad[0]),
        })
    }

    /// Puts the player's controls in place of `{move}`, `{look}`, `{jump}`, `{slide}`, `{tether}`,
    /// `{drop}`, `{sprint}`, `{respawn}`, `{restart}` and `{pause}`.
    pub fn fill_hint(&self, hint: &str) -> String {
        let look = match self.last_used {
            Device::Keyboard => "Mouse".to_owned(),
            Device::Pad => self.group_label(LOOK_ACTIONS),
        };
        let mut hint =
            hint.replace("{move}", &self.group_label(WALK_ACTIONS)).replace("{look}", &look);
        for action in NAMED_ACTIONS {
            let name = format!("{{{}}}", action.key());
            hint = hint.replace(&name, &self.label(action));
        }
        hint
    }

    fn last_used_binding(&self, action: Action) -> Option<Binding> {
        self.bindings.of(action).find(|binding| binding.device() == self.last_used)
    }

    /// One name for four directions: `WASD`, or `Left Stick`.
    fn group_label(&self, actions: [Action; 4]) -> String {
        let sticks = actions.map(|action| match self.last_used_binding(action) {
            Some(Binding::Pad(control)) => Stick::of(control),
            _ => None,
        });
        let labels = actions.map(|action| self.label(action));
        if sticks == [Some(Stick::Left); 4] {
            "Left Stick".to_owned()
        } else if sticks == [Some(Stick::Right); 4] {
            "Right Stick".to_owned()
        } else if labels.iter().all(|label| label.starts_with("D-pad")) {
            "D-pad".to_owned()
        } else if labels == ["Up", "Left", "Down", "Right"] {
            "Arrows".to_owned()
        } else {
            labels.join(if labels.iter().all(|label| label.len() == 1) { "" } else { "/" })
        }
    }
}

fn button_label(control: PadControl, brand: PadBrand) -> Option<&'static str> {
    let labels = match control {
        PadControl::South => ["A", "Cross", "B"],
        PadControl::East => ["B", "Circle", "A"],
        PadControl::West => ["X", "Square", "Y"],
        PadControl::North => ["Y", "Triangle", "X"],
        PadControl::LeftBumper => ["LB", "L1", "L"],
        PadControl::RightBumper => ["RB", "R1", "R"],
        PadControl::LeftTrigger => ["LT", "L2", "ZL"],
        PadControl::RightTrigger => ["RT", "R2", "ZR"],
        PadControl::Select => ["Select", "Share", "Minus"],
        PadControl::Start => ["Start", "Options", "Plus"],
        _ => return None,
    };
    Some(labels[brand as usize])
}
