//! Comparing names that people type.

/// A name without the letter case, spaces and punctuation in which spellings differ.
pub fn normalize(name: &str) -> String {
    let is_kept = |letter: &char| !letter.is_whitespace() && !"_-\"'".contains(*letter);
    name.chars().filter(is_kept).flat_map(char::to_lowercase).collect()
}
