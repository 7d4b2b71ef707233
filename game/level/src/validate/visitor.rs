//! Reading parts of a parsed scene file, without making a scene of it.

use super::catch_panic;
use fyrox::core::visitor::{Visit, Visitor, error::VisitError};

pub(crate) fn value<T: Visit + Default>(
    section: &mut Visitor,
    name: &str,
) -> Result<T, VisitError> {
    let mut value = T::default();
    let outcome = catch_panic(|| value.visit(name, section));
    outcome.unwrap_or_else(|_| Err(VisitError::User(format!("the engine cannot read {name}"))))?;
    Ok(value)
}

pub(super) fn items<T>(
    section: &mut Visitor,
    list: &str,
    read: impl Fn(&mut Visitor) -> Result<T, VisitError>,
) -> Result<Vec<T>, VisitError> {
    within(section, &[list], |list| {
        let length: u32 = value(list, "Length")?;
        (0..length).map(|index| within(list, &[&format!("Item{index}")], &read)).collect()
    })
}

pub(crate) fn within<T>(
    section: &mut Visitor,
    path: &[&str],
    read: impl FnOnce(&mut Visitor) -> Result<T, VisitError>,
) -> Result<T, VisitError> {
    match path.split_first() {
        Some((name, rest)) => within(&mut *section.enter_region(name)?, rest, read),
        None => read(section),
    }
}
