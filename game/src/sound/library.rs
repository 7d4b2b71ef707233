//! Reading and decoding sounds, in the background.

use super::{Cue, MUSIC_PEAK};
use crate::rules::Tune;
use fyrox::{
    asset::io::ResourceIo,
    core::{futures::future::join_all, log::Log},
    scene::sound::{SoundBuffer, SoundBufferResource},
};
use planetwalk_level::{sound_file::SoundFile, tasks::Task};
use std::{
    collections::HashMap,
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};
use strum::VariantArray;

/// How many times a second a clip's remaining peak is stored.
const PEAKS_PER_SECOND: usize = 50;
const FULL_SCALE: f32 = 32768.0;
const MENU_CUES: [Cue; 3] = [Cue::MenuMove, Cue::MenuAccept, Cue::MenuBack];

/// A level's music.
#[derive(Clone, PartialEq)]
pub enum Track {
    Tune(Tune),
    /// One of the level's own, which has loaded.
    File(SoundBufferResource),
}

impl Track {
    /// `None` for silence.
    pub fn of_tune(tune: Tune) -> Option<Self> {
        (tune != Tune::Silence).then_some(Self::Tune(tune))
    }
}

/// A decoded sound.
#[derive(Clone)]
pub(super) struct Clip {
    /// Frames a second.
    pub rate: u32,
    channels: usize,
    /// Interleaved. Floats would double the memory that a tune takes.
    samples: Arc<Vec<i16>>,
    /// The loudest sample from each moment to the end.
    peaks: Arc<[f32]>,
}

impl Clip {
    /// An `.ogg` is a loop, and anything else plays once.
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self, Box<dyn Error>> {
        let (mut file, mut samples) = (SoundFile::open(bytes)?, Vec::new());
        while let Some(block) = file.next_block()? {
            samples.extend(block.samples().iter().copied().map(to_whole));
        }
        if path.extension().is_some_and(|it| it == "ogg") {
            close_loop(&mut samples, file.sample_rate * file.channel_count);
        }
        Self::new(samples, file.sample_rate, file.channel_count)
    }

    /// A designer's music, with its loudest sample a little under the share that music has.
    fn of_music(file: &SoundBufferResource) -> Result<Self, Box<dyn Error>> {
        let file = file.data_ref();
        let Some(SoundBuffer::Generic(sound)) = file.as_loaded_ref() else {
            return Err("it is set to stream".into());
        };
        let finite = |sample: &f32| if sample.is_finite() { *sample } else { 0.0 };
        let peak =
            sound.samples().iter().map(finite).fold(0.01, |peak: f32, it| peak.max(it.abs()));
        let samples = sound.samples().iter().map(|it| finite(it) * (0.95 * MUSIC_PEAK / peak));
        Self::new(samples.map(to_whole).collect(), sound.sample_rate(), sound.channel_count())
    }

    fn new(
        mut samples: Vec<i16>,
        sample_rate: usize,
        channel_count: usize,
    ) -> Result<Self, Box<dyn Error>> {
        samples.shrink_to_fit();
        let per_second = sample_rate.saturating_mul(channel_count);
        if per_second < PEAKS_PER_SECOND || samples.len() < per_second / PEAKS_PER_SECOND {
            return Err("it is too short".into());
        }
        let moments = samples.chunks(per_second / PEAKS_PER_SECOND).rev();
        let mut peak = 0.0f32;
        let mut peaks: Vec<_> = moments
            .map(|moment| {
                peak = moment
                    .iter()
                    .fold(peak, |peak, &it| peak.max(f32::from(it).abs() / FULL_SCALE));
                peak
            })
            .collect();
        peaks.reverse();
        let rate = sample_rate as u32;
        Ok(Self { rate, channels: channel_count, samples: Arc::new(samples), peaks: peaks.into() })
    }

    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    /// Left and right.
    pub fn frame(&self, index: usize) -> [f32; 2] {
        let sample = |ear: usize| self.samples[index * self.channels + ear.min(self.channels - 1)];
        [0, 1].map(|ear| f32::from(sample(ear)) / FULL_SCALE)
    }

    /// The loudest sample from this many seconds in.
    pub fn peak_after(&self, seconds: f32) -> f32 {
        self.peaks.get((seconds * PEAKS_PER_SECOND as f32) as usize).copied().unwrap_or(0.0)
    }
}

