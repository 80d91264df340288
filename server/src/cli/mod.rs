//! The `hoilang-server` command.

mod actions;
mod backups;
mod engine;
mod import;
mod logging;
mod matches;
mod readers;
mod serve;
mod settings;
mod users;

use std::{
    error::Error,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use hoilang_store::{Store, StoreThread};
use tokio::{runtime::Builder, task::LocalSet};

use crate::{http, runtime::Metrics};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type WhichDatabase = settings::Flags<false>;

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
    /// Runs the hall until SIGTERM or Ctrl+C. SIGHUP makes it read its certificate again.
    ///
    /// Each flag is also a variable and a key of the settings file: --time-zone outranks HOILANG_TIME_ZONE, which
    /// outranks time_zone.
    Serve(settings::Flags<true>),
    /// Lists, adds, imports, renames, bans and deletes accounts, also while the hall runs.
    User {
        #[command(subcommand)]
        command: users::UserCommand,
        #[command(flatten)]
        which: WhichDatabase,
    },
    /// Lists and voids matches, and rebuilds the standings, also while the hall runs.
    Match {
        #[command(subcommand)]
        command: matches::MatchCommand,
        #[command(flatten)]
        which: WhichDatabase,
    },
    /// Lists, makes and revokes the tokens with which a site reads a hall that only members may read.
    Reader {
        #[command(subcommand)]
        command: readers::ReaderCommand,
        #[command(flatten)]
        which: WhichDatabase,
    },
    /// Lists what keepers and admins have done, newest first, with tabs between the columns.
    Actions {
        /// How many to list
        #[arg(long, value_name = "N", default_value_t = 50)]
        limit: u16,
        #[command(flatten)]
        which: WhichDatabase,
    },
    /// Copies the whole database to one file, also while the hall runs.
    Backup {
        file: PathBuf,
        /// Replaces the file if it exists
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        which: WhichDatabase,
    },
    /// Fills a database of either kind from a backup, or from a hall's SQLite file.
    Restore {
        file: PathBuf,
        /// Replaces what the database holds
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        which: WhichDatabase,
    },
    /// Plays a game for another program, over standard input and output.
    Engine { game: engine::Engine },
    /// Writes the man pages and shell completions, for a package.
    #[command(hide = true)]
    Manuals { folder: PathBuf },
}

/// The whole of the binary. It is not meant for other programs to call.
pub fn run_cli() -> ExitCode {
    let command = Cli::parse().command;
    let log = if let Command::Serve(flags) = &command { Some(flags.log_format()) } else { None };
    if let Some(format) = log {
        logging::start(format);
    }
    match run(command) {
        Err(error) if log == Some(logging::Format::Json) => {
            logging::last_words(&error);
            ExitCode::FAILURE
        }
        // Whoever was reading a list has read enough.
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "hoilang-server: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Command) -> Outcome {
    let mut out = io::stdout();
    match command {
        Command::Serve(flags) => block_on(serve::run(flags.read()?)),
        Command::User { command, which } => with_store(which, async |store| command.run(store, &mut out).await),
        Command::Match { command, which } => with_store(which, async |store| command.run(store, &mut out).await),
        Command::Reader { command, which } => with_store(which, async |store| command.run(store, &mut out).await),
        Command::Actions { limit, which } => {
            with_store(which, async |store| actions::list(store, limit, &mut out).await)
        }
        Command::Backup { file, force, which } => block_on(backups::back_up(read(which)?, &file, force, &mut out)),
        Command::Restore { file, force, which } => block_on(backups::restore(read(which)?, &file, force, &mut out)),
        Command::Engine { game } => Ok(game.run()?),
        Command::Manuals { folder } => Ok(write_manuals(&folder)?),
    }
}

fn block_on(work: impl Future<Output = Outcome>) -> Outcome {
    LocalSet::new().block_on(&Builder::new_current_thread().enable_all().build()?, work)
}

fn read(which: WhichDatabase) -> Outcome<settings::Settings> {
    let settings = which.read()?;
    for warning in &settings.warnings {
        writeln!(io::stderr(), "hoilang-server: {warning}")?;
    }
    Ok(settings)
}

fn with_store(which: WhichDatabase, work: impl AsyncFnOnce(&Store) -> Outcome) -> Outcome {
    let config = read(which)?.config;
    block_on(async {
        let thread = StoreThread::start()?;
        let store = Store::visit(config.store_options(&Metrics::new()?), &thread).await;
        let store = store.map_err(|error| format!("cannot use the database {}: {error}", config.database))?;
        let outcome = work(&store).await;
        store.close().await?;
        // So that the hall shows a change by the time that the command returns.
        tokio::time::sleep(http::FIRST_PAGE_LASTS).await;
        outcome
    })
}

fn write_manuals(folder: &Path) -> io::Result<()> {
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Cli::command(), "hoilang-server", folder)?;
    }
    clap_mangen::generate_to(Cli::command(), folder)
}
