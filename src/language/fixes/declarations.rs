//! Patches to how variables are declared, and to the formats that read and print them.

use super::finder::Finder;
use super::literals::{self, Placeholders, conversions, slots};
use super::patch::{Patch, Syntax};
use super::source::{Role, field, function_of, role};
use super::variables::{Variable, is_number, is_real};
use crate::language::{Edit, words};
use crate::model::FixKind::{Address, Initialiser, PrintFormat, Reading, Size, Type};
use std::ops::Range;
use tree_sitter::Node;

/// A conversion of `scanf` or `printf`, with its argument.
struct Conversion<'a> {
    place: Range<usize>,
    argument: Node<'a>,
    reads: bool,
}

/// The letters with which a value of this type is read or printed.
fn letters(type_name: &str, reads: bool) -> Option<&'static str> {
    Some(match type_name {
        "int" => "d",
        "long" | "long int" => "ld",
        "long long" | "long long int" => "lld",
        "unsigned" | "unsigned int" => "u",
        "char" => "c",
        "char[]" => "s",
        "double" if reads => "lf",
        "float" | "double" => "f",
        _ => return None,
    })
}

impl<'a> Finder<'a> {
    fn conversions_of(&self, call: Node<'a>) -> Vec<Conversion<'a>> {
        let (name, arguments) = (self.source.callee_name(call), self.source.arguments(call));
        let reads = name.ends_with("scanf");
        let format = arguments.iter().position(|it| role(*it) == Role::Text);
        let Some(at) = format.filter(|_| reads || name.ends_with("printf")) else {
            return Vec::new();
        };
        let pieces =
            literals::pieces(self.source, arguments[at], Placeholders::Percent).unwrap_or_default();
        let pairs = conversions(&pieces).zip(&arguments[at + 1..]);
        let conversion = |(place, &argument)| Conversion {
            place,
            argument,
            reads,
        };
        pairs.map(conversion).collect()
    }

    /// The conversion for a value of another type. Its width stays.
    fn retyped(&self, conversion: &Conversion<'a>, type_name: &str) -> Option<String> {
        let own = &self.source.code.text[conversion.place.clone()];
        let head = own.trim_end_matches(char::is_alphabetic);
        let head = if is_real(type_name) && !conversion.reads {
            head
        } else {
            head.split('.').next()?
        };
        let letters = letters(type_name, conversion.reads)?;
        Some(format!(
            "{head}{}",
            if self.syntax() == Syntax::Java {
                letters.trim_start_matches('l')
            } else {
                letters
            }
        ))
    }

    pub fn formats(&self, call: Node<'a>) {
        for conversion in self.conversions_of(call) {
            let (argument, text) = (conversion.argument, self.text(conversion.argument));
            let target = field(argument, "argument").filter(|_| text.starts_with('&'));
            let type_name = self.type_of(target.unwrap_or(argument));
            match (conversion.reads, target) {
                (true, None) if !type_name.ends_with("[]") => {
                    self.replace(argument, format!("&{text}"), Address, 2)
                }
                (false, Some(target)) => self.replace(argument, self.text(target), Address, 2),
                _ => {}
            }
            let kind = if conversion.reads {
                Reading
            } else {
                PrintFormat
            };
            let offer =
                |to: &str, cost| self.replace_token(conversion.place.clone(), to, kind, cost);
            if let Some(fitting) = self.retyped(&conversion, &type_name) {
                offer(&fitting, 6);
            }
            match (
                conversion.reads,
                &self.source.code.text[conversion.place.clone()],
            ) {
                (true, "%c") => offer(" %c", 12),
                (true, "%s") => offer("%[^\\n]", 20),
                (false, "%d") if is_real(&type_name) => {
                    self.hints
                        .decimals
                        .iter()
                        .for_each(|it| offer(&format!("%.{it}f"), 6));
                    offer("%.0f", 12);
                }
                _ => {}
            }
        }
        let format = self
            .source
            .arguments(call)
            .into_iter()
            .find(|it| role(*it) == Role::Text);
        if let Some(format) = format.filter(|_| self.source.callee_name(call).ends_with("scanf")) {
            let pieces =
                literals::pieces(self.source, format, Placeholders::Percent).unwrap_or_default();
            let texts = Vec::from_iter(slots(&pieces).filter(|it| !it.text.is_empty()));
            self.add(Patch::new(
                texts.iter().map(|it| it.edit("")).collect(),
                Reading,
                10,
            ));
            texts
                .iter()
                .for_each(|it| self.add(Patch::new(vec![it.edit("")], Reading, 16)));
        }
    }

    pub fn declarations(&self, is_wanted: impl Fn(Node<'a>) -> bool) {
        for variable in self
            .variables
            .0
            .iter()
            .filter(|it| !self.source.is_python() && is_wanted(it.declaration))
        {
            self.first_value(variable);
            self.size(variable);
        }
        let mut declarations = Vec::from_iter(self.variables.0.iter().map(|it| it.declaration));
        declarations.dedup();
        declarations.extend(self.source.with_role(Role::Function));
        for declaration in declarations.into_iter().filter(|it| is_wanted(*it)) {
            self.other_types(declaration);
        }
    }

    fn first_value(&self, variable: &Variable<'a>) {
        let declarator = variable.declarator;
        let is_unset = role(variable.declaration) == Role::Declaration
            && declarator.kind() != "init_declarator"
            && function_of(declarator).is_some();
        if !is_unset || !self.syntax().is_c_family() {
            return;
        }
        let values: &[(&str, u32)] = match declarator.kind() {
            "array_declarator" => &[("{0}", 16)],
            "pointer_declarator" => &[("NULL", 16)],
            _ if is_number(&variable.type_name) => &[("0", 8), ("1", 18)],
            _ => &[("0", 20)],
        };
        for (value, cost) in values {
            self.add(Patch {
                change: format!("= {value}"),
                ..Patch::new(
                    vec![Edit::new(
                        declarator.byte_range(),
                        format!("{} = {value}", self.text(declarator)),
                    )],
                    Initialiser,
                    *cost,
                )
            });
        }
    }

    fn size(&self, variable: &Variable<'a>) {
        let sizes = self
            .source
            .within(variable.declarator)
            .filter_map(|it| field(it, "size"));
        for size in sizes.filter(|_| role(variable.declaration) == Role::Declaration) {
            let text = self.source.operand(size);
            self.replace(size, format!("{text} + 1"), Size, 34);
            self.replace(size, format!("{text} * 10"), Size, 44);
        }
    }

    /// With the conversions that read and print its variables.
    fn other_types(&self, declaration: Node<'a>) -> Option<()> {
        let written = field(declaration, "type")?;
        let wide = if self.syntax() == Syntax::Cpp {
            "long long"
        } else {
            "long"
        };
        let others: &[(&str, u32)] = match self.text(written) {
            "int" => &[(wide, 36), ("double", 34), ("float", 40), ("char", 56)],
            "float" => &[("double", 26), ("int", 40)],
            "double" => &[("float", 34), ("int", 42)],
            "char" => &[("int", 40)],
            "short" | "unsigned" | "unsigned int" => &[("int", 30), (wide, 38)],
            "long" | "long int" => &[("double", 44)],
            _ => &[],
        };
        if self
            .source
            .code
            .field(declaration, "declarator")
            .starts_with("main")
        {
            return None;
        }
        let is_own = |conversion: &Conversion<'a>| {
            let name = words(self.text(conversion.argument))
                .next()
                .unwrap_or_default();
            let variable = self.variables.named(name, conversion.place.start);
            variable.is_some_and(|it| it.declaration == declaration && it.type_name != "char[]")
        };
        let calls = self.source.with_role(Role::Call);
        let own = Vec::from_iter(calls.flat_map(|it| self.conversions_of(it)).filter(is_own));
        let declared = Vec::from_iter(
            self.variables
                .0
                .iter()
                .filter(|it| it.declaration == declaration),
        );
        let with_formats = |mut edits: Vec<Edit>, other: &str, cost, only: Option<&str>| {
            for conversion in &own {
                if only
                    .is_none_or(|name| words(self.text(conversion.argument)).next() == Some(name))
                {
                    edits.extend(
                        self.retyped(conversion, other)
                            .map(|to| Edit::new(conversion.place.clone(), to)),
                    );
                }
            }
            self.add(Patch {
                change: format!("{} → {other}", self.text(written)),
                ..Patch::new(edits, Type, cost)
            });
        };
        for &(other, cost) in others {
            with_formats(
                vec![Edit::new(written.byte_range(), other)],
                other,
                cost,
                None,
            );
            let can_split =
                declared.len() > 1 && super::source::parent_role(declaration) == Role::Block;
            for variable in declared.iter().filter(|_| can_split && other != "char") {
                let rest = declared
                    .iter()
                    .filter(|it| it.name != variable.name)
                    .map(|it| self.text(it.declarator));
                let (own_type, moved) = (self.text(written), self.text(variable.declarator));
                let split = format!(
                    "{own_type} {}; {other} {moved};",
                    Vec::from_iter(rest).join(", ")
                );
                with_formats(
                    vec![Edit::new(declaration.byte_range(), split)],
                    other,
                    cost + 8,
                    Some(variable.name),
                );
            }
        }
        None
    }
}
