//! The real client in real windows: a screen with no monitor, a virtual hand, and AT-SPI for eyes.

// Clippy allows these in test functions, but not in the helpers that they share.
#![allow(clippy::unwrap_used, clippy::panic)]

mod accounts;
mod all_screens;
mod alone;
mod boards;
mod browser_boards;
mod browser_fingers;
mod browser_hall;
mod browser_race;
mod caro;
mod classroom;
mod co_tuong;
mod dragging;
mod fair_play;
mod family;
mod festival;
mod internet;
mod keyboard;
mod local_hall;
mod o_an_quan;
mod programs;
mod projector;
mod racing;
mod ratings;
mod returning;
mod sound;
mod study;
mod support;
