//! Where a database is.

use std::{fmt, path::PathBuf, str::FromStr};

use sea_orm::sqlx::postgres::PgConnectOptions;

/// It displays without its password.
#[derive(Clone)]
pub enum Location {
    Sqlite(PathBuf),
    Postgres(Box<PgConnectOptions>),
}

impl FromStr for Location {
    /// It does not repeat the URL, which may hold a password.
    type Err = &'static str;

    fn from_str(url: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str = "expected sqlite://PATH, where PATH names a file, or postgres://USER:PASSWORD@HOST/NAME";
        if url.starts_with("postgres://") || url.starts_with("postgresql://") {
            // Otherwise the rest of a password would be taken for the host's name, and be printed.
            if url.splitn(4, ['/', '?']).nth(3).is_some_and(|rest| rest.contains('@')) || url.contains('#') {
                return Err("expected %40, %2F, %3F and %23 for any @, /, ? and # in the password");
            }
            return url.parse().map(|options| Self::Postgres(Box::new(options))).map_err(|_| EXPECTED);
        }
        let path = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")).ok_or(EXPECTED)?;
        // Other programs need this option to create the file, so people add it out of habit.
        match path.strip_suffix("?mode=rwc").unwrap_or(path) {
            "" | ":memory:" => Err(EXPECTED),
            path if path.contains('?') => Err(EXPECTED),
            path => Ok(Self::Sqlite(path.into())),
        }
    }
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
