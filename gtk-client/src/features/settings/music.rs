//! A profile's sound settings in the speaker's terms.

use hoilang_model::{Sound, Volume};
use hoilang_sound::{Mix, Music, Piece};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tune {
    AllPieces,
    Piece(Piece),
    Own,
}

const OWN: &str = "own";

pub fn tune(sound: &Sound) -> Tune {
    if sound.tune == OWN { Tune::Own } else { sound.tune.parse().map_or(Tune::AllPieces, Tune::Piece) }
}

/// Whoever chooses a tune wants to hear it.
pub fn choose_tune(sound: &mut Sound, tune: Tune) {
    let id = match tune {
        Tune::AllPieces => "",
        Tune::Piece(piece) => piece.into(),
        Tune::Own => OWN,
    };
    sound.tune = id.to_owned();
    sound.play(true);
}

pub fn mix(sound: &Sound) -> Mix {
    // Squared, so that equal steps of a slider sound about equal.
    let gain =
        |volume: Volume, heard: bool| if heard { (f32::from(sound.volume(volume)) / 100.0).powi(2) } else { 0.0 };
    Mix {
        music: match tune(sound) {
            Tune::AllPieces => Music::AllPieces,
            Tune::Piece(piece) => Music::Piece(piece),
            Tune::Own => Music::Files(sound.files.clone()),
        },
        music_gain: gain(Volume::Music, sound.is_playing()),
        countryside_gain: gain(Volume::Countryside, sound.is_playing()),
        effects_gain: gain(Volume::Effects, sound.on),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_later_release_or_an_editor_has_written_still_plays() {
        let sound: Sound = serde_json::from_str(r#"{"tune": "a later piece", "music": 250, "effects": 50}"#).unwrap();
        let mix = mix(&sound);
        assert_eq!((mix.music, mix.music_gain, mix.effects_gain), (Music::AllPieces, 1.0, 0.25));
    }
}
