//! A race as a whole room sees it: the gathering, the road to the festival, and the podium.
//!
//! Each is laid out once, and enlarged whole to fill its screen.

mod arena;
mod ceremony;
mod columns;
mod gathering;
mod lanes;
mod road;

pub use arena::Arena;
pub use ceremony::Ceremony;
pub use columns::Columns;
pub use gathering::Gathering;
use gtk::prelude::*;

use crate::{
    client::Intents,
    features::hosting::HostIntent,
    i18n::tr,
    ui::{
        scaled::Scaled,
        widgets::{Styled, button},
    },
};

pub fn screen(content: gtk::Box) -> gtk::Widget {
    Scaled::new(&content.classes(&["projector"])).upcast()
}

pub fn exit_button(intents: &Intents) -> gtk::Button {
    button(&tr!("projector-exit"), &["flat"], intents, HostIntent::SwitchProjector).middle()
}
