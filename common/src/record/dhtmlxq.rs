//! DhtmlXQ, which Chinese forums embed: fields such as `[DhtmlXQ_movelist]7747…[/DhtmlXQ_movelist]`.
//!
//! `move_P_N_B` is branch B, which replaces move N of branch P. The main line is branch 0. `commentN` follows move N of
//! the main line, and `commentB_N` that of branch B.

use std::collections::{BTreeMap, HashMap};

use super::{
    Cause, Reading,
    diagram::{self, Diagram},
    tags,
    tree::{NodeId, ROOT, Tree},
};
use crate::{
    games::co_tuong::{Colour, Layout},
    rules::Verdict,
};

const FIELD: &str = "[DhtmlXQ_";

/// The node that a branch starts from, and then its own.
type Branch = Vec<NodeId>;

/// Each game's part of the text. One that is only quoted in a saved game's comment is not meant.
pub fn blocks(text: &str) -> Vec<&str> {
    let has_game = |block: &&str| ["[DhtmlXQ_movelist]", "[DhtmlXQ_binit]"].iter().any(|field| block.contains(field));
    text.split("[/DhtmlXQ]").filter(has_game).filter(|_| !text.starts_with("[Game \"")).collect()
}

fn grow(tree: &mut Tree, from: NodeId, digits: &str) -> Branch {
    let mut branch = vec![from];
    for four in digits.replace(char::is_whitespace, "").as_bytes().chunks(4) {
        let [start, end] = [four.get(..2), four.get(2..)].map(|digits| diagram::point_of_digits(digits?));
        let written = diagram::move_text(start, end, || String::from_utf8_lossy(four).into_owned());
        branch.push(tree.add(branch[branch.len() - 1], written));
    }
    branch
}

fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    text.split('_').map(|number| number.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn moves(fields: &BTreeMap<&str, &str>) -> Tree {
    let mut tree = Tree::default();
    let main = fields.get("movelist").or(fields.get("move_0_1_0")).unwrap_or(&"");
    let mut branches = HashMap::from([(0, grow(&mut tree, ROOT, main))]);
    let node = |tree: &Tree, branches: &HashMap<usize, Branch>, branch: usize, ply: usize| {
        let nodes = branches.get(&branch)?;
        nodes.get(ply.checked_sub(tree[nodes[0]].ply)?).copied()
    };
    let mut others = Vec::from_iter(
        fields.iter().filter_map(|(name, digits)| Some((numbers(name.strip_prefix("move_")?)?, digits))),
    );
    others.sort_by_key(|([_, _, branch], _)| *branch);
    for ([parent, number, branch], digits) in others.into_iter().filter(|([_, _, branch], _)| *branch > 0) {
        match node(&tree, &branches, parent, number.saturating_sub(1)) {
            Some(from) => drop(branches.insert(branch, grow(&mut tree, from, digits))),
            None => tree.remark(ROOT, digits),
        }
    }
    for (place, text) in fields.iter().filter_map(|(name, text)| Some((name.strip_prefix("comment")?, text))) {
        let place = numbers(place).or(numbers(place).map(|[ply]| [0, ply]));
        let at = place.and_then(|[branch, ply]| node(&tree, &branches, branch, ply));
        tree.remark(at.unwrap_or(ROOT), &text.replace("||", "\n"));
    }
    tree
}

/// `99` is a piece that is not on the board.
fn pieces(digits: &str) -> Layout {
    let mut layout = Layout::empty();
    for (slot, pair) in digits.as_bytes().chunks(2).enumerate().take(32) {
        if let Some(point) = diagram::point_of_digits(pair).filter(|&point| layout.piece(point).is_none()) {
            layout.put(diagram::listed_piece(slot), point);
        }
    }
    layout
}

pub fn read(block: &str) -> Result<Reading, Cause> {
    let fields = block.split(FIELD).skip(1).filter_map(|field| {
        let (name, rest) = field.split_once(']')?;
        Some((name, rest.split_once("[/DhtmlXQ").map_or(rest, |(value, _)| value).trim()))
    });
    let fields = BTreeMap::from_iter(fields.filter(|(_, value)| !value.is_empty()));
    let value = |name: &str| fields.get(name).copied().unwrap_or_default().to_owned();
    let fen = fields.get("fen").map_or(Ok(Layout::default()), |fen| fen.parse());
    let start = fields.get("binit").map_or(fen, |digits| Ok(pieces(digits))).map_err(Cause::Start)?;
    let about = [
        ("Title", "title"),
        ("Event", "event"),
        ("Round", "round"),
        ("Date", "date"),
        ("Site", "place"),
        ("Opening", "open"),
    ];
    let winner = |verdict| if let Verdict::Win(side) = verdict { Some(Colour::BOTH[side.index()]) } else { None };
    let diagram = Diagram {
        pieces: start,
        mover: start.mover(),
        cut: None,
        moves: moves(&fields),
        names: ["red", "black"].map(value),
        about: about.map(|(tag, field)| (tag, value(field))).into(),
        result: tags::result_in_words(&value("result")).map(winner),
    };
    diagram.read()
}
