//! A contest's standings, under a podium once it has ended.

use adw::prelude::*;
use hoilang_common::{
    ContestFormat, ContestStatus, PlayerKind,
    api::{Contest, Standing},
    given_name::class_order,
};
use hoilang_model::score_text;

use super::{organising::OrganiserIntent, telling};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        placeholder::{Lack, Placeholder},
        podium::{Podium, Winner},
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct StandingsPanel {
    pub root: gtk::ScrolledWindow,
    podium: Podium,
    titles: StandingRow,
    rows: Rows<StandingRow>,
    note: Placeholder,
}

/// Before the first round they are listed as a class is.
pub fn in_order(contest: &Contest) -> Vec<&Standing> {
    let mut lines = Vec::from_iter(&contest.standings);
    if contest.rounds.is_empty() {
        lines.sort_by_cached_key(|line| class_order(&line.name));
    }
    lines
}

/// Says how many stand on it, which nobody does until the contest has ended.
pub fn show_podium(podium: &Podium, contest: &Contest) -> usize {
    let has_ended = contest.summary.status == ContestStatus::Ended;
    let winners = contest.standings.iter().filter(|line| has_ended && line.score > 0.0).take(3);
    let count = winners.clone().count();
    if count > 0 && !podium.root.get_visible() {
        podium.present();
    }
    podium.root.set_visible(count > 0);
    podium.show_winners(winners.map(|line| Winner {
        name: &line.name,
        kind: PlayerKind::Person,
        place: line.rank,
        result: tr!("score", score = score_text(line.score)),
    }));
    count
}

impl StandingsPanel {
    pub fn new(intents: &Intents) -> Self {
        let podium = Podium::new(56);
        let titles = StandingRow::new(intents);
        titles.rank.set_text(&tr!("column-rank"));
        titles.name.set_text(&tr!("column-name"));
        titles.score.set_text(&tr!("column-points"));
        titles.manage.button.set_opacity(0.0);
        titles.manage.button.set_sensitive(false);
        let rows = Rows::new("rows", intents);
        let note = Placeholder::new();
        let head = titles.root.clone().classes(&["column-titles", "beside-buttons"]);
        Self {
            root: scrolled_card(&stacked!(Vertical, 0; podium.root, head, rows.root, note.root)),
            podium,
            titles,
            rows,
            note,
        }
    }

    pub fn show(&self, contest: &Contest, me: &str) {
        let has_begun = !contest.rounds.is_empty();
        let can_manage =
            contest.organisers.iter().any(|name| name == me) && contest.summary.status != ContestStatus::Ended;
        show_podium(&self.podium, contest);
        self.titles.root.set_visible(has_begun);
        self.titles.manage.button.set_visible(can_manage);
        self.titles.tie_break.set_text(&match contest.summary.format {
            ContestFormat::Swiss => tr!("column-buchholz"),
            ContestFormat::Series => tr!("column-total-time"),
            ContestFormat::RoundRobin | ContestFormat::Knockout => String::new(),
        });
        self.rows.show(in_order(contest), |row, line| {
            row.show(line, has_begun, can_manage);
            set_class(&row.root, "mine", line.name == me);
        });
        self.note.show(contest.standings.is_empty().then(|| Lack::Empty(tr!("no-entrants"))));
    }
}

struct StandingRow {
    root: gtk::Box,
    rank: gtk::Label,
    name: PersonLabel,
    note: gtk::Label,
    tie_break: gtk::Label,
    score: gtk::Label,
    manage: RowButton,
}

impl Row for StandingRow {
    fn new(intents: &Intents) -> Self {
        let rank = rank_label();
        let name = PersonLabel::new(&["heading"]).wide();
        let note = figure(0, &["faint", "caption"]);
        let tie_break = figure(0, &["faint", "cell"]);
        let score = figure(0, &["heading", "accent", "cell"]);
        let manage = RowButton::new(icon_button("view-more-symbolic", &tr!("manage")), intents);
        let root = stacked!(Horizontal, 6; rank, name, note, tie_break, score, manage.button).classes(&["slim"]);
        Self { root, rank, name, note, tie_break, score, manage }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl StandingRow {
    fn show(&self, line: &Standing, has_begun: bool, can_manage: bool) {
        show_rank(&self.rank, has_begun.then_some(line.rank as u64));
        self.name.set_text(&line.name);
        show_text(&self.note, telling::state(line).or(line.rating.map(|rating| rating.to_string())));
        show_text(&self.tie_break, telling::tie_break(line).filter(|_| has_begun));
        show_text(&self.score, has_begun.then(|| score_text(line.score)));
        self.manage.button.set_visible(can_manage);
        self.manage.aim(OrganiserIntent::Manage(line.name.clone()), &tr!("manage-named", name = line.name.as_str()));
    }
}
