//! Times, levels and errors as text.

use crate::{
    campaign::{LevelEntry, Section},
    model::Model,
    rules::TICKS_PER_SECOND,
};

pub const LOAD_ERROR_HEADING: &str = "This level cannot be played";

/// As `1:07.25`.
pub fn time(ticks: u32) -> String {
    let hundredths = (u64::from(ticks) * 100 + 30) / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// As `1:07`, where that is exact.
pub fn round_time(ticks: u32) -> String {
    time(ticks).trim_end_matches(".00").to_owned()
}

/// The line of capitals over a level's title.
pub fn overline(level: &LevelEntry, model: &Model) -> String {
    match model.catalogue.number(level) {
        Some(number) => format!("LEVEL {number}"),
        None if !level.listing.author.is_empty() => {
            format!("BY {}", level.listing.author.to_uppercase())
        }
        None if level.section == Section::Bonus => "BONUS LEVEL".to_owned(),
        None if level.listing.is_playground => "PLAYGROUND".to_owned(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_show_minutes_seconds_and_the_nearest_hundredth() {
        assert_eq!([0, 1, 3599, 4035].map(time), ["0:00.00", "0:00.02", "0:59.98", "1:07.25"]);
        assert_eq!([3600, 4035].map(round_time), ["1:00", "1:07.25"]);
    }
}
