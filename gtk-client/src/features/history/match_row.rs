//! One match in a player's list.

use gtk::prelude::*;
use hoilang_common::{
    Outcome, PlayerKind, Reason,
    api::{Match, Placing},
};

use super::HistoryIntent;
use crate::{
    client::Intents,
    games::{self, wording},
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        rows::{Row, RowButton},
        widgets::{Styled, name_label, paragraph, stacked},
        words,
    },
};

pub struct MatchRow {
    root: gtk::Box,
    emblem: Drawing,
    title: gtk::Label,
    course: gtk::Label,
    terms: gtk::Label,
    replay: RowButton,
}

impl Row for MatchRow {
    fn new(intents: &Intents) -> Self {
        let emblem = Drawing::icon(Art::Icon, 28).middle();
        let title = name_label(&["heading"]);
        let course = paragraph("", &["caption"]);
        let terms = paragraph("", &["faint", "caption"]);
        let replay = RowButton::new(gtk::Button::with_label(&tr!("replay")).classes(&["compact"]).middle(), intents);
        let root =
            stacked!(Horizontal, 8; emblem, stacked!(Vertical, 0; title, course, terms).wide().middle(), replay.button);
        Self { root, emblem, title, course, terms, replay }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl MatchRow {
    pub fn show(&self, played: &Match, whose: &str) {
        let own = played.players.iter().find(|player| player.name == whose);
        let title = format!("{} · {}", played.game.title(), outcome(played, own));
        self.emblem.set_art(games::of(played.game).emblem());
        let rating = own.and_then(|own| own.rating).map(|change| format!(" · {}", words::rating_change(change)));
        self.title.set_text(&format!("{title}{}", rating.unwrap_or_default()));
        self.course.set_text(&course(played, own).into_iter().flatten().collect::<Vec<_>>().join(" · "));
        let ended = words::moment(&played.ended_at).unwrap_or_default();
        self.terms.set_text(&format!("{} · {ended}", wording::terms(played.game, &played.settings)));
        self.replay.aim(HistoryIntent::Replay(played.id.clone()), &tr!("replay-named", name = title));
    }
}

fn outcome(played: &Match, own: Option<&Placing>) -> String {
    let Some(own) = own else { return tr!("outcome-hosted") };
    match (own.outcome, own.place) {
        (Outcome::Win, _) => tr!("outcome-win"),
        (_, Some(place)) if played.players.len() > 2 => tr!("race-place", rank = place, count = played.players.len()),
        (Outcome::Draw, _) => tr!("outcome-draw"),
        (Outcome::Loss, _) => tr!("outcome-loss"),
    }
}

/// Against whom, on which side, for how long, and why it ended.
fn course(played: &Match, own: Option<&Placing>) -> [Option<String>; 4] {
    let rivals = Vec::from_iter(played.players.iter().filter(|player| Some(*player) != own));
    let company = match rivals[..] {
        [] => None,
        [only] => Some(only.name.trim_end_matches(PlayerKind::SHARED_SUFFIX).to_owned()),
        _ => Some(tr!("racers", count = played.players.len())),
    };
    let side = own.and_then(|own| Some(games::board(played.game)?.sides()[own.side?.index()].clone()));
    let moves = played.players.iter().map(|player| player.moves).sum::<Option<u32>>();
    let length =
        moves.map(|count| tr!("game-length", count = count)).or(own.and_then(|own| own.time_ms).map(words::race_time));
    let reason = match played.reason {
        Reason::Finished => moves.map(|_| tr!("reason-finished")),
        Reason::Timeout => Some(tr!("reason-timeout")),
        Reason::Resigned => Some(tr!("reason-resigned")),
        Reason::Agreed => Some(tr!("reason-agreed")),
        Reason::Claimed | Reason::Abandoned => Some(tr!("reason-abandoned")),
        _ => None,
    };
    [company, side, length, reason]
}
