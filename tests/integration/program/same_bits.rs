//! The stored runs, on a system whose maths library rounds differently.

use super::*;
use rayon::prelude::*;

fn compile(to: &Path, flags: &[&str]) {
    let mut compiler = Command::new("cc");
    compiler.args(["fixtures/nudged_maths.c", "-fno-builtin", "-ldl", "-lm"]).args(flags);
    printed(compiler.arg("-o").arg(to));
}

#[test]
fn every_stored_run_reaches_its_stored_state_under_a_nudged_maths_library() {
    let project = Project::new();
    let [library, probe] = ["nudged.so", "probe"].map(|name| project.path(name));
    compile(&library, &["-shared", "-fPIC"]);
    compile(&probe, &["-DPROBE"]);
    let plain = printed(&mut Command::new(&probe));
    assert_ne!(printed(Command::new(&probe).env("LD_PRELOAD", &library)), plain);

    let data = fs::canonicalize("../data").unwrap();
    let folders = [data.join("levels"), fs::canonicalize("fixtures/stardust").unwrap()];
    let files =
        folders.iter().flat_map(|it| fs::read_dir(it).unwrap()).map(|it| it.unwrap().path());
    let runs: Vec<_> = files.filter(|it| it.extension() == Some("replay".as_ref())).collect();
    assert!(runs.len() >= 18, "{runs:?}");
    runs.par_iter().for_each(|run| {
        let mut game = project.command("replay --headless");
        game.arg(run).env("PLANETWALK_DATA", &data).env("LD_PRELOAD", &library);
        assert_eq!(printed(&mut game), format!("{}\n", Replay::load(run).unwrap()));
    });
}
