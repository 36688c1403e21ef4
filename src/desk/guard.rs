//! Who gets in, and what a browser may do with what it is sent.

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use std::io;

/// For the desk's own pages. The bars of a histogram have their width in a `style` attribute.
pub const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    style-src-attr 'unsafe-inline'; img-src 'self'; frame-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// For a student's file: nothing in it runs or loads, and it has no origin.
pub const FILE_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
/// A browser's PDF viewer is a sandbox of its own, and some do not start inside another.
pub const PDF_POLICY: &str = "script-src 'none'; frame-ancestors 'self'";

/// A part of an address that cannot be guessed. It lasts for one run of the desk.
pub struct Token(String);

impl Token {
    pub fn new() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Hashes are compared in constant time, and strings are not.
    pub fn is(&self, given: &str) -> bool {
        blake3::hash(given.as_bytes()) == blake3::hash(self.0.as_bytes())
    }
}

/// Whether a request is addressed to this desk, and comes from none but its own pages. Another site
/// can point its own name at this machine, but then that name is the `Host`.
pub fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let mut hosts = headers.get_all(header::HOST).iter();
    let (Some(Ok(host)), None) = (hosts.next().map(HeaderValue::to_str), hosts.next()) else {
        return false;
    };
    let (name, given_port) = host.split_once(':').unwrap_or((host, "80"));
    let mut origins = headers.get_all(header::ORIGIN).iter();
    ["127.0.0.1", "localhost"].contains(&name)
        && given_port == port.to_string()
        && origins.all(|origin| *origin == format!("http://{host}"))
}

/// What every answer carries. One that has a policy of its own keeps it.
pub fn protect(headers: &mut HeaderMap) {
    for (name, value) in [
        ("content-security-policy", PAGE_POLICY),
        ("x-content-type-options", "nosniff"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
        ("cross-origin-resource-policy", "same-origin"),
        ("cross-origin-opener-policy", "same-origin"),
    ] {
        let entry = headers.entry(HeaderName::from_static(name));
        entry.or_insert(HeaderValue::from_static(value));
    }
}
