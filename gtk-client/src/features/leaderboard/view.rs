//! The leaderboard, opened at my own row.

use std::cell::Cell;

use gtk::prelude::*;
use hoilang_common::{Game, Period, api::Entry};
use hoilang_model::{Model, PageTurn};

use super::LeaderboardIntent;
use crate::{
    client::Intents,
    features::ratings::RatingIntent,
    games,
    i18n::tr,
    ui::{
        View,
        placeholder::{Lack, Placeholder},
        rows::{Row, Rows},
        widgets::*,
    },
};

const PERIODS: [Period; 4] = [Period::All, Period::Month, Period::Week, Period::Day];

pub struct LeaderboardView {
    root: gtk::Widget,
    games: [gtk::ToggleButton; 1 + Game::ALL.len()],
    periods: [gtk::ToggleButton; 4],
    scroller: gtk::ScrolledWindow,
    rows: Rows<EntryRow>,
    note: Placeholder,
    next: gtk::Button,
    group: gtk::Button,
    turns_seen: Cell<u32>,
}

impl LeaderboardView {
    pub fn new(intents: &Intents) -> Self {
        let (bar, periods) = toggles([tr!("period-all"), tr!("period-month"), tr!("period-week"), tr!("period-day")]);
        for (toggle, period) in periods.iter().zip(PERIODS) {
            send_on_click(toggle.upcast_ref(), intents, LeaderboardIntent::Turn(PageTurn::Period(period)));
        }
        let (game_bar, games) = toggles(
            games::all_or_each().map(|game| game.map_or_else(|| tr!("all-games"), |game| game.title().to_owned())),
        );
        for (toggle, game) in games.iter().zip(games::all_or_each()) {
            send_on_click(toggle.upcast_ref(), intents, LeaderboardIntent::Turn(PageTurn::Game(game)));
        }
        let titles = EntryRow::new(intents);
        titles.rank.set_text(&tr!("column-rank"));
        titles.name.set_text(&tr!("column-name"));
        titles.fill([tr!("column-points"), tr!("column-wins"), tr!("column-draws"), tr!("column-losses")]);
        let rows = Rows::new("rows", intents);
        let note = Placeholder::new();
        let scroller = scrolled(&stacked!(Vertical, 0; rows.root, note.root)).classes(&["card"]);
        scroller.set_overflow(gtk::Overflow::Hidden);

        let turn = |text: String, to| button(&text, &["flat"], intents, LeaderboardIntent::Turn(to));
        let next = turn(tr!("next-page"), PageTurn::Next);
        let footer = stacked!(Horizontal, 4;
            turn(tr!("board-top"), PageTurn::Top),
            turn(tr!("board-mine"), PageTurn::Mine),
            next,
            gtk::Box::default().wide(),
            button(&tr!("open-in-browser"), &["flat"], intents, LeaderboardIntent::OpenInBrowser),
        );
        let group = button("", &[], intents, LeaderboardIntent::ChooseGroup);
        let bar = stacked!(Horizontal, 8; bar, group, button(&tr!("ratings"), &[], intents, RatingIntent::Open(None)));
        let content = stacked!(Vertical, 8; game_bar, bar, titles.root.classes(&["column-titles"]), scroller, footer)
            .classes(&["page"]);
        Self {
            root: clamped(&content, 720).upcast(),
            games,
            periods,
            scroller,
            rows,
            note,
            next,
            group,
            turns_seen: 0.into(),
        }
    }
}

impl View for LeaderboardView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let standings = &hall.leaderboard;
        for (toggle, period) in self.periods.iter().zip(PERIODS) {
            toggle.set_active(period == standings.query.period.unwrap_or_default().period);
        }
        for (toggle, game) in self.games.iter().zip(games::all_or_each()) {
            toggle.set_active(game == standings.query.game);
        }
        self.group.set_visible(!hall.groups.is_empty() || standings.query.group.is_some());
        self.group.set_label(&standings.query.group.clone().unwrap_or_else(|| tr!("whole-hall")));
        if let Some(label) = self.group.child().and_downcast::<gtk::Label>() {
            label.set_ellipsize(gtk::pango::EllipsizeMode::End);
        }
        let board = standings.page.as_ref().and_then(|page| page.as_ref().ok());
        let entries = board.map(|board| board.entries.as_slice()).unwrap_or_default();
        let mine = entries.iter().position(|entry| entry.name == hall.me.name);
        self.rows.show(entries, |row, entry| row.show(entry, entry.name == hall.me.name));
        self.next.set_sensitive(board.is_some_and(|board| board.next_cursor.is_some()));
        let seeking_me = standings.query.around.is_some();
        self.note.show(match &standings.page {
            None => Some(Lack::Loading),
            Some(Err(failure)) => Some(Lack::Failed(failure.clone())),
            Some(Ok(_)) if entries.is_empty() => Some(Lack::Empty(tr!("board-empty"))),
            Some(Ok(_)) => (seeking_me && mine.is_none()).then(|| Lack::Empty(tr!("board-without-me"))),
        });
        if self.turns_seen.replace(standings.turns) != standings.turns {
            centre_on(&self.scroller, mine.filter(|_| seeking_me).map(|index| self.rows.rows()[index].root.clone()));
        }
    }
}

struct EntryRow {
    root: gtk::Box,
    rank: gtk::Label,
    name: PersonLabel,
    /// Points, wins, draws and losses.
    cells: [gtk::Label; 4],
}

impl Row for EntryRow {
    fn new(_: &Intents) -> Self {
        let rank = rank_label();
        let name = PersonLabel::new(&["heading"]).wide();
        let number = |classes: &[&str]| figure(0, &["cell"]).classes(classes);
        let cells = [number(&["heading", "accent"]), number(&[]), number(&[]), number(&[])];
        let root = stacked!(Horizontal, 10; rank, name).classes(&["slim"]);
        for cell in &cells {
            root.append(cell);
        }
        Self { root, rank, name, cells }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl EntryRow {
    fn fill(&self, texts: [String; 4]) {
        for (cell, text) in self.cells.iter().zip(texts) {
            cell.set_text(&text);
        }
    }

    fn show(&self, entry: &Entry, mine: bool) {
        let totals = entry.totals;
        show_rank(&self.rank, Some(entry.rank));
        self.name.set_text(&entry.name);
        self.fill([totals.points, totals.wins, totals.draws, totals.losses].map(|total| total.to_string()));
        set_class(&self.root, "mine", mine);
    }
}
