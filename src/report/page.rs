//! Text for a terminal: coloured or not, and wrapped to its width.

use crate::i18n::Locale;
use crate::model::Message;
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const NOTICE: Style = AnsiColor::Yellow.on_default();

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub locale: &'a Locale,
    pub color: bool,
    /// None leaves lines whole, for a file or a pipe.
    pub width: Option<usize>,
}

impl<'a> Look<'a> {
    pub fn plain(locale: &'a Locale) -> Self {
        Self {
            locale,
            color: false,
            width: None,
        }
    }

    pub fn page(self) -> Page<'a> {
        Page {
            look: self,
            text: String::new(),
        }
    }
}

pub struct Page<'a> {
    pub look: Look<'a>,
    pub text: String,
}

impl Page<'_> {
    pub fn say(&self, message: &Message) -> String {
        self.look.locale.say(message)
    }

    pub fn paint(&self, style: Style, text: impl std::fmt::Display) -> String {
        if self.look.color {
            format!("{style}{text}{style:#}")
        } else {
            text.to_string()
        }
    }

    pub fn mark(&self, is_good: bool) -> String {
        if is_good {
            self.paint(GOOD, "✓")
        } else {
            self.paint(BAD, "✗")
        }
    }

    /// A line that is never broken.
    pub fn line(&mut self, indent: usize, text: impl AsRef<str>) {
        self.text.extend([
            &" ".repeat(indent),
            text.as_ref().trim_end_matches(' '),
            "\n",
        ]);
    }

    /// One blank line, unless there is one already.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Words, wrapped to the width. Later lines are indented by `hang` more.
    pub fn prose(&mut self, indent: usize, hang: usize, text: impl AsRef<str>) {
        let width = self.look.width.unwrap_or(usize::MAX);
        let (mut line, mut used, mut margin) = (String::new(), 0, indent);
        for word in text.as_ref().split_inclusive(' ') {
            let length = anstream::adapter::strip_str(word)
                .map(UnicodeWidthStr::width)
                .sum::<usize>();
            // At the start of a line, a CI runner takes `::` for a command.
            if used > 0
                && margin + used + length - usize::from(word.ends_with(' ')) > width
                && !word.starts_with([':', ' '])
            {
                self.line(margin, std::mem::take(&mut line));
                (used, margin) = (0, indent + hang);
            }
            line.push_str(word);
            used += length;
        }
        self.line(margin, line);
    }

    /// Rows whose columns line up.
    pub fn table(&mut self, indent: usize, rows: &[Vec<String>]) {
        let width = |cell: &String| {
            anstream::adapter::strip_str(cell)
                .map(UnicodeWidthStr::width)
                .sum::<usize>()
        };
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns)
            .map(|at| {
                rows.iter()
                    .filter_map(|row| row.get(at))
                    .map(width)
                    .max()
                    .unwrap_or(0)
            })
            .collect();
        let fits = self.look.width.is_none_or(|most| {
            indent + widths.iter().map(|width| width + 2).sum::<usize>() <= most + 2
        });
        for row in rows {
            let cells = row.iter().zip(&widths).map(|(cell, &wide)| {
                format!(
                    "{cell}{}",
                    " ".repeat(if fits { wide - width(cell) } else { 0 })
                )
            });
            self.prose(indent, 2, cells.collect::<Vec<_>>().join("  ").trim_end());
        }
    }
}
