//! Asking who resigns, and saying what an ending would cost.

use adw::ResponseAppearance;
use hoilang_common::rules::Side;

use crate::{client::Dialogs, i18n::tr};

pub async fn ask_who_resigns(dialogs: &Dialogs, names: [String; 2], undone: usize) -> Option<Side> {
    const SIDES: [&str; 2] = ["first", "second"];
    // An underscore in a button's text would mark its access key.
    let texts = names.map(|name| tr!("resigns", name = name.replace('_', "__")));
    let others = [0, 1].map(|side| (SIDES[side], &*texts[side], ResponseAppearance::Destructive));
    let chosen =
        dialogs.answer(&dialogs.dialog(&tr!("who-resigns"), &undone_note(undone), &tr!("keep-playing"), &others)).await;
    SIDES.iter().position(|side| *side == chosen).map(Side::at)
}

pub fn undone_note(count: usize) -> String {
    if count == 0 { String::new() } else { tr!("undone-go", count = count) }
}
