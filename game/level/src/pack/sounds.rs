//! Decodes a pack's sounds. A small file can hold hours, and the engine would decode them all.

use crate::{
    sound_file::SoundFile,
    validate::{Limit, Reason, catch_panic},
};
use fyrox::scene::sound::{DataSource, SoundBuffer};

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
        let mut file = SoundFile::open(bytes).map_err(damaged)?;
        Limit::MEGASAMPLES.check_millions(self.0.saturating_add(file.claimed_samples))?;

        let mut samples = Vec::with_capacity(file.claimed_samples as usize);
        while let Some(block) = file.next_block().map_err(damaged)? {
            self.0 += block.len() as u64;
            Limit::MEGASAMPLES.check_millions(self.0)?;
            samples.extend_from_slice(block.samples());
        }
        let SoundFile { sample_rate, channel_count, .. } = file;
        Ok(DataSource::Raw { sample_rate, channel_count, samples })
    }
}
