//! The LaTeX of contest statements, as Markdown. Mathematics stays as it is, between `$`.

use crate::exchange::tree::Tree;
use std::collections::BTreeSet;

const DEEPEST: usize = 40;
const SYMBOLS: [(&str, &str); 8] = [
    ("ldots", "…"),
    ("dots", "…"),
    ("textbackslash", "\\"),
    ("LaTeX", "LaTeX"),
    ("item", "- "),
    ("par", "\n\n"),
    ("newline", "\n"),
    ("quad", " "),
];
const LAYOUT: [&str; 17] = [
    "noindent",
    "centering",
    "medskip",
    "bigskip",
    "smallskip",
    "newpage",
    "clearpage",
    "hfill",
    "vfill",
    "small",
    "large",
    "tt",
    "bf",
    "it",
    "em",
    "nextsample",
    "remainingsamples",
];
const VERBATIM: [&str; 3] = ["verbatim", "lstlisting", "alltt"];
const MATHEMATICS: [&str; 5] = ["equation", "equation*", "align", "align*", "displaymath"];

/// Also names the commands that it left as they were. Pictures are looked for among `files`.
pub fn to_markdown(source: &str, files: &Tree) -> (String, Vec<String>) {
    let mut reader = Reader {
        rest: source,
        files,
        unknown: BTreeSet::new(),
        depth: 0,
    };
    let mut text = String::new();
    while !reader.rest.is_empty() {
        text += &reader.group();
    }
    let (mut lines, mut in_code) = (Vec::new(), false);
    for line in text.trim().lines() {
        in_code ^= line == "```";
        let line = if in_code { line } else { line.trim() };
        if in_code || !line.is_empty() || lines.last() != Some(&"") {
            lines.push(line);
        }
    }
    (
        lines.join("\n") + "\n",
        reader.unknown.into_iter().collect(),
    )
}

struct Reader<'a> {
    rest: &'a str,
    files: &'a Tree,
    unknown: BTreeSet<String>,
    depth: usize,
}

impl<'a> Reader<'a> {
    fn skip_prefix(&mut self, start: &str) -> bool {
        self.rest
            .strip_prefix(start)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    fn next(&mut self) -> Option<char> {
        let first = self.rest.chars().next()?;
        self.rest = &self.rest[first.len_utf8()..];
        Some(first)
    }

    fn until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    /// The text up to the next unmatched `}`.
    fn group(&mut self) -> String {
        let mut text = String::new();
        self.depth += 1;
        while self.depth <= DEEPEST
            && let Some(character) = self.next()
        {
            match character {
                '}' => break,
                '{' => text += &self.group(),
                '\\' => text += &self.command(),
                '%' => _ = self.until("\n"),
                '$' if self.skip_prefix("$") => text += &format!("$${}$$", self.until("$$")),
                '$' => text += &format!("${}$", self.until("$")),
                '`' if self.skip_prefix("`") => text.push('“'),
                '`' => text.push('‘'),
                '\'' if self.skip_prefix("'") => text.push('”'),
                '-' if self.skip_prefix("--") => text.push('—'),
                '-' if self.skip_prefix("-") => text.push('–'),
                '~' => text.push(' '),
                other => text.push(other),
            }
        }
        self.depth -= 1;
        text
    }

    fn skip_options(&mut self) {
        self.skip_prefix("*");
        if self.skip_prefix("[") {
            self.until("]");
        }
    }

    fn argument(&mut self) -> String {
        self.skip_options();
        if self.skip_prefix("{") {
            self.group()
        } else {
            String::new()
        }
    }

    fn raw_argument(&mut self) -> &'a str {
        self.skip_options();
        if self.skip_prefix("{") {
            self.until("}")
        } else {
            ""
        }
    }

    fn command(&mut self) -> String {
        let length = self
            .rest
            .find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(self.rest.len());
        let name;
        (name, self.rest) = self.rest.split_at(length);
        match name {
            "" => match self.next() {
                Some('(') => format!("${}$", self.until("\\)")),
                Some('[') => format!("\n$${}$$\n", self.until("\\]")),
                Some('\\') => "\n".into(),
                Some(',' | ';' | ' ') => " ".into(),
                Some('-') | None => String::new(),
                Some(accent @ ('\'' | '`' | '"' | '^' | '~')) => self.accented(accent),
                Some(other) => other.into(),
            },
            "problemname" => format!("\n# {}\n\n", self.argument()),
            "section" => format!("\n\n## {}\n\n", self.argument()),
            "subsection" | "subsubsection" | "paragraph" => {
                format!("\n\n### {}\n\n", self.argument())
            }
            "emph" | "textit" => format!("*{}*", self.argument()),
            "textbf" => format!("**{}**", self.argument()),
            "texttt" => format!("`{}`", self.argument()),
            "text" | "textrm" | "textsc" | "mbox" | "underline" | "caption" => self.argument(),
            "footnote" => format!(" ({})", self.argument()),
            "url" => format!("<{}>", self.raw_argument()),
            "href" => format!("[{1}]({0})", self.raw_argument(), self.argument()),
            "verb" => self.next().map_or(String::new(), |end| {
                format!("`{}`", self.until(&end.to_string()))
            }),
            "vspace" | "hspace" | "label" => {
                self.raw_argument();
                String::new()
            }
            "includegraphics" => self.picture(),
            "illustration" => {
                self.raw_argument();
                format!("{}{}\n\n", self.picture(), self.argument())
            }
            "begin" | "end" => self.environment(name == "begin"),
            _ => self.plain_command(name),
        }
    }

