//! The puzzles and lessons, which `hoilang-workshop mine` and `classics` have found and proved.
//!
//! A line of their files has an id, a game, a grade, a goal, a start and a solution, with tabs between. The start is a
//! FEN, or the moves that lead there.

use std::sync::LazyLock;

use hoilang_common::{
    Game, SettingsMap,
    games::{BoardSettings, Position},
    record::Record,
    rules::{Side, Verdict},
};

use crate::{Budget, TOP_LEVEL, analyse};

/// The Ming manual whose compositions are the classics.
pub const MANUAL: &str = "適情雅趣";
pub const GRADES: std::ops::RangeInclusive<u8> = 1..=5;
/// Caro's puzzles are on a smaller sheet than usual, so that the marks are large.
pub const CARO_SIZE: u8 = 15;
/// How many positions are searched for whether a move other than the solution's also wins.
const JUDGING: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Mined,
    /// The id ends in the composition's number in the [`MANUAL`].
    Classic,
    Lesson,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Goal {
    /// The solution is a line, against the longest defence, to the game's end.
    Win,
    /// The solution is moves, any one of which will do.
    Find,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// It stays the same in every release.
    pub id: &'static str,
    pub game: Game,
    pub grade: u8,
    pub goal: Goal,
    pub source: Source,
    start: &'static str,
    solution: &'static str,
}

/// What a puzzle makes of a move.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Solved,
    /// It keeps the win, and this is the defence.
    Reply(String),
    Wrong,
}

static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let files = [
        (Source::Lesson, include_str!("lessons.txt")),
        (Source::Mined, include_str!("co_tuong.txt")),
        (Source::Mined, include_str!("caro.txt")),
        (Source::Mined, include_str!("o_an_quan.txt")),
        (Source::Classic, include_str!("classics.txt")),
    ];
    files
        .into_iter()
        .flat_map(|(source, file)| file.lines().filter_map(move |line| Puzzle::read(line, source)))
        .collect()
});

pub fn of(game: Game) -> impl Iterator<Item = &'static Puzzle> + Clone {
    PUZZLES.iter().filter(move |puzzle| puzzle.game == game)
}

/// The same for everyone on that day, which is counted from any fixed one. None comes twice until all have come.
pub fn of_the_day(game: Game, day: i64) -> Option<&'static Puzzle> {
    // A prime that is greater than any count of puzzles, so that it steps through them all.
    const STEP: i64 = 7919;
    let mut middling = of(game).filter(|puzzle| puzzle.source == Source::Mined && (2..=4).contains(&puzzle.grade));
    let count = middling.clone().count() as i64;
    middling.nth((day * STEP).checked_rem_euclid(count)? as usize)
}

impl Puzzle {
    fn read(line: &'static str, source: Source) -> Option<Self> {
        let [id, game, grade, goal, start, solution] = Vec::from_iter(line.split('\t'))[..] else { return None };
        Some(Self {
            id,
            game: game.parse().ok()?,
            grade: grade.parse().ok()?,
            goal: goal.parse().ok()?,
            source,
            start,
            solution,
        })
    }

    /// The game up to where the solver is to move.
    pub fn record(&self) -> Option<Record> {
        let is_set_up = self.start.contains('/');
        let mut changes = SettingsMap::from_iter([("size".to_owned(), CARO_SIZE.into())]);
        changes.extend(is_set_up.then(|| ("fen".to_owned(), self.start.into())));
        let mut record = Record::new(BoardSettings::of(self.game)?.merged(&changes).ok()?);
        record.moves = self.start.split(' ').filter(|_| !is_set_up).map(str::to_owned).collect();
        record.ply = record.moves.len();
        Some(record)
    }

