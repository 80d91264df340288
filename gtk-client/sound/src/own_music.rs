//! The player's own files, in turn.

use std::{
    collections::VecDeque,
    fs::File,
    io::BufReader,
    panic,
    path::{Path, PathBuf},
};

use rodio::Decoder;

/// The first is the one that is playing.
#[derive(Default)]
pub struct Playlist(VecDeque<PathBuf>);

impl Playlist {
    pub fn new(files: &[PathBuf]) -> Self {
        Self(files.iter().cloned().collect())
    }

    /// The first file that opens. Those before it are dropped from the list, and reported.
    pub fn open(&mut self, refused: impl Fn(PathBuf)) -> Option<Decoder<BufReader<File>>> {
        loop {
            match decode(self.0.front()?) {
                Some(decoder) => return Some(decoder),
                None => refused(self.0.pop_front()?),
            }
        }
    }

    /// The file that was playing has ended. One that held next to nothing is dropped and given back.
    pub fn ended(&mut self, samples: u64) -> Option<PathBuf> {
        const LEAST_SAMPLES: u64 = 4_000;
        let file = self.0.pop_front()?;
        if samples < LEAST_SAMPLES {
            return Some(file);
        }
        self.0.push_back(file);
        None
    }
}

fn decode(path: &Path) -> Option<Decoder<BufReader<File>>> {
    // Opening a pipe would wait for ever.
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    let decoder = panic::catch_unwind(|| Decoder::try_from(file)).ok()?;
    decoder.inspect_err(|error| tracing::warn!(?path, %error, "a music file could not be played")).ok()
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, fs};

    use super::*;

    /// Each holds the first half second of the game's own "win", as another program encoded it.
    fn sample(extension: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("samples/win").with_extension(extension)
    }

    #[test]
    fn four_formats_play_in_turn_and_bad_files_are_reported_once() {
        let folder = tempfile::tempdir().unwrap();
        let refused = RefCell::new(Vec::new());
        let bad = ["missing.mp3", "text.ogg", "empty.flac", ""].map(|name| folder.path().join(name));
        fs::write(&bad[1], "Not music at all. ".repeat(500)).unwrap();
        fs::write(&bad[2], "").unwrap();
        let mut list = Playlist::new(&[bad.clone(), ["mp3", "ogg", "flac", "wav"].map(sample)].concat());
        for _ in 0..8 {
            let samples: Vec<f32> = list.open(|path| refused.borrow_mut().push(path)).unwrap().collect();
            assert!(samples.len() >= 8_000 && samples.iter().any(|&sample| sample > 0.05));
            assert_eq!(list.ended(samples.len() as u64), None);
        }
        assert_eq!(refused.into_inner(), bad);
    }

    #[test]
    fn a_file_that_is_cut_short_after_its_header_is_dropped() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, &fs::read(sample("wav")).unwrap()[..3000]).unwrap();
        let mut list = Playlist::new(&[file.path().into()]);
        let samples = list.open(|_| panic!()).unwrap().count();
        assert_eq!(list.ended(samples as u64).as_deref(), Some(file.path()));
        assert!(list.open(|_| panic!()).is_none());
    }
}
