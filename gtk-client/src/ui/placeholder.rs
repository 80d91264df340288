//! What stands in for a list that is on its way, is empty, or could not be had.

use gtk::prelude::*;
use hoilang_model::Failure;

use super::art::{Art, Drawing};
use crate::{
    i18n::{Explain, tr},
    ui::widgets::*,
};

pub enum Lack {
    Loading,
    /// The same, with words for what is being waited for.
    Waiting(String),
    Empty(String),
    Failed(Failure),
}

impl Lack {
    /// `if_empty` gives the words for something that has come and has nothing in it.
    pub fn of<T>(loaded: &Option<Result<T, Failure>>, if_empty: impl FnOnce(&T) -> Option<String>) -> Option<Self> {
        match loaded {
            None => Some(Self::Loading),
            Some(Err(failure)) => Some(Self::Failed(failure.clone())),
            Some(Ok(loaded)) => if_empty(loaded).map(Self::Empty),
        }
    }
}

pub struct Placeholder {
    pub root: gtk::Box,
    picture: Drawing,
    text: gtk::Label,
}

impl Placeholder {
    pub fn new() -> Self {
        let picture = Drawing::new(Art::Empty, 140, 96);
        let text = centred_text("", &["faint"]);
        picture.set_height_request(72);
        Self { root: stacked!(Vertical, 6; picture, text).classes(&["empty-note"]), picture, text }
    }

    pub fn show(&self, lack: Option<Lack>) {
        self.root.set_visible(lack.is_some());
        let (art, text) = match lack {
            Some(Lack::Loading) => (Art::Waiting, tr!("loading")),
            Some(Lack::Waiting(text)) => (Art::Waiting, text),
            Some(Lack::Empty(text)) => (Art::Empty, text),
            Some(Lack::Failed(failure)) => (Art::Trouble, failure.text()),
            None => return,
        };
        self.picture.set_art(art);
        self.text.set_text(&text);
    }
}
