//! A contest's page: how it stands and what can be done, beside its standings, its round or its boards.

use std::cell::Cell;

use adw::prelude::*;
use hoilang_common::{ContestFormat, ContestStatus};
use hoilang_model::{ContestTab, HallState, Model};

use super::{
    ContestIntent,
    boards::Boards,
    bracket::Bracket,
    controls::{Controls, Tabs},
    cross_table::CrossTable,
    pairings::RoundPanel,
    standings::StandingsPanel,
    telling,
};
use crate::{
    client::Intents,
    games::wording,
    i18n::{Explain, tr},
    ui::{View, widgets::*},
};

pub struct ContestView {
    root: gtk::Widget,
    name: gtk::Label,
    terms: gtk::Label,
    stage: gtk::Label,
    progress: gtk::Label,
    own_part: gtk::Label,
    failure: gtk::Label,
    status: adw::Bin,
    controls: Controls,
    tabs: Tabs,
    panel: adw::Bin,
    standings: StandingsPanel,
    round: RoundPanel,
    cross_table: CrossTable,
    bracket: Bracket,
    boards: Boards,
    /// The cross-table, the bracket and the boards, each in its card.
    cards: [gtk::ScrolledWindow; 3],
    /// The edition, tab and round that the panel has.
    shown: Cell<Option<(u32, ContestTab, Option<usize>)>>,
    intents: Intents,
}

impl ContestView {
    pub fn new(intents: &Intents) -> Self {
        let name = paragraph("", &["title-3"]);
        let terms = paragraph("", &["faint", "caption"]);
        let stage = paragraph("", &["heading"]);
        let progress = paragraph("", &[]);
        let own_part = paragraph("", &["accent", "heading"]);
        let failure = error_label();
        let status = stacked!(Vertical, 2; stage, progress, own_part).classes(&["card", "padded"]);
        let status = resting_place(&status, &tr!("contest"));
        let controls = Controls::new(intents);
        let side = stacked!(Vertical, 8; stacked!(Vertical, 0; name, terms), failure, status, controls.root);
        let tabs = Tabs::new(intents);
        let panel = adw::Bin::new().tall();
        let cross_table = CrossTable::new(intents);
        let bracket = Bracket::new(false);
        let boards = Boards::new(intents, false);
        let cards = [scrolled_card(&cross_table.root), scrolled_card(&bracket.root), scrolled(&boards.root)];
        for card in &cards[..2] {
            card.set_hscrollbar_policy(gtk::PolicyType::Automatic);
        }
        let content =
            stacked!(Horizontal, 16; sidebar(&scrolled(&side), 270), stacked!(Vertical, 8; tabs.root, panel).wide());
        Self {
            root: clamped(&content.classes(&["page"]), 1200).upcast(),
            name,
            terms,
            stage,
            progress,
            own_part,
            failure,
            status,
            controls,
            tabs,
            panel,
            standings: StandingsPanel::new(intents),
            round: RoundPanel::new(intents),
            cross_table,
            bracket,
            boards,
            cards,
            shown: Cell::default(),
            intents: intents.clone(),
        }
    }

    fn show_panel(&self, hall: &HallState) -> Option<gtk::Widget> {
        let contest = hall.contests.contest.as_ref()?;
        let me = &hall.me.name;
        Some(match (hall.contests.tab, contest.summary.format) {
            (ContestTab::Standings, _) => {
                self.standings.show(contest, me);
                self.standings.root.clone().upcast()
            }
            (ContestTab::Round, _) => {
                self.round.show(contest, hall.contests.round()?, me);
                self.round.root.clone().upcast()
            }
            (ContestTab::Overview, ContestFormat::Knockout) => {
                self.bracket.show(contest, me);
                self.cards[1].clone().upcast()
            }
            (ContestTab::Overview, _) => {
                self.cross_table.show(contest, me, usize::MAX);
                self.cards[0].clone().upcast()
            }
            (ContestTab::Boards, _) => self.cards[2].clone().upcast(),
        })
    }
}

impl View for ContestView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let pages = &hall.contests;
        show_text(&self.failure, pages.failure.as_ref().map(Explain::text));
        for part in [self.status.upcast_ref::<gtk::Widget>(), self.controls.root.upcast_ref(), self.panel.upcast_ref()]
        {
            part.set_visible(pages.contest.is_some());
        }
        let Some(contest) = &pages.contest else {
            self.name.set_text(&tr!("loading"));
            self.terms.set_text("");
            return self.tabs.root.set_visible(false);
        };
        self.name.set_text(&contest.summary.name);
        let terms = wording::terms(contest.summary.game, &contest.settings);
        let organisers = tr!("organised-by", names = contest.organisers.join(", "));
        self.terms.set_text(&format!("{} · {terms}\n{organisers}", telling::kind(&contest.summary)));
        self.stage.set_text(&telling::stage(&contest.summary));
        self.progress.set_text(&telling::progress(contest));
        set_class(&self.progress, "title-4", contest.summary.status == ContestStatus::Ended);
        show_text(&self.own_part, telling::own_part(contest, hall));
        self.controls.show(contest, &hall.me);
        self.tabs.show(contest, pages.tab);
        self.boards.show(contest, &pages.boards, &model.profile);
        let wanted = Some((pages.edition, pages.tab, pages.earlier_round));
        if self.shown.replace(wanted) != wanted {
            self.panel.set_child(self.show_panel(hall).as_ref());
        }
    }

    fn enter(&self) {
        self.shown.take();
        self.intents.send(ContestIntent::Follow);
    }

    /// Not on a button, which a key that was meant for the last game would press.
    fn take_focus(&self) {
        self.status.grab_focus();
    }

    fn news(&self, _: &Model) -> Option<String> {
        let lines = [&self.name, &self.stage, &self.progress, &self.own_part].map(|line| line.text());
        Some(lines.join("\n").trim_end().to_owned())
    }
}
