//! The Hội Làng desktop client.
//!
//! Views show the model and send intents. A feature turns its intents into requests, which [`net`] carries on other
//! threads, and feeds what comes back into the model. Each of these imports only those after it: [`app`],
//! [`features`], [`games`], [`ui`], [`client`], [`net`], [`storage`], [`i18n`].

mod app;
mod client;
mod commands;
mod features;
mod games;
mod i18n;
mod net;
mod storage;
mod ui;

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::ExitCode,
};

use adw::prelude::*;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use gtk::gio;
use tracing_subscriber::EnvFilter;

use crate::{
    net::LocalHall,
    storage::{DEFAULT_PROFILE, ProfileFile, ProfileName, Writer},
};

/// It also names the desktop file and the icon.
const APPLICATION_ID: &str = "vn.hoilang.HoiLang";
const MORE_HELP: &str = "\
Profiles and the hall on this computer are kept in $XDG_DATA_HOME/hoilang, which is usually ~/.local/share/hoilang.

A hall at an https address is reached through HTTPS_PROXY unless NO_PROXY names it, and SSL_CERT_FILE names the \
certificates to believe in place of the system's.

HOILANG_DISCOVERY=off in the environment stops the search for halls nearby, and RUST_LOG sets how much is logged.";

/// Hội Làng, a hall of Vietnamese folk games.
///
/// Opens the game: Tấm nhặt thóc, Ô ăn quan, Caro and Cờ tướng, against the computer, by two at one screen, on the
/// local network, or in a hall at an address. In the window, F1 explains the rules and Ctrl+? lists the keys.
#[derive(Parser)]
#[command(name = "hoilang", version, after_long_help = MORE_HELP, args_conflicts_with_subcommands = true)]
struct Cli {
    /// Join the hall at this address at once
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    /// Two profiles are two players on one computer
    #[arg(long, value_name = "NAME", default_value = DEFAULT_PROFILE)]
    profile: ProfileName,
    /// A saved game to open
    #[arg(conflicts_with = "server")]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Reads a game record and prints it
    Convert(commands::Convert),
    /// Finds the mistakes of a game, and prints them as JSON
    Review(commands::Review),
    /// Prints a game's puzzles, each as a line of JSON
    Puzzles(commands::Puzzles),
    /// Writes the man pages and shell completions, for a package
    #[command(hide = true)]
    Manuals { folder: PathBuf },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn,symphonia=off".into());
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .init();
    let outcome = match &cli.command {
        Some(Command::Convert(convert)) => convert.run().map(|()| ExitCode::SUCCESS),
        Some(Command::Review(review)) => review.run().map(|()| ExitCode::SUCCESS),
        Some(Command::Puzzles(puzzles)) => puzzles.run().map(|()| ExitCode::SUCCESS),
        Some(Command::Manuals { folder }) => write_manuals(folder).map(|()| ExitCode::SUCCESS).map_err(Into::into),
        None => play(cli).map_err(Into::into),
    };
    outcome.unwrap_or_else(|cause| {
        eprintln!("hoilang: {cause}");
        ExitCode::FAILURE
    })
}

fn write_manuals(folder: &Path) -> io::Result<()> {
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut Cli::command(), "hoilang", folder)?;
    }
    clap_mangen::generate_to(Cli::command(), folder)
}

fn play(cli: Cli) -> Result<ExitCode, &'static str> {
    let folder = dirs::data_dir().ok_or("there is no home folder to keep games in")?.join("hoilang");
    gtk::init().map_err(|_| "cannot open a window: is there a desktop to show it on?")?;
    gtk::Window::set_default_icon_name(APPLICATION_ID);

    let local_hall = LocalHall::new(folder.clone());
    let file = ProfileFile::new(&folder, cli.profile);
    let hall = local_hall.clone();
    let writer = Writer::start(file.clone()).map_err(|_| "cannot start a thread")?;
    let application =
        adw::Application::builder().application_id(APPLICATION_ID).flags(gio::ApplicationFlags::NON_UNIQUE).build();
    application.connect_activate(move |application| {
        app::launch(application, &file, writer.clone(), hall.clone(), cli.server.clone(), cli.file.clone())
    });
    let status = application.run_with_args::<&str>(&[]);
    // Nothing else would send the windows' end to the display while the hall stays open.
    if let Some(display) = gtk::gdk::Display::default() {
        display.flush();
    }
    local_hall.close();
    Ok(status.into())
}
