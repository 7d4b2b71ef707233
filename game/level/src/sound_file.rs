//! Decodes a sound file a block at a time. The engine would make floats of it all at once.

use std::io::Cursor;
use symphonia::{
    core::{
        audio::SampleBuffer, codecs::Decoder, errors::Error, formats::FormatReader,
        io::MediaSourceStream,
    },
    default::{get_codecs, get_probe},
};

/// A sound file that is being decoded.
pub struct SoundFile {
    /// Frames a second.
    pub sample_rate: usize,
    /// Samples a frame.
    pub channel_count: usize,
    /// How many samples the file says that it has.
    pub claimed_samples: u64,
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn Decoder>,
}

impl SoundFile {
    /// Reads the file's header.
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let (hint, format, metadata) = Default::default();
        let packets = get_probe().format(&hint, stream, &format, &metadata)?.format;
        let track = &packets.tracks().first().ok_or(Error::DecodeError("no sound"))?.codec_params;
        let channel_count = track.channels.map_or(0, |channels| channels.count());
        Ok(Self {
            sample_rate: track.sample_rate.unwrap_or(0) as usize,
            channel_count,
            claimed_samples: track.n_frames.unwrap_or(0).saturating_mul(channel_count as u64),
            decoder: get_codecs().make(track, &Default::default())?,
            packets,
        })
    }

    /// The next samples, interleaved, or `None` at the end.
    pub fn next_block(&mut self) -> Result<Option<SampleBuffer<f32>>, Error> {
        let Ok(packet) = self.packets.next_packet() else { return Ok(None) };
        let decoded = self.decoder.decode(&packet)?;
        let mut block = SampleBuffer::new(decoded.capacity() as u64, *decoded.spec());
        block.copy_interleaved_ref(decoded);
        Ok(Some(block))
    }
}
