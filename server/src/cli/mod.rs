//! The `hoilang-server` command.

mod engine;
mod settings;

use std::{
    error::Error,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;

use settings::ServeFlags;

/// Hội Làng, a hall of Vietnamese folk games.
///
/// The server seats the players of the hoilang client, referees their games, stores the results, and serves the
/// leaderboard as a web page and as JSON. It logs to standard error, and RUST_LOG sets how much.
#[derive(Parser)]
#[command(name = "hoilang-server", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs the hall until SIGTERM or Ctrl+C.
    Serve(ServeFlags),
    /// Plays a game for another program, over standard input and output.
    Engine { game: engine::Engine },
    /// Writes the man pages and shell completions, for a package.
    #[command(hide = true)]
    Manuals { folder: PathBuf },
}

/// The whole of the binary. It is not meant for other programs to call.
pub fn run_cli() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Serve(flags) => serve(flags),
        Command::Engine { game } => game.run().map_err(Into::into),
        Command::Manuals { folder } => write_manuals(&folder).map_err(Into::into),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hoilang-server: {error}");
            ExitCode::FAILURE
        }
    }
}

fn write_manuals(folder: &Path) -> io::Result<()> {
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Cli::command(), "hoilang-server", folder)?;
    }
    clap_mangen::generate_to(Cli::command(), folder)
}

fn serve(flags: ServeFlags) -> Result<(), Box<dyn Error>> {
    let config = flags.into_config()?;
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,hoilang_server=info".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .init();

    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let database = config.database.clone();
        let hall = crate::start(config)?;
        tracing::info!(database = %database.display(), "the hall is open at http://{}/", hall.address());
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        tracing::info!("stopping");
        hall.stop();
        Ok(())
    })
}
