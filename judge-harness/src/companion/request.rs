//! Reads one HTTP request, and refuses it unless it is a POST of JSON to this machine.

use httparse::Request;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

pub const MAX_BODY_BYTES: u64 = 32 * 1024 * 1024;

/// The maximum total size of the request line and the headers of an HTTP request.
const MAX_HEAD_BYTES: u64 = 64 * 1024;

const MAX_HEADERS: usize = 100;

#[derive(Clone, Copy)]
pub struct BadRequest {
    /// The HTTP status of the reply.
    pub(super) status: &'static str,
    /// Why the request was refused, as text for the user.
    pub reason: &'static str,
}

const MALFORMED: BadRequest = BadRequest {
    status: "400 Bad Request",
    reason: "it is not valid HTTP, or it did not arrive completely",
};
const FOREIGN_HOST: BadRequest = BadRequest {
    status: "403 Forbidden",
    reason: "it is addressed to a host other than localhost",
};
const NOT_POST: BadRequest = BadRequest {
    status: "405 Method Not Allowed",
    reason: "it is not a POST",
};
const NO_LENGTH: BadRequest = BadRequest {
    status: "411 Length Required",
    reason: "it has no Content-Length",
};
const TOO_LARGE: BadRequest = BadRequest {
    status: "413 Content Too Large",
    reason: "its body is over 32 MiB",
};
const NOT_JSON: BadRequest = BadRequest {
    status: "415 Unsupported Media Type",
    reason: "its content type is not application/json",
};

/// Returns the request's body.
pub fn read(mut stream: &TcpStream) -> Result<Vec<u8>, BadRequest> {
    let mut reader = BufReader::new(stream);

    let head = read_head(&mut reader)?;
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = Request::new(&mut headers);
    request.parse(&head).map_err(|_| MALFORMED)?;

    require_local_json_post(&request)?;
    let length = body_length(&request)?;

    // A client that sends `Expect` waits for permission before it sends the body.
    if header(&request, "expect").is_some() {
        stream
            .write_all(b"HTTP/1.1 100 Continue\r\n\r\n")
            .map_err(|_| MALFORMED)?;
    }
    read_body(&mut reader, length)
}

/// Reads the request line and the headers, up to and including the empty line after them.
fn read_head(reader: &mut impl BufRead) -> Result<Vec<u8>, BadRequest> {
    let mut reader = reader.take(MAX_HEAD_BYTES);
    let mut head = Vec::new();

    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        let bytes_read = reader.read_until(b'\n', &mut head).map_err(|_| MALFORMED)?;
        if bytes_read == 0 {
            return Err(MALFORMED);
        }
    }
    Ok(head)
}

fn read_body(reader: &mut impl Read, length: u64) -> Result<Vec<u8>, BadRequest> {
    let mut body = Vec::new();
    reader
        .take(length)
        .read_to_end(&mut body)
        .map_err(|_| MALFORMED)?;

    if body.len() as u64 != length {
        return Err(MALFORMED);
    }
    Ok(body)
}

/// A web page in a browser can POST JSON to this server only if the server allows that with CORS
/// headers. This server never sends those headers.
fn require_local_json_post(request: &Request) -> Result<(), BadRequest> {
    if request.method != Some("POST") {
        return Err(NOT_POST);
    }

    // This check prevents DNS rebinding. In that attack, a web page makes its own domain resolve to
    // 127.0.0.1, so the browser lets the page post here without a CORS check. The `Host` header
    // then contains the page's domain, and not `localhost`.
    if let Some(host_and_port) = header(request, "host") {
        let host = part_before(':', &host_and_port);
        if host != "localhost" && host != "127.0.0.1" {
            return Err(FOREIGN_HOST);
        }
    }

    let content_type = header(request, "content-type").ok_or(NOT_JSON)?;
    if part_before(';', &content_type) != "application/json" {
        return Err(NOT_JSON);
    }

    Ok(())
}

fn body_length(request: &Request) -> Result<u64, BadRequest> {
    let announced = header(request, "content-length").ok_or(NO_LENGTH)?;
    let length: u64 = announced.trim().parse().map_err(|_| MALFORMED)?;

    if length > MAX_BODY_BYTES {
        return Err(TOO_LARGE);
    }
    Ok(length)
}

/// Returns the value in lower case.
fn header(request: &Request, name: &str) -> Option<String> {
    let header = request
        .headers
        .iter()
        .find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(String::from_utf8_lossy(header.value).to_lowercase())
}

fn part_before(separator: char, text: &str) -> &str {
    text.split(separator).next().unwrap_or(text).trim()
}
