//! The real binary, over real sockets and a real database.

// Clippy allows these in test functions, but not in the helpers that they share.
#![allow(clippy::unwrap_used, clippy::panic)]

mod accounts;
mod board_games;
mod command;
mod company;
mod computers;
mod connections;
mod engines;
mod faults;
mod http;
mod invites;
mod players;
mod races;
mod rooms;
mod support;
