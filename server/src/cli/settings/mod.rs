//! The settings: a TOML file, `HOILANG_*` variables over it, and flags over both.

mod keys;

use std::{
    collections::BTreeMap,
    env, fs, io,
    net::Ipv4Addr,
    path::{Path, PathBuf},
};

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};
use hoilang_common::api::{DEFAULT_PORT, Registration};
use toml::{Spanned, Value};

use keys::{KEYS, Key};

use super::logging::Format;
use crate::{Config, store::Location, tls::CertificateFiles};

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
    log: Format,
}

pub struct Settings {
    pub config: Config,
    pub log: Format,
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

    pub fn read(self) -> Result<Settings, SettingsError> {
        let mut draft = Draft::new();
        let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        if let Some(path) = self.config.or_else(|| variable(CONFIG_VARIABLE).map(PathBuf::from)) {
            read_file(&path, &mut draft)?;
        }
        for key in KEYS {
            if let Some(value) = variable(&key.variable()) {
                key.apply(&mut draft, &value.to_string_lossy(), key.variable())?;
            }
        }
        for (key, text) in self.given {
            key.apply(&mut draft, &text, format!("--{}", key.flag()))?;
        }
        draft.finish()
    }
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
        Self { config, database: None, tls_certificate: None, tls_key: None, log: Format::Text }
    }

    fn finish(self) -> Result<Settings, SettingsError> {
        let Self { mut config, database, tls_certificate, tls_key, log } = self;
        let by_invite = config.registration == Registration::Invite;
        let (nats, on_postgres) = (&config.nats, matches!(database, Some(Location::Postgres(_))));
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
        config.tls = tls_certificate.zip(tls_key).map(|(chain, key)| CertificateFiles { chain, key });
        config.database = database.map_or_else(default_database, Ok)?;
        Ok(Settings { config, log })
    }
}

fn default_database() -> Result<Location, SettingsError> {
    let folder = dirs::data_dir().ok_or(SettingsError::NoHome)?.join("hoilang");
    fs::create_dir_all(&folder).map_err(|cause| SettingsError::Folder { path: folder.clone(), cause })?;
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
    fn the_example_and_the_help_give_every_setting_its_real_default() {
        let example = include_str!("../../../../resources/service/server.toml");
        let defaults = format!("{:?}", read("").config);
        for key in KEYS {
            let start = format!("{} = ", key.name);
            let line = example.lines().map(|line| line.trim_start_matches('#')).find(|line| line.starts_with(&start));
            let shown = read(line.unwrap_or_else(|| panic!("the example lacks {}", key.name)));
            let stated = key.help.split_once("[default: ").map(|(_, rest)| rest.trim_end_matches(']'));
            if let Some(stated) = stated.filter(|_| !["database", "time_zone", "trusted_proxies"].contains(&key.name)) {
                assert_eq!(format!("{:?}", shown.config), defaults, "{}", key.name);
                assert_eq!(format!("{:?}", read(&format!("{start}'{stated}'")).config), defaults, "{}", key.name);
            }
        }
    }
}
