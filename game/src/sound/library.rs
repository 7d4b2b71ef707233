//! Reading and decoding sounds, away from the game's thread.

use super::Cue;
use crate::rules::Tune;
use fyrox::{
    core::log::Log,
    scene::sound::{DataSource, SoundBuffer, SoundBufferResource},
};
use std::{
    collections::HashMap,
    error::Error,
    fmt,
    path::{Path, PathBuf},
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

const FOLDER: &str = "data/sounds";
/// How many times a second a clip's remaining peak is noted.
const PEAKS_PER_SECOND: usize = 50;

/// A decoded sound.
#[derive(Clone)]
pub(super) struct Clip {
    pub buffer: SoundBufferResource,
    /// The loudest sample from each moment to the end.
    peaks: Arc<[f32]>,
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a clip")
    }
}

impl Clip {
    /// An `.ogg` is a loop, and anything else plays once.
    pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<Self, Box<dyn Error>> {
        let mut decoded = SoundBuffer::raw_generic(DataSource::from_memory(bytes))?;
        let (sample_rate, channel_count) = (decoded.sample_rate(), decoded.channel_count());
        let per_second = sample_rate * channel_count;
        let samples = match path.extension().is_some_and(|it| it == "ogg") {
            true => close_loop(decoded.samples_mut(), per_second).to_vec(),
            false => decoded.samples().to_vec(),
        };
        // The engine panics at a sound of no length.
        if per_second < PEAKS_PER_SECOND || samples.len() < per_second / PEAKS_PER_SECOND {
            return Err("it is too short".into());
        }
        let moments = samples.chunks(per_second / PEAKS_PER_SECOND).rev();
        let mut peak = 0.0f32;
        let mut peaks: Vec<_> = moments
            .map(|moment| {
                peak = moment.iter().fold(peak, |peak, sample| peak.max(sample.abs()));
                peak
            })
            .collect();
        peaks.reverse();
        let whole =
            SoundBuffer::raw_generic(DataSource::Raw { sample_rate, channel_count, samples });
        Ok(Self { buffer: SoundBufferResource::new_embedded(whole?), peaks: peaks.into() })
    }

    /// The loudest sample from this many seconds in.
    pub fn peak_after(&self, seconds: f32) -> f32 {
        self.peaks.get((seconds * PEAKS_PER_SECOND as f32) as usize).copied().unwrap_or(0.0)
    }
}

/// The engine plays the padding at the end of a Vorbis file, and the codec blurs both ends, so as
/// it stands a loop would click. Each is therefore a whole number of seconds, followed by its
/// first half second again. The start is faded in from that repeat, which is then cut off.
fn close_loop(samples: &mut [f32], per_second: usize) -> &[f32] {
    let (body, repeat) = samples.split_at_mut(samples.len() - samples.len() % per_second.max(1));
    let length = repeat.len().min(per_second / 4);
    for (place, (start, end)) in body.iter_mut().zip(&repeat[..length]).enumerate() {
        *start = end + (*start - end) * place as f32 / length as f32;
    }
    body
}

pub(super) fn path_of_take(take: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{take}.wav"))
}

pub(super) fn path_of_tune(tune: Tune) -> PathBuf {
    Path::new(FOLDER).join(format!("{}.ogg", tune.as_ref().to_lowercase()))
}

/// Every cue, and the one tune that was last asked for. A sound that will not load is logged and
/// left out.
#[derive(Debug)]
pub(super) struct Library {
    orders: Sender<PathBuf>,
    arrivals: Receiver<(PathBuf, Clip)>,
    clips: HashMap<PathBuf, Clip>,
    tune: Option<Tune>,
}

impl Library {
    pub fn open(read: impl Fn(&Path) -> Result<Vec<u8>, Box<dyn Error>> + Send + 'static) -> Self {
        let ((orders, wanted), (deliver, arrivals)) = (mpsc::channel::<PathBuf>(), mpsc::channel());
        thread::spawn(move || {
            let cues = Cue::ALL.into_iter().flat_map(Cue::takes).map(|take| path_of_take(take));
            for path in cues.chain(wanted) {
                match read(&path).and_then(|bytes| Clip::decode(&path, bytes)) {
                    Ok(clip) => drop(deliver.send((path, clip))),
                    Err(error) => Log::warn(format!("Cannot play {}: {error}", path.display())),
                }
            }
        });
        Self { orders, arrivals, clips: HashMap::new(), tune: None }
    }

    /// Takes in what has been decoded since.
    pub fn receive(&mut self) {
        let wanted = self.tune.map(path_of_tune);
        let is_wanted = |path: &PathBuf| {
            path.extension().is_some_and(|it| it == "wav") || wanted.as_ref() == Some(path)
        };
        self.clips.extend(self.arrivals.try_iter().filter(|(path, _)| is_wanted(path)));
    }

    pub fn take(&self, take: &str) -> Option<&Clip> {
        self.clips.get(&path_of_take(take))
    }

    /// Asks for a tune, in place of the last, and gives it once it is there.
    pub fn tune(&mut self, tune: Tune) -> Option<&Clip> {
        if self.tune != Some(tune) {
            self.tune.replace(tune).and_then(|old| self.clips.remove(&path_of_tune(old)));
            // The thread lasts as long as the library does.
            drop(self.orders.send(path_of_tune(tune)));
        }
        self.clips.get(&path_of_tune(tune))
    }
}
