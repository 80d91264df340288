//! The sound device, on a thread of its own, so that nothing that it does can hold up the game.
//!
//! It is open only while there is something to hear, and is looked for again when it has gone.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use rodio::{MixerDeviceSink, Source};

use crate::{Effect, Piece, countryside, device, fader::Fader, own_music::Playlist};

/// How long the device stays open in silence. It outlasts every effect.
const LINGER: Duration = Duration::from_secs(6);
const RETRY: Duration = Duration::from_secs(3);
/// An effect that has waited this long for the device no longer fits what is on screen.
const STALE: Duration = Duration::from_millis(400);
/// The same effect twice within this time would only be louder.
const TOGETHER: Duration = Duration::from_millis(15);
/// Recorded music is far louder than the game's own, and must leave room for the effects.
const FILE_GAIN: f32 = 0.5;

/// What should be heard. Each gain is from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mix {
    pub music: Music,
    pub music_gain: f32,
    pub countryside_gain: f32,
    pub effects_gain: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Music {
    #[default]
    AllPieces,
    Piece(Piece),
    /// If none of them can be played, the game's own pieces are.
    Files(Vec<PathBuf>),
}

#[derive(Debug, PartialEq)]
pub enum Report {
    /// Whether there is a device, whenever that has changed.
    Device(bool),
    Unplayable(PathBuf),
}

pub struct Speaker(Sender<Order>);

enum Order {
    Mix(Mix),
    Play(Effect, Instant),
    /// From the device's thread, each with the number of the device or track that it is about.
    DeviceFailed(u64),
    TrackEnded(u64, u64),
    Quit,
}

impl Speaker {
    pub fn new(report: impl Fn(Report) + Send + 'static) -> Self {
        let (orders, received) = mpsc::channel();
        let own = orders.clone();
        let run = move || Desk::new(own, Box::new(report)).run(&received);
        if let Err(error) = thread::Builder::new().name("speaker".into()).spawn(run) {
            tracing::warn!(%error, "there will be no sound");
        }
        Self(orders)
    }

    pub fn set(&self, mix: Mix) {
        let _ = self.0.send(Order::Mix(mix));
    }

    pub fn play(&self, effect: Effect) {
        let _ = self.0.send(Order::Play(effect, Instant::now()));
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        let _ = self.0.send(Order::Quit);
    }
}

struct Desk {
    orders: Sender<Order>,
    report: Box<dyn Fn(Report)>,
    mix: Mix,
    playlist: Playlist,
    device: Option<Device>,
    /// When the device was last missed, until it is found again.
    missed: Option<Instant>,
    last_needed: Instant,
    last_effect: Option<(Effect, Instant)>,
    /// Numbers each device and track, so that late news of an old one is ignored.
    serial: u64,
}

struct Device {
    serial: u64,
    sink: MixerDeviceSink,
    music: Option<Track>,
    countryside: Option<Fader>,
}

struct Track {
    serial: u64,
    fader: Fader,
    gain: f32,
}

impl Desk {
    fn new(orders: Sender<Order>, report: Box<dyn Fn(Report)>) -> Self {
        Self {
            orders,
            report,
            mix: Mix::default(),
            playlist: Playlist::default(),
            device: None,
            missed: None,
            last_needed: Instant::now(),
            last_effect: None,
            serial: 0,
        }
    }

    fn run(mut self, orders: &Receiver<Order>) {
        loop {
            match orders.recv_timeout(self.patience()) {
                Ok(Order::Mix(mix)) => self.change(mix),
                Ok(Order::Play(effect, asked)) => self.play(effect, asked),
                Ok(Order::DeviceFailed(serial)) => {
                    if self.device.take_if(|device| device.serial == serial).is_some() {
                        self.miss();
                    }
                }
                Ok(Order::TrackEnded(serial, samples)) => self.end_track(serial, samples),
                Ok(Order::Quit) | Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {}
            }
            self.follow_mix();
        }
    }

    fn has_background(&self) -> bool {
        self.mix.music_gain > 0.0 || self.mix.countryside_gain > 0.0
    }

