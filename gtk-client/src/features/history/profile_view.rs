//! A player's totals, best times and matches.

use gtk::{glib, prelude::*};
use hoilang_common::{
    Game, Outcome,
    api::{Match, RaceTime},
};
use hoilang_model::Model;

use super::HistoryIntent;
use crate::{
    client::Intents,
    features::chat::ChatIntent,
    games,
    i18n::tr,
    ui::{
        View,
        art::Drawing,
        placeholder::{Lack, Placeholder},
        rows::{Row, RowButton, Rows},
        widgets::*,
        words,
    },
};

pub struct ProfileView {
    root: gtk::Widget,
    name: gtk::Label,
    block: RowButton,
    totals: [gtk::Label; Game::ALL.len()],
    best_title: gtk::Label,
    bests: Rows<ReplayRow>,
    matches: Rows<ReplayRow>,
    note: Placeholder,
    more: gtk::Button,
}

impl ProfileView {
    pub fn new(intents: &Intents) -> Self {
        let name = name_label(&["title-1"]).wide();
        let block = RowButton::new(gtk::Button::new().middle(), intents);
        let totals = Game::ALL.map(|_| label("", &["faint", "numeric"]));
        let games = gtk::Box::new(gtk::Orientation::Vertical, 0);
        for (game, totals) in Game::ALL.into_iter().zip(&totals) {
            let words = stacked!(Vertical, 0; label(game.title(), &["heading"]), totals).middle();
            games.append(&stacked!(Horizontal, 10; Drawing::icon(games::of(game).emblem(), 36).middle(), words));
        }
        let best_title = label(&tr!("best-times"), &["title-4"]);
        let bests = Rows::new("rows", intents);
        let left = stacked!(Vertical, 10;
            stacked!(Horizontal, 8; name, block.button),
            games.classes(&["card", "rows"]),
            paragraph(&tr!("totals-note"), &["faint", "caption"]), best_title, bests.root.clone().classes(&["card"]),
        );

        let matches = Rows::new("rows", intents);
        let note = Placeholder::new();
        let more = button(&tr!("earlier-matches"), &["flat"], intents, HistoryIntent::More);
        let list = scrolled(&stacked!(Vertical, 0; matches.root, note.root, more)).classes(&["card"]);
        list.set_overflow(gtk::Overflow::Hidden);
        let root = two_columns(&scrolled(&left), &stacked!(Vertical, 10; label(&tr!("matches"), &["title-4"]), list));
        Self { root, name, block, totals, best_title, bests, matches, note, more }
    }
}

impl View for ProfileView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn take_focus(&self) {
        self.matches.root.child_focus(gtk::DirectionType::TabForward);
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let profile_page = &hall.profile_page;
        let blocked = hall.chat.blocked.contains(&hall.profile_page.name);
        self.name.set_text(&profile_page.name);
        let switch = if blocked { tr!("unblock") } else { tr!("block") };
        self.block.button.set_label(&switch);
        self.block.button.set_visible(profile_page.name != hall.me.name);
        self.block.aim(ChatIntent::Block { name: profile_page.name.clone(), blocked: !blocked }, &switch);

        for (game, label) in Game::ALL.into_iter().zip(&self.totals) {
            let earned = profile_page.achievements.iter().flat_map(|all| &all.games).find(|earned| earned.game == game);
            label.set_text(&earned.map(|earned| earned.totals).map_or_else(String::new, |totals| {
                let wins = totals.wins;
                let draws = totals.draws;
                let losses = totals.losses;
                tr!(
                    "totals",
                    points = tr!("points", count = totals.points),
                    wins = wins,
                    draws = draws,
                    losses = losses
                )
            }));
        }
        self.bests.show(profile_page.achievements.iter().flat_map(|all| &all.best_times), ReplayRow::show_time);
        self.best_title.set_visible(!self.bests.rows().is_empty());
        self.bests.root.set_visible(!self.bests.rows().is_empty());
        self.matches.show(&profile_page.matches, |row, played| row.show_match(played, &profile_page.name));
        self.more.set_visible(profile_page.cursor.is_some());
        self.note.show(match (&profile_page.failure, &profile_page.achievements) {
            (Some(failure), _) => Some(Lack::Failed(failure.clone())),
            (None, None) => Some(Lack::Loading),
            (None, Some(_)) => profile_page.matches.is_empty().then(|| Lack::Empty(tr!("no-matches"))),
        });
    }
}

struct ReplayRow {
    root: gtk::Box,
    title: gtk::Label,
    detail: gtk::Label,
    replay: RowButton,
}

impl Row for ReplayRow {
    fn new(intents: &Intents) -> Self {
        let title = name_label(&["heading"]);
        let detail = name_label(&["faint", "caption"]);
        let replay = RowButton::new(gtk::Button::with_label(&tr!("replay")).classes(&["compact"]).middle(), intents);
        Self {
            root: stacked!(Horizontal, 8; stacked!(Vertical, 0; title, detail).wide().middle(), replay.button),
            title,
            detail,
            replay,
        }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl ReplayRow {
    fn fill(&self, id: &str, title: &str, detail: &str) {
        self.title.set_text(title);
        self.detail.set_text(detail);
        self.replay.aim(HistoryIntent::Replay(id.to_owned()), &tr!("replay-named", name = title));
    }

    fn show_time(&self, best: &RaceTime) {
        self.fill(&best.match_id, &words::race_time(best.ms), &tr!("with-grains", count = best.grains));
    }

    fn show_match(&self, played: &Match, whose: &str) {
        let (own, rivals): (Vec<_>, Vec<_>) = played.players.iter().partition(|player| player.name == whose);
        let outcome = match own.first().map(|player| player.outcome) {
            Some(Outcome::Win) => tr!("outcome-win"),
            Some(Outcome::Draw) => tr!("outcome-draw"),
            _ => tr!("outcome-loss"),
        };
        let rivals = match rivals[..] {
            [only] => only.name.clone(),
            _ if played.game == Game::NhatThoc => tr!("racers", count = played.players.len()),
            _ => String::new(),
        };
        let ended =
            glib::DateTime::from_iso8601(&played.ended_at, None).and_then(|time| time.to_local()?.format("%F %R"));
        let detail = format!("{rivals} · {}", ended.unwrap_or_default());
        self.fill(&played.id, &format!("{} · {outcome}", played.game.title()), &detail);
    }
}
