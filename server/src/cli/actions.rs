//! `actions`: the record of what keepers and admins have done.

use std::io::Write;

use hoilang_store::{AuditRow, Store};

use super::Outcome;

pub async fn list(store: &Store, limit: u16, out: &mut impl Write) -> Outcome {
    writeln!(out, "time\tby\taction\tplayer\tdetail")?;
    for AuditRow { at, keeper, action, player, detail, .. } in store.audit.page(None, None, limit.into()).await?.0 {
        let by = keeper.as_deref().unwrap_or("(command)");
        writeln!(out, "{at:.0}\t{by}\t{action}\t{}\t{detail}", player.unwrap_or_default())?;
    }
    Ok(())
}
