//! Text that the game's fonts cannot draw.

use super::drawable::is_drawable;
use crate::{
    rules::{Hint, LevelInfo, Publishing},
    scenery::Speaker,
};
use fyrox::{graph::SceneGraph, scene::graph::Graph};
use planetwalk_kit::Problem;
use std::collections::BTreeSet;

/// A message names at most this many letters.
const MAX_NAMED: usize = 12;

pub(super) fn mistakes(graph: &Graph) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (handle, node) in graph.pair_iter().filter(|(_, node)| node.is_globally_enabled()) {
        let (info, hint) = (node.try_get_script::<LevelInfo>(), node.try_get_script::<Hint>());
        let speaker = node.try_get_script::<Speaker>();
        let lines = speaker.map(|it| it.lines.concat().into());
        let texts = [
            ("LevelInfo's title", info.map(|it| &it.title)),
            ("LevelInfo's tagline", info.map(|it| &it.tagline)),
            ("Publishing's author", node.try_get_script::<Publishing>().map(|it| &it.author)),
            ("Hint's text", hint.map(|it| &it.text)),
            ("Speaker's name", speaker.map(|it| &it.name)),
            ("Speaker's text", lines.as_ref()),
        ];
        for (field, text) in texts {
            let letters = text.into_iter().flat_map(|text| text.chars());
            let missing: BTreeSet<_> = letters.filter(|&letter| !is_drawable(letter)).collect();
            let named: Vec<_> =
                missing.iter().take(MAX_NAMED).map(|it| format!("{it:?}")).collect();
            if !named.is_empty() {
                let what =
                    format!("{field} has letters that cannot be drawn: {}", named.join(", "));
                let fix = "write it in Latin, Greek or Cyrillic letters";
                problems.push(Problem::new(graph, handle, what, fix));
            }
        }
    }
    problems
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};

    #[test]
    fn a_spoken_line_is_checked_as_a_hint_is() {
        let (mut graph, mut speaker) = (Graph::new(), Speaker::default());
        *speaker.lines = vec!["Hello".into(), "星".into()];
        PivotBuilder::new(BaseBuilder::new().with_script(speaker)).build(&mut graph);
        let [problem] = &mistakes(&graph)[..] else { panic!("not one mistake") };
        assert!(problem.to_string().contains("Speaker's text has letters"), "{problem}");
    }
}
