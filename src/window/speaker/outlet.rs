//! Whichever audio device there is, as they come and go.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::device::Device;
use super::mixer::Mixer;

/// Looking for a device loads libraries and calls on servers, so it is not done for every sound.
const BETWEEN_SEARCHES: Duration = Duration::from_secs(3);
/// A device whose server has gone still says that it plays, but takes no more sound.
const LONGEST_SILENCE: Duration = Duration::from_secs(3);

pub(super) struct Outlet {
    mixer: Arc<Mutex<Mixer>>,
    device: Option<Device>,
    next_search: Instant,
}

impl Outlet {
    pub fn new(mixer: Arc<Mutex<Mixer>>) -> Self {
        Self { mixer, device: None, next_search: Instant::now() }
    }

    /// Gives whether the mixer is now heard.
    pub fn start(&mut self) -> bool {
        let is_stuck = self.last_heard().is_some_and(|time| time.elapsed() > LONGEST_SILENCE);
        if let Some(lost) = self.device.take_if(|device| is_stuck || !device.start()) {
            // Ending it waits for its thread, which may never wake.
            _ = std::thread::Builder::new().spawn(|| drop(lost));
        }
        if self.device.is_none() && Instant::now() >= self.next_search {
            // What a lost device left unplayed is long past.
            _ = self.mixer.lock().map(|mut mixer| mixer.stop_effects());
            self.device = Device::open(Arc::clone(&self.mixer)).filter(Device::start);
            self.next_search = Instant::now() + BETWEEN_SEARCHES;
            self.set_last_heard(None);
        }
        self.set_last_heard(self.last_heard().or(Some(Instant::now())));
        self.device.is_some()
    }

    pub fn stop(&self) {
        self.device.iter().for_each(Device::stop);
        self.set_last_heard(None);
    }

    fn last_heard(&self) -> Option<Instant> {
        self.mixer.lock().ok()?.last_heard
    }

    fn set_last_heard(&self, time: Option<Instant>) {
        _ = self.mixer.lock().map(|mut mixer| mixer.last_heard = time);
    }
}
