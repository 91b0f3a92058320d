//! Where the mix goes.

pub(super) use self::speaker::Speaker;

pub(super) enum Output {
    /// To whoever asks for it.
    Offline,
    /// Nowhere.
    Silent,
    Speaker(Speaker),
}

#[cfg(any(feature = "speaker", not(target_os = "linux")))]
mod speaker {
    use std::error::Error;
    use std::num::NonZero;
    use std::sync::{Arc, OnceLock};
    use std::time::Duration;

    use rodio::cpal::{self, ErrorKind};
    use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

    use crate::audio::bus::SharedBus;
    use crate::audio::{RATE, Stereo};

    /// The frames that are mixed under one lock.
    const BLOCK: usize = 256;

    /// The default sound device, which pulls the mix on its own thread until this is dropped.
    pub struct Speaker {
        _sink: MixerDeviceSink,
        fault: Arc<OnceLock<String>>,
    }

    impl Speaker {
        pub fn open(bus: &SharedBus) -> Result<Self, String> {
            let fault = Arc::new(OnceLock::new());
            let noted = Arc::clone(&fault);
            let on_error = move |error: cpal::Error| {
                // The stream gets over other errors by itself.
                if let ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated = error.kind() {
                    noted.get_or_init(|| format!("the sound device is gone ({error})"));
                }
            };
            let mut sink = DeviceSinkBuilder::from_default_device()
                .and_then(|device| device.with_error_callback(on_error).open_sink_or_fallback())
                .map_err(|error| {
                    let cause = error.source().unwrap_or(&error);
                    format!("no sound device could be opened ({cause})")
                })?;
            sink.log_on_drop(false);
            sink.mixer().add(Feed {
                bus: bus.clone(),
                block: [[0.0; 2]; BLOCK],
                next: 0,
            });
            Ok(Self { _sink: sink, fault })
        }

        /// Why it no longer plays.
        pub fn fault(&self) -> Option<String> {
            self.fault.get().cloned()
        }
    }

    /// The mix as an endless source, which rodio converts to the device's rate and channels.
    struct Feed {
        bus: SharedBus,
        block: [Stereo; BLOCK],
        next: usize,
    }

    impl Iterator for Feed {
        type Item = f32;

        fn next(&mut self) -> Option<f32> {
            if self.next == 0 {
                self.bus.lock().fill(&mut self.block);
            }
            let sample = self.block.as_flattened()[self.next];
            self.next = (self.next + 1) % (2 * BLOCK);
            Some(sample)
        }
    }

    impl Source for Feed {
        fn current_span_len(&self) -> Option<usize> {
            None
        }

        fn channels(&self) -> ChannelCount {
            const { NonZero::new(2).unwrap() }
        }

        fn sample_rate(&self) -> SampleRate {
            const { NonZero::new(RATE).unwrap() }
        }

        fn total_duration(&self) -> Option<Duration> {
            None
        }
    }
}

#[cfg(not(any(feature = "speaker", not(target_os = "linux"))))]
mod speaker {
    use crate::audio::bus::SharedBus;

    /// This build can have none.
    pub enum Speaker {}

    impl Speaker {
        pub fn open(_: &SharedBus) -> Result<Self, String> {
            Err("this program was built without repaint's `speaker` feature".into())
        }

        pub fn fault(&self) -> Option<String> {
            match *self {}
        }
    }
}
