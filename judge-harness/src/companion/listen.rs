//! Receives the browser extension's POST requests.
//!
//! A bare socket and httparse, because tiny_http gives no control over a stalled client and
//! allocates whatever length a refused request has announced.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

const MAX_HEAD: u64 = 64 << 10;
const MAX_BODY: u64 = 32 << 20;
const STALLED_AFTER: Duration = Duration::from_secs(10);

/// Why a request was not read: the reply's status, and the reason.
#[derive(Clone, Copy)]
pub struct BadRequest(&'static str, pub &'static str);

const MALFORMED: BadRequest =
    BadRequest("400 Bad Request", "it is malformed, cut short or stalled");

/// Gets each request's body, and says whether it was used.
pub type Handler<'a> = &'a (dyn Fn(Result<Vec<u8>, BadRequest>) -> bool + Sync);

pub fn serve(listener: &TcpListener, handle: Handler) -> ! {
    thread::scope(|scope| {
        loop {
            // A thread each, so that a stalled client holds up no other.
            let started = listener.accept().and_then(|(stream, _)| {
                thread::Builder::new().spawn_scoped(scope, move || respond(&stream, handle))
            });
            if started.is_err() {
                thread::sleep(Duration::from_millis(100));
            }
        }
    })
}

fn respond(mut stream: &TcpStream, handle: Handler) -> io::Result<()> {
    stream.set_read_timeout(Some(STALLED_AFTER))?;
    // Browsers open connections ahead of need.
    if stream.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let request = read_request(stream);
    let refusal = request.as_ref().err().map(|bad| bad.0);
    let status = if handle(request) {
        "200 OK"
    } else {
        refusal.unwrap_or("422 Unprocessable Content")
    };
    // No CORS header, so no web page gets past the preflight that the JSON type forces.
    stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    )?;
    // Closing on unread data would reset the connection and lose the reply.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut stream.take(2 * MAX_BODY), &mut io::sink()).map(drop)
}

fn read_request(mut stream: &TcpStream) -> Result<Vec<u8>, BadRequest> {
    let mut reader = BufReader::new(stream).take(MAX_HEAD);
    let mut head = Vec::new();
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        reader
            .read_until(b'\n', &mut head)
            .ok()
            .filter(|&count| count > 0)
            .ok_or(MALFORMED)?;
    }
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).map_err(|_| MALFORMED)?;
    let header = |name: &str| {
        let found = request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let up_to = |end: char, text: Option<String>| {
        text?.split(end).next().map(|part| part.trim().to_owned())
    };

    if request.method != Some("POST") {
        return Err(BadRequest("405 Method Not Allowed", "it is not a POST"));
    }
    // A page whose own domain resolves to this machine needs no preflight.
    if !matches!(
        up_to(':', header("host")).as_deref(),
        None | Some("localhost" | "127.0.0.1")
    ) {
        return Err(BadRequest(
            "403 Forbidden",
            "it is addressed to a host other than localhost",
        ));
    }
    if up_to(';', header("content-type")).as_deref() != Some("application/json") {
        return Err(BadRequest(
            "415 Unsupported Media Type",
            "its content type is not application/json",
        ));
    }
    let length = header("content-length").ok_or(BadRequest(
        "411 Length Required",
        "it has no Content-Length",
    ))?;
    let length: u64 = length.trim().parse().map_err(|_| MALFORMED)?;
    if length > MAX_BODY {
        return Err(BadRequest(
            "413 Content Too Large",
            "its body is over 32 MiB",
        ));
    }
    if header("expect").is_some() {
        stream
            .write_all(b"HTTP/1.1 100 Continue\r\n\r\n")
            .map_err(|_| MALFORMED)?;
    }
    let mut body = Vec::new();
    reader.set_limit(length);
    reader
        .read_to_end(&mut body)
        .ok()
        .filter(|&count| count as u64 == length)
        .ok_or(MALFORMED)?;
    Ok(body)
}
