//! A profile on disk, with the unfinished game that it keeps.

use std::{
    fs,
    fs::DirBuilder,
    io,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    str::FromStr,
};

use hoilang_common::record::{Format, Record};
use hoilang_model::{Failure, Profile};

use super::files;

pub const DEFAULT_PROFILE: &str = "default";
const PRIVATE: u32 = 0o600;

/// A profile's name, which is also its file's.
#[derive(Clone, Debug)]
pub struct ProfileName(String);

impl FromStr for ProfileName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = text.chars().all(|character| character.is_alphanumeric() || " _-".contains(character));
        let fits = (1..=40).contains(&text.chars().count());
        (plain && fits).then(|| Self(text.to_owned())).ok_or("use 1 to 40 letters, digits, spaces, '_' or '-'")
    }
}

#[derive(Clone)]
pub struct ProfileFile {
    pub name: String,
    folder: PathBuf,
}

impl ProfileFile {
    pub fn new(data_folder: &Path, ProfileName(name): ProfileName) -> Self {
        Self { name, folder: data_folder.join("profiles") }
    }

    fn path(&self) -> PathBuf {
        self.folder.join(format!("{}.json", self.name))
    }

    /// A file that cannot be understood is set aside, never overwritten: it may hold a guest's key.
    pub fn load(&self) -> Result<Profile, Failure> {
        let bytes = match fs::read(self.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Profile::default()),
            read => read.map_err(|error| self.failure(&error))?,
        };
        serde_json::from_slice(&bytes).or_else(|error| {
            tracing::warn!(%error, "the profile is damaged");
            let aside = set_aside(&self.path()).map_err(|error| self.failure(&error))?;
            Err(Failure::ProfileSetAside { path: aside.display().to_string() })
        })
    }

    /// Changes the file as it stands now, so that two windows do not undo each other's changes.
    pub fn update(&self, change: impl FnOnce(&mut Profile)) -> Result<(), Failure> {
        let before = self.load()?;
        let mut profile = before.clone();
        change(&mut profile);
        if profile == before { Ok(()) } else { self.write(&profile).map_err(|error| self.failure(&error)) }
    }

    fn write(&self, profile: &Profile) -> io::Result<()> {
        private_folder(&self.folder)?;
        files::replace(&self.path(), &serde_json::to_vec_pretty(profile)?, PRIVATE)
    }

    /// The unfinished local game that Continue leads to. A damaged one is set aside, or the next would replace it.
    pub fn kept_game(&self) -> Option<Record> {
        let path = self.kept_path();
        let kept = files::read(&path).ok().and_then(|mut games| games.pop()?.whole().ok());
        if kept.is_none() && path.exists() {
            let outcome = set_aside(&path);
            tracing::warn!(?outcome, "the kept game is damaged, and is set aside");
        }
        kept
    }

    pub fn keep_game(&self, record: Option<&Record>) -> Result<(), Failure> {
        let kept = match record.and_then(|record| record.write(Format::Own).ok()) {
            Some(text) => {
                private_folder(&self.folder).and_then(|()| files::replace(&self.kept_path(), text.as_bytes(), PRIVATE))
            }
            None if self.kept_path().exists() => fs::remove_file(self.kept_path()),
            None => Ok(()),
        };
        kept.map_err(|error| self.failure(&error))
    }

    fn kept_path(&self) -> PathBuf {
        self.path().with_extension("continue")
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::ProfileNotSaved { path: self.path().display().to_string(), cause: error.to_string() }
    }
}

fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let names = (1..=u16::MAX).map(|number| path.with_added_extension(format!("damaged-{number}")));
    let aside = names.into_iter().find(|path| !path.exists()).unwrap_or_default();
    fs::rename(path, &aside).map(|()| aside)
}

pub fn private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use hoilang_model::KnownHall;
    use serde_json::{Map, Value};

    use super::*;

    fn file_holding(text: &str) -> (tempfile::TempDir, ProfileFile) {
        let folder = tempfile::tempdir().unwrap();
        let file = ProfileFile::new(folder.path(), "Bé Na".parse().unwrap());
        fs::create_dir(&file.folder).unwrap();
        fs::write(file.path(), text).unwrap();
        (folder, file)
    }

    fn hall(port: u16, token: &str) -> KnownHall {
        let address = format!("http://127.0.0.1:{port}").parse().unwrap();
        KnownHall {
            id: "id".into(),
            address,
            name: "Lớp".into(),
            player: "An".into(),
            guest: true,
            token: Some(token.into()),
        }
    }

    #[test]
    fn a_saved_profile_is_private_and_keeps_what_it_does_not_know() {
        let (_folder, file) = file_holding(r#"{"name": "An", "volume": 3}"#);
        file.update(|profile| profile.remember(hall(1, "key"))).unwrap();
        assert_eq!(fs::metadata(file.path()).unwrap().permissions().mode() & 0o777, 0o600);
        let profile = file.load().unwrap();
        assert_eq!((profile.name.as_deref(), &profile.later["volume"]), (Some("An"), &Value::from(3)));
        assert_eq!(profile.halls, [hall(1, "key")]);
    }

    #[test]
    fn a_profile_of_0_1_is_understood_whole() {
        let text = include_str!("../../tests/fixtures/0.1/profile.json");
        let profile = file_holding(text).1.load().unwrap();
        assert!(profile.later.is_empty());
        let kept = serde_json::to_value(profile).unwrap();
        for (key, value) in serde_json::from_str::<Map<String, Value>>(text).unwrap().iter() {
            assert_eq!(kept[key], *value);
        }
    }

    #[test]
    fn a_damaged_profile_is_set_aside() {
        let (_folder, file) = file_holding(r#"{"halls": [{"token": "precious"#);
        let Err(Failure::ProfileSetAside { path }) = file.load() else { panic!() };
        assert!(fs::read_to_string(path).unwrap().contains("precious"));
        assert_eq!(file.load(), Ok(Profile::default()));
    }

    #[test]
    fn a_hall_that_moves_keeps_one_entry_and_no_guest_loses_a_token() {
        let mut profile = Profile::default();
        profile.remember(hall(1, "first"));
        profile.remember(hall(2, "first"));
        assert_eq!(profile.halls, [hall(2, "first")]);
        profile.remember(hall(2, "twin"));
        assert!(profile.halls.contains(&hall(2, "first")));
        profile.halls.remove(0);
        profile.remember(hall(3, "second"));
        let token = |player, id, port| profile.token_of(player, id, &hall(port, "").address);
        assert_eq!(token(" AN ", "id", 2).as_deref(), Some("first"));
        assert_eq!([token("Bình", "id", 2), token("An", "another", 2), token("An", "id", 4)], [None, None, None]);
    }

    #[test]
    fn a_damaged_kept_game_is_set_aside() {
        let (_folder, file) = file_holding("{}");
        fs::write(file.kept_path(), "[Game \"Caro\"]\n1. 1,1 1,1").unwrap();
        assert_eq!(file.kept_game(), None);
        assert!(file.kept_path().with_added_extension("damaged-1").exists());
    }

    #[test]
    fn a_profiles_name_cannot_leave_its_folder() {
        for bad in ["", "../up", "a/b", ".hidden"] {
            assert!(bad.parse::<ProfileName>().is_err(), "{bad}");
        }
    }
}
