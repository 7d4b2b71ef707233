//! Values as people write them: in TOML, or as bare words such as `True`, `high` and `70%`.

use crate::spelling::normalize;
use toml_edit::Value;

/// A string without its quotes, or any other value as TOML.
pub fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned)
}

/// `90`, `90.0` and `"90"` are all the same, and `70%` is 0.7.
pub fn number(value: &Value) -> Option<f64> {
    let text = text(value);
    let number: f64 = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse::<f64>().ok()? / 100.0,
        None => text.trim().trim_end_matches(['°', '×']).parse().ok()?,
    };
    number.is_finite().then_some(number)
}

pub fn count(value: &Value) -> Option<u32> {
    number(value).filter(|&it| f64::from(it as u32) == it).map(|it| it as u32)
}

pub fn switch(value: &Value) -> Option<bool> {
    match normalize(&text(value)).as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Reads each item of a list. A single value is a list of one.
pub fn list<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value
        .as_array()
        .map_or_else(|| Some(vec![read(value)?]), |items| items.iter().map(&read).collect())
}