fn to_whole(sample: f32) -> i16 {
    (sample * FULL_SCALE).round() as i16
}

/// The decoder keeps the padding at the end of a Vorbis file, and the codec blurs both ends, so as
/// it stands a loop would click. Each loop is therefore a whole number of seconds, followed by its
/// first half second again. The start is faded in from that repeat, which is then cut off.
fn close_loop(samples: &mut Vec<i16>, per_second: usize) {
    let repeat = samples.split_off(samples.len() - samples.len() % per_second.max(1));
    let length = repeat.len().min(per_second / 4);
    for (place, (start, &end)) in samples.iter_mut().zip(&repeat[..length]).enumerate() {
        let (from, to) = (f32::from(end), f32::from(*start));
        *start = (from + (to - from) * place as f32 / length as f32).round() as i16;
    }
}

pub fn tune_file(tune: Tune) -> String {
    format!("{}.ogg", tune.as_ref().to_lowercase())
}

/// Every cue, and the tune that was last asked for. A sound that will not load is logged and left
/// out.
pub struct Library {
    io: Arc<dyn ResourceIo>,
    folder: PathBuf,
    /// By file name, or for a level's own music by its id.
    clips: HashMap<String, Clip>,
    tune: Option<String>,
    tasks: Vec<Task<Vec<(String, Clip)>>>,
    has_all_cues: bool,
}

impl Library {
    pub fn new(io: Arc<dyn ResourceIo>, folder: PathBuf) -> Self {
        let (clips, tune, tasks, has_all_cues) = Default::default();
        let mut library = Self { io, folder, clips, tune, tasks, has_all_cues };
        library.load(MENU_CUES.iter().flat_map(|cue| cue.files()).collect());
        library
    }

    /// Starts loading the cues that only a level has. The title screen need not wait for them.
    pub fn load_all_cues(&mut self) {
        if !std::mem::replace(&mut self.has_all_cues, true) {
            let others = Cue::VARIANTS.iter().filter(|cue| !MENU_CUES.contains(cue));
            self.load(others.flat_map(|cue| cue.files()).collect());
        }
    }

    /// Takes in what has been decoded, and frees the tunes that are no longer wanted.
    pub fn update(&mut self) {
        self.clips.extend(self.tasks.extract_if(.., |task| task.is_done()).flat_map(Task::join));
        self.clips.retain(|file, _| file.ends_with(".wav") || self.tune.as_ref() == Some(file));
    }

    pub fn get(&self, file: &str) -> Option<&Clip> {
        self.clips.get(file)
    }

    /// Asks for a track in place of the last, and returns it once it is decoded.
    pub fn track(&mut self, track: &Track) -> Option<&Clip> {
        let name = match track {
            Track::Tune(tune) => tune_file(*tune),
            Track::File(file) => file.resource_uuid().to_string(),
        };
        if self.tune.replace(name.clone()).as_ref() != Some(&name) {
            match track {
                Track::Tune(_) => self.load(vec![name.clone()]),
                Track::File(file) => self.load_music(name.clone(), file.clone()),
            }
        }
        self.clips.get(&name)
    }

    fn load_music(&mut self, name: String, file: SoundBufferResource) {
        self.tasks.push(Task::spawn_at_low_priority(async move || {
            let clip = Clip::of_music(&file);
            let clip =
                clip.inspect_err(|error| Log::warn(format!("Cannot play the music: {error}")));
            Vec::from_iter(clip.map(|clip| (name, clip)))
        }));
    }

    fn load(&mut self, files: Vec<String>) {
        let (io, folder) = (self.io.clone(), self.folder.clone());
        self.tasks.push(Task::spawn_at_low_priority(async move || {
            let load = async |file: String| {
                let path = folder.join(&file);
                let bytes = io.load_file(&path).await.map_err(|error| error.to_string().into());
                let clip = bytes.and_then(|bytes| Clip::decode(&path, bytes));
                let warn =
                    |error: &_| Log::warn(format!("Cannot play {}: {error}", path.display()));
                Some((file, clip.inspect_err(warn).ok()?))
            };
            join_all(files.into_iter().map(load)).await.into_iter().flatten().collect()
        }));
    }
}
