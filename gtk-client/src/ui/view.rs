//! What every screen is.

use hoilang_model::Model;

pub trait View {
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
