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
    use std::sync::atomic::{AtomicU32, Ordering};
    use std::sync::{Arc, OnceLock};
    use std::time::Duration;

    use rodio::cpal::{self, BufferSize, ErrorKind};
    use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

    use crate::audio::bus::SharedBus;
    use crate::audio::{RATE, Stereo};

    /// The frames that are mixed under one lock.
    const BLOCK: usize = 256;

    /// The frames that the device asks for at a time. It queues two such, and rodio's own choice of
    /// about 50 ms each would have a sound lag behind its cause.
    const PERIOD: u32 = 1024;

    /// This many errors between two updates are one that will not pass. ALSA's thread would try
    /// again for ever, and without a pause.
    const MAX_ERRORS: u32 = 100;

    /// The default sound device, which pulls the mix on its own thread until this is dropped.
    pub struct Speaker {
        _sink: MixerDeviceSink,
        health: Arc<Health>,
    }

    #[derive(Default)]
    struct Health {
        recent_errors: AtomicU32,
        fault: OnceLock<String>,
    }

    impl Health {
        fn note(&self, error: &cpal::Error) {
            let is_final = match error.kind() {
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => false,
                ErrorKind::DeviceNotAvailable
                | ErrorKind::HostUnavailable
                | ErrorKind::StreamInvalidated => true,
                _ => self.recent_errors.fetch_add(1, Ordering::Relaxed) >= MAX_ERRORS,
            };
            if is_final {
                self.fault
                    .get_or_init(|| format!("the sound device has failed ({error})"));
            }
        }
    }

    impl Speaker {
        pub fn open(bus: &SharedBus) -> Result<Self, String> {
            let health = Arc::new(Health::default());
            let noted = Arc::clone(&health);
            // rodio's own callback would print each error.
            let on_error = move |error: cpal::Error| noted.note(&error);
            let mut sink = DeviceSinkBuilder::from_default_device()
                .and_then(|device| {
                    let device = device.with_buffer_size(BufferSize::Fixed(PERIOD));
                    device.with_error_callback(on_error).open_sink_or_fallback()
                })
                .map_err(|error| {
                    let cause = error.source().unwrap_or(&error);
                    format!("no sound device could be opened ({cause})")
                })?;
            sink.log_on_drop(false);
            sink.mixer().add(Feed {
                bus: bus.clone(),
                is_mono: sink.config().channel_count().get() == 1,
                block: [[0.0; 2]; BLOCK],
                next: 0,
            });
            Ok(Self {
                _sink: sink,
                health,
            })
        }

        /// Why it no longer plays.
        pub fn fault(&self) -> Option<String> {
            self.health.recent_errors.store(0, Ordering::Relaxed);
            self.health.fault.get().cloned()
        }
    }

    /// The mix as an endless source, which rodio converts to the device's rate and channels.
    struct Feed {
        bus: SharedBus,
        /// For a device of one channel, rodio keeps the left and drops the right.
        is_mono: bool,
        block: [Stereo; BLOCK],
        next: usize,
    }

    impl Iterator for Feed {
        type Item = f32;

        fn next(&mut self) -> Option<f32> {
            if self.next == 0 {
                self.bus.lock().fill(&mut self.block);
                if self.is_mono {
                    self.block = self.block.map(|[left, right]| [(left + right) / 2.0; 2]);
                }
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
