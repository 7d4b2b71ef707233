//! Making a script from a TOML table of its inspector fields.

use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::Reflect},
    scene::node::Node,
    script::ScriptTrait,
};
use planetwalk_kit::{
    Crumble, Driver, FieldShape, GravityBody, GravityField, KeepRotation, LaunchPad,
    MovingPlatform, OneWayPlatform, Orbit, PathEnd, PathPlatform, PowerEffect, PowerRule, Powered,
    Spin, Steering, Surface, Switch, SwitchMode, SwitchShape, TetherAnchor,
};
use std::{any::Any, collections::BTreeMap, str::FromStr};
use toml::{Table, Value};

/// The nodes that references can name.
pub(super) type Names = BTreeMap<String, Handle<Node>>;

/// Attaches the script called `name` to a node.
pub(super) fn attach(
    node: &mut Node,
    name: &str,
    fields: &Value,
    names: &Names,
) -> Result<(), String> {
    fn add<T: ScriptTrait + Default>(
        node: &mut Node,
        fields: &Table,
        names: &Names,
    ) -> Result<(), String> {
        make::<T>(fields, names).map(|script| node.add_script(script))
    }
    let add = match name {
        "Crumble" => add::<Crumble>,
        "GravityBody" => add::<GravityBody>,
        "GravityField" => add::<GravityField>,
        "KeepRotation" => add::<KeepRotation>,
        "LaunchPad" => add::<LaunchPad>,
        "MovingPlatform" => add::<MovingPlatform>,
        "OneWayPlatform" => add::<OneWayPlatform>,
        "Orbit" => add::<Orbit>,
        "PathPlatform" => add::<PathPlatform>,
        "Powered" => add::<Powered>,
        "Spin" => add::<Spin>,
        "Surface" => add::<Surface>,
        "Switch" => add::<Switch>,
        "TetherAnchor" => add::<TetherAnchor>,
        _ => return Err(format!("unknown key `{name}`")),
    };
    let fields = fields.as_table().ok_or_else(|| format!("`{name}` must be a table"))?;
    add(node, fields, names).map_err(|message| format!("{name}: {message}"))
}

/// A script with these fields, and defaults for the rest.
pub(super) fn make<T: Reflect + Default>(fields: &Table, names: &Names) -> Result<T, String> {
    let mut script = T::default();
    fill(&mut script, fields, names)?;
    Ok(script)
}

fn fill(target: &mut dyn Reflect, table: &Table, names: &Names) -> Result<(), String> {
    table.iter().try_for_each(|(key, value)| {
        let mut result = Err(format!("unknown key `{key}`"));
        target.fields_mut(&mut |fields| {
            // An enum's fields are named `Variant@field`.
            if let Some(field) = fields.iter_mut().find(|f| f.name.rsplit('@').next() == Some(key))
            {
                let field = field.value.field_value_as_reflect_mut();
                result =
                    assign(field, value, names).map_err(|message| format!("`{key}`: {message}"));
            }
        });
        result
    })
}

fn assign(field: &mut dyn Reflect, value: &Value, names: &Names) -> Result<(), String> {
    let mut result = None;
    field.as_any_mut(&mut |any| result = assign_leaf(any, value, names));
    result.unwrap_or_else(|| fill(field, value.as_table().ok_or("expected a table")?, names))
}

/// `None` if the field is a struct.
fn assign_leaf(field: &mut dyn Any, value: &Value, names: &Names) -> Option<Result<(), String>> {
    fn set<T: Any>(
        field: &mut dyn Any,
        read: impl FnOnce() -> Result<T, String>,
    ) -> Option<Result<(), String>> {
        field.downcast_mut().map(|field| read().map(|value| *field = value))
    }
    let node =
        |name: String| names.get(&name).copied().ok_or(format!("no node is called \"{name}\""));
    set::<f32>(field, || plain(value))
        .or_else(|| set::<i32>(field, || plain(value)))
        .or_else(|| set::<bool>(field, || plain(value)))
        .or_else(|| set(field, || plain::<[f32; 3]>(value).map(Vector3::from)))
        .or_else(|| set(field, || plain(value).and_then(node)))
        .or_else(|| {
            set::<Vec<_>>(field, || plain::<Vec<_>>(value)?.into_iter().map(node).collect())
        })
        .or_else(|| set::<FieldShape>(field, || variant(value, names)))
        .or_else(|| set::<Steering>(field, || variant(value, names)))
        .or_else(|| set::<PathEnd>(field, || variant(value, names)))
        .or_else(|| set::<PowerEffect>(field, || variant(value, names)))
        .or_else(|| set::<PowerRule>(field, || variant(value, names)))
        .or_else(|| set::<SwitchMode>(field, || variant(value, names)))
        .or_else(|| set::<SwitchShape>(field, || variant(value, names)))
        .or_else(|| set::<Driver>(field, || variant(value, names)))
}

fn plain<T: serde::de::DeserializeOwned>(value: &Value) -> Result<T, String> {
    value.clone().try_into().map_err(|error: toml::de::Error| error.message().to_owned())
}

/// Reads `"Name"` or `{ Name = { fields } }`.
fn variant<T: FromStr + Reflect>(value: &Value, names: &Names) -> Result<T, String> {
    let only_entry =
        value.as_table().filter(|table| table.len() == 1).and_then(|table| table.iter().next());
    let (name, fields) = match (value, only_entry) {
        (Value::String(name), _) => (name, &Table::new()),
        (_, Some((name, Value::Table(fields)))) => (name, fields),
        _ => return Err("expected \"Name\" or { Name = { … } }".to_owned()),
    };
    let mut variant = T::from_str(name).map_err(|_| format!("unknown choice `{name}`"))?;
    fill(&mut variant, fields, names)?;
    Ok(variant)
}
