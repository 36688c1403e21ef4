//! Inputs, diffs, dialogues and histograms, as text.

use super::page::{BAD, BOLD, FAINT, GOOD, TextPage};
use crate::model::{Bar, DiffLine, DiffSide, Evidence, Message, Speaker, Turn, msg};

impl TextPage<'_> {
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
            Evidence::ValueDiff(lines) => {
                self.title(indent, &msg!("title-value-diff"));
                self.diff(indent, lines, [GOOD, BAD]);
            }
            Evidence::Dialogue(turns) => self.dialogue(indent, turns),
            Evidence::Histogram(bars) => self.histograms(indent, bars),
        }
    }

    fn title(&mut self, indent: usize, title: &Message) {
        self.prose(indent, 0, self.paint(FAINT, self.say(title)));
    }

    /// The styles are those of the `-` lines and the `+` lines.
    pub fn diff(&mut self, indent: usize, lines: &[DiffLine], [minus, plus]: [anstyle::Style; 2]) {
        let last = lines.iter().map(|line| line.number).max();
        let digits = last.map_or(0, |last| last.to_string().len());
        for DiffLine { side, number, text } in lines {
            let number = self.paint(FAINT, format!("{number:>digits$}"));
            let signed = |style, sign| self.paint(style, format!("{sign} {text}"));
            let line = match side {
                DiffSide::Both => format!("{number}   {text}"),
                DiffSide::Expected => format!("{number} {}", signed(minus, '-')),
                DiffSide::Got => format!("{number} {}", signed(plus, '+')),
                DiffSide::Gap => self.paint(FAINT, format!("{:>digits$}", "…")),
            };
            self.quoted(indent, &line);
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
        let labels = bars.iter().map(|bar| bar.label.chars().count());
        let (left, width) = (labels.max().unwrap_or(0), self.options.width.unwrap_or(80));
        let longest = (width.saturating_sub(indent + left + 20) / 2).clamp(4, 20);
        let shares = bars.iter().map(|bar| bar.expected.max(bar.seen));
        let top = shares.fold(f64::MIN_POSITIVE, f64::max);
        let drawn = |share: f64| {
            let bar = "█".repeat((share / top * longest as f64).round() as usize);
            format!("{:>5.1}% {bar:<longest$}", 100.0 * share)
        };
        let [expected, seen] =
            [msg!("histogram-expected"), msg!("histogram-seen")].map(|head| self.say(&head));
        self.title(indent, &msg!("title-histogram"));
        let column = longest + 7;
        self.quoted(
            indent,
            &format!("{:left$}   {expected:<column$} {seen}", ""),
        );
        for bar in bars {
            let [expected, seen] = [bar.expected, bar.seen].map(drawn);
            self.quoted(indent, &format!("{:>left$}  {expected} {seen}", bar.label));
        }
    }
}
