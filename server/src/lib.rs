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
mod actors;
mod app;
mod bus;
mod cli;
mod cluster;
mod http;
mod runtime;

pub use app::{Config, Hall, StartError, start};
#[doc(hidden)]
pub use cli::run_cli;
