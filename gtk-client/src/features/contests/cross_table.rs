//! Every result of a contest in one table.

use adw::prelude::*;
use hoilang_common::{ContestFormat, api::Contest};
use hoilang_model::{cross_table, score_text};

use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        rows::{Row, Rows},
        widgets::*,
    },
};

pub struct CrossTable {
    pub root: gtk::Box,
    rows: Rows<CrossRow>,
    key: gtk::Label,
}

impl CrossTable {
    pub fn new(intents: &Intents) -> Self {
        let rows = Rows::new("rows", intents);
        let key = paragraph("", &["faint", "small", "caption", "key-line"]);
        Self { root: stacked!(Vertical, 0; key, rows.root).classes(&["cross-table"]), rows, key }
    }

    /// With at most so many lines.
    pub fn show(&self, contest: &Contest, me: &str, most: usize) {
        let (titles, lines) = cross_table(contest);
        let width = lines.iter().flatten().chain(&titles).map(|cell| cell.chars().count()).max().unwrap_or(0);
        let spaced = |cells: &[String]| Vec::from_iter(cells.iter().map(|cell| format!("{cell:>width$}"))).join("  ");
        let head = [String::new(), tr!("column-name"), tr!("column-points"), spaced(&titles)];
        let body = contest.standings.iter().zip(&lines).zip(1..).map(|((line, cells), number): (_, usize)| {
            [number.to_string(), line.name.clone(), score_text(line.score), spaced(cells)]
        });
        self.rows.show([head].into_iter().chain(body.take(most)), |row, texts| row.show(&texts, me));
        self.key.set_text(&match contest.summary.format {
            ContestFormat::Series => tr!("cross-key-series"),
            ContestFormat::RoundRobin => tr!("cross-key-round-robin"),
            ContestFormat::Swiss | ContestFormat::Knockout => tr!("cross-key-swiss"),
        });
    }
}

struct CrossRow {
    root: gtk::Box,
    number: gtk::Label,
    name: PersonLabel,
    score: gtk::Label,
    /// All in one line of fixed-width type, since there can be thousands.
    cells: gtk::Label,
}

impl Row for CrossRow {
    fn new(_: &Intents) -> Self {
        let number = figure(3, &["faint"]);
        let name = PersonLabel::new(&["heading", "entrant"]).wide();
        let score = figure(6, &["heading", "accent"]);
        let cells = label("", &["monospace", "cells"]);
        Self { root: stacked!(Horizontal, 10; number, name, score, cells), number, name, score, cells }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl CrossRow {
    fn show(&self, [number, name, score, cells]: &[String; 4], me: &str) {
        self.number.set_text(number);
        self.name.set_text(name);
        self.score.set_text(score);
        self.cells.set_text(cells);
        set_class(&self.root, "faint", number.is_empty());
        set_class(&self.root, "mine", name == me);
    }
}
