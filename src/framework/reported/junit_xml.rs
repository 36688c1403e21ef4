//! The `testcase` elements of a report in JUnit's XML.

use crate::framework::events::{Event, Status, TestReport};
use quick_xml::events::{BytesStart, Event as Xml};
use quick_xml::{Reader, escape};

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let value = element.try_get_attribute(name).ok()??.value;
    Some(escape::unescape(&value).ok()?.into_owned()).filter(|it| !it.is_empty())
}

/// A test counts once its element is closed, and the report is done once its outermost one is.
pub fn events(text: &str) -> Vec<Event> {
    let mut reader = Reader::from_str(&text[text.find("<testsuite").unwrap_or(text.len())..]);
    let (mut events, mut open, mut depth) = (Vec::new(), None::<TestReport>, 0);
    while let Ok(item) = reader.read_event() {
        if let Xml::Start(element) | Xml::Empty(element) = &item {
            depth += 1;
            let status = match element.name().0 {
                "testcase" => {
                    let parts = ["classname", "name"].map(|it| attribute(element, it));
                    open = Some(TestReport {
                        name: Vec::from_iter(parts.into_iter().flatten()).join("."),
                        status: Status::Passed,
                        ..TestReport::default()
                    });
                    None
                }
                "failure" => Some(Status::Failed),
                "error" => Some(Status::Error),
                "skipped" => Some(Status::Skipped),
                _ => None,
            };
            if let Some((test, status)) = open.as_mut().zip(status) {
                test.status = status;
                test.message = attribute(element, "message").unwrap_or_default();
            }
        }
        let closed = match &item {
            Xml::End(element) => element.name(),
            Xml::Empty(element) => element.name(),
            Xml::Eof => break,
            _ => continue,
        };
        let test = open.take_if(|_| closed.0 == "testcase");
        events.extend(test.map(|test| Event::End(Box::new(test))));
        depth -= 1;
        if depth == 0 {
            events.push(Event::Done);
            break;
        }
    }
    events
}
