//! Changing a study's tree, and undoing that.

use hoilang_common::record::{LONGEST_GAME, NodeId, ROOT, Tree};

use super::Study;

const MOST_UNDONE: usize = 200;

pub struct Version {
    tree: Tree,
    at: NodeId,
}

impl Study {
    fn version(&self) -> Version {
        Version { tree: self.tree.clone(), at: self.at }
    }

    fn remember(&mut self) {
        self.done.push(self.version());
        self.done.drain(..self.done.len().saturating_sub(MOST_UNDONE));
        self.undone.clear();
    }

    /// Follows the move if it is in the tree, and adds it if not. Says whether it is legal.
    pub fn play(&mut self, text: &str) -> bool {
        let Some(text) = self.game.position.clone().play(text).ok().filter(|_| self.moves().len() < LONGEST_GAME)
        else {
            return false;
        };
        if self.tree[self.at].children.iter().all(|&child| self.tree[child].text != text) {
            self.remember();
        }
        // What is tried after a resignation is a side line, which repeats the last move. The game keeps its end.
        let from = match self.decided().filter(|_| self.at != ROOT) {
            Some(_) => self.tree.add(self.previous(), self.tree[self.at].text.clone()),
            None => self.at,
        };
        let next = self.tree.follow(from, &text);
        self.go_to(next);
        true
    }

    pub fn is_on_a_side_line(&self) -> bool {
        self.tree.path(self.at).into_iter().any(|id| self.tree[self.tree[id].parent].children.first() != Some(&id))
    }

    /// Makes the way to the position in sight the main line.
    pub fn promote(&mut self) {
        if self.is_on_a_side_line() {
            self.remember();
            self.tree.promote(self.at);
            self.go_to(self.at);
        }
    }

    /// Takes out the move that led here, and all that follows it.
    pub fn delete(&mut self) {
        if self.at != ROOT {
            self.remember();
            self.tree.remove(self.at);
            self.go_to(self.previous());
        }
    }

    /// The box that it is typed in may still be speaking of a node that has been left.
    pub fn write_note(&mut self, node: NodeId, text: &str) {
        if node == self.at && self.tree[node].comment != text.trim() {
            if self.noting.replace(node).is_none() {
                self.remember();
            }
            self.tree.set_comment(node, text);
        }
    }

    pub fn is_noting(&self) -> bool {
        self.noting.is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.done.pop() {
            self.undone.push(self.version());
            self.restore(earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            self.done.push(self.version());
            self.restore(later);
        }
    }

    fn restore(&mut self, Version { tree, at }: Version) {
        self.tree = tree;
        self.go_to(at);
    }
}
