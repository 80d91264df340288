//! A game with its side lines and comments. Nothing here is recursive, so a tree can be of any depth.

use std::{iter, ops::Index};

/// A position of a [`Tree`], known by the move that led to it.
pub type NodeId = usize;

/// The start, which has a comment but no move.
pub const ROOT: NodeId = 0;

#[derive(Clone, Debug)]
pub struct Tree {
    /// One that has been removed stays here, and is no longer anyone's child.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub text: String,
    /// What is written straight after the move, such as `!? $14`.
    pub marks: String,
    pub comment: String,
    pub parent: NodeId,
    /// How many moves lead here.
    pub ply: usize,
    /// The main one first.
    pub children: Vec<NodeId>,
}

/// One part of a tree as it is printed: a move, and then in brackets each side line that replaces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Printed {
    Move(NodeId),
    Open,
    Close,
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::default()] }
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        fn contents(tree: &Tree) -> impl Iterator<Item = (usize, &str, &str, &str)> {
            tree.walk(ROOT).map(|id| (tree[id].ply, &*tree[id].text, &*tree[id].marks, &*tree[id].comment))
        }
        contents(self).eq(contents(other))
    }
}

impl Tree {
    /// Its last child is a new one, even if another has that move.
    pub fn add(&mut self, parent: NodeId, text: impl Into<String>) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Node { text: text.into(), parent, ply: self[parent].ply + 1, ..Node::default() });
        self.nodes[parent].children.push(id);
        id
    }

    /// The child with that move, which is added if there is none.
    pub fn follow(&mut self, parent: NodeId, text: &str) -> NodeId {
        let known = self[parent].children.iter().copied().find(|&child| self[child].text == text);
        known.unwrap_or_else(|| self.add(parent, text))
    }

    /// Makes the way to this node the main line.
    pub fn promote(&mut self, id: NodeId) {
        for id in self.path(id) {
            let parent = self[id].parent;
            self.nodes[parent].children.sort_by_key(|&child| child != id);
        }
    }

    /// Takes out a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        let parent = self[id].parent;
        self.nodes[parent].children.retain(|&child| child != id);
    }

    /// The start is no move, and takes none.
    pub(super) fn mark(&mut self, id: NodeId, marks: &str) {
        if id != ROOT {
            self.nodes[id].marks += marks;
        }
    }

    pub fn set_comment(&mut self, id: NodeId, text: &str) {
        self.nodes[id].comment.clear();
        self.remark(id, text);
    }

    /// Adds a line to the comment. PGN has no way to write a closing brace in one, or a line that starts like a tag.
    pub fn remark(&mut self, id: NodeId, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('}', "❵");
        let text = text.replace(|sign: char| sign.is_control() && !sign.is_whitespace(), "");
        let comment = &mut self.nodes[id].comment;
        let joint = if comment.is_empty() || text.trim().is_empty() { "" } else { "\n" };
        *comment += &format!("{joint}{}", text.trim()).replace("\n[", "\n [");
    }

    /// From the first move to this one.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let upwards = iter::successors(Some(id), |&id| Some(self[id].parent));
        let mut path = Vec::from_iter(upwards.take_while(|&id| id != ROOT));
        path.reverse();
        path
    }

    pub fn moves_to(&self, id: NodeId) -> Vec<String> {
        self.path(id).into_iter().map(|id| self[id].text.clone()).collect()
    }

    /// The main way on from a node, without that node.
    pub fn onwards(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self[id].children.first().copied()).skip(1)
    }

    /// The node and all below it, each before its children.
    pub fn walk(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        let mut due = vec![top];
        iter::from_fn(move || due.pop().inspect(|&id| due.extend(self[id].children.iter().rev())))
    }

    /// Whether it has no comments, marks or side lines.
    pub fn is_plain(&self) -> bool {
        self.walk(ROOT)
            .all(|id| self[id].children.len() <= 1 && self[id].comment.is_empty() && self[id].marks.is_empty())
    }

    /// All that follows a node.
    pub fn printed(&self, top: NodeId) -> Vec<Printed> {
        enum Due {
            Part(Printed),
            After(NodeId),
        }
        let mut parts = Vec::new();
        let mut due = vec![Due::After(top)];
        while let Some(next) = due.pop() {
            match next {
                Due::Part(part) => parts.push(part),
                Due::After(id) => {
                    let Some((&main, others)) = self[id].children.split_first() else { continue };
                    parts.push(Printed::Move(main));
                    due.push(Due::After(main));
                    for &other in others.iter().rev() {
                        due.push(Due::Part(Printed::Close));
                        due.push(Due::After(other));
                        due.extend([Printed::Move(other), Printed::Open].map(Due::Part));
                    }
                }
            }
        }
        parts
    }
}
