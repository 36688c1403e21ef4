//! The `testcase` elements of a report in JUnit's XML.

use super::places::places_in;
use crate::framework::events::{Event, Status, TestReport};
use quick_xml::events::{BytesStart, Event as Xml};
use quick_xml::{Reader, escape};

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let value = element.try_get_attribute(name).ok()??.value;
    Some(escape::unescape(&value).ok()?.into_owned()).filter(|it| !it.is_empty())
}

/// A test counts once its element is closed, and the report is done once its outermost one is.
pub fn events(text: &str) -> Vec<Event> {
    let text = &text[text.find("<testsuite").unwrap_or(text.len())..];
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut events, mut depth) = (Vec::new(), 0);
    loop {
        match reader.read_event() {
            Ok(Xml::Start(element)) if element.name().0 == "testcase" => {
                let report = test_case(&mut reader, &element);
                events.extend(report.map(|it| Event::End(Box::new(it))));
            }
            Ok(Xml::Start(_)) => depth += 1,
            Ok(Xml::End(_)) if depth == 1 => {
                events.push(Event::Done);
                return events;
            }
            Ok(Xml::End(_)) => depth -= 1,
            Ok(Xml::Eof) | Err(_) => return events,
            Ok(_) => {}
        }
    }
}

/// Reads up to the element's end. Nothing if it has none.
fn test_case(reader: &mut Reader<&[u8]>, element: &BytesStart<'_>) -> Option<TestReport> {
    let parts = ["classname", "name"].map(|it| attribute(element, it));
    let mut report = TestReport {
        name: Vec::from_iter(parts.into_iter().flatten()).join("."),
        status: match attribute(element, "status").as_deref() {
            Some("notrun" | "disabled" | "skipped") => Status::Skipped,
            Some("fail" | "failed") => Status::Failed,
            _ => Status::Passed,
        },
        ..TestReport::default()
    };
    loop {
        let child = match reader.read_event().ok()? {
            Xml::Start(child) => child,
            Xml::End(_) => return Some(report),
            Xml::Eof => return None,
            _ => continue,
        };
        let body = reader.read_text(child.name()).ok()?;
        report.status = match child.name().0 {
            "failure" => Status::Failed,
            "error" => Status::Error,
            "skipped" => Status::Skipped,
            _ => continue,
        };
        let body = plain_text(&body);
        report.frames = places_in(&body);
        report.message = attribute(&child, "message").unwrap_or(body);
    }
}

fn plain_text(content: &str) -> String {
    let content = content.trim();
    match content.strip_prefix("<![CDATA[") {
        Some(rest) => rest.trim_end_matches("]]>").to_owned(),
        None => escape::unescape(content)
            .unwrap_or(content.into())
            .into_owned(),
    }
}
