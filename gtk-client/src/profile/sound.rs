//! What a player wants to hear.

use std::path::PathBuf;

use hoilang_sound::{Mix, Music, Piece};
use serde::{Deserialize, Serialize};

const OWN: &str = "own";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sound {
    /// The switch for all sound.
    pub on: bool,
    /// Play and Stop, for the music and the countryside behind it.
    pub playing: bool,
    /// A piece's id, or `own`. Anything else, such as a later release's piece, means all the pieces.
    tune: String,
    pub files: Vec<PathBuf>,
    /// Each from 0 to 100.
    music: u8,
    countryside: u8,
    effects: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tune {
    AllPieces,
    Piece(Piece),
    Own,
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
    pub fn tune(&self) -> Tune {
        if self.tune == OWN { Tune::Own } else { self.tune.parse().map_or(Tune::AllPieces, Tune::Piece) }
    }

    /// Whoever chooses a tune wants to hear it.
    pub fn choose(&mut self, tune: Tune) {
        let id = match tune {
            Tune::AllPieces => "",
            Tune::Piece(piece) => piece.into(),
            Tune::Own => OWN,
        };
        self.tune = id.to_owned();
        self.play(true);
    }

    pub fn play(&mut self, playing: bool) {
        (self.on, self.playing) = (self.on || playing, playing);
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

    pub fn mix(&self) -> Mix {
        // Squared, so that equal steps of a slider sound about equal.
        let gain =
            |volume: Volume, heard: bool| if heard { (f32::from(self.volume(volume)) / 100.0).powi(2) } else { 0.0 };
        Mix {
            music: match self.tune() {
                Tune::AllPieces => Music::AllPieces,
                Tune::Piece(piece) => Music::Piece(piece),
                Tune::Own => Music::Files(self.files.clone()),
            },
            music_gain: gain(Volume::Music, self.is_playing()),
            countryside_gain: gain(Volume::Countryside, self.is_playing()),
            effects_gain: gain(Volume::Effects, self.on),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_later_release_or_an_editor_has_written_still_plays() {
        let sound: Sound = serde_json::from_str(r#"{"tune": "a later piece", "music": 250, "effects": 50}"#).unwrap();
        let mix = sound.mix();
        assert_eq!((mix.music, mix.music_gain, mix.effects_gain), (Music::AllPieces, 1.0, 0.25));
    }
}
