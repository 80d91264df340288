//! The settings: a TOML file, `HOILANG_*` variables over it, and flags over both.

mod keys;
mod paths;

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs, io,
    net::Ipv4Addr,
    path::{Path, PathBuf},
};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use hoilang_common::api::{DEFAULT_PORT, Readers, Registration};
use hoilang_store::Location;
pub use keys::one_line;
use keys::{KEYS, Key};
use toml::{Spanned, Value};

use super::logging::Format;
use crate::{Config, app::Certificate};

const PREFIX: &str = "HOILANG_";
const CONFIG_VARIABLE: &str = "HOILANG_CONFIG";

/// `--config`, with a flag for every setting if `ALL`, and otherwise with `--database` alone.
pub struct Flags<const ALL: bool> {
    config: Option<PathBuf>,
    given: Vec<(&'static Key, String)>,
}

/// The settings while they are being read.
pub struct Draft {
    config: Config,
    database: Option<Location>,
    tls_certificate: Option<PathBuf>,
    tls_key: Option<PathBuf>,
    readers: Option<Readers>,
    log: Format,
    warnings: Vec<String>,
}

pub struct Settings {
    pub config: Config,
    /// False if the database is the default one, or a settings file gives only a relative path to it.
    pub database_is_spelt_out: bool,
    pub warnings: Vec<String>,
}

/// None repeats a value or a line of the file, which may hold a password.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{place}: {problem}")]
    Invalid { place: String, problem: String },
    #[error("{0}")]
    Conflict(&'static str),
    #[error("the installed hall's settings are in {}, which this user cannot read. Use sudo, or give --database", .0.display())]
    Packaged(PathBuf),
    #[error("database could mean {} or {}. Write the full path of the hall's own", .0.display(), .1.display())]
    TwoDatabases(PathBuf, PathBuf),
    #[error("there is no home folder to keep the database in, so give --database")]
    NoHome,
    #[error("cannot make the folder {}: {cause}", path.display())]
    Folder { path: PathBuf, cause: io::Error },
}

impl Key {
    fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    fn variable(&self) -> String {
        format!("{PREFIX}{}", self.name.to_uppercase())
    }

    fn apply(&self, draft: &mut Draft, text: &str, place: String) -> Result<(), SettingsError> {
        (self.set)(draft, text.trim()).map_err(|problem| SettingsError::Invalid { place, problem })
    }
}

impl<const ALL: bool> Flags<ALL> {
    fn keys() -> impl Iterator<Item = &'static Key> {
        KEYS.iter().filter(|key| ALL || key.name == "database")
    }

    fn file(&self) -> Option<PathBuf> {
        self.config.clone().or_else(|| variable(CONFIG_VARIABLE).map(PathBuf::from))
    }

    /// The variables and then the flags, each with its text and its place.
    fn overrides(&self) -> impl Iterator<Item = (&'static Key, String, String)> {
        let variables = KEYS.iter().filter_map(|key| Some((key, variable(&key.variable())?, key.variable())));
        let variables = variables.map(|(key, value, place)| (key, value.to_string_lossy().into_owned(), place));
        variables.chain(self.given.iter().map(|(key, text)| (*key, text.clone(), format!("--{}", key.flag()))))
    }

    /// It is found apart from the rest, so that a fault in any other setting can be logged in it.
    pub fn log_format(&self) -> Format {
        let text = self.file().and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        let in_file =
            text.lines().filter_map(|line| Some(line.parse::<toml::Table>().ok()?.get("log")?.as_str()?.to_owned()));
        let given = self.overrides().filter(|(key, ..)| key.name == "log").map(|(_, text, _)| text);
        let mut draft = Draft::new();
        if let Some((key, text)) = KEYS.iter().find(|key| key.name == "log").zip(in_file.chain(given).last()) {
            let _ = (key.set)(&mut draft, text.trim());
        }
        draft.log
    }

    pub fn read(self) -> Result<Settings, SettingsError> {
        self.read_where_installed(Path::new(paths::PACKAGED))
    }

