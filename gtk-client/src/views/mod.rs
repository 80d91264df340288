//! The screens. Each builds its widgets once, is shown the model, and sends intents.
//!
//! Other people's text only ever goes into plain labels, or is escaped on its way into markup.

mod about;
mod announcer;
mod board_game;
mod chat;
mod choice;
mod content;
mod dialogs;
mod file_chooser;
mod focus;
mod frames;
mod header;
mod help;
mod home;
mod join;
mod keys;
mod leaderboard;
mod lobby;
mod menu;
mod notices;
mod opening;
mod placeholder;
mod player_list;
mod pointer;
mod profile;
mod race;
mod result;
mod room;
mod room_company;
mod room_list;
mod room_settings;
mod rows;
mod settings;
mod share_card;
mod shortcuts;
mod sign_in;
mod style;
pub mod widgets;
mod window;
pub mod words;

pub use dialogs::{GuestsChoice, Question, SaveChoice};
pub use window::Window;

use hoilang_common::Game;

use crate::model::Model;

/// The games that this client has screens for, in the order in which it lists them.
const GAMES: [Game; 4] = [Game::NhatThoc, Game::OAnQuan, Game::Caro, Game::CoTuong];

trait View {
    fn root(&self) -> gtk::Widget;

    /// Called for the visible screen whenever the model has changed.
    fn show(&self, _model: &Model) {}

    /// Called when the screen has just become the visible one.
    fn enter(&self) {}

    /// Puts the focus where the player will want it. Otherwise it goes to the first control.
    fn take_focus(&self) {}

    /// How things stand, for a screen reader, which is told whenever this changes.
    fn news(&self, _model: &Model) -> Option<String> {
        None
    }

    /// Whether it is still acting out a move.
    fn is_acting(&self) -> bool {
        false
    }
}
