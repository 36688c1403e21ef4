//! Patches to what is printed, as far as they can be guessed without a run.

use super::finder::{Finder, Gap};
use super::literals::{self, Piece, Placeholders, Slot, conversions, slots};
use super::patch::{Patch, Syntax};
use super::source::{Role, ancestors, field, loop_of, parent_role, role};
use crate::language::Edit;
use crate::model::FixKind::{PrintAdded, PrintFormat, PrintRemoved, PrintSpacing, PrintText};
use std::ops::Range;
use tree_sitter::Node;

impl<'a> Finder<'a> {
    pub fn output(&self, node: Node<'a>) {
        if let Some(print) = self.print(node) {
            self.spacing(&print.pieces);
            self.without_printing(node);
            conversions(&print.pieces).for_each(|it| self.conversion(it));
            self.other_function(node);
            if let Some(removal) = print.removal.clone() {
                let cost = if print.has_values() { 22 } else { 16 };
                self.add_within(node.byte_range(), vec![removal], PrintRemoved, cost);
            }
        }
        match role(node) {
            Role::Text => self.near_text(node),
            Role::If => self.missing_else(node),
            // `big ? printf(…) : printf(…)`
            Role::Call if parent_role(node) == Role::Ternary && self.syntax().is_c_family() => {
                let pieces = self.c_call(node).unwrap_or_default();
                self.spacing(&pieces);
                conversions(&pieces).for_each(|it| self.conversion(it));
            }
            _ => self.separators(node).unwrap_or_default(),
        }
    }

