//! The HTTP side of the hall. A handler loads, authorises, writes and answers, and rules on nothing.

mod access;
mod accounts;
mod address;
mod auth;
mod cache;
mod daily;
mod export;
mod gate;
mod hall;
mod language;
mod leaderboard;
mod openapi;
mod operations;
mod origin;
mod page;
mod players;
mod problem;
mod routes;
mod server;
mod sharing;
mod spooled;
mod spreadsheet;

pub use access::AccessRules;
pub use cache::FIRST_PAGE_LASTS;
pub use gate::{Gate, MOST_REFUSED};
pub use routes::{Caches, Site};
pub use server::{listen, serve};
pub use sharing::{Sharing, Whereabouts};
