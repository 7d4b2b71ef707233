//! `planetwalk publish`: proving a level, and writing its pack.

mod picture;
mod runs;

use crate::{
    DataFolder, Error, check, crash, log, output,
    prove::{NOT_PROVED, print_mistakes},
    search, terminal,
    viewpoint::Viewpoint,
};
use clap::Args;
use planetwalk_game::{
    Level, LevelLoader,
    replay::Replay,
    rules::{Publishing, seconds},
};
use planetwalk_level::{
    pack::{self, MedalTimes},
    prove::Checked,
    publish::PackContents,
    storage,
};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

#[derive(Debug, Args)]
#[command(after_help = "The defaults are those of the level's Publishing script, if it has one.")]
pub struct Arguments {
    /// A level's name, or the path of an .rgs file
    level: PathBuf,

    /// The pack to write, such as moon.planetwalk
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The title that players see [default: the level's]
    #[arg(long)]
    title: Option<String>,

    /// The name that players see beside it
    #[arg(long)]
    author: Option<String>,

    /// Your own run, which stands as the proof in place of the search
    #[arg(long, value_name = "FILE")]
    run: Option<PathBuf>,

    /// The run that players race, and that medal times follow from [default: the level's par run,
    /// or else --run, or else a route that is found]
    #[arg(long, value_name = "FILE")]
    par: Option<PathBuf>,

    /// The time for gold [default: 1.5 times par]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    gold: Option<f64>,

    /// The time for silver [default: 2.25 times par]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    silver: Option<f64>,

    /// The time for bronze [default: 4 times par]
    #[arg(long, value_name = "SECONDS", value_parser = parse_time)]
    bronze: Option<f64>,

    /// The picture for the list of levels [default: the PNG beside the level, or else the player's
    /// first view]
    #[arg(long, value_name = "FILE", conflicts_with = "camera")]
    picture: Option<PathBuf>,

    /// Take the picture from here, as `screenshot` does
    #[arg(long, value_name = Viewpoint::FORMAT, allow_hyphen_values = true)]
    camera: Option<Viewpoint>,

    /// Give up each search after this long
    #[arg(long, value_name = "N", default_value_t = 600,
          value_parser = clap::value_parser!(u64).range(1..=search::MAX_SECONDS))]
    seconds: u64,

    /// The same seed gives the same pack
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

fn parse_time(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 3600.0);
    seconds.ok_or("give seconds above 0 and up to 3600")
}

pub fn run(data: &DataFolder, arguments: &Arguments) -> Result<(), Error> {
    let (path, out) = (&data.find_level(&arguments.level)?, &arguments.out);
    check_paths(path, out)?;
    let given_picture = picture::given(arguments, path)?;
    log::start();
    let loader = data.loader();
    let Checked { mistakes, level } = check::checked(&loader, path)?;
    print_mistakes(&mistakes);
    let source = level.filter(|_| mistakes.is_empty());
    let source = source.ok_or_else(|| not_published(path, "Fix: mend its mistakes."))?;
    let settings = source.script::<Publishing>().cloned().unwrap_or_default();
    let medals = medal_times(arguments, &settings);
    let mut contents = PackContents::gather(&loader, path)?;
    let author = arguments.author.as_ref().unwrap_or(&settings.author);
    contents.describe(arguments.title.as_deref(), author, medals);

    // What is proved is the level as a player's game will read it.
    let folder = TempDir::new().map_err(|error| output::unwritable(out, error))?;
    let draft = folder.path().join(out.file_name().unwrap_or_default());
    let level = load_draft(&loader, &contents, &draft, path)?;
    let par = runs::prove_and_choose_par(&level, path, arguments, &settings)?;
    check_medal_times(medals, &par, path)?;
    contents.par = Some(par);
    contents.picture = given_picture.or_else(|| picture::take(&draft, arguments.camera));

    let size = write(&contents, out)?;
    contents.own_files().for_each(|file| terminal::output(format_args!("packed: {file}")));
    terminal::output(format_args!("wrote {}, {} kB", out.display(), size.div_ceil(1000)));
    Ok(())
}

fn check_paths(level: &Path, out: &Path) -> Result<(), Error> {
    if pack::is_pack(level) {
        let reason = "this is a pack already".to_owned();
        return Err(Error::BadInput {
            path: level.into(),
            reason,
            fix: "give the level's .rgs file",
        });
    } else if !pack::is_pack(out) {
        return Err(output::unwritable(out, "its name must end in .planetwalk"));
    }
    output::check_place(out)
}

fn not_published(level: &Path, advice: &str) -> Error {
    terminal::output("not published");
    terminal::report(format_args!("{}: the level is not published. {advice}", level.display()));
    Error::Reported(NOT_PROVED)
}

fn load_draft(
    loader: &LevelLoader,
    contents: &PackContents,
    draft: &Path,
    source: &Path,
) -> Result<Level, Error> {
    write(contents, draft)?;
    let level = crash::expecting(Error::DamagedLevel(source.into()), || loader.load(draft));
    Ok(level.map_err(|error| error.about(source))?)
}

/// Returns the file's size.
fn write(contents: &PackContents, file: &Path) -> Result<usize, Error> {
    let write = |bytes: Vec<u8>| storage::write(file, &bytes).map(|()| bytes.len());
    contents.to_bytes().and_then(write).map_err(|error| output::unwritable(file, error))
}

fn medal_times(arguments: &Arguments, settings: &Publishing) -> MedalTimes {
    // Hundredths, so that the pack says 12.3 and not 12.300000190734863.
    let chosen =
        |seconds: f32| (seconds > 0.0).then(|| (f64::from(seconds) * 100.0).round() / 100.0);
    MedalTimes {
        gold: arguments.gold.or(chosen(*settings.gold)),
        silver: arguments.silver.or(chosen(*settings.silver)),
        bronze: arguments.bronze.or(chosen(*settings.bronze)),
    }
}

fn check_medal_times(medals: MedalTimes, par: &Replay, level: &Path) -> Result<(), Error> {
    let par = Some((seconds(par.timed_ticks()) * 100.0).floor() / 100.0);
    let all =
        [("par", par), ("gold", medals.gold), ("silver", medals.silver), ("bronze", medals.bronze)];
    let times: Vec<_> = all.into_iter().filter_map(|(name, time)| Some((name, time?))).collect();
    let Some(&[(harder, longer), (easier, shorter)]) =
        times.windows(2).find(|it| it[0].1 > it[1].1)
    else {
        return Ok(());
    };
    let reason =
        format!("the time for {easier}, {shorter} s, is under that for {harder}, {longer} s");
    Err(Error::BadInput { path: level.into(), reason, fix: "raise it" })
}
