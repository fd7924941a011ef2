//! A small HTTP server that receives POST requests from the browser extension Competitive
//! Companion.
//!
//! The server is written with `TcpListener` and the httparse crate. The tiny_http crate is not
//! used, for two reasons. It has no timeout for a client that stops sending. It also allocates as
//! much memory as `Content-Length` says, even for a refused request.

use super::request::{self, MAX_BODY_BYTES};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread::{self, Scope};
use std::time::Duration;

pub use super::request::BadRequest;

const READ_TIMEOUT: Duration = Duration::from_secs(10);

/// This pause prevents a busy loop if accepting a connection fails again and again.
const RETRY_DELAY: Duration = Duration::from_millis(100);

const MAX_DISCARDED_BYTES: u64 = 2 * MAX_BODY_BYTES;

/// A handler receives a request's body, or the reason why the request was refused. It returns
/// `true` if it processed the body successfully.
pub type Handler<'a> = &'a (dyn Fn(Result<Vec<u8>, BadRequest>) -> bool + Sync);

/// Listens on the same port of `127.0.0.1` and `::1`. Competitive Companion sends to `localhost`,
/// and a browser may try `::1` first. If another program listened on `::1`, that program would
/// receive the problems.
pub struct Listener {
    ipv4: TcpListener,
    /// This is `None` on a machine without IPv6.
    ipv6: Option<TcpListener>,
}

impl Listener {
    pub fn bind(port: u16) -> io::Result<Listener> {
        let ipv4 = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;

        // If `port` is 0, the operating system has chosen a free port. Use that port for IPv6 too.
        let port = ipv4.local_addr()?.port();
        let ipv6 = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            other => other.ok(),
        };
        Ok(Listener { ipv4, ipv6 })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.ipv4.local_addr()
    }

    /// Answers requests until the process is stopped.
    pub fn serve(&self, handle: Handler) -> ! {
        thread::scope(|scope| {
            let serve_socket = move |socket: &TcpListener| -> ! {
                loop {
                    if accept_connection(socket, handle, scope).is_err() {
                        thread::sleep(RETRY_DELAY);
                    }
                }
            };

            if let Some(ipv6) = &self.ipv6 {
                scope.spawn(move || serve_socket(ipv6));
            }
            serve_socket(&self.ipv4)
        })
    }
}

/// Each connection gets a thread, so that a slow client cannot delay other clients.
fn accept_connection<'scope>(
    listener: &TcpListener,
    handle: Handler<'scope>,
    scope: &'scope Scope<'scope, '_>,
) -> io::Result<()> {
    let (stream, _) = listener.accept()?;
    thread::Builder::new().spawn_scoped(scope, move || respond(&stream, handle))?;
    Ok(())
}

fn respond(stream: &TcpStream, handle: Handler) -> io::Result<()> {
    stream.set_read_timeout(Some(READ_TIMEOUT))?;

    // Browsers open connections in advance, and may close them without sending anything.
    let is_closed = stream.peek(&mut [0])? == 0;
    if is_closed {
        return Ok(());
    }

    let body = request::read(stream);
    // Choose the status for a failure now, because `handle` takes ownership of `body`. If the HTTP
    // request itself is valid, a failure means that its content could not be imported.
    let failure_status = match &body {
        Ok(_) => "422 Unprocessable Content",
        Err(bad_request) => bad_request.status,
    };
    let succeeded = handle(body);

    let status = if succeeded { "200 OK" } else { failure_status };
    reply_and_close(stream, status)
}

fn reply_and_close(mut stream: &TcpStream, status: &str) -> io::Result<()> {
    // The reply has no CORS headers on purpose. A browser lets a web page post JSON to another
    // server only if that server allows it with CORS headers. So no web page can import problems.
    let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    stream.write_all(reply.as_bytes())?;

    // Read the rest of the request before closing. Closing a socket that has unread data resets the
    // connection, and the client could then lose the reply.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(MAX_DISCARDED_BYTES), &mut io::sink())?;
    Ok(())
}
