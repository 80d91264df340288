//! The history of the hall's database schema.
//!
//! A released migration is never edited. Each names its own tables and columns, so that it keeps
//! its meaning when the server's entities change.

mod m0001_hall;
mod m0002_blocks;
mod m0003_administration;
mod m0004_lookups;
mod m0005_nodes;
mod m0006_fair_play;
mod m0007_seat_kinds;
mod m0008_places;
mod m0009_daily;
mod m0010_sides;
mod m0011_festival;
mod m0012_news;
mod m0013_tally_parts;

pub use sea_orm_migration::MigratorTrait;
use sea_orm_migration::{MigrationTrait, async_trait::async_trait};

/// Brings a database from any release up to date.
#[derive(Debug)]
pub struct Migrator;

#[async_trait]
impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_hall::Migration),
            Box::new(m0002_blocks::Migration),
            Box::new(m0003_administration::Migration),
            Box::new(m0004_lookups::Migration),
            Box::new(m0005_nodes::Migration),
            Box::new(m0006_fair_play::Migration),
            Box::new(m0007_seat_kinds::Migration),
            Box::new(m0008_places::Migration),
            Box::new(m0009_daily::Migration),
            Box::new(m0010_sides::Migration),
            Box::new(m0011_festival::Migration),
            Box::new(m0012_news::Migration),
            Box::new(m0013_tally_parts::Migration),
        ]
    }
}
