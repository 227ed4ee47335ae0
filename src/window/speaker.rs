//! The audio device, on a thread of its own so that a slow or absent one holds nothing up.

use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::mixer::Mixer;
use crate::app::{Request, SoundEffect};
use crate::game::Sound;
use crate::sound;

/// After this long with no music and no new sound the device is stopped, and costs nothing. Every
/// effect is shorter.
const IDLE: Duration = Duration::from_secs(4);

/// All but miniaudio's null device, which spends time on silence, and JACK, which prints errors.
const BACKENDS: [Backend; 8] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
];

/// It opens the device when the first sound is played, and stays silent if there is none.
#[derive(Default)]
pub(super) struct Speaker(Option<Sender<(Request, Instant)>>);

impl Speaker {
    /// Takes a request for a sound, notes or music.
    pub fn play(&mut self, request: Request) {
        let sender = self.0.get_or_insert_with(|| {
            let (sender, requests) = mpsc::channel();
            _ = std::thread::Builder::new().name("sound".into()).spawn(move || serve(&requests));
            sender
        });
        _ = sender.send((request, Instant::now()));
    }
}

fn serve(requests: &Receiver<(Request, Instant)>) -> Option<()> {
    #[cfg(target_os = "linux")]
    super::alsa::hush();
    let mixer = Arc::default();
    let mut device = open(&mixer)?;
    let mut made: HashMap<Sound, Arc<[f32]>> = HashMap::new();
    let mut play = |(request, asked): (Request, Instant)| {
        match request {
            Request::Sound(SoundEffect { sound, volume }) => {
                let samples = made.entry(sound).or_insert_with(|| sound::samples(sound).into());
                mixer.lock().ok()?.play(samples, volume);
            }
            Request::Notes(notes) => mixer.lock().ok()?.play_notes(notes),
            Request::Music(mut music) => {
                // The game has gone on while the device was being opened.
                if let Some(music) = &mut music {
                    music.move_on(asked.elapsed().as_secs_f64());
                }
                mixer.lock().ok()?.set_music(music);
            }
            _ => {}
        }
        Some(())
    };
    loop {
        let first = requests.recv().ok()?;
        if device.device_start().is_err() {
            // It may have been unplugged, with another there to take its place.
            device = open(&mixer)?;
            device.device_start().ok()?;
        }
        play(first)?;
        loop {
            match requests.recv_timeout(IDLE) {
                Ok(request) => play(request)?,
                Err(RecvTimeoutError::Timeout) if mixer.lock().ok()?.has_music() => {}
                Err(_) => break,
            }
        }
        _ = device.device_stop();
    }
}

fn open(mixer: &Arc<Mutex<Mixer>>) -> Option<Device<f32>> {
    // A back end whose library loads may still have no device.
    BACKENDS.into_iter().find_map(|backend| {
        let context = ContextBuilder::new().preferred_backends([backend]).build().ok()?;
        let mixer = Arc::clone(mixer);
        DeviceBuilder::playback()
            .f32()
            .context(&context)
            .playback_channels(1)
            .sample_rate(SampleRate::try_from(sound::SAMPLE_RATE).ok()?)
            .with_callback(move |_, output| {
                if let Ok(mut mixer) = mixer.lock() {
                    mixer.fill(output);
                }
            })
            .ok()
    })
}
