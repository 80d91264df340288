//! Oẳn tù tì, in the board's place until it has decided who starts.

use std::time::Instant;

use gtk::prelude::*;
use hoilang_common::{protocol::Hand, rules::Side};
use hoilang_model::{BoardGame, HallState};

use super::BoardIntent;
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        widgets::*,
        words,
    },
};

pub struct ThrowPanel {
    pub root: adw::Bin,
    reveal: gtk::Box,
    shown: [(Drawing, gtk::Label); 2],
    prompt: gtk::Label,
    choices: gtk::Box,
    time: gtk::Label,
}

fn name(hand: Hand) -> String {
    match hand {
        Hand::Rock => tr!("rock"),
        Hand::Paper => tr!("paper"),
        Hand::Scissors => tr!("scissors"),
    }
}

impl ThrowPanel {
    pub fn new(intents: &Intents) -> Self {
        let choices = gtk::Box::new(gtk::Orientation::Horizontal, 12).centred();
        let keys = gtk::ShortcutController::new();
        for (hand, number) in Hand::ALL.into_iter().zip(1..) {
            let face = stacked!(Vertical, 4; Drawing::icon(Art::Hand(hand), 96), centred_text(&name(hand), &[]), key_cap(&number.to_string()).centred());
            // It takes no focus, whose ring would tell the other player at this screen what was chosen.
            let button = gtk::Button::builder()
                .child(&face)
                .focus_on_click(false)
                .build()
                .classes(&["card", "padded"])
                .named(&name(hand));
            send_on_click(&button, intents, BoardIntent::Throw(hand));
            choices.append(&button);
            let intents = intents.clone();
            let throw = gtk::CallbackAction::new(move |_, _| {
                // Not by activating the button, which would show it pressed.
                button.is_sensitive().then(|| intents.send(BoardIntent::Throw(hand))).is_some().into()
            });
            keys.add_shortcut(gtk::Shortcut::new(
                gtk::ShortcutTrigger::parse_string(&format!("{number}|KP_{number}")),
                Some(throw),
            ));
        }
        let shown = [(); 2].map(|()| (Drawing::icon(Art::Hand(Hand::Rock), 110), centred_text("", &["heading"])));
        let reveal = gtk::Box::builder().spacing(48).homogeneous(true).build().centred();
        for (picture, who) in shown.iter() {
            reveal.append(&stacked!(Vertical, 4; picture, who));
        }
        let prompt = centred_text("", &["title-3"]);
        let time = centred_text("", &["faint"]);
        let root = stacked!(Vertical, 16; centred_text(&tr!("throw-chant"), &["title-1", "accent"]), reveal, prompt, choices, time).wide().middle();
        let root = resting_place(&root, &tr!("throw-title"));
        root.add_controller(keys);
        Self { root, reveal, shown, prompt, choices, time }
    }

    /// It rests on the panel, where the number keys work and give nothing away.
    pub fn take_focus(&self) {
        self.root.grab_focus();
    }

    pub fn news(&self) -> String {
        let hands = self.shown.iter().filter(|_| self.reveal.get_visible()).map(|(_, who)| who.text().to_string());
        let keys = self.choices.is_sensitive().then(|| tr!("throw-keys"));
        hands.chain([self.prompt.text().into()]).chain(keys).collect::<Vec<_>>().join("\n")
    }

    pub fn show(&self, hall: &HallState, game: &BoardGame, now: Instant) {
        let Some(throw) = &game.throw else { return };
        self.reveal.set_visible(!throw.hands.is_empty());
        for ((picture, who), thrown) in self.shown.iter().zip(&throw.hands) {
            picture.set_art(Art::Hand(thrown.hand));
            who.set_text(&format!("{}: {}", thrown.name, name(thrown.hand)));
        }
        let here = throw.waiting_for.iter().find(|name| game.is_local() || **name == hall.me.name);
        let deciding = throw.decided_at.is_none();
        let tie = if throw.hands.is_empty() { String::new() } else { tr!("throw-tie") + " " };
        self.prompt.set_text(&match here {
            _ if !deciding => tr!("throw-starts", name = words::player(game, Side::First)),
            Some(name) => tie + &tr!("throw-choose", name = name.as_str()),
            None if game.is_watched() => tr!("throw-waiting-for", names = throw.waiting_for.join(", ")),
            None => tr!("throw-waiting"),
        });
        self.choices.set_visible(deciding && !game.is_watched());
        self.choices.set_sensitive(here.is_some() && hall.is_online());
        let seconds = throw.ends.saturating_duration_since(now).as_secs_f64().ceil() as u64;
        show_text(&self.time, deciding.then(|| tr!("throw-time", count = seconds)));
    }
}
