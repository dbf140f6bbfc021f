//! Pages that may run and load nothing but what is written in them.

use std::fmt;

use data_encoding::BASE64;
use hyper::StatusCode;
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, HeaderValue, REFERRER_POLICY};
use ironwake_server::http;
use ring::digest::{SHA256, digest};

/// A whole document, and the content policy that allows its own style and script.
pub(crate) struct Page {
    html: Bytes,
    policy: HeaderValue,
}

impl Page {
    pub(crate) fn new(title: &str, style: &str, body: &str, script: &str) -> Self {
        let hash = |it: &str| BASE64.encode(digest(&SHA256, it.as_bytes()).as_ref());
        let policy = format!(
            "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; \
             connect-src 'self'; img-src data:; form-action 'self'; base-uri 'none'; \
             frame-ancestors 'none'",
            hash(style),
            hash(script)
        );
        // The empty icon saves a browser from asking for one.
        let html = format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<link rel=\"icon\" href=\"data:,\">\n\
             <style>{style}</style>\n{body}<script>{script}</script>\n</html>\n"
        );
        Self { html: html.into(), policy: policy.try_into().expect("base 64 is valid in a header") }
    }

    pub(crate) fn response(&self) -> http::Response {
        let mut response =
            http::response(StatusCode::OK, "text/html; charset=utf-8", self.html.clone());
        response.headers_mut().extend([
            (CONTENT_SECURITY_POLICY, self.policy.clone()),
            // A link holds a room's code, and a page may hold a token.
            (REFERRER_POLICY, HeaderValue::from_static("same-origin")),
            (CACHE_CONTROL, HeaderValue::from_static("no-store")),
        ]);
        response
    }
}

/// Displays as text inside an element or a quoted attribute, whatever it holds.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' => write!(f, "&#{};", u32::from(c)),
            _ => write!(f, "{c}"),
        })
    }
}
