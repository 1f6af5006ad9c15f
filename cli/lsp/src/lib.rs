//! The language server. It only translates: every answer comes from `irlens-service`, as in the page.
//!
//! This crate has no promised interface: use `irlens lsp`.

mod actions;
mod buffer;
mod capabilities;
mod diagnostics;
mod markdown;
mod requests;
mod server;
mod transport;

use std::io::{self, BufRead, Write};
use std::sync::mpsc;

use lsp_server::Message;

use self::server::Server;

/// Serves one editor until it leaves, and says whether it asked for `shutdown` first.
pub fn serve(mut input: impl BufRead + Send + 'static, mut out: impl Write) -> io::Result<bool> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        std::iter::from_fn(|| transport::read(&mut input)).try_for_each(|message| sender.send(message))
    });
    let mut server = Server::default();
    loop {
        // Changes that came during an analysis are all taken in before the next.
        let waiting = inbox.try_recv().ok();
        if waiting.is_none() {
            server.catch_up();
        }
        server.outbox.drain(..).try_for_each(|message| message.write(&mut out))?;
        match waiting.or_else(|| inbox.recv().ok()) {
            Some(Ok(Message::Request(request))) => server.request(request),
            Some(Ok(Message::Notification(notification))) if notification.method == "exit" => break,
            Some(Ok(Message::Notification(notification))) => server.notification(notification),
            Some(Ok(Message::Response(_))) => {}
            Some(Err(malformed)) => malformed.refuse(&mut out)?,
            None => break,
        }
    }
    Ok(server.is_shut_down())
}
