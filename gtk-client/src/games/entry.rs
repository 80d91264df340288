//! What the client needs of a game in order to show it.

use std::{ops::RangeInclusive, rc::Rc};

use gtk::{cairo, prelude::*};
use hoilang_common::{
    games::{BASE_SECONDS, INCREMENT_SECONDS, Options, Position},
    rules::{Side, Verdict},
};
use hoilang_model::{BoardGame, Look, Profile};
use serde_json::Value;

use super::{drawing::Drawn, editor::Editor};
use crate::{
    client::Intents,
    i18n::tr,
    ui::{
        art::{Art, Drawing},
        widgets::*,
        words,
    },
};

pub trait GameUi {
    /// Its picture in the lobby and in its rooms.
    fn card(&self) -> Art;

    fn emblem(&self) -> Art;

    /// What it is, in a line.
    fn blurb(&self) -> String;

    /// What a room's host can choose.
    fn settings(&self) -> Vec<Setting>;

    fn lesson(&self, look: Look) -> Lesson;
}

/// The words are about the position in sight.
pub trait BoardGameUi: GameUi {
    fn new_board(&self, intents: &Intents, play: PlayMove) -> Box<dyn TurnBoard>;

    /// Draws a position to fill a small area, as one of many that are watched at once.
    fn sketch(&self, area: &gtk::DrawingArea, cr: &cairo::Context, position: &Position, look: Look) -> Drawn;

    /// What a player chooses between: the side that moves first, and the other.
    fn sides(&self) -> [String; 2] {
        [tr!("side-first"), tr!("side-second")]
    }

    /// The record's moves, as the list shows them.
    fn moves(&self, game: &BoardGame, look: Look) -> Vec<String> {
        game.record.moves_in(look.notation())
    }

    /// A move in a position, in a few letters, as a player at the `near` side sees it.
    fn name_move(&self, position: &Position, text: &str, near: Side, look: Look) -> Option<String>;

    /// For setting a position up by hand, starting from the one in sight.
    fn editor(&self, game: &BoardGame, look: Look) -> Box<dyn Editor>;

    /// Whether each of those needs a line to itself.
    fn has_long_moves(&self) -> bool {
        false
    }

    /// Whether its board can guide a first game.
    fn has_guide(&self) -> bool {
        false
    }

    /// Why the rules have ended the game.
    fn ending(&self, game: &BoardGame, verdict: Verdict) -> String;

    /// The move that led here, for a screen reader.
    fn last_move(&self, game: &BoardGame, player: &str, text: &str) -> Option<String>;

    /// A suggested move, as the player sees the board.
    fn hint(&self, game: &BoardGame, text: &str, look: Look) -> Option<String> {
        Some(tr!("hint-move", text = self.spell(game, text, look)?))
    }

    /// A move that is yet to be made, in the player's notation.
    fn spell(&self, _game: &BoardGame, text: &str, _look: Look) -> Option<String> {
        Some(text.to_owned())
    }

    /// Why a move was refused, or else what the rules warn of.
    fn caution(&self, _game: &BoardGame) -> Option<String> {
        None
    }

    /// The options in force, as sentences.
    fn rules(&self, _options: Options) -> Option<String> {
        None
    }

    /// The same, each in a word or two.
    fn terms(&self, _options: Options) -> Vec<String> {
        Vec::new()
    }

    /// What stands beside a player's name, and its style classes.
    fn mark(&self, _options: Options, side: Side, _look: Look) -> (&'static str, [&'static str; 2]) {
        (["1", "2"][side.index()], ["mark", "faint"])
    }

    /// Whether its board shows the time played.
    fn shows_elapsed_time(&self) -> bool {
        false
    }
}

/// A board is shown a state and tells of moves, without knowing who rules on them.
pub trait TurnBoard {
    fn root(&self) -> gtk::Widget;

    /// Its width to its height.
    fn ratio(&self) -> f64;

    /// Its own readouts and choices, which stand beside it.
    fn tools(&self) -> gtk::Widget;

    /// What the far player has captured, and what the near one has.
    fn captures(&self) -> Option<[gtk::Widget; 2]> {
        None
    }

    /// What it has to say, below the near player.
    fn footer(&self) -> Option<gtk::Widget> {
        None
    }

    fn show(&self, game: &BoardGame, profile: &Profile);

    fn take_focus(&self);

    /// The side whose move it is still acting out. The rest of the screen should not give the outcome away.
    fn acting_side(&self) -> Option<Side> {
        None
    }

    /// Whether a piece is chosen, so that the arrow keys are for moving it.
    fn is_holding(&self) -> bool {
        false
    }
}

pub type PlayMove = Rc<dyn Fn(String)>;

/// One of the host's choices. Its `key` is that of the room's settings.
pub enum Setting {
    /// A few usual values, and a box for any other.
    Number { key: &'static str, title: String, range: RangeInclusive<u32>, presets: [(u32, String); 5] },
    /// A few alternatives, each explained in a line.
    Pick { key: &'static str, options: Vec<(Value, String)> },
}

impl Setting {
    pub fn count(key: &'static str, title: String, range: RangeInclusive<u32>, presets: [u32; 5]) -> Self {
        Self::Number { key, title, range, presets: presets.map(|value| (value, value.to_string())) }
    }

    pub fn time(key: &'static str, title: String, range: RangeInclusive<u32>, presets: [u32; 5]) -> Self {
        let name = |seconds: u32| if seconds == 0 { tr!("no-clock") } else { words::clock(seconds.into()) };
        Self::Number { key, title, range, presets: presets.map(|seconds| (seconds, name(seconds))) }
    }

    /// A board game's clock, and then its `own` settings.
    pub fn after_clock(own: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let base = Self::time("base_seconds", tr!("base-seconds"), BASE_SECONDS, [0, 180, 300, 600, 1200]);
        let increment =
            Self::count("increment_seconds", tr!("increment-seconds"), INCREMENT_SECONDS, [0, 2, 5, 10, 30]);
        [base, increment].into_iter().chain(own).collect()
    }
}

/// A page of How to play.
pub struct Lesson {
    pub story: String,
    pub steps: Vec<LessonStep>,
}

pub struct LessonStep {
    pub picture: gtk::Widget,
    pub title: String,
    pub text: String,
}

impl LessonStep {
    pub fn with_icon(art: Art, title: String, text: String) -> Self {
        Self { picture: Drawing::icon(art, 56).middle().upcast(), title, text }
    }

    pub fn with_diagram(art: Art, title: String, text: String) -> Self {
        let step = Self::with_icon(art, title, text);
        step.picture.set_size_request(243, 93);
        step
    }
}
