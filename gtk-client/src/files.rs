//! Saved games on disk.

use std::{
    fs::{self, File, Permissions},
    io::{self, Read, Write},
    os::unix::fs::PermissionsExt,
    path::Path,
};

use hoilang_common::record::{Format, LARGEST_FILE, ReadError, Record, WriteError};

use crate::failure::Failure;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Damaged(#[from] ReadError),
    #[error(transparent)]
    Format(#[from] WriteError),
}

impl FileError {
    pub fn at(self, path: &Path) -> Failure {
        let file = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        match self {
            Self::Io(error) => Failure::File { file, cause: error.to_string() },
            Self::Damaged(error) => Failure::DamagedFile { file, error },
            Self::Format(_) => Failure::NotForPsq,
        }
    }
}

/// Every game in the file. There is at least one.
pub fn read(path: &Path) -> Result<Vec<Record>, FileError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Record::read_all(&bytes, path.extension().and_then(|extension| extension.to_str()))?)
}

/// Saves a game in the format that the name asks for.
pub fn save(path: &Path, record: &Record) -> Result<(), FileError> {
    let psq = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("psq"));
    let text = record.write(if psq { Format::Psq } else { Format::Pgn })?;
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
    use hoilang_common::{Game, turn::Settings};

    use super::*;

    #[test]
    fn a_save_that_fails_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (path, record) = (folder.path().join("game.psq"), |game| Record::new(Settings::of(game).unwrap()));
        save(&path, &record(Game::Caro)).unwrap();
        assert!(matches!(save(&path, &record(Game::OAnQuan)), Err(FileError::Format(_))));
        fs::create_dir(folder.path().join("taken.caro")).unwrap();
        assert!(matches!(save(&folder.path().join("taken.caro"), &record(Game::Caro)), Err(FileError::Io(_))));
        assert_eq!((read(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()), (vec![record(Game::Caro)], 2));
    }
}
