//! Saved games on disk.

use std::{
    fs::{self, File, Permissions},
    io::{self, Read, Write},
    ops::ControlFlow,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

use hoilang_common::{
    Game,
    record::{self, Format, LARGEST_FILE, ReadError, Reading, Record, WriteError},
};
use hoilang_model::Failure;

use crate::i18n::tr;

/// The extensions of other programs' files that are only read, and of those that are written too.
const ONLY_READ: [&str; 6] = ["xqf", "wxf", "cbf", "cbr", "cbl", "ubb"];
const WRITTEN: [&str; 5] = ["pgn", "psq", "sgf", "txt", "fen"];

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Damaged(#[from] ReadError),
    #[error(transparent)]
    Format(#[from] WriteError),
    #[error("it holds more than one game's moves")]
    Original,
    #[error("what it holds cannot be told")]
    Unknown,
    #[error("files of that kind are only read")]
    ReadOnlyFormat,
}

impl FileError {
    pub fn in_file(self, file: String) -> Failure {
        match self {
            Self::Io(error) => Failure::File { file, cause: error.to_string() },
            Self::Damaged(error) => Failure::DamagedFile { file, error },
            Self::Format(_) => Failure::NotForPsq,
            Self::Original => Failure::Original { file },
            Self::Unknown => Failure::UnknownFile { file },
            Self::ReadOnlyFormat => Failure::ReadOnlyFormat,
        }
    }
}

/// Where a game comes from.
#[derive(Clone)]
pub enum Source {
    File(PathBuf),
    Text(String),
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => name_of(path),
            Self::Text(_) => tr!("pasted-text"),
        }
    }

    /// `watch` is told the share that is done, and can call the reading off.
    pub fn read(&self, watch: impl FnMut(f64) -> ControlFlow<()>) -> Result<Vec<Reading>, FileError> {
        let mut bytes = Vec::new();
        match self {
            Self::File(path) => _ = File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?,
            Self::Text(text) => bytes.extend(text.bytes()),
        }
        Ok(record::read_watched(&bytes, self.path().and_then(extension).as_deref(), watch)?)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Text(_) => None,
        }
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// Every game in the file. There is at least one.
pub fn read(path: &Path) -> Result<Vec<Reading>, FileError> {
    Source::File(path.to_owned()).read(|_| ControlFlow::Continue(()))
}

pub fn known_extensions() -> impl Iterator<Item = &'static str> {
    Game::ALL.into_iter().filter_map(Game::extension).chain(WRITTEN).chain(ONLY_READ)
}

pub fn has_a_known_extension(path: &Path) -> bool {
    extension(path).is_some_and(|named| known_extensions().any(|known| known == named))
}

/// What a file of that name is written as. `None` if such files are only read.
pub fn format_of(path: &Path) -> Option<Format> {
    match extension(path).unwrap_or_default().as_str() {
        "psq" => Some(Format::Psq),
        "pgn" => Some(Format::Pgn),
        "sgf" => Some(Format::Sgf),
        named => (!ONLY_READ.contains(&named)).then_some(Format::Own),
    }
}

/// Whether the name is that of a format which the game can be saved in. Any other file may hold more than was read.
pub fn is_a_home_for(path: &Path, game: Game) -> bool {
    extension(path).is_some_and(|named| Format::all_for(game).iter().any(|format| format.extension(game) == named))
}

/// Saves a game in the format that the name asks for, but only over a file that is known to hold no more than a record.
pub fn save(path: &Path, record: &Record) -> Result<(), FileError> {
    let text = record.write(format_of(path).ok_or(FileError::ReadOnlyFormat)?)?;
    let is_plain = |games: &[Reading]| matches!(games, [only] if only.fault.is_none());
    let holds_something = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if holds_something && !is_plain(&read(path).map_err(|_| FileError::Unknown)?) {
        return Err(FileError::Original);
    }
    let mode = fs::metadata(path).map_or(0o666, |old| old.permissions().mode());
    Ok(replace(path, text.as_bytes(), mode)?)
}

/// Puts a new file in the old one's place, whole or not at all. The umask applies to `mode`.
pub fn replace(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use hoilang_common::{Game, games::BoardSettings};

    use super::*;

    #[test]
    fn a_save_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.psq");
        let record = |game| Record::new(BoardSettings::of(game).unwrap());
        save(&path, &record(Game::Caro)).unwrap();
        assert!(matches!(save(&path, &record(Game::OAnQuan)), Err(FileError::Format(_))));
        fs::create_dir(folder.path().join("taken.caro")).unwrap();
        assert!(matches!(save(&folder.path().join("taken.caro"), &record(Game::Caro)), Err(FileError::Io(_))));
        assert_eq!(read(&path).unwrap()[0].record, record(Game::Caro));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("theirs.pgn");
        let record = Record::new(BoardSettings::of(Game::CoTuong).unwrap());
        for original in ["XQ\x13\0", "A letter to grandmother."] {
            fs::write(&path, original).unwrap();
            assert!(matches!(save(&path, &record), Err(FileError::Unknown)));
            assert_eq!(fs::read_to_string(&path).unwrap(), original);
        }
        fs::write(&path, "").unwrap();
        save(&path, &record).unwrap();
    }

    #[test]
    fn a_psq_file_gets_the_moves_that_have_been_stepped_back_over() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.psq");
        let mut record = Record::new(BoardSettings::of(Game::Caro).unwrap());
        record.moves = ["1,1", "2,2", "3,3"].map(String::from).into();
        record.ply = 1;
        save(&path, &record).unwrap();
        assert_eq!(read(&path).unwrap()[0].record.moves, record.moves);
    }

    #[test]
    fn a_file_with_more_than_a_record_keeps_is_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("theirs.pgn");
        let record = Record::new(BoardSettings::of(Game::CoTuong).unwrap());
        for original in ["1. h2e2 *\n1. b2e2 *", "h2e2 h2e2 h0g2"] {
            fs::write(&path, original).unwrap();
            assert!(matches!(save(&path, &record), Err(FileError::Original)), "{original}");
            assert_eq!(fs::read_to_string(&path).unwrap(), original);
        }
        fs::write(&path, "h2e2").unwrap();
        save(&path, &record).unwrap();
        assert!(matches!(save(&path.with_extension("XQF"), &record), Err(FileError::ReadOnlyFormat)));
    }
}
