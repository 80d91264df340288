//! What a text says beside its main line, and the tree that the two make.

use super::tree::{NodeId, ROOT, Tree};

pub enum Aside {
    Comment(String),
    Marks(String),
    /// A variation, which replaces the move before it.
    Open,
    Move(String),
    Close,
}

/// A variation that is open.
struct Bracket {
    /// The node that the text goes on from, once it is closed.
    outside: NodeId,
    has_move: bool,
    /// What it has said before its first move.
    opening: Vec<String>,
}

/// Each aside has the number of main moves before it. The main line's nodes are numbered from 1.
pub fn tree(main: &[String], asides: &[(usize, Aside)]) -> Tree {
    let mut tree = Tree::default();
    main.iter().fold(ROOT, |at, text| tree.add(at, text));
    let mut open = Vec::<Bracket>::new();
    let mut at = ROOT;
    for (ply, aside) in asides.iter().filter(|(ply, _)| *ply <= main.len()) {
        if open.is_empty() {
            at = *ply;
        }
        match (aside, open.last_mut()) {
            (Aside::Open, _) => open.push(Bracket { outside: at, has_move: false, opening: Vec::new() }),
            (Aside::Comment(text), Some(bracket)) if !bracket.has_move => bracket.opening.push(text.clone()),
            (Aside::Comment(text), _) => tree.remark(at, text),
            (Aside::Marks(marks), _) => tree.mark(at, marks),
            // Before the first move there is none to replace.
            (Aside::Move(text), Some(bracket)) if at == ROOT => bracket.opening.push(text.clone()),
            (Aside::Move(text), Some(bracket)) => {
                at = tree.add(if bracket.has_move { at } else { tree[at].parent }, text);
                bracket.has_move = true;
                tree.remark(at, &std::mem::take(&mut bracket.opening).join(" "));
            }
            (Aside::Close, Some(bracket)) => {
                at = bracket.outside;
                tree.remark(at, &bracket.opening.join(" "));
                open.pop();
            }
            (Aside::Move(_) | Aside::Close, None) => {}
        }
    }
    tree
}
