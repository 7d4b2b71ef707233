//! The stream to the sound device. The engine's own buffers about 0.1 s, so the game opens another.

use super::mixer::Mixer;
use crate::platform::SOUND_BLOCK_MILLISECONDS;
use cpal::{
    BufferSize, Stream, StreamConfig, StreamError, SupportedBufferSize,
    traits::{DeviceTrait, HostTrait, StreamTrait},
};
use fyrox::core::{log::Log, parking_lot::Mutex};
use planetwalk_level::{
    clock::{self, Instant},
    tasks::Task,
};
use std::{
    error::Error,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

/// The time between two tries at opening a device.
const RETRY_INTERVAL: Duration = Duration::from_secs(3);

/// Plays a mixer on the default device, whenever there is one.
pub(super) struct Output {
    mixer: Arc<Mutex<Mixer>>,
    state: State,
    has_failed: bool,
}

enum State {
    Opening(Task<Result<Playing, String>>),
    Playing(Playing),
    Waiting(Instant),
}

struct Playing {
    _stream: Stream,
    is_lost: Arc<AtomicBool>,
}

impl Output {
    pub fn new(mixer: Arc<Mutex<Mixer>>) -> Self {
        Self { mixer, state: State::Waiting(clock::now()), has_failed: false }
    }

    /// Call every tick. Returns whether the mixer is being played.
    pub fn update(&mut self) -> bool {
        let later = || State::Waiting(clock::now() + RETRY_INTERVAL);
        self.state = match std::mem::replace(&mut self.state, later()) {
            State::Waiting(until) if clock::now() >= until => {
                let mixer = self.mixer.clone();
                State::Opening(Task::spawn(async || open(mixer).map_err(|it| it.to_string())))
            }
            State::Opening(task) if task.is_done() => match task.join() {
                Ok(playing) => State::Playing(playing),
                Err(error) => {
                    if !std::mem::replace(&mut self.has_failed, true) {
                        Log::info(format!("No sound device: {error}"));
                    }
                    later()
                }
            },
            State::Playing(playing) if playing.is_lost.load(Ordering::Relaxed) => {
                Log::info("The sound device has gone.");
                // Closing a stream waits for its thread, which a lost device may hold up.
                Task::spawn(async || drop(playing));
                later()
            }
            same => same,
        };
        matches!(self.state, State::Playing(_))
    }
}

fn open(mixer: Arc<Mutex<Mixer>>) -> Result<Playing, Box<dyn Error>> {
    silence_alsa();
    let device = cpal::default_host().default_output_device().ok_or("there is none")?;
    let usual = device.default_output_config()?;
    let (channels, rate) = (usual.channels(), usual.sample_rate());
    let mut block = rate * SOUND_BLOCK_MILLISECONDS / 1000;
    if let SupportedBufferSize::Range { min, max } = *usual.buffer_size() {
        block = block.max(min).min(max);
    }
    let is_lost = Arc::new(AtomicBool::new(false));
    let report = is_lost.clone();
    let stream = device.build_output_stream(
        &StreamConfig { channels, sample_rate: rate, buffer_size: BufferSize::Fixed(block) },
        move |output: &mut [f32], _| mixer.lock().render(output, channels.into(), rate),
        move |error| {
            if !matches!(error, StreamError::BufferUnderrun) {
                report.store(true, Ordering::Relaxed);
            }
        },
        None,
    )?;
    stream.play()?;
    Log::info(format!("Sound plays in blocks of {block} frames at {rate} Hz."));
    Ok(Playing { _stream: stream, is_lost })
}

/// With no sound card, ALSA prints a screenful while this thread looks for one.
pub fn silence_alsa() {
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_char, c_int, c_void};
        type Text = *const c_char;
        type Handler = extern "C" fn(Text, c_int, Text, c_int, Text, *mut c_void);

        #[link(name = "asound")]
        unsafe extern "C" {
            fn snd_lib_error_set_local(handler: Handler) -> Option<Handler>;
        }
        extern "C" fn ignore(_: Text, _: c_int, _: Text, _: c_int, _: Text, _: *mut c_void) {}

        // SAFETY: the declarations match alsa/error.h, and the handler reads none of its arguments.
        unsafe { snd_lib_error_set_local(ignore) };
    }
}
