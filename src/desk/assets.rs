//! The pages' own files and words, which are part of the binary.

use crate::i18n::Locale;
use crate::language::paths::ending;
use crate::model::Message;
use include_dir::{Dir, include_dir};
use regex::Regex;
use serde_json::{Map, Value, json};

static PAGES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/templates/desk");

pub struct Asset {
    pub media_type: &'static str,
    pub text: &'static str,
}

pub fn find(name: &str) -> Option<Asset> {
    let text = match name {
        "base.css" => include_str!("../../templates/base.css"),
        "listing.css" => include_str!("../../templates/listing.css"),
        _ => PAGES.get_file(name)?.contents_utf8()?,
    };
    let media_type = match ending(name) {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Asset { media_type, text })
}

/// Each message of desk.ftl without its prefix, with `{name}` where the page puts a value: for a
/// `count` of one, and for any other.
pub fn words(locale: &Locale) -> Map<String, Value> {
    let pattern = |text| Regex::new(text).expect("the pattern is valid");
    let entry = pattern(r"(?m)^desk-([a-z-]+) =(.*(?:\n .*)*)");
    let variable = pattern(r"\$([a-z]+)");
    let entries = entry.captures_iter(include_str!("../../locales/en/desk.ftl"));
    let forms = |entry: regex::Captures| {
        let say = |count: &str| {
            let argument = |found: regex::Captures| match &found[1] {
                "count" => ("count".into(), count.to_owned()),
                name => (name.to_owned().into(), format!("{{{name}}}")),
            };
            locale.say(&Message {
                id: format!("desk-{}", &entry[1]).into(),
                args: variable.captures_iter(&entry[2]).map(argument).collect(),
            })
        };
        let forms = json!({ "one": say("1"), "other": say("{count}") });
        (entry[1].to_owned(), forms)
    };
    entries.map(forms).collect()
}
