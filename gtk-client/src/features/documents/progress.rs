//! Reading a file, with a bar if that takes long enough to notice.

use std::{ops::ControlFlow, pin::pin, time::Duration};

use adw::prelude::*;
use futures_util::future::{Either, select};
use gtk::glib;
use hoilang_common::record::Reading;
use hoilang_model::Failure;

use crate::{client::Dialogs, i18n::tr, net, storage::files::Source, ui::widgets::Styled};

const UNNOTICED: Duration = Duration::from_millis(400);

/// `None` if the player calls it off.
pub async fn read(dialogs: &Dialogs, source: Source) -> Option<Result<Vec<Reading>, Failure>> {
    let heading = tr!("opening-file", file = source.name());
    let (sender, shares) = async_channel::bounded(1);
    let watch = move |share: f64| {
        let is_unwanted = sender.try_send(share).is_err_and(|error| error.is_closed());
        if is_unwanted { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut reading =
        pin!(net::in_background(move || source.read(watch).map_err(|error| error.in_file(source.name()))));
    if let Ok(read) = glib::future_with_timeout(UNNOTICED, &mut reading).await {
        return Some(read);
    }
    let bar = gtk::ProgressBar::new().named(&heading);
    let dialog = dialogs.dialog(&heading, "", &tr!("cancel"), &[]);
    dialog.set_extra_child(Some(&bar));
    let showing = async {
        while let Ok(share) = shares.recv().await {
            bar.set_fraction(share);
            glib::timeout_future(UNNOTICED / 4).await;
        }
        reading.await
    };
    match select(pin!(dialogs.answer(&dialog)), pin!(showing)).await {
        Either::Left(_) => None,
        Either::Right((read, answered)) => {
            dialog.close();
            answered.await;
            Some(read)
        }
    }
}
