//! What a player wants to hear.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sound {
    /// The switch for all sound.
    pub on: bool,
    /// Play and Stop, for the music and the countryside behind it.
    pub playing: bool,
    /// A piece's id, or `own`. Anything else, such as a later release's piece, means all the pieces.
    pub tune: String,
    pub files: Vec<PathBuf>,
    /// Each from 0 to 100.
    music: u8,
    countryside: u8,
    effects: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volume {
    Music,
    Countryside,
    Effects,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            on: true,
            playing: true,
            tune: String::new(),
            files: Vec::new(),
            music: 75,
            countryside: 75,
            effects: 100,
        }
    }
}

impl Sound {
    pub fn play(&mut self, playing: bool) {
        self.on = self.on || playing;
        self.playing = playing;
    }

    pub fn is_playing(&self) -> bool {
        self.on && self.playing
    }

    pub fn volume(&self, volume: Volume) -> u8 {
        let percent = match volume {
            Volume::Music => self.music,
            Volume::Countryside => self.countryside,
            Volume::Effects => self.effects,
        };
        percent.min(100)
    }

    pub fn set_volume(&mut self, volume: Volume, percent: u8) {
        *match volume {
            Volume::Music => &mut self.music,
            Volume::Countryside => &mut self.countryside,
            Volume::Effects => &mut self.effects,
        } = percent;
    }
}
