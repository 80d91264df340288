//! Where a database is.

use std::{env, fmt, path::PathBuf, str::FromStr};

use sea_orm::sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

const EXPECTED: &str = "expected sqlite://PATH, where PATH names a file, or postgres://USER:PASSWORD@HOST/NAME";

/// The options that name the authority which must have signed the server's certificate.
const AUTHORITY: [&str; 3] = ["sslrootcert", "ssl-root-cert", "ssl-ca"];
/// The other options that sqlx acts on. It would pass over any more in silence.
const HONOURED: [&str; 15] = [
    "sslmode",
    "ssl-mode",
    "sslcert",
    "ssl-cert",
    "sslkey",
    "ssl-key",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
    "statement-cache-capacity",
];

/// It displays without its password.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl Location {
    /// Where a hall keeps its files unless it is told otherwise.
    pub fn data_folder() -> Option<PathBuf> {
        Some(dirs::data_dir()?.join("hoilang"))
    }
}

impl FromStr for Location {
    /// It does not repeat the URL, which may hold a password.
    type Err = String;

    fn from_str(url: &str) -> Result<Self, String> {
        if url.starts_with("postgres://") || url.starts_with("postgresql://") {
            return postgres(url).map(|options| Self::Postgres(Box::new(options)));
        }
        let path = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")).ok_or(EXPECTED)?;
        // Other programs need this option to create the file, so people add it out of habit.
        match path.strip_suffix("?mode=rwc").unwrap_or(path) {
            "" | ":memory:" => Err(EXPECTED.to_owned()),
            path if path.contains('?') => Err(EXPECTED.to_owned()),
            path => Ok(Self::Sqlite(path.into())),
        }
    }
}

fn postgres(text: &str) -> Result<PgConnectOptions, String> {
    // Otherwise the rest of a password would be taken for the host's name, and be printed.
    if text.splitn(4, ['/', '?']).nth(3).is_some_and(|rest| rest.contains('@')) || text.contains('#') {
        return Err("expected %40, %2F, %3F and %23 for any @, /, ? and # in the password".to_owned());
    }
    let url = Url::parse(text).map_err(|_| EXPECTED)?;
    for (name, value) in url.query_pairs() {
        check_option(&name, &value)?;
    }
    for (variable, name) in [("PGSSLMODE", "sslmode"), ("PGCHANNELBINDING", "channel_binding")] {
        let value = env::var(variable).ok().filter(|value| name == "sslmode" || value == "require");
        value.map_or(Ok(()), |value| check_option(name, &value)).map_err(|why| format!("{variable}: {why}"))?;
    }
    let options: PgConnectOptions = text.parse().map_err(|_| EXPECTED)?;
    let has_authority =
        url.query_pairs().any(|(name, _)| AUTHORITY.contains(&&*name)) || env::var_os("PGSSLROOTCERT").is_some();
    Ok(match options.get_ssl_mode() {
        // As in PostgreSQL's own client, naming an authority means that it is checked.
        PgSslMode::Allow | PgSslMode::Prefer | PgSslMode::Require if has_authority => {
            options.ssl_mode(PgSslMode::VerifyCa)
        }
        _ => options,
    })
}

fn check_option(name: &str, value: &str) -> Result<(), String> {
    let advice = match name.to_lowercase().as_str() {
        "sslmode" | "ssl-mode" if value.parse::<PgSslMode>().is_err() => {
            return Err("expected sslmode to be disable, allow, prefer, require, verify-ca or verify-full".to_owned());
        }
        _ if HONOURED.contains(&name) || AUTHORITY.contains(&name) => return Ok(()),
        _ if name.starts_with("options[") && name.ends_with(']') => return Ok(()),
        lower if lower.contains("ssl") || lower.contains("tls") || lower == "channel_binding" => {
            "For TLS with a checked certificate, write sslmode=verify-full in its place"
        }
        _ => "Remove it",
    };
    Err(format!("the option {name:?} is not supported. {advice}"))
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(options) => {
                let name = options.get_database().unwrap_or(options.get_username());
                write!(f, "postgres://{}:{}/{name}", options.get_host(), options.get_port())
            }
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
