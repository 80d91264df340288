//! `match`: an admin's commands on matches and the points that they gave.

use std::io::Write;

use clap::{Subcommand, value_parser};
use hoilang_store::{Annulled, MatchOverview, Store};

use super::users;
use crate::cli::Outcome;

#[derive(Subcommand)]
pub enum MatchCommand {
    /// Lists the newest matches, with tabs between the columns.
    List {
        /// Lists only this player's
        #[arg(long, value_name = "NAME")]
        player: Option<String>,
        /// How many to list
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..=10_000))]
        limit: u64,
    },
    /// Voids a match that has ended, takes back its points, and works the ratings out again without it.
    Void { id: String },
    /// Makes every leaderboard the sum of the ledger of points again, and every rating follow from the games.
    RebuildStandings,
}

impl MatchCommand {
    pub async fn run(self, store: &Store, out: &mut impl Write) -> Outcome {
        match self {
            Self::List { player, limit } => {
                let player = match player {
                    Some(name) => Some(users::named(store, &name).await?.identity),
                    None => None,
                };
                writeln!(out, "id\tstarted\tgame\tstatus\tranked\tplayers")?;
                for MatchOverview { id, started_at, game, status, ranked, players } in
                    store.matches.latest(player.as_ref(), limit).await?
                {
                    let players: Vec<String> = players
                        .iter()
                        .map(|(name, outcome)| format!("{name}: {}", outcome.as_deref().unwrap_or("-")))
                        .collect();
                    writeln!(
                        out,
                        "{id}\t{started_at:.0}\t{game}\t{status}\t{}\t{}",
                        if ranked { "yes" } else { "no" },
                        players.join(", ")
                    )?;
                }
            }
            Self::Void { id } => match store.matches.annul(id.trim().to_owned()).await? {
                Annulled::Done => {
                    store.audit.record(None, "void_match", None, id.trim().to_owned()).await?;
                    writeln!(out, "The match is void, and any points have been taken back.")?;
                }
                Annulled::Already => writeln!(out, "The match was void already.")?,
                Annulled::Running => return Err("the match is still running. Void it when it has ended".into()),
                Annulled::NoSuchMatch => return Err(format!("no match has the id {id:?}").into()),
            },
            Self::RebuildStandings => {
                let corrected = store.standings.rebuild().await? + store.ratings.rebuild().await?;
                writeln!(
                    out,
                    "The standings equal the ledger, and the ratings follow the games. Rows corrected: {corrected}"
                )?;
            }
        }
        Ok(())
    }
}
