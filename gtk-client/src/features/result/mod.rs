//! How a race ended, for everyone and for me. It also tells of a board game that ended out of sight.

mod podium;

use std::time::Duration;

use gtk::{glib, prelude::*};
use hoilang_common::{Game, Outcome, Reason, api::Placing, games::race::RaceSettings, protocol::MatchResult};
use hoilang_model::{Ending, Model};
use podium::Podium;

use super::{leaderboard::LeaderboardIntent, seating::SeatingIntent};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing},
        rows::{Row, Rows},
        widgets::*,
        words,
    },
};

/// The buttons wait this long, or a late click meant for "Đã xong" would skip the result.
const SETTLE: Duration = Duration::from_millis(600);

pub struct ResultView {
    root: gtk::Widget,
    verdict: adw::Bin,
    picture: Drawing,
    podium: Podium,
    headline: gtk::Label,
    detail: gtk::Label,
    times: gtk::Box,
    my_place: gtk::Label,
    my_time: gtk::Label,
    best_title: gtk::Label,
    best: gtk::Label,
    placings: Rows<PlacingRow>,
    next: gtk::Label,
    footer: gtk::Box,
    settings: gtk::Button,
    again: gtk::Button,
}

impl ResultView {
    pub fn new(intents: &Intents) -> Self {
        let picture = Drawing::icon(Art::Medal, 104).classes(&["prize"]);
        let headline = centred_text("", &["title-1"]);
        let detail = centred_text("", &["faint", "tagline"]);
        let podium = Podium::new();
        let [my_place, my_time, best] = [(); 3].map(|()| centred_text("", &["title-2", "numeric"]));
        let best_title = centred_text("", &["faint", "caption"]);
        let times = stacked!(Horizontal, 10;
            stacked!(Vertical, 0; centred_text(&tr!("my-place"), &["faint", "caption"]), my_place).classes(&["card", "padded"]),
            stacked!(Vertical, 0; centred_text(&tr!("my-time"), &["faint", "caption"]), my_time).classes(&["card", "padded"]),
            stacked!(Vertical, 0; best_title, best).classes(&["card", "padded"]),
        );
        times.set_homogeneous(true);
        let placings = Rows::new("rows", intents);
        let again = button(&tr!("play-again"), &["pill", "suggested-action"], intents, SeatingIntent::PlayAgain);
        let leaderboard = button(&tr!("leaderboard"), &["pill"], intents, LeaderboardIntent::Open);
        let verdict = resting_place(&stacked!(Vertical, 10; picture, podium.root, headline, detail), &tr!("result"));
        let content = stacked!(Vertical, 10; verdict, times, placings.root.clone().classes(&["card"]));
        // Outside the scrolling part, so that forty players do not push the buttons out of sight.
        let settings = button(&tr!("change-settings"), &["pill"], intents, SeatingIntent::BackToRoom);
        let footer = stacked!(Horizontal, 10; leaderboard, settings, again).classes(&["footer"]).centred();
        let next = centred_text("", &["heading"]);
        let root = stacked!(Vertical, 0; page(content, 560), next, footer);
        Self {
            root: root.upcast(),
            verdict,
            picture,
            podium,
            my_place,
            headline,
            detail,
            times,
            my_time,
            best_title,
            best,
            placings,
            next,
            footer,
            settings,
            again,
        }
    }

    fn show_result(&self, result: &MatchResult, me: &str) {
        let winner = result.players.iter().find(|player| player.outcome == Outcome::Win);
        let mine = result.players.iter().find(|player| player.name == me);
        self.picture.set_art(if winner.is_some_and(|winner| winner.name == me) { Art::Medal } else { Art::Sparrow });
        self.headline.set_text(&match winner {
            Some(winner) if winner.name == me => tr!("you-win"),
            Some(winner) => tr!("wins", name = winner.name.as_str()),
            None if result.reason == Reason::Timeout => tr!("race-time-up"),
            None => tr!("no-winner"),
        });
        self.detail.set_text(&match mine.map(|mine| (mine.outcome, mine.points)) {
            None => String::new(),
            _ if !result.ranked => tr!("result-unranked"),
            Some((Outcome::Win, points)) => tr!("result-won", count = points),
            Some((Outcome::Draw, points)) => tr!("result-drew", count = points),
            _ if winner.is_none() => tr!("result-away"),
            _ if mine.is_some_and(|mine| mine.time_ms.is_some()) => tr!("result-finished"),
            _ => tr!("result-lost"),
        });

        let grains =
            RaceSettings::default().merged(&result.settings).ok().and_then(|settings| settings.grains).unwrap_or(0);
        let (time, earlier) = mine.map(|mine| (mine.time_ms, mine.best_ms)).unwrap_or_default();
        let is_record = time.zip(earlier).is_some_and(|(time, earlier)| time < earlier);
        self.my_time.set_text(&time.map_or_else(|| tr!("did-not-finish"), words::race_time));
        set_class(&self.my_time, "accent", is_record);
        self.best_title.set_text(&if is_record {
            tr!("beaten-best", grains = grains)
        } else {
            tr!("my-best", grains = grains)
        });
        self.best.set_text(&earlier.or(time).map_or_else(|| tr!("no-best"), words::race_time));

        let mut players: Vec<&Placing> = result.players.iter().collect();
        players.sort_by_key(|player| (player.place, player.outcome != Outcome::Win));
        self.podium.show(&players, grains);
        self.picture.set_visible(!self.podium.root.get_visible());
        let place = mine.and_then(|mine| mine.place);
        self.my_place.set_text(&place.map(|place| format!("{place}/{}", players.len())).unwrap_or_default());
        self.placings.show(players, |row, player| row.show(player, result.game, grains, player.name == me));
    }
}

