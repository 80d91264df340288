//! The real binary, over real sockets and a real database.

// Clippy allows these in test functions, but not in the helpers that they share.
#![allow(clippy::unwrap_used, clippy::panic)]

mod accounts;
mod admin;
mod backups;
mod board_games;
mod cluster;
mod command;
mod company;
mod computers;
mod config_files;
mod connections;
mod contests;
mod daily;
mod engines;
mod events;
mod fair_play;
mod faults;
mod fuzz;
mod hosting;
mod http;
mod invites;
mod keepers;
mod kills;
mod limits;
mod monitoring;
mod nuisances;
mod players;
mod postgres;
mod privacy;
mod promises;
mod races;
mod ranking;
mod ratings;
mod reading;
mod rooms;
mod stopping;
mod support;
mod tls;
