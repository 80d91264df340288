//! The result's screen.

use std::{cell::Cell, time::Duration};

use gtk::{glib, prelude::*};
use hoilang_common::{Game, Outcome, Reason, games::race::RaceSettings, protocol::MatchResult};
use hoilang_model::{Achievement, Ending, HallState, Model};

use super::{own::OwnResult, placing_row::PlacingRow};
use crate::{
    client::Intents,
    features::{
        contests::ContestIntent, daily::DailyIntent, history::HistoryIntent, leaderboard::LeaderboardIntent,
        seating::SeatingIntent,
    },
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing, Mood},
        podium::Podium,
        rows::{RowButton, Rows},
        widgets::{Styled, button, centred_text, flash, page, resting_place, set_class, show_text, stacked},
        words,
    },
};

/// The buttons wait this long, or a late click meant for "Đã xong" would skip the result.
const SETTLE: Duration = Duration::from_millis(600);
/// A smaller field has a picture in the podium's place.
const PODIUM_FIELD: usize = 3;

pub struct ResultView {
    root: gtk::Widget,
    verdict: adw::Bin,
    picture: Drawing,
    podium: Podium,
    headline: gtk::Label,
    detail: gtk::Label,
    own: OwnResult,
    placings: Rows<PlacingRow>,
    next: gtk::Label,
    footer: gtk::Box,
    board: RowButton,
    settings: gtk::Button,
    ghost: RowButton,
    again: gtk::Button,
    step_up: RowButton,
    is_daily: Cell<bool>,
    intents: Intents,
}

impl ResultView {
    pub fn new(intents: &Intents) -> Self {
        let picture = Drawing::icon(Art::Medal, 120).classes(&["prize"]);
        let podium = Podium::new(64);
        let headline = centred_text("", &["title-1"]);
        let detail = centred_text("", &["faint"]);
        let verdict = resting_place(&stacked!(Vertical, 6; picture, podium.root, headline, detail), &tr!("result"));
        let own = OwnResult::new();
        let placings = Rows::new("rows", intents);
        let content = stacked!(Vertical, 10; verdict, own.root, placings.root.clone().classes(&["card"]));

        let changing = |class: &str| RowButton::new(gtk::Button::with_label("").classes(&["round", class]), intents);
        let board = changing("text-button");
        let ghost = changing("text-button");
        let step_up = changing("suggested-action");
        let settings = button(&tr!("change-settings"), &["round"], intents, SeatingIntent::BackToRoom);
        let again = button("", &["round"], intents, SeatingIntent::PlayAgain);
        // Outside the scrolling part, so that forty players do not push the buttons out of sight.
        let footer = stacked!(Horizontal, 8; board.button, settings, ghost.button, again, step_up.button);
        let footer = footer.classes(&["footer"]).centred();
        let next = centred_text("", &["heading"]);
        Self {
            root: stacked!(Vertical, 0; page(content, 620), next, footer).upcast(),
            verdict,
            picture,
            podium,
            headline,
            detail,
            own,
            placings,
            next,
            footer,
            board,
            settings,
            ghost,
            again,
            step_up,
            is_daily: false.into(),
            intents: intents.clone(),
        }
    }

    fn show_result(&self, model: &Model, hall: &HallState, result: &MatchResult) {
        let me = &hall.me.name;
        let players = result.by_place();
        let grains = RaceSettings::default().merged(&result.settings).unwrap_or_default().grains.unwrap_or(0);
        let own = Achievement::of(result, me);
        let has_won = players.iter().any(|player| player.name == *me && player.outcome == Outcome::Win);
        self.podium.root.set_visible(result.game == Game::NhatThoc && players.len() >= PODIUM_FIELD);
        self.podium.show(&players, grains);
        self.picture.set_art(match has_won {
            true if hall.is_first_win => Art::Tam(Mood::Glad),
            true => Art::Medal,
            false => Art::Sparrow,
        });
        let (headline, detail) = match &own {
            Some(own) if own.is_daily() => daily_verdict(model, own),
            Some(own) if hall.is_first_win => first_win(own),
            _ => (headline(result, me), detail(result, me)),
        };
        self.headline.set_text(&headline);
        self.detail.set_text(&detail);
        if let Some(own) = &own {
            let in_the_race = own.placing.place.map(|place| (place.into(), players.len() as u64));
            self.own.show(own, if own.is_daily() { place_today(model, own) } else { in_the_race });
        }
        let is_ready =
            |name: &str| hall.room.iter().flat_map(|room| &room.players).any(|seat| seat.ready && seat.name == name);
        self.placings.root.set_visible(players.len() > 1);
        self.placings.show(players, |row, player| {
            row.show(player, result.game, grains, player.name == *me, is_ready(&player.name));
        });
    }

