//! Where the settings file is, and where its relative paths lead.

use std::{
    io,
    path::{Path, PathBuf},
};

use hoilang_store::Location;

use super::{Draft, SettingsError};

pub const PACKAGED: &str = "/etc/hoilang/server.toml";

/// The package's settings file, if it is installed. One that cannot be read must not pass for none.
pub fn packaged(path: &Path) -> Result<Option<PathBuf>, SettingsError> {
    match path.try_exists() {
        Ok(exists) => Ok(exists.then(|| path.to_owned())),
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Err(SettingsError::Packaged(path.to_owned())),
        Err(cause) => Err(SettingsError::Unreadable { path: path.to_owned(), cause }),
    }
}

impl Draft {
    /// Makes the paths that have been read so far start at the settings file's folder.
    pub(super) fn anchor_paths(&mut self, file: &Path) {
        let nats = &mut self.config.nats;
        let files = [&mut self.tls_certificate, &mut self.tls_key, &mut nats.credentials, &mut nats.authority];
        for path in files.into_iter().chain([&mut nats.certificate, &mut nats.key]).flatten() {
            *path = anchored(path, file, &mut self.warnings);
        }
    }
}

/// The database of a settings file. It does not guess between two.
pub fn anchored_database(
    database: Location,
    file: &Path,

    warnings: &mut Vec<String>,
) -> Result<Location, SettingsError> {
    let Location::Sqlite(path) = database else { return Ok(database) };
    let chosen = anchored(&path, file, warnings);
    match (chosen.canonicalize(), path.canonicalize()) {
        (Ok(beside_file), Ok(here)) if beside_file != here => Err(SettingsError::TwoDatabases(beside_file, here)),
        _ => Ok(Location::Sqlite(chosen)),
    }
}

/// A hall may have its files where such a path led from the working folder, and must not start afresh without them.
fn anchored(path: &Path, file: &Path, warnings: &mut Vec<String>) -> PathBuf {
    let beside_file = file.with_file_name("").join(path);
    match path.canonicalize() {
        Ok(here) if !beside_file.exists() => {
            let file = file.display();
            let full = here.display();
            warnings.push(format!("{} is not beside {file}, so {full} is used. Write that path there", path.display()));
            here
        }
        _ => beside_file,
    }
}
