//! A contest as a whole room sees it, up to its podium.

use std::cell::Cell;

use adw::prelude::*;
use hoilang_common::{
    ContestFormat,
    api::{Contest, Round},
};
use hoilang_model::{ContestTab, HallState, Model, score_text};

use super::{
    ContestIntent,
    boards::Boards,
    bracket::Bracket,
    controls::{Tabs, show_start, start_button},
    cross_table::CrossTable,
    standings::{in_order, show_podium},
    telling,
};
use crate::{
    client::Intents,
    features::projector::{self, Columns},
    i18n::tr,
    ui::{View, podium::Podium, qr_code::QrCode, rows::Row, widgets::*},
};

const MOST_LINES: usize = 40;
const LINES_HIGH: usize = 16;
const MOST_BELOW_PODIUM: usize = 28;
const MOST_IN_CROSS_TABLE: usize = 16;

pub struct ProjectedContest {
    root: gtk::Widget,
    name: gtk::Label,
    stage: gtk::Label,
    address: gtk::Label,
    link: QrCode,
    panel: adw::Bin,
    /// The podium above the lines.
    listing: gtk::Box,
    podium: Podium,
    lines: Columns<LineRow>,
    cross_table: CrossTable,
    bracket: Bracket,
    boards: Boards,
    tabs: Tabs,
    exit: gtk::Button,
    start: gtk::Button,
    shown: Cell<Option<(u32, ContestTab)>>,
    intents: Intents,
}

/// A number, one name or two, and a result.
struct Line {
    number: Option<usize>,
    names: Vec<String>,
    result: String,
}

impl ProjectedContest {
    pub fn new(intents: &Intents) -> Self {
        let name = name_label(&["contest-name"]);
        let stage = name_label(&["faint"]);
        let address = label("", &["address"]).middle();
        let link = QrCode::new(130);
        let head = stacked!(Horizontal, 16; stacked!(Vertical, 0; name, stage).wide().middle(), address, link.root)
            .classes(&["card", "signboard"]);
        let podium = Podium::new(96);
        let lines = Columns::new(intents);
        let panel = adw::Bin::new().tall();
        let tabs = Tabs::new(intents);
        tabs.root.set_hexpand(false);
        let exit = projector::exit_button(intents);
        let start = start_button(intents).middle();
        let foot = stacked!(Horizontal, 12; tabs.root.clone().middle(), gtk::Box::default().wide(), exit, start);
        Self {
            root: projector::screen(stacked!(Vertical, 8; head, panel, foot)),
            name,
            stage,
            address,
            link,
            panel,
            listing: stacked!(Vertical, 8; podium.root, lines.root),
            podium,
            lines,
            cross_table: CrossTable::new(intents),
            bracket: Bracket::new(true),
            boards: Boards::new(intents, true),
            tabs,
            exit,
            start,
            shown: Cell::default(),
            intents: intents.clone(),
        }
    }

    fn show_panel(&self, hall: &HallState, contest: &Contest) -> gtk::Widget {
        let lines = match (hall.contests.tab, contest.rounds.last()) {
            (ContestTab::Overview, _) if contest.summary.format == ContestFormat::Knockout => {
                self.bracket.show(contest, "");
                return self.bracket.root.clone().upcast();
            }
            (ContestTab::Overview, _) => {
                self.cross_table.show(contest, "", MOST_IN_CROSS_TABLE);
                return self.cross_table.root.clone().upcast();
            }
            (ContestTab::Boards, _) => return self.boards.root.clone().upcast(),
            (ContestTab::Round, Some(round)) => {
                self.podium.root.set_visible(false);
                round_lines(round)
            }
            (ContestTab::Standings | ContestTab::Round, _) => {
                standing_lines(contest, show_podium(&self.podium, contest))
            }
        };
        let company = || contest.standings.iter().map(|line| line.name.as_str());
        let is_halved = self.podium.root.get_visible() || lines.iter().any(|line| line.names.len() > 1);
        let height = if is_halved { LINES_HIGH / 2 } else { LINES_HIGH };
        let lines = Vec::from_iter(lines.iter().take(MOST_LINES));
        self.lines.show_with_height(&lines, height, |row, line| row.show(line, company()));
        self.listing.clone().upcast()
    }
}

