//! Finding puzzles: positions with a proved win, in which the next best move is clearly worse.

use std::{collections::HashSet, fs, path::Path};

use hoilang_common::{
    Game, SettingsMap,
    games::{BoardSettings, Position, co_tuong},
};
use hoilang_engines::{
    Budget, Score, best_lines, choose,
    o_an_quan::{Certainty, settle},
    puzzles::{CARO_SIZE, GRADES},
};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{Failure, games::random_move, mate};

const LONGEST_GAME: usize = 160;
/// The positions that are searched: to see whether there is a win at all, and to prove its line.
const GLANCE: u64 = 1_500;
const PROOF: u64 = 300_000;
/// The next best move must score less.
const CLEARLY_WORSE: Score = Score(600);
const LONGEST_CLASSIC: u8 = 16;

/// How many moves a win of the first grade takes. Each further grade takes one more.
fn fewest_moves(game: Game) -> u8 {
    if game == Game::Caro { 3 } else { 1 }
}

/// A game gives at most one puzzle, of the highest grade that is still wanted.
pub fn mine(game: Game, counts: &[usize], seed: u64) -> Result<(), Failure> {
    let mut rng = SmallRng::seed_from_u64(seed);
    let mut wanted = Vec::from_iter(GRADES.zip(counts).map(|(_, &count)| count));
    let mut starts = HashSet::new();
    let small = SettingsMap::from_iter([("size".to_owned(), CARO_SIZE.into())]);
    let options =
        BoardSettings::of(game).ok_or("not a board game")?.merged(&small).map_err(|_| "no such size")?.options;
    while let Some(top) = wanted.iter().rposition(|&count| count > 0) {
        let mut position = Position::new(options);
        let mut moves: Vec<String> = Vec::new();
        let mut wins = Vec::new();
        let levels = [rng.random_range(2..=4), rng.random_range(2..=4)];
        while position.verdict().is_none() && moves.len() < LONGEST_GAME {
            if is_worth_a_look(&position)
                && let Some((_, length)) = mate::shortest(&position, fewest_moves(game) + top as u8, GLANCE)
            {
                wins.extend(
                    length.checked_sub(fewest_moves(game)).map(|grade| (grade, position.clone(), moves.join(" "))),
                );
            }
            let whim = rng.random();
            let thought = || choose(&position, levels[moves.len() % 2], &Budget::of_nodes(1_000), whim);
            let next = if moves.len() < 6 { random_move(&position, &mut rng) } else { thought() };
            moves.push(position.play(&next.ok_or("no move")?)?);
        }
        wins.retain(|(grade, ..)| wanted[usize::from(*grade)] > 0);
        wins.sort_by_key(|(grade, ..)| std::cmp::Reverse(*grade));
        let proved = |(grade, position, moves): (u8, Position, String)| {
            let length = fewest_moves(game) + grade;
            let line = mate::line(&position, length, PROOF).filter(|line| line.len() + 1 == 2 * usize::from(length))?;
            stands_alone(&position, &line[0]).then(|| (grade, start_text(&position).unwrap_or(moves), line))
        };
        if let Some((grade, start, line)) =
            wins.into_iter().take(4).find_map(proved).filter(|(_, start, _)| starts.insert(start.clone()))
        {
            wanted[usize::from(grade)] -= 1;
            print(&id_of(&start), game, grade + 1, &start, &line);
        }
    }
    Ok(())
}

/// In Ô ăn quan it is far quicker to prove a win than to find its length.
fn is_worth_a_look(position: &Position) -> bool {
    let Position::OAnQuan(board) = position else { return true };
    let is_won = || settle(board, &[], GLANCE, 1 << 11).is_some_and(|settled| settled.certainty == Certainty::Wins);
    position.legal_moves().len() >= 6 && is_won() && only_good_move(position, GLANCE).is_some()
}

fn stands_alone(position: &Position, solution: &str) -> bool {
    [4_000, 25_000].into_iter().all(|nodes| only_good_move(position, nodes).as_deref() == Some(solution))
}

fn only_good_move(position: &Position, nodes: u64) -> Option<String> {
    let [best, next] = &best_lines(position, 2, &Budget::of_nodes(nodes))[..] else { return None };
    (next.score < CLEARLY_WORSE).then(|| best.best().clone())
}

/// A FEN with no counters.
fn start_text(position: &Position) -> Option<String> {
    let Position::CoTuong(board) = position else { return None };
    Some(board.layout().to_string().split(" - ").next()?.to_owned())
}

/// By FNV-1a, so that it depends on nothing but the start.
fn id_of(start: &str) -> String {
    format!(
        "{:08x}",
        start.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    )
}

fn print(id: &str, game: Game, grade: u8, start: &str, line: &[String]) {
    println!("{id}\t{}\t{grade}\twin\t{start}\t{}", <&str>::from(game), line.join(" "));
}

/// The shortest come first.
pub fn classics(file: &Path) -> Result<(), Failure> {
    let text = fs::read_to_string(file)?;
    let fens = text.lines().filter_map(|line| line.strip_prefix("[FEN \"")?.split('"').next());
    let mut proved = Vec::new();
    for (number, fen) in (1..).zip(fens) {
        let Ok(layout) = fen.parse::<co_tuong::Layout>() else { continue };
        let position = Position::CoTuong(co_tuong::Board::new(layout));
        let line = (!layout.is_diagram()).then(|| mate::line(&position, LONGEST_CLASSIC, PROOF)).flatten();
        proved.extend(start_text(&position).zip(line).map(|(start, line)| (number, start, line)));
    }
    proved.sort_by_key(|(.., line)| line.len());
    for (number, start, line) in proved {
        let grade = line.len().div_ceil(2).min((*GRADES.end()).into()) as u8;
        print(&format!("classic-{number}"), Game::CoTuong, grade, &start, &line);
    }
    Ok(())
}