    fn read_where_installed(self, packaged: &Path) -> Result<Settings, SettingsError> {
        let is_database_given = self.overrides().any(|(key, ..)| key.name == "database");
        // An admin's command is meant for the installed hall, which `serve` is told of by its unit.
        let file = match self.file() {
            None if !ALL && !is_database_given => paths::packaged(packaged)?,
            file => file,
        };
        let mut draft = Draft::new();
        let mut database_is_spelt_out = is_database_given;
        if let Some(file) = file {
            read_file(&file, &mut draft)?;
            draft.anchor_paths(&file);
            if let Some(database) = draft.database.take().filter(|_| !is_database_given) {
                database_is_spelt_out = !matches!(&database, Location::Sqlite(path) if path.is_relative());
                draft.database = Some(paths::anchored_database(database, &file, &mut draft.warnings)?);
            }
        }
        for (key, text, place) in self.overrides() {
            key.apply(&mut draft, &text, place)?;
        }
        if draft.database.is_none() {
            draft.database = Some(default_database(ALL)?);
        }
        draft.finish(database_is_spelt_out)
    }
}

fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty())
}

/// Other programs set such variables too, Kubernetes among them, so these are worth only a warning.
pub fn unknown_variables() -> impl Iterator<Item = String> {
    let names = env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned());
    names.filter(|name| {
        name.starts_with(PREFIX) && name != CONFIG_VARIABLE && KEYS.iter().all(|key| key.variable() != *name)
    })
}

fn read_file(path: &Path, draft: &mut Draft) -> Result<(), SettingsError> {
    let text =
        fs::read(path).and_then(|bytes| String::from_utf8(bytes).map_err(|_| io::Error::other("save it as UTF-8")));
    let text = text.map_err(|cause| SettingsError::Unreadable { path: path.into(), cause })?;
    let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let place = |offset: usize| format!("{}, line {}", path.display(), line_at(offset) + 1);
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let line = text.lines().nth(line_at(offset)).unwrap_or_default();
        let key = KEYS.iter().find(|key| line.split(['=', ':']).next().map(str::trim) == Some(key.name));
        let place = key.map_or_else(|| place(offset), |key| format!("{}, {}", place(offset), key.name));
        SettingsError::Invalid { place, problem: error.message().trim().to_owned() }
    })?;
    let mut lines: Vec<_> = table.into_iter().collect();
    lines.sort_by_key(|(name, _)| name.span().start);
    for (name, value) in lines {
        let place = format!("{}, {}", place(name.span().start), name.get_ref().escape_debug());
        let Some(key) = KEYS.iter().find(|key| key.name == name.get_ref()) else {
            return Err(SettingsError::Invalid { place, problem: "there is no such setting".to_owned() });
        };
        let Some(text) = as_text(&value, key.value_name == "LIST") else {
            return Err(SettingsError::Invalid { place, problem: format!("expected {}", key.value_name) });
        };
        key.apply(draft, &text, place)?;
    }
    Ok(())
}

/// A value as it would be typed after a flag.
fn as_text(value: &Value, may_be_list: bool) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Boolean(on) => Some(if *on { "on" } else { "off" }.to_owned()),
        Value::Array(items) if may_be_list => {
            Some(items.iter().map(|item| as_text(item, false)).collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => None,
    }
}

impl Draft {
    fn new() -> Self {
        let config = Config::new((Ipv4Addr::LOCALHOST, DEFAULT_PORT).into(), "");
        Self {
            config,
            database: None,
            tls_certificate: None,
            tls_key: None,
            readers: None,
            log: Format::Text,
            warnings: Vec::new(),
        }
    }