fn standing_lines(contest: &Contest, on_podium: usize) -> Vec<Line> {
    let has_begun = !contest.rounds.is_empty();
    let lines = in_order(contest).into_iter().skip(on_podium).map(|line| Line {
        number: has_begun.then_some(line.rank),
        names: vec![line.name.clone()],
        result: if has_begun { score_text(line.score) } else { String::new() },
    });
    lines.take(if on_podium > 0 { MOST_BELOW_PODIUM } else { MOST_LINES }).collect()
}

fn round_lines(round: &Round) -> Vec<Line> {
    let pairings = round.pairings.iter().take(MOST_LINES / 2).map(|pairing| Line {
        number: Some(pairing.table),
        names: vec![pairing.first.clone(), pairing.second.clone().unwrap_or_else(|| tr!("bye"))],
        result: telling::result(pairing),
    });
    let runs = round.runs.iter().map(|run| Line {
        number: Some(run.place),
        names: vec![run.name.clone()],
        result: telling::showing(run),
    });
    let racers = round.heats.iter().flat_map(|heat| &heat.racers).filter(|name| round.run_of(name).is_none());
    pairings
        .chain(runs)
        .chain(racers.map(|name| Line { number: None, names: vec![name.clone()], result: String::new() }))
        .collect()
}

impl View for ProjectedContest {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let pages = &hall.contests;
        let Some(contest) = &pages.contest else { return };
        self.name.set_text(&contest.summary.name);
        self.stage.set_text(&format!("{} · {}", telling::stage(&contest.summary), telling::progress(contest)));
        let address = hall.address.as_ref().or(hall.shared.as_ref().and_then(|shared| shared.addresses.first()));
        show_text(&self.address, address.filter(|_| contest.rounds.is_empty()).cloned());
        let link = hall.play_link(&format!("?contest={}", contest.summary.id));
        self.link.show(link.filter(|_| contest.rounds.is_empty()));
        self.tabs.show(contest, pages.tab);
        show_start(&self.start, contest, &hall.me.name);
        self.boards.show(contest, &pages.boards, &model.profile);
        if self.shown.replace(Some((pages.edition, pages.tab))) != Some((pages.edition, pages.tab)) {
            self.panel.set_child(Some(&self.show_panel(hall, contest)));
        }
    }

    fn enter(&self) {
        self.shown.take();
        self.podium.present();
        self.intents.send(ContestIntent::Follow);
    }

    /// Not on the next round, which a stray key would start.
    fn take_focus(&self) {
        self.exit.grab_focus();
    }

    fn news(&self, _: &Model) -> Option<String> {
        Some(format!("{}\n{}", self.name.text(), self.stage.text()))
    }
}

struct LineRow {
    root: gtk::Box,
    number: gtk::Label,
    names: [PersonLabel; 2],
    result: gtk::Label,
}

impl Row for LineRow {
    fn new(_: &Intents) -> Self {
        let number = figure(2, &["faint"]);
        let names = [(); 2].map(|()| PersonLabel::new(&["heading"]));
        let result = figure(0, &["heading", "accent"]);
        let root = stacked!(Horizontal, 8; number, stacked!(Vertical, 0; names[0], names[1]).wide(), result);
        Self { root: root.classes(&["chip", "line"]), number, names, result }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl LineRow {
    fn show<'a>(&self, line: &Line, company: impl Iterator<Item = &'a str> + Clone) {
        show_text(&self.number, line.number.map(|number| number.to_string()));
        for (nth, label) in self.names.iter().enumerate() {
            label.set_visible(nth < line.names.len());
            line.names.get(nth).inspect(|name| label.set_text_among(name, company.clone()));
        }
        self.result.set_text(&line.result);
    }
}
