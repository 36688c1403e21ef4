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
pub struct TextOptions<'a> {
    pub locale: &'a Locale,
    pub color: bool,
    /// None leaves lines whole, for a file or a pipe.
    pub width: Option<usize>,
}

impl<'a> TextOptions<'a> {
    pub fn plain(locale: &'a Locale) -> Self {
        Self {
            locale,
            color: false,
            width: None,
        }
    }

    pub fn page(self) -> TextPage<'a> {
        TextPage {
            options: self,
            text: String::new(),
        }
    }
}

pub struct TextPage<'a> {
    pub options: TextOptions<'a>,
    pub text: String,
}

impl TextPage<'_> {
    pub fn say(&self, message: &Message) -> String {
        self.options.locale.say(message)
    }

    pub fn paint(&self, style: Style, text: impl std::fmt::Display) -> String {
        match self.options.color {
            true => format!("{style}{text}{style:#}"),
            false => text.to_string(),
        }
    }

    pub fn mark(&self, is_good: bool) -> String {
        match is_good {
            true => self.paint(GOOD, "✓"),
            false => self.paint(BAD, "✗"),
        }
    }

    /// A line that is never broken.
    pub fn line(&mut self, indent: usize, text: impl AsRef<str>) {
        let text = text.as_ref().trim_end_matches(' ');
        self.text.extend([&" ".repeat(indent), text, "\n"]);
    }

    /// Words at the left margin, whose later lines are indented.
    pub fn paragraph(&mut self, text: impl AsRef<str>) {
        self.prose(0, 2, text);
    }

    pub fn tell(&mut self, message: &Message) {
        self.paragraph(self.say(message));
    }

    /// A line of other text. The bar also keeps it from the start of a line, where a CI log would obey it.
    pub fn quoted(&mut self, indent: usize, line: &str) {
        self.line(indent, format!("{} {line}", self.paint(FAINT, "│")));
    }

    /// One blank line, unless there is one already.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// Words, wrapped to the width. Later lines are indented by `hang` more.
    pub fn prose(&mut self, indent: usize, hang: usize, text: impl AsRef<str>) {
        let width = self.options.width.unwrap_or(usize::MAX);
        let (mut line, mut used, mut margin) = (String::new(), 0, indent);
        for word in text.as_ref().split_inclusive(' ') {
            let length = columns(word);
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
        let count = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut widths = vec![0; count];
        for (at, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
            widths[at] = columns(cell).max(widths[at]);
        }
        let needed = indent + widths.iter().sum::<usize>() + 2 * count;
        let fits = self.options.width.is_none_or(|most| needed <= most + 2);
        for row in rows {
            let cells = row.iter().zip(&widths).map(|(cell, &wide)| {
                let padding = if fits { wide - columns(cell) } else { 0 };
                format!("{cell}{}", " ".repeat(padding))
            });
            self.prose(indent, 2, cells.collect::<Vec<_>>().join("  ").trim_end());
        }
    }
}

/// How wide the text is on a screen.
fn columns(text: &str) -> usize {
    let plain = anstream::adapter::strip_str(text);
    plain.map(UnicodeWidthStr::width).sum()
}
