//! What a player can do. Each feature has its intents, the code that carries them out, and its views.
//!
//! A view builds its widgets once, is shown the model, and sends intents. Other people's text only ever goes into plain
//! labels, or is escaped on its way into markup.

pub mod about;
pub mod account;
pub mod board;
pub mod chat;
pub mod choices;
pub mod connection;
pub mod contests;
pub mod daily;
pub mod documents;
pub mod engine;
pub mod entry;
pub mod groups;
pub mod help;
pub mod history;
pub mod hosting;
pub mod invites;
pub mod keeping;
pub mod leaderboard;
pub mod lobby;
pub mod players;
pub mod printing;
pub mod projector;
pub mod puzzles;
pub mod race;
pub mod ratings;
pub mod result;
pub mod room;
pub mod saving;
pub mod seating;
pub mod settings;
pub mod sharing;
pub mod study;
