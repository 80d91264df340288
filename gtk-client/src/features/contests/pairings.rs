//! One round: who meets whom and how it went, or a race's heats and places.

use adw::prelude::*;
use hoilang_common::api::{Contest, EntrantState, Heat, Pairing, Round};
use hoilang_model::score_text;

use super::{ContestIntent, organising::OrganiserIntent, telling};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct RoundPanel {
    pub root: gtk::Box,
    earlier: RowButton,
    title: gtk::Label,
    later: RowButton,
    pairings: Rows<PairingRow>,
    heats: Rows<HeatRow>,
    runs: Rows<RunRow>,
    forfeits: gtk::Label,
}

impl RoundPanel {
    pub fn new(intents: &Intents) -> Self {
        let earlier = RowButton::new(icon_button("go-previous-symbolic", &tr!("earlier-round")), intents);
        let later = RowButton::new(icon_button("go-next-symbolic", &tr!("later-round")), intents);
        let title = centred_text("", &["heading"]).wide();
        let pairings = Rows::new("rows", intents);
        let heats = Rows::new("rows", intents);
        let runs = Rows::new("rows", intents);
        let forfeits = label(&format!("* {}", tr!("by-forfeit")), &["faint", "caption"]);
        let root = stacked!(Vertical, 4;
            stacked!(Horizontal, 0; earlier.button, title, later.button),
            scrolled_card(&stacked!(Vertical, 0; pairings.root, heats.root, runs.root)),
            forfeits,
        );
        Self { root, earlier, title, later, pairings, heats, runs, forfeits }
    }

    pub fn show(&self, contest: &Contest, (at, round): (usize, &Round), me: &str) {
        let is_organiser = contest.organisers.iter().any(|name| name == me);
        let ruled = is_organiser.then_some(at + 1);
        self.title.set_text(&tr!("round", number = (at + 1)));
        self.earlier.button.set_sensitive(at > 0);
        self.earlier.aim(ContestIntent::ShowRound(at.saturating_sub(1)), &tr!("earlier-round"));
        self.later.button.set_sensitive(at + 1 < contest.rounds.len());
        self.later.aim(ContestIntent::ShowRound(at + 1), &tr!("later-round"));
        self.pairings.show(&round.pairings, |row, pairing| row.show(pairing, me, ruled));
        self.forfeits.set_visible(round.pairings.iter().any(|pairing| pairing.forfeit));
        self.heats.show(round.heats.iter().zip(1..).filter(|_| !round.finished), HeatRow::show);
        // The organiser can give a time to someone who had none.
        let absent = contest
            .standings
            .iter()
            .filter(|line| line.state != EntrantState::Withdrawn && round.run_of(&line.name).is_none());
        let absent = absent.map(|line| &line.name).filter(|_| round.finished && !round.heats.is_empty());
        self.runs
            .show(round.runs.iter().map(|run| &run.name).chain(absent), |row, name| row.show(round, name, me, ruled));
    }
}

fn edit_button(intents: &Intents) -> RowButton {
    RowButton::new(icon_button("document-edit-symbolic", &tr!("set-result")), intents)
}

fn watch_button(intents: &Intents) -> RowButton {
    RowButton::new(gtk::Button::with_label(&tr!("watch")).classes(&["compact"]).middle(), intents)
}

struct PairingRow {
    root: gtk::Box,
    table: gtk::Label,
    names: [PersonLabel; 2],
    result: gtk::Label,
    watch: RowButton,
    edit: RowButton,
}

