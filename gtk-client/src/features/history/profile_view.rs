//! A player's totals, best times and matches.

use gtk::prelude::*;
use hoilang_common::{Game, Outcome, api::RaceTime};
use hoilang_model::Model;

use super::{HistoryIntent, match_row::MatchRow, plot::Plot};
use crate::{
    client::Intents,
    features::{chat::ChatIntent, keeping::KeeperIntent},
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

const OUTCOMES: [Option<Outcome>; 4] = [None, Some(Outcome::Win), Some(Outcome::Draw), Some(Outcome::Loss)];

pub struct ProfileView {
    root: gtk::Widget,
    name: PersonLabel,
    block: RowButton,
    totals: [gtk::Label; Game::ALL.len()],
    best_title: gtk::Label,
    manage: RowButton,
    ratings: [gtk::Label; Game::ALL.len()],
    rating_plots: [Plot; Game::ALL.len()],
    plot: Plot,
    bests: Rows<BestRow>,
    game_filters: [gtk::ToggleButton; 1 + Game::ALL.len()],
    outcome_filters: [gtk::ToggleButton; OUTCOMES.len()],
    matches: Rows<MatchRow>,
    note: Placeholder,
    more: gtk::Button,
}

impl ProfileView {
    pub fn new(intents: &Intents) -> Self {
        let name = PersonLabel::new(&["title-1"]).wide();
        let block = RowButton::new(gtk::Button::new().middle(), intents);
        let totals = Game::ALL.map(|_| label("", &["faint", "numeric"]));
        let games = gtk::Box::new(gtk::Orientation::Vertical, 0);
        let manage = RowButton::new(gtk::Button::with_label(&tr!("manage")).middle(), intents);
        let ratings = Game::ALL.map(|_| figure(0, &["heading", "accent"]));
        let rating_plots = Game::ALL.map(|_| Plot::new());
        for ((game, totals), rating) in Game::ALL.into_iter().zip(&totals).zip(&ratings) {
            let title = stacked!(Horizontal, 8; label(game.title(), &["heading"]).wide(), rating);
            let words = stacked!(Vertical, 0; title, totals).middle();
            games.append(&stacked!(Horizontal, 10; Drawing::icon(games::of(game).emblem(), 36).middle(), words));
        }
        let best_title = label(&tr!("best-times"), &["title-4"]);
        let bests = Rows::new("rows", intents);
        let plot = Plot::new();
        let left = stacked!(Vertical, 10;
            stacked!(Horizontal, 8; name, manage.button, block.button),
            games.classes(&["card", "rows"]),
            paragraph(&tr!("totals-note"), &["faint", "caption"]), best_title, bests.root.clone().classes(&["card"]), plot.root,
        );

        for plot in &rating_plots {
            left.append(&plot.root);
        }
        let matches = Rows::new("rows", intents);
        let note = Placeholder::new();
        let more = button(&tr!("earlier-matches"), &["flat"], intents, HistoryIntent::More);
        let list = scrolled(&stacked!(Vertical, 0; matches.root, note.root, more)).classes(&["card"]);
        list.set_overflow(gtk::Overflow::Hidden);
        let (game_bar, game_filters) = toggles(games::all_or_each().map(|_| tr!("all-games")));
        game_bar.set_homogeneous(false);
        for (toggle, game) in game_filters.iter().zip(games::all_or_each()) {
            send_on_click(toggle.upcast_ref(), intents, HistoryIntent::FilterGame(game));
            let Some(game) = game else { continue };
            toggle.set_child(Some(&Drawing::icon(games::of(game).emblem(), 24)));
            toggle.set_tooltip_text(Some(game.title()));
            set_name(toggle, &tr!("only-game", game = game.title()));
        }
        let (outcome_bar, outcome_filters) =
            toggles([tr!("all-outcomes"), tr!("outcome-win"), tr!("outcome-draw"), tr!("outcome-loss")]);
        for (toggle, outcome) in outcome_filters.iter().zip(OUTCOMES) {
            send_on_click(toggle.upcast_ref(), intents, HistoryIntent::FilterOutcome(outcome));
        }
        let right = stacked!(Vertical, 6; label(&tr!("matches"), &["title-4"]), game_bar, outcome_bar, list);
        let root = two_columns(&scrolled(&left), &right);
        Self {
            root,
            name,
            block,
            manage,
            ratings,
            rating_plots,
            totals,
            best_title,
            plot,
            bests,
            game_filters,
            outcome_filters,
            matches,
            note,
            more,
        }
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
        for ((game, label), plot) in Game::ALL.into_iter().zip(&self.ratings).zip(&self.rating_plots) {
            show_text(label, profile_page.player.as_ref().and_then(|player| player.rating_in(game)).map(words::rating));
            let earned = profile_page.achievements.iter().flat_map(|all| &all.games).find(|earned| earned.game == game);
            plot.show_ratings(game, earned.map_or(&[], |earned| &earned.recent_ratings));
        }
        self.manage
            .button
            .set_visible(hall.me.keeper && profile_page.player.as_ref().is_some_and(|player| !player.keeper));
        self.manage.aim(
            KeeperIntent::Manage(profile_page.name.clone()),
            &tr!("manage-named", name = profile_page.name.as_str()),
        );
        let is_own = profile_page.name == hall.me.name;
        let bests = profile_page.achievements.iter().flat_map(|all| &all.best_times);
        self.bests.show(bests, |row, best| row.show(best, is_own));
        self.plot.show_times(profile_page.plot());
        for (toggle, game) in self.game_filters.iter().zip(games::all_or_each()) {
            toggle.set_active(game == profile_page.game);
        }
        for (toggle, outcome) in self.outcome_filters.iter().zip(OUTCOMES) {
            toggle.set_active(outcome == profile_page.outcome);
        }
        self.best_title.set_visible(!self.bests.rows().is_empty());
        self.bests.root.set_visible(!self.bests.rows().is_empty());
        self.matches.show(&profile_page.matches, |row, played| row.show(played, &profile_page.name));
        self.more.set_visible(profile_page.cursor.is_some());
        self.note.show(match (&profile_page.failure, &profile_page.achievements) {
            (Some(failure), _) => Some(Lack::Failed(failure.clone())),
            (None, None) => Some(Lack::Loading),
            (None, Some(_)) if profile_page.game.is_some() || profile_page.outcome.is_some() => {
                profile_page.matches.is_empty().then(|| Lack::Empty(tr!("no-such-matches")))
            }
            (None, Some(_)) => profile_page.matches.is_empty().then(|| Lack::Empty(tr!("no-matches"))),
        });
    }
}

struct BestRow {
    root: gtk::Box,
    time: gtk::Label,
    grains: gtk::Label,
    plot: RowButton,
    replay: RowButton,
    race: RowButton,
}

impl Row for BestRow {
    fn new(intents: &Intents) -> Self {
        let time = name_label(&["heading"]);
        let grains = name_label(&["faint", "caption"]);
        let plot = gtk::Button::builder().child(&stacked!(Vertical, 0; time, grains).middle()).build();
        let plot = RowButton::new(plot.classes(&["flat", "bare"]).wide(), intents);
        let action =
            |text: String| RowButton::new(gtk::Button::with_label(&text).classes(&["compact"]).middle(), intents);
        let replay = action(tr!("replay"));
        let race = action(tr!("race-it"));
        Self {
            root: stacked!(Horizontal, 6; plot.button, replay.button, race.button),
            time,
            grains,
            plot,
            replay,
            race,
        }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}

impl BestRow {
    fn show(&self, best: &RaceTime, is_own: bool) {
        let time = words::race_time(best.ms);
        self.time.set_text(&time);
        self.grains.set_text(&tr!("with-grains", count = best.grains));
        self.plot.aim(HistoryIntent::Plot(best.grains), &tr!("plot-named", grains = best.grains));
        self.plot.button.set_can_target(is_own);
        self.plot.button.set_focusable(is_own);
        self.replay.aim(HistoryIntent::Replay(best.match_id.clone()), &tr!("replay-named", name = time.as_str()));
        self.race.button.set_visible(is_own);
        self.race.aim(HistoryIntent::RaceBest(Some(best.grains)), &format!("{} {time}", tr!("race-best")));
    }
}