impl View for ResultView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let Some(hall) = &model.hall else { return };
        match &hall.ending {
            Some(Ending::Result(result)) => self.show_result(result, &hall.me.name),
            _ => {
                self.podium.root.set_visible(false);
                self.picture.set_visible(true);
                self.picture.set_art(Art::Trouble);
                self.headline.set_text(&tr!("voided"));
                let is_cut_off = hall.ending == Some(Ending::Voided(Reason::CutOff));
                self.detail.set_text(&if is_cut_off { tr!("voided-cut-off") } else { tr!("voided-detail") });
            }
        }
        let counted = matches!(hall.ending, Some(Ending::Result(_)));
        self.times.set_visible(matches!(&hall.ending, Some(Ending::Result(result)) if result.game == Game::NhatThoc && result.players.iter().any(|player| player.name == hall.me.name)));
        self.again.set_label(&if hall.is_spectator() { tr!("watch-on") } else { tr!("play-again") });
        self.settings.set_visible(hall.can_restart_alone());
        show_text(&self.next, words::next_unranked(hall));
        self.placings.root.set_visible(counted);
        self.again.set_sensitive(hall.is_online());
    }

    fn news(&self, _: &Model) -> Option<String> {
        let place = self.times.get_visible().then(|| format!("{} {}", tr!("my-place"), self.my_place.text()));
        let lines = format!(
            "{}\n{}\n{}\n{}",
            self.headline.text(),
            self.detail.text(),
            place.unwrap_or_default(),
            self.next.text()
        );
        Some(lines.trim_end().to_owned())
    }

    fn take_focus(&self) {
        if !self.again.grab_focus() {
            self.verdict.grab_focus();
        }
    }

    fn enter(&self) {
        flash(&self.picture, "arriving", SETTLE);
        let footer = self.footer.clone();
        let again = self.again.clone();
        footer.set_sensitive(false);
        glib::timeout_add_local_once(SETTLE, move || {
            footer.set_sensitive(true);
            again.grab_focus();
        });
    }
}

struct PlacingRow {
    root: gtk::Box,
    place: gtk::Label,
    name: gtk::Label,
    note: gtk::Label,
    bar: gtk::ProgressBar,
    sorted: gtk::Label,
    points: gtk::Label,
}

impl Row for PlacingRow {
    fn new(_: &Intents) -> Self {
        let name = person_label(&["heading"]);
        let note = name_label(&["faint", "caption"]);
        let bar = gtk::ProgressBar::new().middle();
        let sorted = figure(7, &["faint"]);
        let points = figure(3, &["title-4", "accent"]);
        let place = gtk::Label::new(None).classes(&["rank", "numeric"]).middle();
        let root =
            stacked!(Horizontal, 8; place, stacked!(Vertical, 0; name, note).wide().middle(), bar, sorted, points);
        Self { root, place, name, note, bar, sorted, points }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl PlacingRow {
    fn show(&self, player: &Placing, game: Game, grains: u32, mine: bool) {
        let outcome = match player.outcome {
            Outcome::Win => Some(tr!("outcome-win")),
            _ if player.left && player.time_ms.is_none() => Some(tr!("outcome-left")),
            Outcome::Draw => Some(tr!("outcome-draw")),
            // A racer's place says it more kindly.
            Outcome::Loss => player.place.is_none().then(|| tr!("outcome-loss")),
        };
        let notes = [outcome, player.time_ms.map(words::race_time), words::badge(game, player.kind())];
        show_text(&self.place, player.place.map(|place| place.to_string()));
        for (place, medal) in (1..).zip(["gold", "silver", "bronze"]) {
            set_class(&self.place, medal, player.place == Some(place));
        }
        let sorted = player.sorted.unwrap_or(0);
        set_class(&self.root, "mine", mine);
        self.name.set_text(&player.name);
        show_text(&self.note, notes.into_iter().flatten().reduce(|all, note| format!("{all} · {note}")));
        self.bar.set_fraction(f64::from(sorted) / f64::from(grains.max(1)));
        set_name(&self.bar, &tr!("progress-of", name = player.name.as_str()));
        self.bar.set_visible(player.sorted.is_some());
        show_text(
            &self.sorted,
            player.sorted.map(|sorted| format!("{sorted}/{grains}")).or(player.score.map(|score| score.to_string())),
        );
        self.points.set_text(&if player.points > 0 { format!("+{}", player.points) } else { String::new() });
    }
}
