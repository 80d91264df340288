//! Checks a tree whose moves are as a file wrote them, and spells them in the standard way.

use super::{
    Cause, LONGEST_GAME, ReadError, Reading, Record,
    tree::{NodeId, Printed, ROOT, Tree},
};
use crate::{
    Reason,
    games::{
        Options, Position,
        co_tuong::{
            Layout, Move,
            notation::{Dialect, Written},
        },
    },
    rules::{MoveError, Verdict},
};

/// A game of Cờ tướng may go on past any ending but mate, so its pieces are all that has to be followed.
#[derive(Clone)]
enum Standing {
    CoTuong(Layout),
    Other(Position),
}

/// How a tree's moves are written.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    pub dialect: Dialect,
    /// The nodes up to this one have the standard spelling already.
    pub standard_until: NodeId,
}

impl Standing {
    fn play(&mut self, text: &str, dialect: Option<Dialect>) -> Result<String, MoveError> {
        let layout = match self {
            Self::Other(position) => return position.replay(text),
            Self::CoTuong(layout) => layout,
        };
        let next: Move = match dialect {
            Some(dialect) => Written::whole(text).ok_or(MoveError::Notation)?.resolve(layout, dialect)?,
            None => text.parse()?,
        };
        layout.allows(next)?;
        *layout = layout.after(next);
        Ok(next.to_string())
    }
}

/// A side line that cannot be played is kept as a comment. The main line ends at such a move, and its fault is given.
pub fn check(raw: &Tree, options: Options, spelling: Spelling) -> (Tree, Option<Cause>) {
    let mut tree = Tree::default();
    let mut fault = None;
    let start = match options {
        Options::CoTuong(options) => Standing::CoTuong(options.start()),
        other => Standing::Other(Position::new(other)),
    };
    // Each has a raw node, its copy, the position there, how many of its children are done, and whether it is on the main line.
    let mut due = vec![(ROOT, ROOT, start, 0, true)];
    tree.remark(ROOT, &raw[ROOT].comment);
    while let Some((id, copy, mut standing, done, is_main)) = due.pop() {
        let Some(&child) = raw[id].children.get(done) else { continue };
        if done + 1 < raw[id].children.len() {
            due.push((id, copy, standing.clone(), done + 1, false));
        }
        let (ply, text) = (raw[id].ply, &raw[child].text);
        let played = standing.play(text, (child > spelling.standard_until).then_some(spelling.dialect));
        let played = played.map_err(|error| Cause::of_move(ply, text, error));
        match played.and_then(|spelt| if ply < LONGEST_GAME { Ok(spelt) } else { Err(Cause::TooLong) }) {
            Ok(spelt) => {
                let added = tree.add(copy, spelt);
                // The other games' notations have no place for marks.
                if matches!(options, Options::CoTuong(_)) {
                    tree.mark(added, &raw[child].marks);
                }
                tree.remark(added, &raw[child].comment);
                due.push((child, added, standing, 0, is_main));
            }
            Err(cause) if is_main => {
                fault = Some(cause);
                // A side line must not take the place of the move that is damaged.
                due.pop_if(|(parent, ..)| *parent == id);
            }
            Err(_) => tree.remark(copy, &as_text(raw, child)),
        }
    }
    (tree, fault)
}

fn as_text(raw: &Tree, top: NodeId) -> String {
    let words = [Printed::Move(top)].into_iter().chain(raw.printed(top)).flat_map(|part| match part {
        Printed::Move(id) => [&*raw[id].text, &raw[id].comment],
        Printed::Open => ["(", ""],
        Printed::Close => [")", ""],
    });
    format!("({})", Vec::from_iter(words.filter(|word| !word.is_empty())).join(" "))
}

impl Reading {
    /// Of a format that holds a tree. `cut` is any fault that its reader has met.
    pub(super) fn of_tree(mut record: Record, raw: &Tree, verdict: Option<Verdict>, cut: Option<Cause>) -> Self {
        let (tree, fault) = check(raw, record.settings.options, Spelling::default());
        let fault = fault.or(cut).map(ReadError::from);
        record.set_tree(tree);
        record.decide(verdict.filter(|_| fault.is_none()).map(|verdict| (verdict, Reason::Other)));
        Self { record, fault }
    }
}
