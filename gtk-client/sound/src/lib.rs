//! The client's sound: a small synthesiser that plays the scores in `resources/sound`, and a
//! [`Speaker`] that takes it to whatever device there is.
//!
//! It is a crate of its own so that it is optimised in every build. It is no library for other programs.

mod device;
mod echo;
mod fader;
mod instrument;
mod own_music;
mod performance;
mod repertoire;
mod score;
mod speaker;
mod voice;

pub use repertoire::{Effect, Piece, countryside};
pub use speaker::{Mix, Music, Report, Speaker};

/// Frames a second.
const RATE: rodio::SampleRate = rodio::nz!(44_100);
/// Pitch and loudness are worked out once for this many frames.
const BLOCK: usize = 64;
