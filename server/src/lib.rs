//! The Hội Làng server: a hall of Vietnamese folk games, to run alone or inside another program.
//!
//! ```
//! use hoilang_server::{Config, start};
//!
//! let folder = tempfile::tempdir()?;
//! let hall = start(Config::new("127.0.0.1:0".parse()?, folder.path().join("hall.db")))?;
//! println!("The leaderboard is at http://{}/", hall.address());
//! hall.stop();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accounts;
mod announce;
mod cli;
mod cluster;
mod computer;
mod config;
mod directory;
mod hall;
mod http;
mod identity;
mod journal;
mod lanes;
mod limits;
mod lobby;
mod metrics;
mod notices;
mod paging;
mod reach;
mod record;
mod residents;
mod room;
mod services;
mod session;
mod sharing;
mod store;
mod thinking;
pub mod tls;

#[doc(hidden)]
pub use cli::run_cli;
pub use config::Config;
pub use hall::{Hall, StartError, start};
