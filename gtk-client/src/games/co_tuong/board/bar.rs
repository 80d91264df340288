//! What stands beside the board: whose turn it is, the time played, and the board's own settings.

use std::rc::Rc;

use gtk::prelude::*;
use hoilang_common::games::co_tuong::{Colour, Notation};
use hoilang_model::Look;

use super::lettering;
use crate::{
    client::{Client, Done, Intent, Intents},
    games::co_tuong::words,
    i18n::tr,
    ui::widgets::*,
};

pub struct Bar {
    pub root: gtk::Box,
    turn: gtk::Label,
    clock: gtk::Label,
    faces: [gtk::ToggleButton; 2],
    colours: [gtk::ToggleButton; 2],
    notations: [gtk::ToggleButton; Look::NOTATIONS.len()],
}

impl Bar {
    pub fn new(intents: &Intents) -> Self {
        let turn = centred_text("", &[]).middle();
        let clock = centred_text("", &["digital"]).middle();
        clock.set_tooltip_text(Some(&tr!("elapsed")));
        clock.set_wrap(false);
        let flip = icon_button("object-flip-vertical-symbolic", &tr!("flip-board"));

        send_on_click(&flip, intents, Flip);
        let (face_bar, faces) = toggles([tr!("look-characters"), tr!("look-names")]);
        let (colour_bar, colours) = toggles([tr!("colour-black"), tr!("colour-green")]);
        let (notation_bar, notations) =
            toggles([tr!("notation-vietnamese"), "WXF".to_owned(), tr!("notation-chinese"), "ICCS".to_owned()]);
        let offer =
            |toggle: &gtk::ToggleButton, intent: LookIntent| send_on_click(toggle.upcast_ref(), intents, intent);
        for (nth, chosen) in [false, true].into_iter().enumerate() {
            offer(&faces[nth], LookIntent::ShowNames(chosen));
            offer(&colours[nth], LookIntent::ShowGreen(chosen));
        }
        for (toggle, notation) in notations.iter().zip(Look::NOTATIONS) {
            offer(toggle, LookIntent::Notate(notation));
        }
        let no_font = paragraph(&tr!("look-no-font"), &["faint", "caption"]);
        no_font.set_max_width_chars(36);
        no_font.set_visible(!lettering::has_characters());
        for toggle in [&faces[0], &notations[2]] {
            toggle.set_sensitive(lettering::has_characters());
        }
        let choices = stacked!(Vertical, 6;
            label(&tr!("look-pieces"), &["heading"]),
            face_bar,
            label(&tr!("look-against"), &["heading"]),
            colour_bar,
            label(&tr!("look-notation"), &["heading"]),
            notation_bar,
            no_font,
        );
        let popover = gtk::Popover::builder().child(&choices).build();
        popover.set_has_arrow(popover.display().is_composited());
        let look = gtk::MenuButton::builder().icon_name("emblem-system-symbolic").popover(&popover);
        let look = named_menu(look.has_frame(false).build(), &tr!("look")).middle();

        let root = stacked!(Horizontal, 0; turn, gtk::Box::default().wide(), clock, flip, look).classes(&["tools"]);
        Self { root, turn, clock, faces, colours, notations }
    }

    pub fn show(&self, mover: Option<Colour>, seconds: Option<u64>, look: Look) {
        show_text(&self.turn, mover.map(|colour| tr!("colour-to-move", colour = words::colour(colour, look))));
        let other = if look.green { "green" } else { "black" };
        self.turn.set_css_classes(&["turn", "on", if mover == Some(Colour::Red) { "red" } else { other }]);
        show_text(
            &self.clock,
            seconds.map(|seconds| format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)),
        );
        self.faces[usize::from(look.names)].set_active(true);
        self.colours[usize::from(look.green)].set_active(true);
        let shown = |(_, notation): &(&gtk::ToggleButton, Notation)| *notation == look.notation();
        for (toggle, _) in self.notations.iter().zip(Look::NOTATIONS).filter(shown) {
            toggle.set_active(true);
        }
    }
}

#[derive(Clone)]
struct Flip;

impl Intent for Flip {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.change_board(|game| game.is_flipped = !game.is_flipped);
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum LookIntent {
    ShowNames(bool),
    ShowGreen(bool),
    Notate(Notation),
}

impl Intent for LookIntent {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.save(move |profile| match self {
            Self::ShowNames(names) => profile.co_tuong.names = names,
            Self::ShowGreen(green) => profile.co_tuong.green = green,
            Self::Notate(notation) => profile.co_tuong.set_notation(notation),
        });
        Ok(())
    }
}
