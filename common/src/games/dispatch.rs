//! Makes `Game`, `Options` and `Position` from the list of board games. Each passes a call on to that game's rules.

use std::{fmt::Display, str::FromStr};

use crate::rules::MoveError;

macro_rules! board_games {
    ($($game:ident => $module:ident,)+) => {
        use std::{ops::RangeInclusive, time::Duration};

        use $crate::{
            SettingsError, SettingsMap,
            rules::{MoveError, RuleOptions, Rules, Shown, Side, Verdict},
        };

        /// A game, written as its id: `nhat_thoc`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, strum::EnumString, strum::IntoStaticStr)]
        #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum Game {
            /// Tấm nhặt thóc, the grain race.
            NhatThoc,
            $($game,)+
        }

        impl Game {
            /// In the order in which they are listed.
            pub const ALL: [Self; 1 + [$(Self::$game),+].len()] = [Self::NhatThoc, $(Self::$game),+];

            /// The game's name, which is the same in every language.
            pub fn title(self) -> &'static str {
                match self {
                    Self::NhatThoc => race::TITLE,
                    $(Self::$game => $module::Board::TITLE,)+
                }
            }

            /// The computer's levels, weakest first.
            pub fn computer_levels(self) -> RangeInclusive<u8> {
                match self {
                    Self::NhatThoc => race::LEVELS,
                    $(Self::$game)|+ => $crate::rules::LEVELS,
                }
            }

            /// The most players that one room seats.
            pub fn seats(self) -> usize {
                match self {
                    Self::NhatThoc => race::SEATS,
                    $(Self::$game)|+ => 2,
                }
            }

            /// Whether the text has the form of one of its moves, legal or not.
            pub fn spells_a_move(self, text: &str) -> bool {
                match self {
                    Self::NhatThoc => false,
                    $(Self::$game => text.parse::<<$module::Board as Rules>::Move>().err() != Some(MoveError::Notation),)+
                }
            }

            /// The extension of a board game's own files, without the dot.
            pub fn extension(self) -> Option<&'static str> {
                match self {
                    Self::NhatThoc => None,
                    $(Self::$game => Some($module::Board::EXTENSION),)+
                }
            }
        }

        /// A board game, with the options that change its rules.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Options {
            $($game(<$module::Board as Rules>::Options),)+
        }

        impl Options {
            /// A game's usual ones. `None` if it is not a board game.
            pub fn of(game: Game) -> Option<Self> {
                match game {
                    Game::NhatThoc => None,
                    $(Game::$game => Some(Self::$game(Default::default())),)+
                }
            }

            pub fn game(self) -> Game {
                match self {
                    $(Self::$game(_) => Game::$game,)+
                }
            }

            pub fn starts_with_throw(self) -> bool {
                match self {
                    $(Self::$game(_) => $module::Board::STARTS_WITH_THROW,)+
                }
            }

            pub fn is_set_up(self) -> bool {
                match self {
                    $(Self::$game(options) => options.is_set_up(),)+
                }
            }

            /// Where records list a side.
            pub fn listed(self, side: Side) -> Side {
                match self {
                    $(Self::$game(options) => options.listed(side),)+
                }
            }

            fn merged(self, changes: &SettingsMap) -> Result<Self, SettingsError> {
                match self {
                    $(Self::$game(options) => options.merged(changes).map(Self::$game),)+
                }
            }

            fn entries(self) -> Vec<(&'static str, serde_json::Value)> {
                match self {
                    $(Self::$game(options) => options.entries(),)+
                }
            }
        }

        /// A position of any board game, which takes its moves as text. [`Rules`] says what each method means.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Position {
            $($game($module::Board),)+
        }

        impl Position {
            pub fn new(options: Options) -> Self {
                match options {
                    $(Options::$game(options) => Self::$game(Rules::start(options)),)+
                }
            }

            /// The position after a record's moves from the start.
            pub fn after(options: Options, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, MoveError> {
                let mut position = Self::new(options);
                for text in moves {
                    position.replay(text.as_ref())?;
                }
                Ok(position)
            }

            /// Gives the move back in its standard spelling.
            pub fn play(&mut self, text: &str) -> Result<String, MoveError> {
                match self {
                    $(Self::$game(board) => dispatch::made(text, |next| board.play(next)),)+
                }
            }

            pub fn replay(&mut self, text: &str) -> Result<String, MoveError> {
                match self {
                    $(Self::$game(board) => dispatch::made(text, |next| board.replay(next)),)+
                }
            }

            pub fn legal_moves(&self) -> Vec<String> {
                match self {
                    $(Self::$game(board) => board.legal_moves().iter().map(ToString::to_string).collect(),)+
                }
            }

            pub fn verdict(&self) -> Option<Verdict> {
                match self {
                    $(Self::$game(board) => board.verdict(),)+
                }
            }

            pub fn scores(&self) -> Option<[i32; 2]> {
                match self {
                    $(Self::$game(board) => board.scores(),)+
                }
            }

            pub fn time_to_show(&self, text: &str) -> Duration {
                match self {
                    $(Self::$game(board) => text.parse().map_or(Duration::ZERO, |next| board.time_to_show(next)),)+
                }
            }

            pub fn picture(&self) -> serde_json::Value {
                match self {
                    $(Self::$game(board) => board.picture(),)+
                }
            }

            pub fn telling(&self, text: &str) -> Result<serde_json::Value, MoveError> {
                match self {
                    $(Self::$game(board) => text.parse().map(|next| board.telling(next)),)+
                }
            }

            pub fn flag_loses(&self) -> bool {
                match self {
                    $(Self::$game(board) => board.flag_loses(),)+
                }
            }

            pub fn last_impact(&self) -> Option<$crate::rules::Impact> {
                match self {
                    $(Self::$game(board) => board.last_impact(),)+
                }
            }
        }
    };
}

pub(super) use board_games;

pub(super) fn made<M: Copy + Display + FromStr<Err = MoveError>>(
    text: &str,
    make: impl FnOnce(M) -> Result<(), MoveError>,
) -> Result<String, MoveError> {
    let next = text.parse()?;
    make(next).map(|()| next.to_string())
}
