//! Decodes a pack's sounds. A small file can hold hours, and the engine would decode them all.

use crate::validate::{Limit, Reason, catch_panic};
use fyrox::scene::sound::{DataSource, SoundBuffer};
use std::io::Cursor;
use symphonia::{
    core::{audio::SampleBuffer, io::MediaSourceStream},
    default::{get_codecs, get_probe},
};

/// The samples of the sounds that have been decoded.
#[derive(Default)]
pub(super) struct SampleCount(u64);

impl SampleCount {
    pub fn decode(&mut self, bytes: Vec<u8>) -> Result<SoundBuffer, Reason> {
        let samples = catch_panic(|| self.samples(bytes))??;
        SoundBuffer::raw_generic(samples).map_err(|_| Reason::damaged("it is not mono or stereo"))
    }

    fn samples(&mut self, bytes: Vec<u8>) -> Result<DataSource, Reason> {
        let damaged = |error: symphonia::core::errors::Error| Reason::damaged(&error.to_string());
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let (hint, format, metadata) = Default::default();
        let mut file =
            get_probe().format(&hint, stream, &format, &metadata).map_err(damaged)?.format;
        let track = file.tracks().first().map(|track| track.codec_params.clone());
        let track = track.ok_or_else(|| Reason::damaged("it has no sound"))?;
        let channel_count = track.channels.map_or(0, |channels| channels.count());
        let claimed = track.n_frames.unwrap_or(0).saturating_mul(channel_count as u64);
        Limit::MEGASAMPLES.check_millions(self.0.saturating_add(claimed))?;

        let mut decoder = get_codecs().make(&track, &Default::default()).map_err(damaged)?;
        let mut samples = Vec::with_capacity(claimed as usize);
        while let Ok(packet) = file.next_packet() {
            let decoded = decoder.decode(&packet).map_err(damaged)?;
            let mut block = SampleBuffer::<f32>::new(decoded.capacity() as u64, *decoded.spec());
            block.copy_interleaved_ref(decoded);
            self.0 += block.len() as u64;
            Limit::MEGASAMPLES.check_millions(self.0)?;
            samples.extend_from_slice(block.samples());
        }
        let sample_rate = track.sample_rate.unwrap_or(0) as usize;
        Ok(DataSource::Raw { sample_rate, channel_count, samples })
    }
}
