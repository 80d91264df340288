//! Writes all that the game plays into a folder, as WAV files: `make music`.

use std::{error::Error, fs, path::PathBuf, time::Duration};

use hoilang_sound::{Effect, Piece, countryside};
use rodio::{Source, wav_to_file};

/// Long enough to hear each loop go round.
const LENGTH: Duration = Duration::from_secs(90);

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder to write to")?);
    fs::create_dir_all(&folder)?;
    let path = |name: &str| folder.join(name.to_lowercase()).with_extension("wav");
    for &piece in Piece::ALL {
        wav_to_file(Piece::perform(&[piece]).take_duration(LENGTH), path(piece.into()))?;
    }
    for effect in Effect::ALL {
        wav_to_file(effect.perform(), path(&format!("{effect:?}")))?;
    }
    Ok(wav_to_file(countryside().take_duration(LENGTH), path("countryside"))?)
}
