//! What stands above the board: whose turn it is, the time played, and the board's own settings.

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
    pub root: gtk::CenterBox,
    pub flip: gtk::Button,
    turns: [gtk::Label; 2],
    clock: gtk::Label,
    faces: [gtk::ToggleButton; 2],
    colours: [gtk::ToggleButton; 2],
    notations: [gtk::ToggleButton; 3],
}

impl Bar {
    pub fn new(intents: &Intents) -> Self {
        let turns = ["red", "black"].map(|class| label("", &["turn", class]).middle());
        let clock = centred_text("", &["digital"]).middle();
        clock.set_tooltip_text(Some(&tr!("elapsed")));
        clock.set_wrap(false);
        let flip = icon_button("object-flip-vertical-symbolic", &tr!("flip-board"));

        let (face_bar, faces) = toggles([tr!("look-characters"), tr!("look-names")]);
        let (colour_bar, colours) = toggles([tr!("colour-black"), tr!("colour-green")]);
        let (notation_bar, notations) =
            toggles([tr!("notation-vietnamese"), "WXF".to_owned(), tr!("notation-chinese")]);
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

        let root = gtk::CenterBox::new();
        root.set_start_widget(Some(&stacked!(Horizontal, 4; turns[0], turns[1])));
        root.set_center_widget(Some(&clock));
        root.set_end_widget(Some(&stacked!(Horizontal, 0; flip, look)));
        Self { root, flip, turns, clock, faces, colours, notations }
    }

    pub fn show(&self, mover: Option<Colour>, seconds: u64, look: Look) {
        for (label, colour) in self.turns.iter().zip(Colour::BOTH) {
            let name = words::colour(colour, look);
            label.set_text(&if mover == Some(colour) { tr!("colour-to-move", colour = name) } else { name });
            set_class(label, "on", mover == Some(colour));
            set_class(label, "green", look.green && colour == Colour::Black);
        }
        self.clock.set_text(&format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60));
        self.faces[usize::from(look.names)].set_active(true);
        self.colours[usize::from(look.green)].set_active(true);
        let shown = |(_, notation): &(&gtk::ToggleButton, Notation)| *notation == look.notation();
        for (toggle, _) in self.notations.iter().zip(Look::NOTATIONS).filter(shown) {
            toggle.set_active(true);
        }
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