impl Row for PairingRow {
    fn new(intents: &Intents) -> Self {
        let table = figure(2, &["faint"]);
        let names = [1.0, 0.0].map(|xalign| PersonLabel::new(&[]).aligned(xalign).wide());
        let result = centred_text("", &["heading", "numeric"]);
        let watch = watch_button(intents);
        let middle = stacked!(Vertical, 0; result, watch.button).classes(&["between-names"]).middle();
        let widths = gtk::SizeGroup::new(gtk::SizeGroupMode::Horizontal);
        names.iter().for_each(|name| widths.add_widget(name));
        let edit = edit_button(intents);
        let root = stacked!(Horizontal, 6; table, names[0], middle, names[1], edit.button).classes(&["slim", "seat"]);
        Self { root, table, names, result, watch, edit }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl PairingRow {
    /// `ruled` is the round's number, if the player may set results.
    fn show(&self, pairing: &Pairing, me: &str, ruled: Option<usize>) {
        let names = [pairing.first.clone(), pairing.second.clone().unwrap_or_else(|| tr!("bye"))];
        let is_mine = names.iter().any(|name| name == me);
        self.table.set_text(&pairing.table.to_string());
        for (side, label) in self.names.iter().enumerate() {
            label.set_text(&names[side]);
            set_class(label, "heading", pairing.scores.is_some_and(|scores| scores[side] > scores[1 - side]));
        }
        set_class(&self.names[1], "faint", pairing.second.is_none());
        set_class(&self.root, "mine", is_mine);
        let room = pairing.room.filter(|_| !is_mine);
        show_text(&self.result, room.is_none().then(|| telling::result(pairing)));
        self.watch.button.set_visible(room.is_some());
        if let Some(room) = room {
            self.watch.aim(ContestIntent::Watch(room), &tr!("watch-named", name = names.join(" – ")));
        }
        self.edit.button.set_visible(ruled.is_some());
        self.edit.button.set_sensitive(pairing.second.is_some());
        let name = format!("{}: {}", tr!("set-result"), names.join(" – "));
        self.edit.aim(OrganiserIntent::RulePairing(ruled.unwrap_or(0), pairing.clone()), &name);
    }
}

struct HeatRow {
    root: gtk::Box,
    title: gtk::Label,
    watch: RowButton,
}

impl Row for HeatRow {
    fn new(intents: &Intents) -> Self {
        let title = name_label(&["heading"]).wide();
        let watch = watch_button(intents);
        Self { root: stacked!(Horizontal, 6; title, watch.button), title, watch }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl HeatRow {
    fn show(&self, (heat, number): (&Heat, usize)) {
        let title = tr!("heat", number = number);
        self.title.set_text(&format!("{title} · {}", tr!("racers", count = heat.racers.len())));
        self.watch.button.set_visible(heat.room.is_some());
        if let Some(room) = heat.room {
            self.watch.aim(ContestIntent::Watch(room), &tr!("watch-named", name = title));
        }
    }
}

struct RunRow {
    root: gtk::Box,
    place: gtk::Label,
    name: PersonLabel,
    showing: gtk::Label,
    score: gtk::Label,
    edit: RowButton,
}

impl Row for RunRow {
    fn new(intents: &Intents) -> Self {
        let place = rank_label();
        let name = PersonLabel::new(&["heading"]).wide();
        let showing = figure(0, &["faint"]);
        let score = figure(3, &["heading", "accent"]);
        let edit = edit_button(intents);
        let root = stacked!(Horizontal, 6; place, name, showing, score, edit.button).classes(&["slim"]);
        Self { root, place, name, showing, score, edit }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl RunRow {
    fn show(&self, round: &Round, name: &str, me: &str, ruled: Option<usize>) {
        let run = round.run_of(name);
        show_rank(&self.place, run.map(|run| run.place as u64));
        self.name.set_text(name);
        self.showing.set_text(&run.map_or_else(|| tr!("was-absent"), telling::showing));
        self.score.set_text(&run.map(|run| format!("+{}", score_text(run.score))).unwrap_or_default());
        set_class(&self.root, "mine", name == me);
        self.edit.button.set_visible(ruled.is_some());
        self.edit.aim(
            OrganiserIntent::RuleRun(ruled.unwrap_or(0), name.to_owned()),
            &format!("{}: {name}", tr!("set-result")),
        );
    }
}