    fn show_choices(&self, hall: &HallState, own: Option<&Achievement<'_>>) {
        let is_daily = own.is_some_and(Achievement::is_daily);
        self.is_daily.set(is_daily);
        let is_alone = hall.can_restart_alone();
        if is_daily {
            self.board.label(DailyIntent::Show, &tr!("daily-show"));
        } else {
            self.board.label(LeaderboardIntent::Open, &tr!("leaderboard"));
        }
        self.board.button.set_visible(is_daily || !is_alone);
        self.settings.set_visible(is_alone && !is_daily);
        let has_run = own.filter(|own| is_alone && own.placing.time_ms.or(own.placing.best_ms).is_some());
        self.ghost.button.set_visible(has_run.is_some());
        self.ghost.label(HistoryIntent::RaceBest(has_run.map(Achievement::grains)), &tr!("race-best"));

        let faster = own.and_then(Achievement::next_speed).filter(|_| is_alone);
        self.step_up.button.set_visible(faster.is_some());
        if let Some(level) = faster {
            self.step_up.label(SeatingIntent::StepUp(level), &tr!("next-speed", speed = words::speed(level)));
        }
        set_class(&self.again, "suggested-action", faster.is_none());
        self.again.set_label(&match hall.is_spectator() {
            true => tr!("watch-on"),
            false if is_daily => tr!("daily-practise"),
            false => tr!("play-again"),
        });
        self.again.set_sensitive(hall.is_online());
        self.again.set_visible(hall.contests.returns_to.is_none());
        if hall.contests.returns_to.is_some() {
            self.step_up.button.set_visible(true);
            self.step_up.label(ContestIntent::Return, &tr!("back-to-contest"));
        }
    }

    fn leading_button(&self) -> &gtk::Button {
        if self.step_up.button.get_visible() { &self.step_up.button } else { &self.again }
    }
}

impl View for ResultView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        let mut own = None;
        match &hall.ending {
            Some(Ending::Result(result)) => {
                self.show_result(model, hall, result);
                own = Achievement::of(result, &hall.me.name);
            }
            Some(Ending::Voided(reason)) => {
                self.podium.root.set_visible(false);
                self.placings.root.set_visible(false);
                self.picture.set_art(if *reason == Reason::CalledOff { Art::Sparrow } else { Art::Trouble });
                self.headline.set_text(&tr!("voided"));
                self.detail.set_text(&words::voided(*reason));
            }
            None => {}
        }
        self.picture.set_visible(!self.podium.root.get_visible());
        self.own.root.set_visible(own.is_some());
        self.show_choices(hall, own.as_ref());
        show_text(&self.next, words::next_unranked(hall).or_else(|| words::readiness(hall)));
    }

    fn news(&self, _: &Model) -> Option<String> {
        let lines =
            format!("{}\n{}\n{}{}", self.headline.text(), self.detail.text(), self.own.news(), self.next.text());
        Some(lines.trim_end().to_owned())
    }

    fn take_focus(&self) {
        if !self.leading_button().grab_focus() {
            self.verdict.grab_focus();
        }
    }

    fn enter(&self) {
        if self.is_daily.get() {
            self.intents.send(DailyIntent::Refresh);
        }
        flash(&self.picture, "arriving", SETTLE);
        self.podium.present();
        let footer = self.footer.clone();
        let [again, step_up] = [self.again.clone(), self.step_up.button.clone()];
        footer.set_sensitive(false);
        glib::timeout_add_local_once(SETTLE, move || {
            footer.set_sensitive(true);
            if step_up.get_visible() { step_up } else { again }.grab_focus();
        });
    }
}

fn headline(result: &MatchResult, me: &str) -> String {
    match result.players.iter().find(|player| player.outcome == Outcome::Win) {
        Some(winner) if winner.name == me => tr!("you-win"),
        Some(winner) => tr!("wins", name = winner.name.as_str()),
        None if result.reason == Reason::Timeout => tr!("race-time-up"),
        None => tr!("no-winner"),
    }
}

fn detail(result: &MatchResult, me: &str) -> String {
    let Some(mine) = result.players.iter().find(|player| player.name == me) else { return String::new() };
    match mine.outcome {
        _ if !result.ranked => tr!("result-unranked"),
        Outcome::Win => tr!("result-won", count = mine.points),
        Outcome::Draw => tr!("result-drew", count = mine.points),
        Outcome::Loss if result.players.iter().all(|player| player.outcome != Outcome::Win) => tr!("result-away"),
        Outcome::Loss if mine.time_ms.is_some() => tr!("result-finished"),
        Outcome::Loss => tr!("result-lost"),
    }
}

fn first_win(own: &Achievement<'_>) -> (String, String) {
    let speed = words::speed(own.speed_beaten().unwrap_or(1));
    let next = own.next_speed().map(|level| tr!("first-win-next", speed = words::speed(level)));
    (tr!("first-win", speed = speed), next.unwrap_or_else(|| tr!("first-win-top")))
}

/// On today's leaderboard, if this was the try that counts.
fn place_today(model: &Model, own: &Achievement<'_>) -> Option<(u64, u64)> {
    let board = model.daily.as_ref()?.as_ref().ok()?;
    let entry = board.mine.as_ref()?.entry.as_ref().filter(|entry| Some(entry.ms) == own.placing.time_ms)?;
    Some((entry.rank, board.total))
}

fn daily_verdict(model: &Model, own: &Achievement<'_>) -> (String, String) {
    let headline = if own.placing.time_ms.is_some() { tr!("daily-done") } else { tr!("race-time-up") };
    let streak = model.own_daily().filter(|own| own.tried).map(|own| tr!("daily-streak", count = own.streak) + ". ");
    (headline, streak.unwrap_or_default() + &tr!("daily-tomorrow"))
}
