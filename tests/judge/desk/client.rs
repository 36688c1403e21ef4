//! A running desk, and just enough HTTP to talk to it.

use crate::grade::Lab;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

pub struct Desk {
    child: Child,
    pub port: u16,
    /// From its first `/` to its last.
    pub path: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: String,
}

/// A class of plain folders, graded on `double` into `out`.
pub fn graded(files: &[(&str, &str)]) -> Lab {
    let lab = Lab::with_class(files);
    lab.says("grade class --exercise double --out out");
    lab
}

impl Desk {
    pub fn start(lab: &Lab, more: &[&str]) -> Self {
        let usual = ["mark", "--out", "out", "--no-open", "--marker", "tutor"];
        Self::of(lab.process(&[&usual, more].concat()))
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        let mut stdout = BufReader::new(child.stdout.as_mut().unwrap());
        stdout.read_line(&mut line).unwrap();
        let (_, address) = line.trim().split_once("http://127.0.0.1:").unwrap();
        let (port, path) = address.split_at(address.find('/').unwrap());
        let (port, path) = (port.parse().unwrap(), path.to_owned());
        Self { child, port, path }
    }

    /// `head` is a request's first line and its headers, each with its line end.
    pub fn send(&self, head: &str, body: &str) -> Reply {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let patience = Some(Duration::from_secs(120));
        stream.set_read_timeout(patience).unwrap();
        let length = body.len();
        let request = format!("{head}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        // The desk may refuse a request, and hang up, before it has read all of it.
        let _ = stream.write_all(request.as_bytes());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.to_lowercase(),
            body: body.into(),
        }
    }

    pub fn head(&self, method: &str, path: &str) -> String {
        let port = self.port;
        format!("{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n")
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&self.head("GET", path), "")
    }

    pub fn post(&self, body: &str) -> Reply {
        self.send(&self.head("POST", &format!("{}api", self.path)), body)
    }

    #[track_caller]
    pub fn ask(&self, request: Value) -> Value {
        let reply = self.post(&request.to_string());
        assert_eq!(reply.status, 200, "{request}: {}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    #[track_caller]
    pub fn row(&self, name: &str) -> Value {
        let class = self.ask(json!({ "ask": "class" }));
        let mut rows = class["rows"].as_array().unwrap().iter();
        rows.find(|row| row["name"] == name).unwrap().clone()
    }

    /// The student's work on `double`, as a request names it.
    pub fn work_of(&self, name: &str) -> Value {
        json!({ "student": self.row(name)["key"], "exercise": "double" })
    }

    pub fn submission(&self, name: &str) -> Value {
        self.ask(json!({ "ask": "submission", "of": self.work_of(name) }))
    }

    /// The request that makes a decision, from a screen that was drawn just now.
    pub fn deciding(&self, name: &str, mut proposal: Value) -> Value {
        let key = &self.row(name)["key"];
        proposal["students"] = json!([key]);
        proposal["shown"] = key.clone();
        let status = self.ask(json!({ "ask": "status" }));
        json!({ "ask": "decide", "proposal": proposal, "seen": status["status"]["revision"] })
    }
}

/// As `kill -9` does.
impl Drop for Desk {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
