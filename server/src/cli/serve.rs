//! `serve`: the hall as a process, from its limit on open files to its signals.

use std::{sync::Arc, time::Duration};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::signal::unix::{Signal, SignalKind, signal};

use super::{settings, settings::Settings};
use crate::{
    app,
    app::{Certificate, Config, Hall, StartError, When},
    cli::Outcome,
    http::MOST_REFUSED,
};

/// The process exits this long after the grace period, whatever it is still waiting for.
const LAST_CALL: Duration = Duration::from_secs(15);
const REJOIN: Duration = Duration::from_secs(1);
/// For the database, the log and the like.
const SPARE_FILES: u64 = 176;
/// For the threads that each core has.
const FILES_A_CORE: u64 = 8;

pub async fn run(Settings { mut config, warnings, .. }: Settings) -> Outcome {
    tokio::spawn(reload_at_hangups(signal(SignalKind::hangup())?, config.tls.clone()));
    for warning in warnings {
        tracing::warn!("{warning}");
    }
    for variable in settings::unknown_variables() {
        tracing::warn!(variable, "there is no such setting");
    }
    fit_open_files(&mut config);
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut signalled = async || {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    };

    let grace = config.timeouts.grace;
    let mut hall = open(&config)?;
    config.listen = hall.address();
    loop {
        tokio::select! {
            () = signalled() => break,
            () = hall.stopped() => {}
        }
        if config.nats.servers.is_none() {
            return Err("the hall has failed".into());
        }
        tokio::select! {
            () = signalled() => return Ok(()),
            joined = join_again(&config) => hall = joined,
        }
    }

    tracing::info!("stopping when the races have ended, or in {} s, or at a second signal", grace.as_secs());
    hall.ask_to_stop(When::Gracefully);
    let hurried = async {
        let _ = tokio::time::timeout(grace, signalled()).await;
        hall.ask_to_stop(When::Now);
        tokio::time::sleep(LAST_CALL).await;
    };
    tokio::select! {
        () = hall.stopped() => tracing::info!("the hall has stopped"),
        () = hurried => {
            // Dropping it would wait for it.
            std::mem::forget(hall);
            return Err("the hall did not stop in time".into());
        }
    }
    Ok(())
}

async fn reload_at_hangups(mut hangups: Signal, certificate: Option<Arc<Certificate>>) {
    while hangups.recv().await.is_some() {
        match certificate.as_deref().map(Certificate::reload) {
            Some(Ok(())) => tracing::info!("the certificate has been read again"),
            Some(Err(error)) => tracing::error!(%error, "the old certificate stays in use"),
            None => tracing::info!("there is no certificate to read again, and other settings need a restart"),
        }
    }
}

fn open(config: &Config) -> Result<Hall, StartError> {
    let hall = app::start(config.clone())?;
    let scheme = if config.tls.is_some() { "https" } else { "http" };
    tracing::info!(database = config.database.to_string(), "the hall is open at {scheme}://{}/", hall.address());
    Ok(hall)
}

/// A node that has lost its lease keeps nothing of what it had, and comes back as a new one.
async fn join_again(config: &Config) -> Hall {
    let mut last_cause = String::new();
    loop {
        match open(config).map_err(|error| error.to_string()) {
            Ok(hall) => return hall,
            Err(cause) if cause == last_cause => {}
            Err(cause) => {
                tracing::error!(cause, "this node cannot join the hall again yet");
                last_cause = cause;
            }
        }
        tokio::time::sleep(REJOIN).await;
    }
}

/// Takes all the files that the system allows, and no more connections than there are files for.
fn fit_open_files(config: &mut Config) {
    let allowed = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: allowed.maximum, ..allowed });
    let files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    let kept = SPARE_FILES + FILES_A_CORE * cores + u64::from(MOST_REFUSED);
    let connections = u32::try_from(files.saturating_sub(kept)).unwrap_or(u32::MAX);
    if connections < config.allowances.connections {
        tracing::info!(files, connections, "the limit on open files lowers max_connections");
        config.allowances.connections = connections;
    }
}
