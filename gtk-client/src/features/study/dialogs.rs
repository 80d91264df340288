//! Setting a position up, and choosing whom to play it against.

use adw::{ResponseAppearance, prelude::*};
use hoilang_common::{
    games::BoardSettings,
    record::{Opponent, Record},
    rules::{LEVELS, Side},
};
use hoilang_engines::protocols::OutsideEngine;

use crate::{
    client::{Client, PROCEED},
    features::engine,
    games,
    i18n::tr,
    ui::widgets::{choice_button, label, stacked, toggles},
};

/// It asks again for as long as the position is impossible.
pub async fn set_up(client: &Client) -> Option<Record> {
    let look = games::look(&client.model.borrow().profile);
    let editor =
        client.study(|study| Some(games::board(study.game.record.settings.game())?.editor(&study.game, look)))??;
    let mut fault = String::new();
    loop {
        let proceed = [(PROCEED, &*tr!("set-up-done"), ResponseAppearance::Suggested)];
        let dialog = client.dialogs.dialog(&tr!("set-up-heading"), &fault, &tr!("cancel"), &proceed);
        let holder = adw::Bin::builder().child(&editor.root()).build();
        dialog.set_extra_child(Some(&holder));
        let is_done = client.dialogs.answer(&dialog).await == PROCEED;
        holder.set_child(gtk::Widget::NONE);
        match is_done.then(|| editor.record())? {
            Ok(record) => return Some(record),
            Err(why) => fault = why,
        }
    }
}

/// The game up to the position in sight, with the company that the player chooses.
pub async fn choose_company(client: &Client) -> Option<Record> {
    let (options, moves) = client.study(|study| (study.game.record.settings.options, study.moves().to_vec()))?;
    let game = options.game();
    let mover = Side::at(moves.len());
    let (side_bar, sides) = toggles([tr!("play-as-mover"), tr!("play-as-other"), tr!("play-as-both")]);
    sides[0].set_active(true);
    let outside = OutsideEngine::can_play(game).then_some(Opponent::Engine);
    let rival_bar = gtk::Box::builder().css_classes(["linked", "toggles"]).build();
    let mut rivals: Vec<(Opponent, gtk::ToggleButton)> = Vec::new();
    for rival in LEVELS.map(Opponent::Level).chain(outside) {
        let button =
            choice_button(&if let Opponent::Level(level) = rival { level.to_string() } else { tr!("outside-engine") });
        button.set_group(rivals.first().map(|(_, first)| first));
        button.set_active(rival == Opponent::Level(client.model.borrow().profile.level()));
        button.set_hexpand(true);
        rival_bar.append(&button);
        rivals.push((rival, button));
    }
    sides[2].bind_property("active", &rival_bar, "sensitive").invert_boolean().build();
    let proceed = [(PROCEED, &*tr!("start"), ResponseAppearance::Suggested)];
    let dialog = client.dialogs.dialog(&tr!("play-from-here-heading"), "", &tr!("cancel"), &proceed);
    let [whom, level] = [tr!("play-as"), tr!("play-against-level")].map(|text| label(&text, &["heading"]));
    dialog.set_extra_child(Some(&stacked!(Vertical, 6; whom, side_bar, level, rival_bar)));
    dialog.set_default_response(Some(PROCEED));
    (client.dialogs.answer(&dialog).await == PROCEED).then_some(())?;

    let computer = [Some(mover.other()), Some(mover), None][sides.iter().position(|side| side.is_active())?];
    let opponent = rivals.iter().find(|(_, button)| button.is_active())?.0;
    let lacks_engine =
        computer.is_some() && opponent == Opponent::Engine && client.model.borrow().profile.engine_for(game).is_none();
    (!lacks_engine || engine::choose(client, game).await).then_some(())?;
    let settings = BoardSettings { options, ..BoardSettings::of(game)? };
    Some(Record { ply: moves.len(), moves, computer, opponent, ..Record::new(settings) })
}
