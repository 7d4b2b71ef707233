//! The scenario runner itself: it must fail what is false and refuse what it does not understand.

use std::{
    fs,
    process::{Command, Output},
};
use tempfile::TempDir;

/// A ball and a jumper fall 4.9 m in the second that this lasts.
const FALL: &str = r#"
seconds = 1.0
[[node]]
name = "ball"
at = [5, 0, 0]
body = "dynamic"
ball = 0.5
[[node]]
name = "post"
at = [0, 0, 9]
[player]
[player.CharacterJumper]
"#;

fn run(extra: &str) -> (Output, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("fall.toml"), format!("{FALL}{extra}")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_scenario"));
    command.args(["--trace", "out", "fall.toml"]).current_dir(folder.path());
    (command.output().unwrap(), folder)
}

fn expect(keys: &str) -> String {
    format!("[[expect]]\n{}\n", keys.replace(", ", "\n"))
}

#[test]
fn each_measure_passes_when_true_and_fails_when_false() {
    // The values are worked out on paper.
    let cases = [
        ("measure = 'y', at = 1", -4.9),
        ("measure = 'y', at = 0.5", -1.225),
        ("measure = 'y', take = 'min'", -4.9),
        ("measure = 'y', from = 0.5, take = 'max'", -1.225),
        ("measure = 'y', from = 0.5, take = 'span'", 3.675),
        ("measure = 'x', of = 'ball'", 5.0),
        ("measure = 'z', frame = 'post'", -9.0),
        ("measure = 'radius', frame = 'ball'", 5.0),
        ("measure = 'drift', from = 0.5, take = 'max'", 3.675),
        ("measure = 'speed', take = 'mean'", 4.9),
        ("measure = 'speed', at = 0", 0.0),
        ("measure = 'grounded'", 0.0),
        ("measure = 'tilt', at = 1", 180.0),
        ("measure = 'lean'", 0.0),
        ("measure = 'turned', from = 0.5, take = 'max'", 45.0),
    ];
    let all = |off_by: f64| {
        let range = |value: f64| {
            format!("min = {}, max = {}", value + off_by - 0.03, value + off_by + 0.03)
        };
        let expects = cases.map(|(keys, value)| expect(&format!("{keys}, {}", range(value))));
        run(&format!("[[input]]\nfrom = 0\nto = 1\nturn = 90\n{}", expects.concat())).0
    };
    let (right, wrong) = (all(0.0), all(0.1));
    assert_eq!(right.status.code(), Some(0), "{right:?}");
    assert_eq!(wrong.status.code(), Some(1));
    assert_eq!(String::from_utf8_lossy(&wrong.stdout).matches("; expected ").count(), cases.len());
}

#[test]
fn a_failing_run_still_writes_its_trace() {
    let (output, folder) = run(&expect("measure = 'y', min = 0"));
    assert_eq!(output.status.code(), Some(1));
    let trace = fs::read_to_string(folder.path().join("out/fall.CharacterJumper.csv")).unwrap();
    assert_eq!(trace.lines().next(), Some("t,node,x,y,z,qx,qy,qz,qw,grounded"));
    let rows = |name: &str| trace.lines().filter(|line| line.contains(name)).count();
    assert_eq!([rows(",player,"), rows(",ball,"), rows(",post,")], [60, 60, 1]);
    assert!(trace.lines().last().unwrap().starts_with("1.000000,player,0,-4.9"), "{trace}");
}

#[test]
fn bad_input_is_named_and_exits_2() {
    let cases = [
        ("jump_sped = 3\n".to_owned(), "jump_sped"),
        ("steering = 'Boat'\n".to_owned(), "Boat"),
        ("jump_speed = 'high'\n".to_owned(), "jump_speed"),
        ("[[node]]\nname = 'x'\ncolour = 1\n".to_owned(), "colour"),
        ("[[node]]\nname = 'x'\nball = -1\n".to_owned(), "node \"x\""),
        ("[[node]]\nname = 'ball'\n".to_owned(), "taken"),
        ("[[node]]\nname = 'x'\n[node.Orbit]\naround = 'sun'\n".to_owned(), "sun"),
        (
            "[[node]]\nname = 'x'\nvertices = [[0, 0, 0]]\ntriangles = [[0, 1, 2]]\n".to_owned(),
            "triangles",
        ),
        ("[[input]]\nfrom = 0\nto = 1\nfly = true\n".to_owned(), "fly"),
        (expect("measure = 'height', min = 0"), "height"),
        (expect("measure = 'y', of = 'ghost', min = 0"), "ghost"),
        (expect("measure = 'y', at = 5, min = 0"), "outside the run"),
        (expect("measure = 'y'"), "`min`"),
    ];
    for (extra, named) in cases {
        let (output, _) = run(&extra);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{extra}");
        assert!(message.contains("fall.toml") && message.contains(named), "{message}");
    }
}