    /// All the prints that stand right before a read, taken out together.
    pub fn prompts(&self) {
        let source = self.source;
        let is_reader = |word: &str| {
            ["scanf", "cin", "getline", "fgets", "input", "readLine"].contains(&word)
                || word.starts_with("next")
        };
        let reads = |it: Node<'a>| {
            matches!(role(it), Role::Simple | Role::Declaration)
                && crate::language::words(self.text(it)).any(is_reader)
        };
        let askers = source
            .with_role(Role::Simple)
            .filter(|it| source.next_statement(*it).is_some_and(reads));
        let removals = Vec::from_iter(askers.filter_map(|it| self.print(it)?.removal));
        if removals.len() > 1 {
            self.add(Patch::new(removals, PrintRemoved, 16));
        }
    }

    fn retext(&self, slot: &Slot, text: &str, kind: crate::model::FixKind, cost: u32) {
        if text != slot.text {
            self.add(Patch {
                change: format!("{:?} → {text:?}", slot.text),
                ..Patch::new(vec![slot.edit(text)], kind, cost)
            });
        }
    }

    /// A call whose result is printed, and that is there for what it does.
    fn without_printing(&self, statement: Node<'a>) -> Option<()> {
        let source = self.source;
        let arguments = source.arguments(statement.named_child(0)?);
        let call = arguments
            .iter()
            .find(|it| role(**it) == Role::Call && source.has_effects(**it))?;
        self.replace(
            statement,
            source.statement(self.text(*call)),
            PrintRemoved,
            20,
        );
        None
    }

    fn spacing(&self, pieces: &[Piece]) {
        let all = Vec::from_iter(slots(pieces));
        for (at, slot) in all.iter().enumerate() {
            let (text, is_last) = (&slot.text, at + 1 == all.len());
            let bare = text.trim_end();
            if at > 0 || is_last {
                let cost = if is_last { 18 } else { 34 };
                for (extra, end) in [(0, "\n"), (4, ""), (10, " ")] {
                    self.retext(slot, &format!("{bare}{end}"), PrintSpacing, cost + extra);
                }
            }
            if at == 0 {
                self.retext(slot, text.trim_start(), PrintSpacing, 26);
            }
        }
    }

    fn conversion(&self, place: Range<usize>) {
        let (hints, own) = (self.hints, &self.source.code.text[place.clone()]);
        let offer = |to: String, cost| self.replace_token(place.clone(), &to, PrintFormat, cost);
        if let Some(inside) = own.strip_prefix('{') {
            let value = inside.split([':', '}']).next().unwrap_or_default();
            hints
                .decimals
                .iter()
                .for_each(|it| offer(format!("{{{value}:.{it}f}}"), 10));
            hints
                .zero_widths
                .iter()
                .for_each(|it| offer(format!("{{{value}:0{it}}}"), 12));
            hints
                .space_widths
                .iter()
                .for_each(|it| offer(format!("{{{value}:{it}}}"), 30));
            return offer(format!("{{{value}}}"), 20);
        }
        let letters = own.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
        offer(format!("%{letters}"), 16);
        if letters.ends_with(['f', 'g', 'e']) {
            let letters = letters.replace(['g', 'e'], "f");
            hints
                .decimals
                .iter()
                .for_each(|it| offer(format!("%.{it}{letters}"), 8));
            offer(format!("%.0{letters}"), 24);
            offer("%g".into(), 36);
        } else if letters.ends_with(['d', 'i', 'u']) {
            hints
                .zero_widths
                .iter()
                .for_each(|it| offer(format!("%0{it}{letters}"), 8));
            hints
                .space_widths
                .iter()
                .for_each(|it| offer(format!("%{it}{letters}"), 30));
            offer("%c".into(), 36);
        } else if letters == "c" {
            offer("%d".into(), 36);
        }
    }

    /// Functions and arguments that print the same values in another way.
    fn other_function(&self, statement: Node<'a>) -> Option<()> {
        let (source, call) = (self.source, statement.named_child(0)?);
        let arguments = source.arguments(call);
        let first = arguments.first().map_or("", |it| self.text(*it));
        let rename = |to| {
            self.replace_token(
                source.callee(call).unwrap_or(call).byte_range(),
                to,
                PrintSpacing,
                14,
            )
        };
        match (self.syntax(), source.callee_name(call)) {
            (Syntax::Java, "println") if !arguments.is_empty() => rename("print"),
            (Syntax::Java, "print") => rename("println"),
            (Syntax::Python, "print")
                if arguments.len() > 1 && !self.text(call).contains("sep") =>
            {
                for separator in ["", "\\n"] {
                    let last = *arguments.last()?;
                    self.replace(
                        last,
                        format!("{}, sep=\"{separator}\"", self.text(last)),
                        PrintSpacing,
                        18,
                    );
                }
            }
            (_, "puts") => self.replace(call, format!("printf(\"%s\", {first})"), PrintSpacing, 22),
            (_, "putchar") if role(arguments[0]) != Role::Character => {
                self.replace(call, format!("printf(\"%d\", {first})"), PrintFormat, 40);
            }
            _ => {}
        }
        let is_plain = |it: &&Node<'a>| role(**it) != Role::Text && it.kind() != "keyword_argument";
        for decimals in &self.hints.decimals {
            let operands = match self.syntax() {
                Syntax::Python => arguments.clone(),
                Syntax::Java if source.callee_name(call) != "printf" => arguments
                    .iter()
                    .map(|it| source.operation(*it).map_or(*it, |it| it.right))
                    .collect(),
                Syntax::Cpp if role(call) == Role::Binary => {
                    let stream = source
                        .within(call)
                        .find(|it| self.text(*it).ends_with("cout"))?;
                    let set = format!(
                        "std::cout.precision({decimals}); {} << std::fixed",
                        self.text(stream)
                    );
                    self.add_within(
                        statement.byte_range(),
                        vec![Edit::new(stream.byte_range(), set)],
                        PrintFormat,
                        16,
                    );
                    Vec::new()
                }
                _ => Vec::new(),
            };
            for value in operands.iter().filter(is_plain) {
                let formatted = match self.syntax() {
                    Syntax::Python => format!("format({}, \".{decimals}f\")", self.text(*value)),
                    _ => format!("String.format(\"%.{decimals}f\", {})", self.text(*value)),
                };
                self.replace(*value, formatted, PrintFormat, 18);
            }
        }
        // A value too many, with the text that leads to it.
        let format = literals::pieces(source, *arguments.first()?, Placeholders::Percent)?;
        let places = Vec::from_iter(conversions(&format));
        for (at, pair) in arguments
            .windows(2)
            .enumerate()
            .filter(|_| places.len() + 1 == arguments.len() && places.len() > 1)
        {
            let text = if at == 0 {
                places[0].start..places[1].start
            } else {
                places[at - 1].end..places[at].end
            };
            let edits = vec![
                Edit::new(text, ""),
                Edit::new(pair[0].end_byte()..pair[1].end_byte(), ""),
            ];
            self.add_within(statement.byte_range(), edits, PrintText, 32);
        }
        None
    }

    /// Any literal that is nearly a phrase of the expected output, whether it is printed or returned.
    fn near_text(&self, node: Node<'a>) {
        let is_read = ancestors(node).any(|it| self.source.callee_name(it).ends_with("scanf"));
        for (at, typo) in self.text(node).match_indices("/n").filter(|_| !is_read) {
            let start = node.start_byte() + at;
            self.replace_token(start..start + typo.len(), "\\n", PrintSpacing, 10);
        }
        let is_format = self.text(node).contains('%');
        let placeholders = if is_format {
            Placeholders::Percent
        } else {
            Placeholders::None
        };
        let pieces = literals::pieces(self.source, node, placeholders).unwrap_or_default();
        for slot in
            slots(&pieces).filter(|it| it.text.contains(char::is_alphabetic) && it.text.len() < 200)
        {
            let own = slot.text.trim();
            if own.contains(|c: char| c.is_ascii_digit()) {
                continue;
            }
            for phrase in &self.hints.phrases {
                let likeness = strsim::normalized_levenshtein(
                    &own.to_lowercase(),
                    &phrase.trim().to_lowercase(),
                );
                if likeness >= 0.6 {
                    self.retext(
                        slot,
                        &slot.text.replacen(own, phrase.trim(), 1),
                        PrintText,
                        12,
                    );
                    self.retext(slot, phrase, PrintText, 16);
                }
            }
        }
    }

    /// The other answer to a question, which the program never gives.
    fn missing_else(&self, node: Node<'a>) {
        let source = self.source;
        let prints = || source.within(node).any(|it| self.print(it).is_some());
        if field(node, "alternative").is_some() || node.kind() != "if_statement" || !prints() {
            return;
        }
        let is_new = |it: &&String| {
            it.contains(char::is_alphabetic)
                && !it.contains('%')
                && !source.code.text.contains(&format!("\"{}", it.trim()))
        };
        for phrase in self.hints.phrases.iter().filter(is_new).take(3) {
            let colon = if source.is_python() { ":" } else { "" };
            let print = self.printing(&format!("{}\n", phrase.trim()));
            let branch = format!("\n{}else{colon} {print}", source.indent(node));
            self.add_within(
                node.byte_range(),
                vec![Edit::insert(node.end_byte(), branch)],
                PrintAdded,
                40,
            );
        }
    }

    pub fn missing_prints(&self, gap: Gap<'a>) {
        let (source, neighbour) = (self.source, gap.neighbour());
        let next = source.next_statement(neighbour);
        let is_after = matches!(gap, Gap::After(_));
        let is_end = is_after && next.is_none_or(|it| role(it) == Role::Return);
        let is_outermost = !ancestors(neighbour).any(|it| role(it).is_statement());
        let cost = match (
            is_end && is_outermost,
            is_after && role(neighbour).is_loop(),
        ) {
            (true, _) => 14,
            (_, true) => 18,
            _ => 38,
        };
        self.insert(gap, &self.printing("\n"), PrintAdded, cost);
        if loop_of(neighbour).is_some() {
            self.insert(gap, &self.printing(" "), PrintAdded, 50);
        }
        let visible = self.variables.visible(gap.position());
        for variable in visible.iter().filter(|_| is_end && is_outermost).take(8) {
            let name = variable.name;
            let print = match (self.syntax(), variable.type_name.as_str()) {
                _ if variable.declaration.kind() == "preproc_def" => continue,
                (Syntax::Python, _) => format!("print({name})"),
                (Syntax::Java, _) => format!("System.out.println({name});"),
                (Syntax::Cpp, _) if source.code.text.contains("cout") => {
                    format!("std::cout << {name} << \"\\n\";")
                }
                (_, "char[]") => format!("printf(\"%s\\n\", {name});"),
                (_, "int") => format!("printf(\"%d\\n\", {name});"),
                _ => continue,
            };
            self.insert(gap, &print, PrintAdded, 48);
        }
    }
}
