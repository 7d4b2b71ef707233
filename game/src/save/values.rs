//! Values as people write them: in TOML, or as bare words such as `True`, `high` and `70%`.

use crate::spelling::normalize;
use toml::Value;

/// A TOML string without its quotes, a TOML number in decimal, and anything else as it is written.
pub fn text(written: &str) -> String {
    match written.parse() {
        Ok(Value::String(text)) => text,
        Ok(number @ (Value::Integer(_) | Value::Float(_))) => number.to_string(),
        _ => written.to_owned(),
    }
}

/// `90`, `90.0` and `"90"` are all the same, and `70%` is 0.7.
pub fn number(written: &str) -> Option<f64> {
    let text = text(written);
    let number: f64 = match text.trim().strip_suffix('%') {
        Some(percent) => percent.trim().parse::<f64>().ok()? / 100.0,
        None => text.trim().trim_end_matches(['°', '×']).parse().ok()?,
    };
    number.is_finite().then_some(number)
}

pub fn count(written: &str) -> Option<u32> {
    number(written).filter(|&it| f64::from(it as u32) == it).map(|it| it as u32)
}

pub fn switch(written: &str) -> Option<bool> {
    match normalize(&text(written)).as_str() {
        "true" | "on" | "yes" => Some(true),
        "false" | "off" | "no" => Some(false),
        _ => count(written).filter(|&digit| digit <= 1).map(|digit| digit == 1),
    }
}

/// Reads each item of a list. A single value is a list of one.
pub fn list<T>(written: &str, read: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    match written.parse() {
        Ok(Value::Array(items)) => items.iter().map(|item| read(&item.to_string())).collect(),
        _ => Some(vec![read(written)?]),
    }
}