    fn finish(self, database_is_spelt_out: bool) -> Result<Settings, SettingsError> {
        let Self { mut config, database, tls_certificate, tls_key, readers, warnings, .. } = self;
        let by_invite = config.registration == Registration::Invite;
        let nats = &config.nats;
        let on_postgres = matches!(database, Some(Location::Postgres(_)));
        let nats_files = [&nats.credentials, &nats.authority, &nats.certificate, &nats.key];
        let conflicts = [
            (nats.servers.is_some() && !on_postgres, "the nodes of a hall share a database, so nats needs postgres://"),
            (nats.servers.is_none() && nats_files.iter().any(|file| file.is_some()), "NATS's files need nats itself"),
            (nats.certificate.is_some() != nats.key.is_some(), "nats_certificate and nats_key need each other"),
            (tls_certificate.is_some() != tls_key.is_some(), "TLS needs both tls_certificate and tls_key"),
            (by_invite && config.invite_code.is_none(), "registration by invite needs an invite_code"),
            (
                config.registration == Registration::Open && config.invite_code.is_some(),
                "invite_code keeps nobody out while registration is open, so set registration to invite",
            ),
            (
                config.announce && config.listen.ip().is_loopback(),
                "nobody else can reach a hall on loopback, so to announce it give --listen 0.0.0.0:8484",
            ),
            (config.announce && tls_key.is_some(), "an announced hall is reached by its IP address, so without TLS"),
        ];
        if let Some((_, conflict)) = conflicts.into_iter().find(|&(holds, _)| holds) {
            return Err(SettingsError::Conflict(conflict));
        }
        config.tls = tls_certificate.zip(tls_key).map(|(chain, key)| Certificate::new(chain, key).into());
        config.database = database.unwrap_or(config.database);
        let is_open = config.registration == Registration::Open;
        config.access.readers = readers.unwrap_or(if is_open { Readers::Anyone } else { Readers::Members });
        Ok(Settings { config, database_is_spelt_out, warnings })
    }
}

/// Only a hall that is `serving` makes its folder.
fn default_database(serving: bool) -> Result<Location, SettingsError> {
    let folder = Location::data_folder().ok_or(SettingsError::NoHome)?;
    if serving {
        fs::create_dir_all(&folder).map_err(|cause| SettingsError::Folder { path: folder.clone(), cause })?;
    }
    Ok(Location::Sqlite(folder.join("server.db")))
}

impl<const ALL: bool> Args for Flags<ALL> {
    fn augment_args(command: Command) -> Command {
        let config = Arg::new("config").long("config").value_name("FILE").value_parser(value_parser!(PathBuf));
        let flag = |key: &Key| Arg::new(key.name).long(key.flag()).value_name(key.value_name).help(key.help.trim());
        let all = [config.help("A TOML file of settings, or HOILANG_CONFIG")].into_iter().chain(Self::keys().map(flag));
        command.args(all.map(|flag| flag.global(!ALL)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ALL: bool> FromArgMatches for Flags<ALL> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = Self::keys().filter_map(|key| Some((key, matches.get_one::<String>(key.name)?.clone())));
        Ok(Self { config: matches.get_one("config").cloned(), given: given.collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Draft {
        let mut draft = Draft::new();
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, text).unwrap();
        read_file(file.path(), &mut draft).map(|()| draft).unwrap()
    }

    #[test]
    fn an_admins_command_finds_the_installed_hall_unless_it_is_given_another() {
        let folder = tempfile::tempdir().unwrap();
        let packaged = folder.path().join("server.toml");
        fs::write(&packaged, "database = 'sqlite:///var/lib/hoilang/server.db'").unwrap();
        let database = |given: Option<&str>| {
            let key = KEYS.iter().find(|key| key.name == "database").unwrap();
            let flags = Flags::<false> { config: None, given: Vec::from_iter(given.map(|url| (key, url.to_owned()))) };
            flags.read_where_installed(&packaged).unwrap().config.database.to_string()
        };
        assert_eq!(database(None), "/var/lib/hoilang/server.db");
        assert_eq!(database(Some("sqlite://other.db")), "other.db");
    }

    #[test]
    fn the_example_and_the_help_give_every_setting_its_real_default() {
        let example = include_str!("../../../../resources/service/server.toml");
        let defaults = format!("{:?}", read("").config);
        for key in KEYS {
            let start = format!("{} = ", key.name);
            let line = example.lines().map(|line| line.trim_start_matches('#')).find(|line| line.starts_with(&start));
            let shown = read(line.unwrap_or_else(|| panic!("the example lacks {}", key.name)));
            let stated = key.help.split_once("[default: ").map(|(_, rest)| rest.trim_end_matches(']'));
            let in_words = ["database", "time_zone", "trusted_proxies", "metrics_from", "allowed_origins", "readers"];
            if let Some(stated) = stated.filter(|_| !in_words.contains(&key.name)) {
                assert_eq!(format!("{:?}", shown.config), defaults, "{}", key.name);
                assert_eq!(format!("{:?}", read(&format!("{start}'{stated}'")).config), defaults, "{}", key.name);
            }
        }
    }
}
