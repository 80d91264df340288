//! Today's tables. Times are milliseconds since the Unix epoch. The ratings' two tables are in [`crate::ratings`].

mod accounts;
mod matches;
mod standings;

pub use accounts::*;
pub use matches::*;
pub use standings::*;

/// One row, made with the database.
pub mod hall {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "hall")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: String,
        pub opened_at: i64,
        /// When a check of the hall's health last wrote here.
        pub checked_at: Option<i64>,
        /// In PostgreSQL, tells the hall that last opened the database, or its nodes, from any earlier one.
        pub run: Option<String>,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

pub(crate) const RUNNING: &str = "running";

pub(crate) const ENDED: &str = "ended";

pub(crate) const VOID: &str = "void";

/// The event that holds a race's deal.
pub(crate) const DEAL: &str = "deal";
/// The event that holds all of a race's sorts, each as `[seat, grain, milliseconds]`.
pub(crate) const SORTS: &str = "sorts";
/// The event that holds a board game's room code.
pub(crate) const ROOM: &str = "room";
/// An event that holds one entry of a board game's journal.
pub(crate) const ENTRY: &str = "entry";
