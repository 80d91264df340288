//! A list of up to forty, all in sight at once.

use gtk::prelude::*;

use crate::{
    client::Intents,
    ui::{
        rows::{Row, Rows},
        widgets::{Styled, set_class},
    },
};

const MOST: usize = 4;
const IN_A_COLUMN: usize = 7;

pub struct Columns<R> {
    pub root: gtk::Box,
    columns: [Rows<R>; MOST],
}

impl<R: Row> Columns<R> {
    pub fn new(intents: &Intents) -> Self {
        let columns = [(); MOST].map(|()| Rows::new("column", intents));
        let root = gtk::Box::builder().spacing(8).homogeneous(true).can_target(false).build().tall();
        for column in &columns {
            root.append(&column.root);
        }
        Self { root, columns }
    }

    /// It reads down each column, and then across.
    pub fn show<T: Copy>(&self, items: &[T], show: impl Fn(&R, T)) {
        self.show_with_height(items, IN_A_COLUMN, show);
    }

    /// It takes another column only once each has `height` lines.
    pub fn show_with_height<T: Copy>(&self, items: &[T], height: usize, show: impl Fn(&R, T)) {
        let count = items.len().div_ceil(height).clamp(2, MOST);
        let length = items.len().div_ceil(count).max(1);
        set_class(&self.root, "roomy", length <= IN_A_COLUMN && count < MOST);
        let mut parts = items.chunks(length);
        for (nth, column) in self.columns.iter().enumerate() {
            column.root.set_visible(nth < count);
            column.show(parts.next().unwrap_or_default().iter().copied(), &show);
        }
    }
}
