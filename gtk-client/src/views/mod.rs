//! The screens. Each builds its widgets once, is shown the model, and sends intents.
//!
//! Other people's text only ever goes into plain labels, or is escaped on its way into markup.

mod about;
mod choice;
mod dialogs;
mod header;
mod help;
mod home;
mod join;
mod leaderboard;
mod lobby;
mod notices;
mod player_list;
mod race;
mod result;
mod room;
mod rows;
mod sign_in;
mod style;
mod widgets;
mod window;
mod words;

pub use dialogs::{GuestsChoice, Question};
pub use widgets::{button, set_class};
pub use window::Window;

use crate::model::Model;

trait View {
    fn root(&self) -> gtk::Widget;

    /// Called for the visible screen whenever the model has changed.
    fn show(&self, _model: &Model) {}

    /// Called when the screen has just become the visible one.
    fn enter(&self) {}
}
