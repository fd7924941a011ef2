//! A small HTTP server that receives the browser extension's POST requests.
//!
//! The server uses a bare socket and httparse. The crate tiny_http gives no control over a stalled
//! client, and it allocates whatever length a refused request has announced.

use super::request::{self, MAX_BODY_BYTES};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread::{self, Scope};
use std::time::Duration;

pub use super::request::BadRequest;

/// How long a client may send nothing before the server gives up on the request.
const STALLED_AFTER: Duration = Duration::from_secs(10);

/// How long the server waits after it could not take a connection, so that it does not spin.
const RETRY_DELAY: Duration = Duration::from_millis(100);

/// The most that the server reads and discards from a client after the reply.
const MAX_DISCARDED_BYTES: u64 = 2 * MAX_BODY_BYTES;

/// A function that gets the body of each request, or the reason why the request was refused.
/// It returns whether it could use the body.
pub type Handler<'a> = &'a (dyn Fn(Result<Vec<u8>, BadRequest>) -> bool + Sync);

/// Answers requests until the process is stopped.
pub fn serve(listener: &TcpListener, handle: Handler) -> ! {
    thread::scope(|scope| {
        loop {
            if accept_connection(listener, handle, scope).is_err() {
                thread::sleep(RETRY_DELAY);
            }
        }
    })
}

/// Waits for a connection and answers it on a new thread, so a stalled client delays no other.
fn accept_connection<'scope>(
    listener: &TcpListener,
    handle: Handler<'scope>,
    scope: &'scope Scope<'scope, '_>,
) -> io::Result<()> {
    let (stream, _) = listener.accept()?;
    thread::Builder::new().spawn_scoped(scope, move || respond(&stream, handle))?;
    Ok(())
}

/// Reads one request, gives it to `handle`, and replies.
fn respond(stream: &TcpStream, handle: Handler) -> io::Result<()> {
    stream.set_read_timeout(Some(STALLED_AFTER))?;

    // Browsers open connections in advance, and may close them without sending anything.
    let is_closed = stream.peek(&mut [0])? == 0;
    if is_closed {
        return Ok(());
    }

    let body = request::read(stream);
    let failure_status = match &body {
        Ok(_) => "422 Unprocessable Content",
        Err(bad_request) => bad_request.status(),
    };
    let was_used = handle(body);

    let status = if was_used { "200 OK" } else { failure_status };
    reply_and_close(stream, status)
}

fn reply_and_close(mut stream: &TcpStream, status: &str) -> io::Result<()> {
    // Before a web page may post JSON, the browser asks for permission with a CORS preflight.
    // The reply has no CORS header, so no web page gets that permission.
    let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    stream.write_all(reply.as_bytes())?;

    // Closing a socket with unread data would reset the connection and lose the reply.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(MAX_DISCARDED_BYTES), &mut io::sink())?;
    Ok(())
}