    /// How long until there is something to do without being told.
    fn patience(&self) -> Duration {
        match (&self.device, self.has_background()) {
            (None, true) => RETRY,
            (Some(_), false) => LINGER.saturating_sub(self.last_needed.elapsed()),
            _ => Duration::MAX,
        }
    }

    fn change(&mut self, mix: Mix) {
        if mix.music != self.mix.music {
            self.playlist =
                if let Music::Files(files) = &mix.music { Playlist::new(files) } else { Playlist::default() };
            if let Some(device) = &mut self.device {
                device.music = None;
            }
        }
        self.mix = mix;
        self.last_needed = Instant::now();
    }

    fn play(&mut self, effect: Effect, asked: Instant) {
        let repeats = self.last_effect.is_some_and(|(last, at)| last == effect && asked < at + TOGETHER);
        if self.mix.effects_gain <= 0.0 || repeats {
            return;
        }
        self.find_device();
        self.last_needed = Instant::now();
        self.last_effect = Some((effect, asked));
        if let Some(device) = self.device.as_ref().filter(|_| asked.elapsed() < STALE) {
            tracing::debug!(?effect, "played");
            device.sink.mixer().add(effect.perform().amplify(self.mix.effects_gain));
        }
    }

    fn end_track(&mut self, serial: u64, samples: u64) {
        let ended = self.device.as_mut().and_then(|device| device.music.take_if(|track| track.serial == serial));
        if let Some(file) = ended.and_then(|_| self.playlist.ended(samples)) {
            (self.report)(Report::Unplayable(file));
        }
    }

    /// Starts and stops the device and the two loops, so that they match the mix.
    fn follow_mix(&mut self) {
        if self.has_background() {
            self.find_device();
        } else if self.last_needed.elapsed() >= LINGER {
            self.device = None;
        }
        let Some(mut device) = self.device.take() else { return };
        let Mix { music_gain, countryside_gain, .. } = self.mix;
        device.music =
            (music_gain > 0.0).then(|| device.music.take().unwrap_or_else(|| self.start_music(&device.sink)));
        if let Some(track) = &device.music {
            track.fader.set(track.gain * music_gain);
        }
        device.countryside = (countryside_gain > 0.0)
            .then(|| device.countryside.take().unwrap_or_else(|| start(&device.sink, countryside(), drop)));
        if let Some(fader) = &device.countryside {
            fader.set(countryside_gain);
        }
        self.device = Some(device);
    }

    fn start_music(&mut self, sink: &MixerDeviceSink) -> Track {
        self.serial += 1;
        let serial = self.serial;
        let orders = self.orders.clone();
        let on_end = move |samples: u64| drop(orders.send(Order::TrackEnded(serial, samples)));
        let (fader, gain) = match (self.playlist.open(|file| (self.report)(Report::Unplayable(file))), &self.mix.music)
        {
            (Some(file), _) => (start(sink, file, on_end), FILE_GAIN),
            (None, &Music::Piece(piece)) => (start(sink, Piece::perform(&[piece]), on_end), 1.0),
            (None, _) => (start(sink, Piece::perform(Piece::ALL), on_end), 1.0),
        };
        Track { serial, fader, gain }
    }

    fn find_device(&mut self) {
        if self.device.is_some() || self.missed.is_some_and(|at| at.elapsed() < RETRY) {
            return;
        }
        self.serial += 1;
        let serial = self.serial;
        let orders = self.orders.clone();
        match device::open(move || drop(orders.send(Order::DeviceFailed(serial)))) {
            Ok(sink) => {
                self.device = Some(Device { serial, sink, music: None, countryside: None });
                if self.missed.take().is_some() {
                    (self.report)(Report::Device(true));
                }
            }
            Err(error) => {
                self.missed.is_none().then(|| tracing::info!(%error, "there is no sound device"));
                self.miss();
            }
        }
    }

    fn miss(&mut self) {
        if self.missed.replace(Instant::now()).is_none() {
            (self.report)(Report::Device(false));
        }
    }
}

fn start(
    sink: &MixerDeviceSink,
    source: impl Source + Send + 'static,
    on_end: impl FnOnce(u64) + Send + 'static,
) -> Fader {
    let (fader, faded) = Fader::on(source, on_end);
    sink.mixer().add(faded);
    fader
}
