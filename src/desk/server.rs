//! The socket, and the few addresses behind it.

use super::api::{Desk, Request};
use super::assets;
use super::error::DeskError;
use super::files::FileKind;
use super::guard::{self, Token};
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// The largest request is an edited program.
const MOST_REQUEST_BYTES: usize = 4 << 20;

pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    desk: Mutex<Desk>,
    port: u16,
    page_token: Token,
    /// A PDF can read its own address, so students' files have a token that opens nothing else.
    file_token: Token,
    /// Other users can read a browser's command line, so the token given there works once.
    opening_token: Token,
    was_opened: AtomicBool,
    /// What a browser without the token is told.
    refusal: String,
}

impl Server {
    /// Without a `port` it prefers that of the last run, under which the browser keeps unsaved text.
    pub fn bind(mut desk: Desk, port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => bind(port).map_err(|error| {
                let said = format!("cannot listen on port {port}: {error}; choose another --port");
                io::Error::new(error.kind(), said)
            })?,
            None => bind(desk.last_port()).or_else(|_| bind(0))?,
        };
        listener.set_nonblocking(true)?;
        let (port, file_token) = (listener.local_addr()?.port(), Token::new()?);
        desk.serve_at(port, format!("/{}/file", file_token.as_str()));
        let shared = Arc::new(Shared {
            refusal: desk.refusal(),
            desk: Mutex::new(desk),
            port,
            page_token: Token::new()?,
            file_token,
            opening_token: Token::new()?,
            was_opened: AtomicBool::new(false),
        });
        Ok(Self { listener, shared })
    }

    pub fn address(&self) -> String {
        self.address_with(&self.shared.page_token)
    }

    /// Leads to `address`, once.
    pub fn opening_address(&self) -> String {
        self.address_with(&self.shared.opening_token)
    }

    fn address_with(&self, token: &Token) -> String {
        format!("http://127.0.0.1:{}/{}/", self.shared.port, token.as_str())
    }

    /// Until the process ends. Every decision is on disk by then, so there is nothing to wind down.
    pub fn run(self) -> io::Result<()> {
        let routes = Router::new()
            .route("/{token}/", get(|| async { asset("index.html") }))
            .route("/{token}/{name}", get(named_asset))
            .route("/{token}/api", post(api))
            .route("/{token}/file/{digest}/{name}", get(file))
            .fallback(|| async { StatusCode::NOT_FOUND })
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(self.shared.clone(), admit))
            .with_state(self.shared);
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().build()?.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await
        })
    }
}

/// Stands before every address, and decides before any body is read.
async fn admit(
    State(shared): State<Arc<Shared>>,
    request: axum::extract::Request,
    next: Next,
) -> Response {
    let path = request.uri().path().to_owned();
    let path = path.strip_prefix('/').unwrap_or_default();
    let (token, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
    let wanted = match rest.starts_with("/file/") {
        true => &shared.file_token,
        false => &shared.page_token,
    };
    let opens =
        || shared.opening_token.is(token) && !shared.was_opened.swap(true, Ordering::SeqCst);
    let refusal = || (StatusCode::FORBIDDEN, shared.refusal.clone()).into_response();
    let mut response = if !guard::is_own(request.headers(), shared.port) {
        refusal()
    } else if wanted.is(token) && !rest.is_empty() {
        next.run(request).await
    } else if wanted.is(token) || opens() {
        Redirect::to(&format!("/{}/", shared.page_token.as_str())).into_response()
    } else {
        refusal()
    };
    guard::protect(response.headers_mut());
    response
}

async fn named_asset(Path((_token, name)): Path<(String, String)>) -> Response {
    asset(&name)
}

fn asset(name: &str) -> Response {
    match assets::find(name) {
        Some(asset) => ([(header::CONTENT_TYPE, asset.media_type)], asset.text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

/// Works at the desk off the socket's thread, one request at a time.
async fn at_desk(
    shared: Arc<Shared>,
    work: impl FnOnce(&mut Desk) -> Result<Response, DeskError> + Send + 'static,
) -> Response {
    let failure = |status, error: String| (status, Json(json!({ "error": error }))).into_response();
    let answered = tokio::task::spawn_blocking(move || {
        let mut desk = shared.desk.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut desk).unwrap_or_else(|error| {
            let status = match error {
                DeskError::Refused(_) => StatusCode::UNPROCESSABLE_ENTITY,
                DeskError::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
            };
            failure(status, desk.explain(&error))
        })
    });
    let bug = |error: tokio::task::JoinError| {
        failure(StatusCode::INTERNAL_SERVER_ERROR, error.to_string())
    };
    answered.await.unwrap_or_else(bug)
}

async fn api(State(shared): State<Arc<Shared>>, body: Bytes) -> Response {
    at_desk(shared, move |desk| {
        Ok(Json(desk.answer(Request::read(&body)?)?).into_response())
    })
    .await
}

async fn file(
    State(shared): State<Arc<Shared>>,
    Path((_token, digest, name)): Path<(String, String, String)>,
) -> Response {
    at_desk(shared, move |desk| {
        let Some(bytes) = desk.file(&digest)? else {
            return Ok(StatusCode::NOT_FOUND.into_response());
        };
        let kind = FileKind::of(&name, &bytes);
        // An `<img>` shows an attachment all the same.
        let (policy, disposition) = match kind {
            FileKind::Pdf => (guard::PDF_POLICY, "inline"),
            _ => (guard::FILE_POLICY, "attachment"),
        };
        let headers = [
            (header::CONTENT_TYPE, kind.media_type()),
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::CONTENT_DISPOSITION, disposition),
        ];
        Ok((headers, bytes).into_response())
    })
    .await
}
