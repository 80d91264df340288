//! Today's tables. Times are milliseconds since the Unix epoch.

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

/// A player.
pub mod account {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "accounts")]
    pub struct Model {
        #[sea_orm(primary_key)]
        pub id: i64,
        pub name: String,
        pub name_key: String,
        pub sort_key: String,
        /// What the name could pass for. It is missing only until a migration has been completed.
        pub likeness: Option<String>,
        /// A guest has none.
        pub password_hash: Option<String>,
        /// The desktop profile that can always claim this account in its embedded hall.
        pub profile: Option<String>,
        pub created_at: i64,
        pub banned_at: Option<i64>,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// Each way that a word of each name starts, in plain letters, for searching.
pub mod name_start {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "name_starts")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub start: String,
        #[sea_orm(primary_key, auto_increment = false)]
        pub sort_key: String,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A token's hash. The token itself is never stored.
pub mod token {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "tokens")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub hash: String,
        pub account_id: i64,
        /// Renewed at most once a day.
        pub used_at: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {
        #[sea_orm(belongs_to = "super::account::Entity", from = "Column::AccountId", to = "super::account::Column::Id")]
        Account,
    }

    impl Related<super::account::Entity> for Entity {
        fn to() -> RelationDef {
            Relation::Account.def()
        }
    }

    impl ActiveModelBehavior for ActiveModel {}
}

/// The hash of a token that an admin made for a site or a screen, and that can only read.
pub mod reading_token {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "reading_tokens")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub hash: String,
        pub name: String,
        pub made_at: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A match, stored from its start.
pub mod game_match {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "matches")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub id: String,
        pub game: String,
        /// JSON.
        pub settings: String,
        pub ranked: bool,
        /// Shown only to those who played it.
        pub private: bool,
        pub status: String,
        pub reason: Option<String>,
        pub started_at: i64,
        pub ended_at: Option<i64>,
        /// The lease that it is played under, in a hall of several nodes.
        pub epoch: Option<i64>,
        /// Whether a board game's room is public.
        pub listed: Option<bool>,
        /// Whether it can go on after a restart. Any other is then void.
        pub resumable: bool,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// One seat in a match, or a host who only watched it. Ids rise with time.
pub mod participant {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "participants")]
    pub struct Model {
        #[sea_orm(primary_key)]
        pub id: i64,
        pub match_id: String,
        pub seat: i32,
        pub account_id: Option<i64>,
        pub name: String,
        pub kind: String,
        /// A computer's level.
        pub computer: Option<i32>,
        pub outcome: Option<String>,
        pub points: i32,
        /// In a race the grains sorted, and in Ô ăn quan the score.
        pub score: Option<i32>,
        /// In a race, a finisher's time.
        pub time_ms: Option<i64>,
        /// In a race, from 1.
        pub place: Option<i32>,
        /// In a board game, 0 for the first mover and 1 for the second.
        pub side: Option<i32>,
        /// How many moves that side made.
        pub moves: Option<i32>,
        pub left_early: bool,
        /// Whether the player is known to have heard how the match ended.
        pub told: bool,
        /// Who is shown the match in this seat's history. It repeats the match's own row, so that an index can follow it.
        pub audience: i32,
    }

    /// The `seat` of a host who only watched. That row has no result.
    pub const WATCHING_HOST: i32 = -1;

    /// While the match is running, and if it is void.
    pub const NOBODY: i32 = 0;
    pub const OWNER: i32 = 1;
    pub const ANYONE: i32 = 2;

    /// The seats that their owner is shown, or else those that anyone is. It is written as the indexes have it.
    pub fn seen_by(owner: bool) -> Expr {
        Expr::cust(format!("audience > {}", if owner { NOBODY } else { OWNER }))
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {
        #[sea_orm(
            belongs_to = "super::game_match::Entity",
            from = "Column::MatchId",
            to = "super::game_match::Column::Id"
        )]
        Match,
    }

    impl Related<super::game_match::Entity> for Entity {
        fn to() -> RelationDef {
            Relation::Match.def()
        }
    }

    impl ActiveModelBehavior for ActiveModel {}
}

/// What happened in a match, in order.
pub mod match_event {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "match_events")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub match_id: String,
        #[sea_orm(primary_key, auto_increment = false)]
        pub seq: i32,
        pub kind: String,
        /// JSON.
        pub data: String,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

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
        pub players: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A day's deal, drawn when it is first asked for.
pub mod daily_deal {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "daily_deals")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub day: String,
        /// JSON.
        pub deal: String,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// A player's first try at a day's deal.
pub mod daily_try {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "daily_tries")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub account_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub day: String,
        pub match_id: String,
        /// If it was finished, and has not been voided.
        pub ms: Option<i64>,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

pub mod block {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "blocks")]
    pub struct Model {
        #[sea_orm(primary_key, auto_increment = false)]
        pub account_id: i64,
        #[sea_orm(primary_key, auto_increment = false)]
        pub blocked_id: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

/// Tells a running hall that an account has changed under it.
pub mod notice {
    use sea_orm::entity::prelude::*;

    #[derive(Clone, Debug, DeriveEntityModel)]
    #[sea_orm(table_name = "notices")]
    pub struct Model {
        #[sea_orm(primary_key)]
        pub id: i64,
        pub account_id: i64,
        /// Whether the account also loses its seat in a room.
        pub unseats: bool,
        pub made_at: i64,
    }

    #[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
    pub enum Relation {}

    impl ActiveModelBehavior for ActiveModel {}
}

pub(crate) const RUNNING: &str = "running";

pub(crate) const ENDED: &str = "ended";

pub(crate) const VOID: &str = "void";
