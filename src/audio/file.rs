//! Reading and writing sound files.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use ausnd::{AuError, AuReader, Sample, SampleFormat};
use rodio::decoder::DecoderError;
use rodio::{Decoder, Source};

use super::container::{Container, check_mp3, ogg_frames};
use super::sound::{check_format, cut_short, undecodable};
use super::{MAX_SAMPLES, Sound, SoundError};
use crate::image::surviving;

/// The longest sound in the widest samples, with room for tags and cover art.
const MAX_FILE_BYTES: u64 = 9 * MAX_SAMPLES as u64;

impl Sound {
    /// Reads and decodes a WAV, Ogg Vorbis, MP3, FLAC or AU file, whatever its name ends in.
    ///
    /// # Errors
    /// If the file is missing, damaged or past the limits. The error names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SoundError> {
        let path = path.as_ref();
        let read = || {
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            // What is no sound is refused before the rest of it is read.
            (&mut file).take(12).read_to_end(&mut bytes)?;
            Container::of(&bytes)?;
            if file.metadata()?.len() > MAX_FILE_BYTES {
                return Err(SoundError::TooLong);
            }
            file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
            decode(bytes)
        };
        read().map_err(|cause| SoundError::File {
            path: path.into(),
            cause: Box::new(cause),
        })
    }

    /// Like [`Self::load`], from the bytes of a file.
    ///
    /// # Errors
    /// If the data is damaged or past the limits.
    pub fn decode(bytes: &[u8]) -> Result<Self, SoundError> {
        decode(bytes.to_vec())
    }

    /// The bytes of a 16-bit WAV file.
    pub fn to_wav(&self) -> Vec<u8> {
        const PCM: u32 = 1;
        let (frame_bytes, data_bytes) = (2 * self.channels(), 2 * self.samples().len() as u32);
        let tag = u32::from_le_bytes;
        let riff = [tag(*b"RIFF"), 36 + data_bytes, tag(*b"WAVE")];
        let format = [tag(*b"fmt "), 16, PCM | self.channels() << 16, self.rate()];
        let sizes = [self.rate() * frame_bytes, frame_bytes | 16 << 16];
        let header = [&riff[..], &format, &sizes, &[tag(*b"data"), data_bytes]].concat();
        let mut wav: Vec<u8> = header.into_iter().flat_map(u32::to_le_bytes).collect();
        for sample in self.samples() {
            wav.extend(((sample * 32768.0).round() as i16).to_le_bytes());
        }
        wav
    }
}

fn decode(bytes: Vec<u8>) -> Result<Sound, SoundError> {
    let container = Container::of(&bytes)?;
    let sound = surviving(|| match container {
        Container::Au => decode_au(&bytes),
        _ => decode_with_rodio(bytes, container),
    });
    match sound.ok_or_else(cut_short)?? {
        sound if sound.samples().is_empty() => Err(undecodable("it holds no samples")),
        sound => Ok(sound),
    }
}

fn decode_with_rodio(bytes: Vec<u8>, container: Container) -> Result<Sound, SoundError> {
    let length = bytes.len() as u64;
    let most_frames = match container {
        // The decoder leaves the padding on a stream of a single page, which would spoil a loop.
        Container::Ogg => ogg_frames(&bytes)?,
        Container::Mp3 => check_mp3(&bytes).map(|()| u64::MAX)?,
        _ => u64::MAX,
    };
    let decoder = Decoder::builder()
        .with_data(Cursor::new(bytes))
        .with_byte_len(length)
        // Ogg keeps its length at its end. Allowed to seek, the MP3 reader would guess one.
        .with_seekable(container == Container::Ogg)
        .build()
        .map_err(|error| match error {
            DecoderError::UnrecognizedFormat => undecodable("it is damaged, or in another codec"),
            DecoderError::DecodeError(why) | DecoderError::LimitError(why) => undecodable(why),
            _ => cut_short(),
        })?;
    let (rate, channels) = (decoder.sample_rate().get(), decoder.channels().get().into());
    check_format(rate, channels)?;
    let stated = decoder.total_duration();
    let stated = stated.filter(|_| container != Container::PipedWav);
    let stated_frames = stated.map_or(0.0, |time| time.as_secs_f64() * f64::from(rate));
    let samples_in = |frames: u64| frames.min(most_frames).saturating_mul(channels.into());
    let stated_samples = samples_in(stated_frames as u64);
    if stated_samples > MAX_SAMPLES as u64 {
        return Err(SoundError::TooLong);
    }
    let wanted = samples_in(most_frames).min(MAX_SAMPLES as u64 + 1);
    let samples: Vec<f32> = decoder.take(wanted as usize).collect();
    // The decoder skips what it cannot read, and takes an error for the end.
    if (samples.len() as u64) < stated_samples {
        return Err(cut_short());
    }
    Sound::from_samples(rate, channels, samples)
}

fn decode_au(bytes: &[u8]) -> Result<Sound, SoundError> {
    let damaged = |_: AuError| cut_short();
    let mut reader = AuReader::new(Cursor::new(bytes)).map_err(damaged)?;
    let info = reader.info().clone();
    check_format(info.sample_rate, info.channels)?;
    if let SampleFormat::Custom(encoding) = info.sample_format {
        return Err(undecodable(format!("AU encoding {encoding} is not read")));
    }
    if reader.resolved_sample_len().map_err(damaged)? > MAX_SAMPLES as u64 {
        return Err(SoundError::TooLong);
    }
    let mut samples = Vec::new();
    while let Some(sample) = reader.read_sample().map_err(damaged)? {
        samples.push(match sample {
            Sample::I8(value) => f32::from(value) / 128.0,
            Sample::I16(value) => f32::from(value) / 32_768.0,
            Sample::I24(value) => value as f32 / 8_388_608.0,
            Sample::I32(value) => value as f32 / 2_147_483_648.0,
            Sample::F32(value) => value,
            Sample::F64(value) => value as f32,
        });
    }
    Sound::from_samples(info.sample_rate, info.channels, samples)
}
