//! Values as people write them.

use crate::settings::plain;
use toml::Value;

/// `90`, `90.0` and `"90"` are all the same, and `70%` is 0.7.
pub(super) fn number(value: &Value) -> Option<f64> {
    let number = match value {
        Value::Integer(whole) => *whole as f64,
        Value::Float(number) => *number,
        Value::String(text) => match text.trim().strip_suffix('%') {
            Some(percent) => percent.trim().parse::<f64>().ok()? / 100.0,
            None => text.trim().trim_end_matches(['°', '×']).parse().ok()?,
        },
        _ => return None,
    };
    number.is_finite().then_some(number)
}

pub(super) fn count(value: &Value) -> Option<u32> {
    number(value).filter(|&it| f64::from(it as u32) == it).map(|it| it as u32)
}

pub(super) fn switch(value: &Value) -> Option<bool> {
    match value {
        Value::Boolean(is_on) => Some(*is_on),
        Value::Integer(digit @ (0 | 1)) => Some(*digit == 1),
        Value::String(word) => match plain(word).as_str() {
            "true" | "on" | "yes" => Some(true),
            "false" | "off" | "no" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

/// A single value is a list of one.
pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
