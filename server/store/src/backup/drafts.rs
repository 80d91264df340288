//! The file that a backup or a restore works on, until it is whole and takes its place.

use std::{
    fs,
    fs::{File, OpenOptions},
    io,
    os::unix::fs::{OpenOptionsExt, PermissionsExt},
    path::{Path, PathBuf},
};

use tempfile::TempDir;

const PREFIX: &str = "hoilang-unfinished-";
const FILE_NAME: &str = "draft.db";

/// An empty file that only its owner can read. It has a folder to itself, which goes with all that SQLite puts there.
pub struct Draft {
    pub path: PathBuf,
    _folder: TempDir,
    /// Held for as long as the draft is in use, so that one whose process was killed can be told from it.
    _lock: File,
}

impl Draft {
    /// On the same file system as `path`.
    pub fn beside(path: &Path) -> io::Result<Self> {
        Self::within(&folder_of(path)?)
    }

    pub fn within(parent: &Path) -> io::Result<Self> {
        sweep(parent)?;
        let mut builder = tempfile::Builder::new();
        builder.prefix(PREFIX).permissions(fs::Permissions::from_mode(0o700));
        // The whole error would name the draft, which means nothing to the admin.
        let folder = builder.tempdir_in(parent).map_err(|error| error.kind())?;
        let lock = File::open(&folder)?;
        lock.lock()?;
        let path = folder.path().join(FILE_NAME);
        OpenOptions::new().write(true).create_new(true).mode(0o600).open(&path)?;
        Ok(Self { path, _folder: folder, _lock: lock })
    }

    pub fn put_in_place(self, path: &Path) -> io::Result<()> {
        File::open(&self.path)?.sync_all()?;
        fs::rename(&self.path, path)?;
        File::open(folder_of(path)?)?.sync_all()
    }
}

pub fn folder_of(path: &Path) -> io::Result<PathBuf> {
    Ok(std::path::absolute(path)?.with_file_name(""))
}

/// Removes the drafts of commands that were killed.
fn sweep(parent: &Path) -> io::Result<()> {
    for entry in parent.read_dir()?.flatten() {
        let is_draft = entry.file_name().to_string_lossy().starts_with(PREFIX) && entry.path().join(FILE_NAME).exists();
        if is_draft && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}
