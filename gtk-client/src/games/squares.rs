//! A board's cells for the keyboard and the screen reader: unseen buttons that lie over its picture.
//!
//! The pointer passes through them. Only one can take the focus at a time, so that Tab crosses the board in one step.

use gtk::{gdk::Key, glib, prelude::*, subclass::prelude::*};

use crate::ui::widgets::*;

/// A column and a row, from the top left.
pub type Square = (u8, u8);

/// Where the cells are, in cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Plan {
    pub columns: u8,
    pub rows: u8,
    /// The first cell's top left corner.
    pub corner: (f64, f64),
    /// The whole picture's width.
    pub width: f64,
}

mod imp {
    use std::cell::{Cell, OnceCell, RefCell};

    use super::*;

    #[derive(Default)]
    pub struct Squares {
        pub plan: Cell<Plan>,
        /// Row by row, each with its name.
        pub cells: RefCell<Vec<(gtk::Button, String)>>,
        pub cursor: Cell<Square>,
        pub on_press: OnceCell<Box<dyn Fn(Square)>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Squares {
        const NAME: &'static str = "HoilangSquares";
        type Type = super::Squares;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("squares");
            class.set_accessible_role(gtk::AccessibleRole::Group);
        }
    }

    impl ObjectImpl for Squares {
        fn dispose(&self) {
            for (cell, _) in self.cells.take().iter() {
                cell.unparent();
            }
        }
    }

    impl WidgetImpl for Squares {
        fn size_allocate(&self, width: i32, _: i32, _: i32) {
            let plan = self.plan.get();
            let edge = |corner: f64, index: u8| ((corner + f64::from(index)) * f64::from(width) / plan.width) as i32;
            for ((cell, _), (column, row)) in self.cells.borrow().iter().zip(plan.squares()) {
                let (x, y) = (edge(plan.corner.0, column), edge(plan.corner.1, row));
                // GTK insists on a measurement before every allocation.
                cell.measure(gtk::Orientation::Horizontal, -1);
                cell.size_allocate(
                    &gtk::Allocation::new(
                        x,
                        y,
                        edge(plan.corner.0, column + 1) - x + 1,
                        edge(plan.corner.1, row + 1) - y + 1,
                    ),
                    -1,
                );
            }
        }
    }
}

glib::wrapper! {
    pub struct Squares(ObjectSubclass<imp::Squares>)
        @extends gtk::Widget, @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl Plan {
    fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| (column, row)))
    }
}

impl Squares {
    pub fn new(name: &str) -> Self {
        let squares = glib::Object::builder::<Self>().property("can-target", false).build().named(name);
        // It goes before the cell, which would wait a quarter of a second to act on Enter.
        let keys = gtk::EventControllerKey::builder().propagation_phase(gtk::PropagationPhase::Capture).build();
        keys.connect_key_pressed(|keys, key, _, held| {
            let squares = keys.widget().and_downcast::<Self>().filter(|_| !is_shortcut(held));
            squares.is_some_and(|squares| squares.step(key)).into()
        });
        squares.add_controller(keys);
        squares
    }

    /// Enter, Space, or a screen reader's click.
    pub fn connect_pressed(&self, pressed: impl Fn(Square) + 'static) {
        self.imp().on_press.get_or_init(|| Box::new(pressed));
    }

    /// Lays the cells out, if the plan is a new one, and names each.
    pub fn show(&self, plan: Plan, name: impl Fn(Square) -> String) {
        if self.imp().plan.replace(plan) != plan {
            let cells = plan.squares().map(|square| (self.cell(square), String::new())).collect();
            for (old, _) in self.imp().cells.replace(cells).iter() {
                old.unparent();
            }
            self.move_to((plan.columns / 2, plan.rows / 2));
        }
        for ((cell, known), square) in self.imp().cells.borrow_mut().iter_mut().zip(plan.squares()) {
            let name = name(square);
            if *known != name {
                set_name(cell, &name);
                *known = name;
            }
        }
    }

    /// Moves the cursor, and with it the focus if the board has that.
    pub fn move_to(&self, square: Square) {
        let from = self.at(self.imp().cursor.replace(square));
        let to = self.at(square);
        for to in to.iter() {
            to.set_focusable(true);
        }
        if self.focus_child().is_some() {
            self.take_focus();
        }
        if let Some(from) = from.filter(|from| Some(from) != to.as_ref()) {
            from.set_focusable(false);
        }
    }

    pub fn take_focus(&self) {
        if let Some(cell) = self.at(self.imp().cursor.get()) {
            cell.grab_focus();
        }
    }

    fn at(&self, (column, row): Square) -> Option<gtk::Button> {
        let index = usize::from(row) * usize::from(self.imp().plan.get().columns) + usize::from(column);
        self.imp().cells.borrow().get(index).map(|(cell, _)| cell.clone())
    }

    fn cell(&self, square: Square) -> gtk::Button {
        let cell = gtk::Button::builder().focusable(false).build();
        cell.set_parent(self);
        cell.connect_clicked(move |cell| {
            if let Some(squares) = cell.parent().and_downcast::<Self>() {
                squares.press(square);
            }
        });
        cell
    }

    fn press(&self, square: Square) {
        if let Some(pressed) = self.imp().on_press.get() {
            pressed(square);
        }
    }

    fn step(&self, key: Key) -> bool {
        let Plan { columns, rows, .. } = self.imp().plan.get();
        let (column, row) = self.imp().cursor.get();
        self.move_to(match key {
            Key::Left => (column.saturating_sub(1), row),
            Key::Right => ((column + 1).min(columns - 1), row),
            Key::Up => (column, row.saturating_sub(1)),
            Key::Down => (column, (row + 1).min(rows - 1)),
            Key::Home => (0, row),
            Key::End => (columns - 1, row),
            Key::Page_Up => (column, 0),
            Key::Page_Down => (column, rows - 1),
            Key::Return | Key::KP_Enter | Key::space => {
                self.press((column, row));
                (column, row)
            }
            _ => return false,
        });
        true
    }
}
