//! What the features ask of the window that holds their views.

use hoilang_model::Model;

pub trait Shell {
    fn show(&self, model: &Model);

    /// Builds every view again, in the current language.
    fn rebuild(&self);

    /// Whether the screen is still acting out a move.
    fn is_acting(&self) -> bool;

    /// Gives the focus back to the screen, from the menu that has closed.
    fn refocus(&self);

    /// Says something in passing. It replaces what was said before, so that news never queues behind stale news.
    fn toast(&self, text: &str);

    /// The same, to a screen reader alone.
    fn announce(&self, text: &str);

    /// Sends a desktop notification, unless the player is looking at this window.
    fn call(&self, text: &str);

    /// Puts a line that was not sent back in the chat's box, unless another is being typed.
    fn restore_chat(&self, text: &str);
}
