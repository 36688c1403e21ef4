//! The wording that the pages, the sheets and the terminal share.

use crate::grading::overview::Notice;
use crate::grading::{Scheme, SchemeExercise};
use crate::i18n::Locale;
use crate::model::{Flag, Message, Topic, Verdict, msg};
use crate::platform::Layout;
use crate::text;
use askama::filters::{Html, escape};

pub struct Wording<'a> {
    pub locale: &'a Locale,
    pub scheme: &'a Scheme,
}

impl Wording<'_> {
    pub fn say(&self, message: &Message) -> String {
        self.locale.say(message)
    }

    /// As HTML, with what stands between backticks as code, unless a program's text has some too.
    pub fn html(&self, message: &Message) -> String {
        let said = html(&self.say(message));
        if message.args.iter().any(|(_, value)| value.contains('`'))
            || said.matches('`').count() % 2 == 1
        {
            return said;
        }
        let piece = |(at, text): (usize, &str)| match at % 2 {
            0 => text.to_owned(),
            _ => format!("<code>{text}</code>"),
        };
        said.split('`').enumerate().map(piece).collect()
    }

    /// A message without arguments, for the templates.
    pub fn of(&self, id: &'static str) -> String {
        self.say(&msg!(id))
    }

    pub fn counting(&self, id: &'static str, count: usize) -> String {
        self.say(&msg!(id, count = count))
    }

    /// The language that the messages are in.
    pub fn language(&self) -> &str {
        if self.locale.has_messages() {
            self.locale.language()
        } else {
            "en"
        }
    }

    /// The assignment's name, or else those of the exercises.
    pub fn heading(&self) -> String {
        let titles = || {
            Vec::from_iter(
                self.scheme
                    .exercises
                    .iter()
                    .map(|exercise| self.title(exercise)),
            )
            .join(", ")
        };
        self.scheme.assignment.clone().unwrap_or_else(titles)
    }

    pub fn course(&self) -> &str {
        self.scheme
            .title
            .as_ref()
            .map_or("", |title| self.locale.pick(title))
    }

    pub fn title<'a>(&'a self, exercise: &'a SchemeExercise) -> &'a str {
        exercise
            .title
            .as_ref()
            .map_or(&exercise.name, |title| self.locale.pick(title))
    }

    pub fn place(&self, file: &str, line: usize) -> String {
        self.say(&msg!("locate-place", file = file, line = line))
    }

    pub fn flag(&self, flag: &Flag) -> String {
        self.about(&flag.exercise, &flag.message)
    }

    pub fn about(&self, exercise: &Option<String>, message: &Message) -> String {
        let exercise = exercise.as_ref().map(|name| format!("{name}: "));
        exercise.unwrap_or_default() + &self.say(message)
    }

    /// The heading over the notices of one topic.
    pub fn topic(&self, notices: &[Notice]) -> String {
        self.say(&match notices[0].flag.topic {
            Topic::Fault => msg!("topic-fault"),
            Topic::Held => msg!("class-held-topic"),
            Topic::Unread => msg!("topic-unread"),
            Topic::Unmatched => msg!("topic-unmatched"),
            Topic::NoProgram => msg!("topic-no-program"),
            Topic::Chosen => msg!("topic-chosen"),
            Topic::HardCase => msg!("topic-hard-case"),
            Topic::FailsAll => msg!("topic-fails-all"),
            Topic::DoesNotBuild => msg!("topic-does-not-build"),
            Topic::MissingLibrary => msg!("topic-missing-library"),
            Topic::Excused => msg!("topic-excused"),
            Topic::Identical => msg!("topic-identical"),
            Topic::Roster => msg!("topic-roster"),
            Topic::Gradebook => msg!("topic-gradebook"),
            Topic::Late => msg!("topic-late"),
            Topic::Attempts => msg!("topic-attempts"),
            Topic::Absent => msg!("topic-absent"),
            Topic::Unscored => msg!("topic-unscored"),
            Topic::Overridden => msg!("topic-overridden"),
        })
    }

    /// What to do about the open notices of one topic, as HTML.
    pub fn action(&self, notices: &[Notice]) -> String {
        self.html(&match notices[0].flag.topic {
            Topic::Fault => msg!("action-fault"),
            Topic::Unread => msg!("action-unread"),
            Topic::Unmatched | Topic::NoProgram => msg!("action-unmatched"),
            Topic::Chosen => msg!("action-chosen"),
            Topic::HardCase => msg!("action-hard-case"),
            Topic::FailsAll | Topic::DoesNotBuild => msg!("action-no-points"),
            Topic::MissingLibrary => msg!("action-missing-library"),
            Topic::Identical => msg!("action-identical"),
            Topic::Roster => msg!("action-roster"),
            Topic::Gradebook | Topic::Excused => msg!("action-gradebook"),
            Topic::Late => msg!("action-late"),
            Topic::Unscored => msg!("action-unscored"),
            Topic::Held | Topic::Attempts | Topic::Absent | Topic::Overridden => {
                msg!("action-held")
            }
        })
    }

    /// With its sign, as HTML.
    pub fn verdict(&self, verdict: &Verdict) -> String {
        let (sign, tone) = verdict_style(*verdict);
        let name = self.html(&msg!("verdict", verdict = verdict));
        format!(r#"<span class="tag {tone}">{sign} {name}</span>"#)
    }

    pub fn layout(&self, layout: &Layout) -> String {
        self.say(&match layout {
            Layout::Moodle { .. } | Layout::Platform(_) => msg!(
                "layout-platform",
                name = layout.platform_name().unwrap_or("")
            ),
            Layout::Repositories => msg!("layout-repositories"),
            Layout::Plain => msg!("layout-plain"),
            Layout::Manifest => msg!("layout-manifest"),
        })
    }
}

pub fn html(text: &str) -> String {
    let Ok(escaped) = escape(text, Html);
    escaped.to_string()
}

/// A dash where there are none.
pub fn points(value: Option<f64>) -> String {
    value.map_or("–".into(), text::points)
}

/// The sign that goes with a verdict, so that colour is never the only cue, and its CSS class.
pub fn verdict_style(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Accepted => ("✓", "good"),
        Verdict::Missing => ("–", "none"),
        Verdict::JudgeError => ("!", "warn"),
        _ => ("✗", "bad"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_message_that_a_template_names_exists() {
        let named = regex::Regex::new(r#"words\.(?:of|counting)\("([a-z-]+)""#).unwrap();
        let locale = Locale::new(Some("en"));
        for bytes in crate::disk::read_tree("templates".as_ref())
            .unwrap()
            .into_values()
        {
            for found in named.captures_iter(str::from_utf8(&bytes).unwrap()) {
                assert_ne!(locale.say(&msg!(found[1].to_owned())), found[1]);
            }
        }
    }
}
