//! `reader`: an admin's commands on the tokens that only read.

use std::io::Write;

use clap::Subcommand;
use hoilang_store::Store;

use crate::{accounts::new_token, cli::Outcome};

#[derive(Subcommand)]
pub enum ReaderCommand {
    /// Lists the tokens by name, with tabs between the columns.
    List,
    /// Makes a token for a site or a screen, and prints it.
    Add {
        /// What the token is for
        #[arg(value_parser = label)]
        name: String,
    },
    /// Revokes a token.
    Revoke {
        #[arg(value_parser = label)]
        name: String,
    },
}

impl ReaderCommand {
    pub async fn run(self, store: &Store, out: &mut impl Write) -> Outcome {
        match self {
            Self::List => {
                writeln!(out, "name\tcreated")?;
                for (name, made) in store.accounts.reading_tokens().await? {
                    writeln!(out, "{name}\t{made:.0}")?;
                }
            }
            Self::Add { name } => {
                let (token, hash) = new_token();
                if !store.accounts.add_reading_token(&name, &hash).await? {
                    return Err(format!("there is a token called {name:?} already").into());
                }
                writeln!(out, "{name} can now read. For a page, add ?token= and the token to its address.")?;
                writeln!(out, "Token: {token}")?;
                store.audit.record(None, "add_reader", None, name).await?;
            }
            Self::Revoke { name } => {
                if !store.accounts.revoke_reading_token(&name).await? {
                    return Err(format!("no token is called {name:?}").into());
                }
                writeln!(out, "{name} can no longer read.")?;
                store.audit.record(None, "revoke_reader", None, name).await?;
            }
        }
        Ok(())
    }
}

fn label(text: &str) -> Result<String, String> {
    super::settings::one_line(text.trim())
}
