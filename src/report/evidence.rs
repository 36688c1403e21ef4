//! Inputs, diffs, dialogues and histograms, as text.

use super::page::{BAD, BOLD, FAINT, GOOD, Page};
use crate::model::{Bar, DiffLine, DiffSide, Evidence, Message, Speaker, Turn, msg};

impl Page<'_> {
    pub fn evidence(&mut self, indent: usize, evidence: &Evidence) {
        match evidence {
            Evidence::Text { title, text } => {
                self.title(indent, &title.message());
                text.lines().for_each(|line| self.quoted(indent, line));
            }
            Evidence::Diff(lines) => {
                self.title(indent, &msg!("title-diff"));
                self.diff(indent, lines, [GOOD, BAD]);
            }
            Evidence::Dialogue(turns) => self.dialogue(indent, turns),
            Evidence::Histogram(bars) => self.histograms(indent, bars),
        }
    }

    fn title(&mut self, indent: usize, title: &Message) {
        self.prose(indent, 0, self.paint(FAINT, self.say(title)));
    }

    /// The bar also keeps a program's text from the start of a line, where a CI log would obey it.
    fn quoted(&mut self, indent: usize, line: &str) {
        self.line(indent, format!("{} {line}", self.paint(FAINT, "│")));
    }

    /// The styles are those of the `-` lines and the `+` lines.
    pub fn diff(&mut self, indent: usize, lines: &[DiffLine], [minus, plus]: [anstyle::Style; 2]) {
        let digits = lines
            .iter()
            .map(|line| line.number.to_string().len())
            .max()
            .unwrap_or(0);
        for DiffLine { side, number, text } in lines {
            let number = self.paint(FAINT, format!("{number:>digits$}"));
            self.quoted(
                indent,
                &match side {
                    DiffSide::Both => format!("{number}   {text}"),
                    DiffSide::Expected => {
                        format!("{number} {}", self.paint(minus, format!("- {text}")))
                    }
                    DiffSide::Got => format!("{number} {}", self.paint(plus, format!("+ {text}"))),
                    DiffSide::Gap => self.paint(FAINT, format!("{:>digits$}", "…")),
                },
            );
        }
    }

    fn dialogue(&mut self, indent: usize, turns: &[Turn]) {
        self.title(indent, &msg!("title-dialogue"));
        let mut line = String::new();
        for Turn { speaker, text } in turns {
            for part in text.split_inclusive('\n') {
                let words = part.trim_end_matches('\n');
                line += &match speaker {
                    Speaker::Judge => self.paint(
                        BOLD,
                        format!("‹{}›{}", words.trim_end(), &words[words.trim_end().len()..]),
                    ),
                    Speaker::Program | Speaker::Gap => words.to_owned(),
                };
                if part.ends_with('\n') {
                    self.quoted(indent, &std::mem::take(&mut line));
                }
            }
        }
        if !line.is_empty() || turns.is_empty() {
            self.quoted(indent, &line);
        }
    }

    fn histograms(&mut self, indent: usize, bars: &[Bar]) {
        let label_width = bars
            .iter()
            .map(|bar| bar.label.chars().count())
            .max()
            .unwrap_or(0);
        let room = self
            .look
            .width
            .unwrap_or(80)
            .saturating_sub(indent + label_width + 20);
        let longest = (room / 2).clamp(4, 20);
        let top = bars
            .iter()
            .map(|bar| bar.expected.max(bar.seen))
            .fold(f64::MIN_POSITIVE, f64::max);
        let drawn = |share: f64| {
            format!(
                "{:>5.1}% {:<longest$}",
                100.0 * share,
                "█".repeat((share / top * longest as f64).round() as usize)
            )
        };
        let heads =
            [msg!("histogram-expected"), msg!("histogram-seen")].map(|head| self.say(&head));
        self.title(indent, &msg!("title-histogram"));
        let column = longest + 7;
        self.quoted(
            indent,
            &format!("{:label_width$}   {:<column$} {}", "", heads[0], heads[1]),
        );
        for bar in bars {
            self.quoted(
                indent,
                &format!(
                    "{:>label_width$}  {} {}",
                    bar.label,
                    drawn(bar.expected),
                    drawn(bar.seen)
                ),
            );
        }
    }
}
