//! The page of puzzles and lessons, with how far the player has come.

use std::rc::Rc;

use gtk::prelude::*;
use hoilang_common::Game;
use hoilang_engines::puzzles::{self, GRADES, Puzzle, Source};
use hoilang_model::{Model, Profile};

use crate::{
    client::{Client, Done, Intent, Intents},
    features::study::StudyIntent,
    games::{self, wording},
    i18n::tr,
    ui::{
        View,
        art::{Art, Drawing},
        rows::{Row, RowButton, Rows},
        widgets::*,
    },
};

const GAMES: [Game; 3] = [Game::CoTuong, Game::Caro, Game::OAnQuan];

#[derive(Clone)]
struct ListPuzzles(Game);

impl Intent for ListPuzzles {
    async fn carry_out(self, client: &Rc<Client>) -> Done {
        client.change(|model| model.puzzle_game = Some(self.0));
        Ok(())
    }
}

pub struct PuzzlesView {
    root: gtk::Widget,
    games: [gtk::ToggleButton; 3],
    emblem: Drawing,
    today: gtk::Label,
    daily: RowButton,
    sets: Rows<SetRow>,
    lesson_title: gtk::Label,
    lessons: Rows<SetRow>,
}

impl PuzzlesView {
    pub fn new(intents: &Intents) -> Self {
        let (bar, games) = toggles(GAMES.map(|game| game.title().to_owned()));
        for (toggle, game) in games.iter().zip(GAMES) {
            send_on_click(toggle.upcast_ref(), intents, ListPuzzles(game));
        }
        let emblem = Drawing::icon(Art::Medal, 56).middle();
        let today = paragraph("", &["faint"]);
        let daily = RowButton::new(gtk::Button::with_label("").classes(&["pill"]).middle(), intents);
        let about = stacked!(Vertical, 2; label(&tr!("puzzle-of-the-day"), &["title-3"]), today).wide().middle();
        let card = stacked!(Horizontal, 14; emblem, about, daily.button).classes(&["card", "padded"]);
        let [sets, lessons] = [(); 2].map(|()| Rows::<SetRow>::new("rows", intents));
        let lesson_title = label(&tr!("lessons"), &["heading"]);
        let content = stacked!(Vertical, 10; bar, card, sets.root.clone().classes(&["card"]), lesson_title, lessons.root.clone().classes(&["card"]));
        let root = scrolled(&clamped(&content.classes(&["page"]), 620)).upcast();
        Self { root, games, emblem, today, daily, sets, lesson_title, lessons }
    }
}

impl View for PuzzlesView {
    fn root(&self) -> gtk::Widget {
        self.root.clone()
    }

    fn show(&self, model: &Model) {
        let profile = &model.profile;
        let game = model.puzzle_game.or(GAMES.into_iter().find(|&game| game == profile.game())).unwrap_or(GAMES[0]);
        self.games.iter().zip(GAMES).for_each(|(toggle, listed)| toggle.set_active(listed == game));
        let day =
            gtk::glib::DateTime::now_local().map_or(0, |now| (now.to_unix() + now.utc_offset().as_seconds()) / 86_400);
        if let Some(puzzle) = puzzles::of_the_day(game, day) {
            let is_solved = profile.solved.contains(puzzle.id);
            self.emblem.set_art(if is_solved { Art::Medal } else { games::of(game).emblem() });
            self.today.set_text(&if is_solved {
                tr!("solved-today")
            } else {
                tr!("puzzle-grade", grade = puzzle.grade)
            });
            self.daily.label(StudyIntent::Solve(puzzle), &tr!("solve-todays"));
            set_class(&self.daily.button, "suggested-action", !is_solved);
        }
        let from = |source: Source| puzzles::of(game).filter(move |puzzle| puzzle.source == source);
        let grades = GRADES.map(|grade| {
            (
                tr!("puzzle-grade", grade = grade),
                Vec::from_iter(from(Source::Mined).filter(|puzzle| puzzle.grade == grade)),
            )
        });
        let classics = Vec::from_iter(from(Source::Classic));
        let sets = grades.chain([(tr!("classics"), classics)]).filter(|(_, set)| !set.is_empty());
        self.sets.show(sets, |row, (title, set)| row.show(&title, &set, profile));
        self.lessons.show(from(Source::Lesson), |row, lesson| {
            row.show(&wording::lesson(lesson.id).unwrap_or_default().0, &[lesson], profile)
        });
        self.lesson_title.set_visible(!self.lessons.rows().is_empty());
        self.lessons.root.set_visible(self.lesson_title.get_visible());
    }

    fn take_focus(&self) {
        self.daily.button.grab_focus();
    }
}

struct SetRow {
    root: gtk::Box,
    title: gtk::Label,
    progress: gtk::ProgressBar,
    count: gtk::Label,
    solve: RowButton,
}

impl SetRow {
    fn show(&self, title: &str, set: &[&'static Puzzle], profile: &Profile) {
        let (solved, open): (Vec<&Puzzle>, Vec<_>) = set.iter().partition(|puzzle| profile.solved.contains(puzzle.id));
        self.title.set_text(title);
        self.progress.set_visible(set.len() > 1);
        self.progress.set_fraction(solved.len() as f64 / set.len() as f64);
        set_name(&self.progress, title);
        self.count.set_text(&if set.len() > 1 {
            format!("{}/{}", solved.len(), set.len())
        } else {
            "✓".repeat(solved.len())
        });
        if let Some(next) = open.first().or(solved.first()) {
            self.solve.aim(StudyIntent::Solve(next), &tr!("solve-named", name = title));
        }
    }
}

impl Row for SetRow {
    fn new(intents: &Intents) -> Self {
        let (title, count) = (name_label(&["heading"]).wide(), figure(7, &["faint"]));
        let progress = gtk::ProgressBar::new().middle();
        let solve = RowButton::new(gtk::Button::with_label(&tr!("solve")).classes(&["compact"]).middle(), intents);
        Self {
            root: stacked!(Horizontal, 10; title, progress, count, solve.button).classes(&["slim"]),
            title,
            progress,
            count,
            solve,
        }
    }

    fn root(&self) -> &gtk::Box {
        &self.root
    }
}
