//! `backup` and `restore`.

use std::{io::Write, path::Path};

use hoilang_store::{Location, Restored};
use tokio::signal::unix::{SignalKind, signal};

use super::settings::Settings;
use crate::cli::Outcome;

pub async fn back_up(settings: Settings, file: &Path, force: bool, out: &mut impl Write) -> Outcome {
    let database = settings.config.database;
    unless_interrupted(hoilang_store::back_up(&database, file, force)).await??;
    Ok(writeln!(out, "{database} has been backed up to {}.", file.display())?)
}

pub async fn restore(settings: Settings, file: &Path, force: bool, out: &mut impl Write) -> Outcome {
    let database = settings.config.database;
    if matches!(&database, Location::Sqlite(path) if !path.exists()) && !settings.database_is_spelt_out {
        let advice = "Name the hall's own with --config, or give --database to make a new one";
        return Err(format!("there is no database at {database}. {advice}").into());
    }
    let Restored { aside, revivals } = unless_interrupted(hoilang_store::restore(file, &database, force)).await??;
    if let Some(aside) = aside {
        writeln!(out, "The old database has been moved to {}.", aside.display())?;
    }
    Ok(writeln!(out, "{database} has been restored from {}.{revivals}", file.display())?)
}

/// A signal drops the work, and with it the draft, where by default it would end the process on the spot.
/// SIGHUP is left alone, so that `nohup` works.
async fn unless_interrupted<T>(work: impl Future<Output = T>) -> Outcome<T> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;

    tokio::select! {
        done = work => return Ok(done),
        _ = interrupt.recv() => {}
        _ = terminate.recv() => {}

    }
    Err("it was interrupted before it was done".into())
}