    fn plain_command(&mut self, name: &str) -> String {
        let symbol = SYMBOLS
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, text)| *text);
        if let Some(text) = symbol.or(LAYOUT.contains(&name).then_some("")) {
            self.rest = self.rest.trim_start_matches(' ');
            return text.into();
        }
        self.unknown.insert(format!("\\{name}"));
        let mut text = format!("\\{name}");
        while self.skip_prefix("{") {
            text += &format!("{{{}}}", self.group());
        }
        text
    }

    fn accented(&mut self, accent: char) -> String {
        let mark = match accent {
            '`' => '\u{300}',
            '\'' => '\u{301}',
            '^' => '\u{302}',
            '~' => '\u{303}',
            _ => '\u{308}',
        };
        match if self.skip_prefix("{") {
            self.group()
        } else {
            self.next().into_iter().collect()
        } {
            letter if letter.is_empty() => accent.into(),
            letter => {
                unicode_normalization::UnicodeNormalization::nfc(letter.chars().chain([mark]))
                    .collect()
            }
        }
    }

    /// LaTeX lets a picture's name go without its ending.
    fn picture(&mut self) -> String {
        let name = self.raw_argument();
        let file = self
            .files
            .keys()
            .find(|file| super::source::split_ending(file).0 == name);
        format!("\n\n![]({})\n\n", file.map_or(name, String::as_str))
    }

    fn table(&mut self, end: &str) -> String {
        self.argument();
        let mut rows = Vec::new();
        for row in self
            .until(end)
            .replace("\\hline", "")
            .replace("\\&", "\u{0}")
            .split("\\\\")
            .filter(|row| !row.trim().is_empty())
        {
            let cell = |source: &str| {
                let mut inner = Reader {
                    rest: source,
                    files: self.files,
                    unknown: BTreeSet::new(),
                    depth: self.depth,
                };
                let text = inner.group();
                self.unknown.append(&mut inner.unknown);
                text.split_whitespace()
                    .collect::<Vec<_>>()
                    .join(" ")
                    .replace('|', "\\|")
                    .replace('\u{0}', "&")
            };
            let cells: Vec<String> = row.split('&').map(cell).collect();
            rows.push(format!("| {} |", cells.join(" | ")));
            if rows.len() == 1 {
                rows.push("|---".repeat(cells.len()) + "|");
            }
        }
        format!("\n\n{}\n\n", rows.join("\n"))
    }

    fn environment(&mut self, begins: bool) -> String {
        let name = self.raw_argument();
        let end = format!("\\end{{{name}}}");
        self.skip_options();
        match name {
            _ if !begins => "\n\n".into(),
            "Input" | "Output" | "Interaction" => format!("\n\n## {name}\n\n"),
            "itemize" | "enumerate" | "description" | "center" | "figure" | "quote" | "table" => {
                "\n\n".into()
            }
            "tabular" => self.table(&end),
            _ if VERBATIM.contains(&name) => {
                format!("\n\n```\n{}\n```\n\n", self.until(&end).trim_matches('\n'))
            }
            _ if MATHEMATICS.contains(&name) => {
                format!("\n\n$$\\begin{{{name}}}{}{end}$$\n\n", self.until(&end))
            }
            _ => {
                self.unknown.insert(format!("\\begin{{{name}}}"));
                format!(
                    "\n\n```\n\\begin{{{name}}}{}{end}\n```\n\n",
                    self.until(&end)
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn a_statement_reads_as_markdown() {
        let source = "\\problemname{Caff\\`e} % draft\nPay \\emph{at \\textbf{most}} 5\\%, if $a_{i} \\le 9$.\n\\section*{Input}\n\\begin{itemize}\n  \\item ``\\texttt{no\\_way}''\n\\end{itemize}\n\\odd{x}";
        let markdown = "# Caffè\n\nPay *at **most*** 5%, if $a_{i} \\le 9$.\n\n## Input\n\n- “`no_way`”\n\n\\odd{x}\n";
        assert_eq!(
            to_markdown(source, &Tree::new()),
            (markdown.into(), vec!["\\odd".into()])
        );
    }

    #[test]
    fn a_table_keeps_its_cells() {
        let source = r"\begin{tabular}{|l|p{3cm}|} \hline \textbf{Group} & Limit \\ \hline 1 \& 2 & $|n| < 5$ \\ \hline \end{tabular}";
        assert_eq!(
            to_markdown(source, &Tree::new()).0,
            "| **Group** | Limit |\n|---|---|\n| 1 & 2 | $\\|n\\| < 5$ |\n"
        );
    }

    #[test]
    fn fuzz_statements() {
        let seeds = [
            r"\problemname{Caff\`e} % x \section*{In} \href{u}{t} \verb|a| \illustration{.3}{p}{c} $a$ \(b\) \odd{x}{y}",
            r"\begin{tabular}{|l|} a & \emph{b} \\ \& \end{tabular} \begin{verbatim}x\end{verbatim} \begin{align}y\end{align}",
        ];
        crate::fuzz::fuzz_text(&seeds, |source| {
            assert!(to_markdown(source, &Tree::new()).0.ends_with('\n'));
        });
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn broken_latex_loses_no_word(noise in r"(\\emph|\\x|\\|[{}è ]|\{{50}){0,12}") {
            let (markdown, _) = to_markdown(&format!("{noise} . last"), &Tree::new());
            prop_assert!(markdown.contains("last"));
        }
    }
}