    /// The others of its source and grade, with itself. The lessons are one set, and so are the classics.
    pub fn set(&self) -> impl Iterator<Item = &'static Self> + Clone + use<> {
        let Self { source, grade, .. } = *self;
        of(self.game).filter(move |other| other.source == source && (source != Source::Mined || other.grade == grade))
    }

    /// The one after it in its set, going round, that is not yet solved.
    pub fn next(&self, is_solved: impl Fn(&Self) -> bool) -> Option<&'static Self> {
        let is_another = |other: &&Self| other.id != self.id;
        let later = self.set().skip_while(is_another).skip(1);
        later.chain(self.set().take_while(is_another)).find(|other| !is_solved(other))
    }

    /// Moves that can be added to the record.
    pub fn solution(&self) -> Vec<String> {
        let length = if self.goal == Goal::Win { usize::MAX } else { 1 };
        self.solution.split(' ').take(length).map(str::to_owned).collect()
    }

    /// Judges the last of the moves that have been `played` since the start. It can take a second.
    pub fn answer(&self, played: &[String]) -> Answer {
        let Some(record) = self.record() else { return Answer::Wrong };
        let Ok(position) = Position::after(record.settings.options, record.moves.iter().chain(played)) else {
            return Answer::Wrong;
        };
        let solution = self.solution();
        match (self.goal, position.verdict()) {
            (Goal::Find, _) if self.solution.split(' ').any(|answer| played == [answer]) => Answer::Solved,
            (Goal::Win, Some(verdict)) if verdict == Verdict::Win(Side::at(record.ply)) => Answer::Solved,
            (Goal::Find, _) | (Goal::Win, Some(_)) => Answer::Wrong,
            (Goal::Win, None) => {
                let known = solution.get(played.len()).filter(|_| solution.starts_with(played)).cloned();
                known.or_else(|| longest_defence(&position)).map_or(Answer::Wrong, Answer::Reply)
            }
        }
    }
}

/// `None` unless the mover is lost.
fn longest_defence(position: &Position) -> Option<String> {
    let found = analyse(position, TOP_LEVEL, &Budget::of_nodes(JUDGING), 0)?;
    (-found.score).is_a_win().then(|| found.best().clone())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn lesson(id: &str) -> &'static Puzzle {
        PUZZLES.iter().find(|puzzle| puzzle.id == id).unwrap()
    }

    fn answer(id: &str, played: &str) -> Answer {
        lesson(id).answer(&Vec::from_iter(played.split(' ').map(str::to_owned)))
    }

    #[test]
    fn every_solution_solves_its_puzzle_and_each_grade_has_some() {
        for puzzle in PUZZLES.iter() {
            assert_eq!(puzzle.answer(&puzzle.solution()), Answer::Solved, "{}", puzzle.id);
        }
        assert_eq!(HashSet::<_>::from_iter(PUZZLES.iter().map(|puzzle| puzzle.id)).len(), PUZZLES.len());
        for (game, least) in [(Game::CoTuong, 1000), (Game::Caro, 500), (Game::OAnQuan, 300)] {
            assert!(of(game).filter(|puzzle| puzzle.source == Source::Mined).count() >= least);
            assert!(GRADES.into_iter().all(|grade| of(game).any(|puzzle| puzzle.grade == grade)));
        }
    }

    #[test]
    fn another_move_that_wins_is_accepted_and_one_that_does_not_is_refused() {
        assert_eq!(answer("open-four", "9,7"), Answer::Reply("5,7".to_owned()));
        assert!(matches!(answer("open-four", "5,7"), Answer::Reply(_)));
        assert_eq!(answer("five", "0,0"), Answer::Wrong);
        assert_eq!([answer("block-three", "9,7"), answer("block-three", "0,0")], [Answer::Solved, Answer::Wrong]);
    }

    #[test]
    fn each_day_of_half_a_year_has_its_own() {
        for game in [Game::CoTuong, Game::Caro, Game::OAnQuan] {
            let days = (20_000..20_180).map(|day| of_the_day(game, day).unwrap().id);
            assert_eq!(HashSet::<_>::from_iter(days).len(), 180);
        }
    }
}
