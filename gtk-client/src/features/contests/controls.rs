//! The buttons beside a contest. Each shows only to those who can use it.

use adw::prelude::*;
use hoilang_common::{
    ContestFormat, ContestStatus,
    api::{Contest, ContestOptions, EntrantState, Player},
};
use hoilang_model::is_round_running;

use super::{ContestIntent, organising::OrganiserIntent, telling};
use crate::{
    client::Intents,
    features::hosting::HostIntent,
    i18n::tr,
    net::ContestChange,
    ui::{
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

pub struct Controls {
    pub root: gtk::Box,
    pub start: gtk::Button,
    enter: gtk::Button,
    withdraw: gtk::Button,
    applicants: Rows<ApplicantRow>,
    entering: gtk::Box,
    auto_rounds: Tick,
    open_entry: Tick,
    more: gtk::Button,
    results: gtk::Box,
}

pub fn start_button(intents: &Intents) -> gtk::Button {
    button("", &["pill", "suggested-action"], intents, OrganiserIntent::Change(ContestChange::StartRound))
}

pub fn show_start(start: &gtk::Button, contest: &Contest, me: &str) {
    let is_organiser = contest.organisers.iter().any(|name| name == me);
    start.set_visible(is_organiser && contest.summary.status != ContestStatus::Ended && !is_round_running(contest));
    start.set_label(&tr!("start-round", number = (contest.rounds.len() + 1)));
}

/// The bar that chooses what a contest's page shows.
pub struct Tabs {
    pub root: gtk::Box,
    toggles: [gtk::ToggleButton; telling::TABS.len()],
}

impl Tabs {
    pub fn new(intents: &Intents) -> Self {
        let (root, toggles) = toggles(telling::TABS.map(|_| String::new()));
        root.set_homogeneous(false);
        for (toggle, tab) in toggles.iter().zip(telling::TABS) {
            send_on_click(toggle.upcast_ref(), intents, ContestIntent::ShowTab(tab));
        }
        Self { root, toggles }
    }

    pub fn show(&self, contest: &Contest, chosen: hoilang_model::ContestTab) {
        self.root.set_visible(!contest.rounds.is_empty());
        for (toggle, tab) in self.toggles.iter().zip(telling::TABS) {
            let text = telling::tab(tab, contest);
            toggle.set_visible(text.is_some());
            toggle.set_label(&text.unwrap_or_default());
            toggle.set_active(tab == chosen);
        }
    }
}

impl Controls {
    pub fn new(intents: &Intents) -> Self {
        let action = |text: String, intent: OrganiserIntent| button(&text, &["compact"], intents, intent).wide();
        let start = start_button(intents);
        let enter = button(&tr!("enter-contest"), &[], intents, OrganiserIntent::enter(None));
        let withdraw = action(tr!("withdraw"), OrganiserIntent::Withdraw);
        let applicants = Rows::new("rows", intents);
        let entering = stacked!(Horizontal, 6;
            action(tr!("enter-group"), OrganiserIntent::EnterGroup),
            action(tr!("enter-player"), OrganiserIntent::EnterPlayer),
        );
        let auto_rounds = Tick::new(&tr!("auto-rounds"), &tr!("auto-rounds-hint"), intents, |on| {
            OrganiserIntent::options(ContestOptions { auto_rounds: Some(on), ..ContestOptions::default() })
        });
        let open_entry = Tick::new(&tr!("open-entry"), &tr!("open-entry-hint"), intents, |on| {
            OrganiserIntent::options(ContestOptions { open_entry: Some(on), ..ContestOptions::default() })
        });
        let more = action(tr!("more"), OrganiserIntent::More);
        let results = stacked!(Horizontal, 6;
            action(tr!("spreadsheet"), OrganiserIntent::SaveSpreadsheet),
            action(tr!("print"), OrganiserIntent::Print),
        );
        let root = stacked!(Vertical, 6;
            start,
            applicants.root.clone().classes(&["card"]),
            entering,
            enter,
            stacked!(Horizontal, 6; button(&tr!("projector"), &["compact"], intents, HostIntent::SwitchProjector).wide(), more),
            results,
            auto_rounds.root,
            open_entry.root,
            withdraw,
        );
        wrap_labels(&root);
        Self { root, start, enter, withdraw, applicants, entering, auto_rounds, open_entry, more, results }
    }

    pub fn show(&self, contest: &Contest, me: &Player) {
        let is_unended = contest.summary.status != ContestStatus::Ended;
        let is_organiser = contest.organisers.contains(&me.name);
        let takes_entrants = is_unended
            && (contest.rounds.is_empty()
                || matches!(contest.summary.format, ContestFormat::Swiss | ContestFormat::Series));
        let state = contest.standings.iter().find(|line| line.name == me.name).map(|line| line.state);
        let may_enter = state.map_or(takes_entrants, |state| is_unended && state != EntrantState::Playing);
        show_start(&self.start, contest, &me.name);
        self.enter.set_visible(may_enter && !contest.applicants.contains(&me.name));
        set_class(&self.enter, "suggested-action", !is_organiser);
        self.withdraw.set_visible(is_unended && state.is_some_and(|state| state != EntrantState::Withdrawn));
        self.applicants.show(contest.applicants.iter().filter(|_| is_organiser), |row, name| row.show(name));
        self.applicants.root.set_visible(is_organiser && !contest.applicants.is_empty());
        self.entering.set_visible(is_organiser && takes_entrants);
        self.auto_rounds.root.set_visible(is_organiser && is_unended);
        self.auto_rounds.show(contest.auto_rounds);
        self.open_entry.root.set_visible(is_organiser && takes_entrants);
        self.open_entry.show(contest.open_entry);
        self.more.set_visible(is_organiser || me.keeper);
        self.results.set_visible(!contest.rounds.is_empty());
    }
}

struct ApplicantRow {
    root: gtk::Box,
    name: PersonLabel,
    admit: RowButton,
    refuse: RowButton,
}

impl Row for ApplicantRow {
    fn new(intents: &Intents) -> Self {
        let name = PersonLabel::new(&["heading"]).wide();
        let admit =
            RowButton::new(gtk::Button::with_label(&tr!("admit")).classes(&["compact", "waiting"]).middle(), intents);
        let refuse = RowButton::new(icon_button("list-remove-symbolic", &tr!("decline")), intents);
        Self {
            root: stacked!(Horizontal, 2; name, admit.button, refuse.button).classes(&["slim", "seat"]),
            name,
            admit,
            refuse,
        }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl ApplicantRow {
    fn show(&self, name: &str) {
        self.name.set_text(name);
        self.admit.aim(OrganiserIntent::enter(Some(name.to_owned())), &format!("{} {name}", tr!("admit")));
        let refusal = ContestChange::SetState(name.to_owned(), EntrantState::Withdrawn);
        self.refuse.aim(OrganiserIntent::Change(refusal), &format!("{} {name}", tr!("decline")));
    }
}
