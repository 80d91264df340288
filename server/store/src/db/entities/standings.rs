//! The tables of points.

/// What one ranked match added to one account. Voiding the match adds the opposite row.
pub mod ledger {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "ledger")]
    pub struct Model {
        #[sea_orm(primary_key)]
        pub id: i64,
        pub match_id: String,
        pub account_id: i64,
        pub game: String,
        pub earned_at: i64,
        /// The date in the hall's time zone of the time.
        pub day: String,
        pub points: i64,
        pub wins: i64,
        pub draws: i64,
        pub losses: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// The sum of an account's ledger on one leaderboard.
pub mod standing {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "standings")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub account_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub board: String,
        pub points: i64,
        pub wins: i64,
        pub draws: i64,
        pub losses: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// How many standings of one leaderboard have one score, or any in a band of points.
pub mod tally {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "tallies")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub board: String,
        /// 1 for a score. A band is this many points from `points` up, with any wins.
        #[sea_orm(primary_key, auto_increment = false)]
        pub width: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub points: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub wins: i64,
        /// It can be negative. Only the sum of the parts means anything.
        pub players: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub part: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}
