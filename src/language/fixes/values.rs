//! Patches to constants and variables. No computed value gives way to a constant.

use super::finder::{Finder, MOST_OTHERS, PYTHON_NAMES};
use super::patch::{Patch, Syntax};
use super::source::{Role, ancestors, field, function_of, is_field, parent_role, role};
use super::variables::{is_number, is_real, is_whole};
use crate::language::Edit;
use crate::model::FixKind::{Constant, Function, Initialiser, OffByOne, Type, Variable};
use std::collections::BTreeSet;
use tree_sitter::Node;

/// Names that are easily taken for each other.
const ALIKE: &[&[&str]] = &[
    &["min", "max"],
    &["fmin", "fmax"],
    &["any", "all"],
    &["floor", "ceil", "round"],
    &["abs", "fabs"],
    &["sin", "cos"],
    &["log", "log10"],
    &["toupper", "tolower"],
    &["isupper", "islower"],
    &["isalpha", "isalnum", "isdigit"],
    &["toUpperCase", "toLowerCase"],
    &["upper", "lower"],
    &["strip", "rstrip", "lstrip"],
    &["append", "extend"],
    &["sort", "reverse"],
    &["keys", "values", "items"],
    &["pop", "remove"],
    &["int", "float", "round"],
    &["list", "tuple", "sorted"],
    &["next", "nextLine"],
    &["nextInt", "nextLong", "nextDouble"],
    &["nextFloat", "nextDouble"],
    &["equals", "equalsIgnoreCase"],
    &["indexOf", "lastIndexOf"],
    &["peek", "poll"],
    &["peek", "pop"],
    &["getFirst", "getLast"],
    &["addFirst", "addLast"],
    &["removeFirst", "removeLast"],
    &["front", "back"],
    &["begin", "end"],
    &["push_back", "push_front"],
    &["strcpy", "strcat"],
    &["INT_MAX", "INT_MIN"],
    &["MAX_VALUE", "MIN_VALUE"],
];

impl<'a> Finder<'a> {
    pub fn values(&self, node: Node<'a>) {
        if ancestors(node).any(|it| {
            it.kind() == "array_declarator"
                || it.kind().starts_with("preproc_if") && is_field(node, &["condition", "name"])
        }) {
            return;
        }
        match role(node) {
            Role::Number => self.number(node),
            Role::Character => self.character(node),
            Role::Truth => self.truth(node),
            Role::Name if self.text(node) == "EOF" => self.character(node),
            Role::Name if self.is_use(node) => self.variable(node),
            Role::Arguments => self.orders(&self.source.children(node)),
            Role::Index => self.indices(node),
            Role::Field => self.member(node),
            Role::Call => self.call(node),
            _ if ["tuple", "expression_list", "pattern_list"].contains(&node.kind()) => {
                self.orders(&self.source.children(node));
            }
            _ if node.kind() == "preproc_def" => {
                field(node, "value")
                    .into_iter()
                    .for_each(|it| self.one_off(it, 30));
            }
            _ => {}
        }
        if node.kind().ends_with("identifier") {
            let own = self.text(node);
            for other in ALIKE
                .iter()
                .filter(|names| names.contains(&own))
                .flat_map(|it| *it)
            {
                if self.variables.named(own, node.start_byte()).is_none() {
                    self.replace_token(node.byte_range(), other, Function, 22);
                }
            }
        }
        self.plus_or_minus_one(node);
    }

    /// Whether a name stands for a variable's value or place.
    fn is_use(&self, node: Node<'a>) -> bool {
        let named = ["declarator", "name", "function", "field", "attribute"];
        let is_parameter = node
            .parent()
            .is_some_and(|it| it.kind().contains("parameter"));
        let is_counter = is_field(node, &["left"]) && parent_role(node) == Role::ForEach;
        !is_field(node, &named) && !is_parameter && !is_counter
    }

    /// Whether the value is the first that a variable gets.
    fn is_first_value(&self, node: Node<'a>) -> bool {
        let is_assigned = is_field(node, &["right"])
            && node
                .parent()
                .is_some_and(|it| self.source.operator(it) == "=");
        is_assigned
            || (is_field(node, &["value"])
                && node
                    .parent()
                    .is_some_and(|it| it.kind().ends_with("declarator")))
    }

    fn one_off(&self, node: Node<'a>, cost: u32) {
        let text = self.text(node).trim_end();
        if let Ok(value) = text.parse::<i32>().map(i64::from) {
            let place = node.start_byte()..node.start_byte() + text.len();
            let follows_sign = self.source.code.text[..place.start].ends_with('-');
            for other in [value - 1, value + 1]
                .into_iter()
                .filter(|it| *it >= 0 || !follows_sign)
            {
                self.replace_token(place.clone(), &other.to_string(), OffByOne, cost);
            }
        }
    }

    fn number(&self, node: Node<'a>) {
        let (text, is_first) = (self.text(node), self.is_first_value(node));
        let in_main = function_of(node)
            .is_some_and(|it| self.source.code.field(it, "declarator").starts_with("main"));
        if in_main && parent_role(node) == Role::Return {
            return self.replace_token(node.byte_range(), "0", crate::model::FixKind::Return, 8);
        }
        self.one_off(node, 15);
        let compared = node.parent().filter(|it| self.source.is_comparison(*it));
        if text.len() == 1
            && compared.is_some_and(|it| {
                self.source
                    .children(it)
                    .into_iter()
                    .any(|side| self.is_character(side))
            })
        {
            self.replace_token(node.byte_range(), &format!("'{text}'"), Type, 10);
        }
        let others =
            BTreeSet::from_iter(self.source.with_role(Role::Number).map(|it| self.text(it)));
        for other in ["0", "1"]
            .into_iter()
            .chain(others.into_iter().take(MOST_OTHERS))
        {
            self.replace_token(node.byte_range(), other, Constant, 40);
        }
        if !text.contains('.') && text.len() > 1 && !text.starts_with('-') {
            self.replace_token(node.byte_range(), &format!("{text}0"), Constant, 44);
            self.replace_token(node.byte_range(), &text[..text.len() - 1], Constant, 44);
        }
        let visible = self.variables.visible(node.start_byte());
        let numbers = visible
            .iter()
            .filter(|it| is_number(&it.type_name) || it.type_name.is_empty());
        // A number other than these is often the size of the example in the statement.
        let cost = if ["0", "1"].contains(&text) { 42 } else { 30 };
        for variable in numbers.take(MOST_OTHERS) {
            self.replace(node, variable.name, Variable, cost);
        }
        if is_first {
            let is_list = |it: &&&super::variables::Variable<'a>| {
                it.type_name.ends_with("[]") || it.type_name == "object"
            };
            for list in visible.iter().filter(is_list).take(3) {
                self.replace(node, format!("{}[0]", list.name), Initialiser, 28);
            }
            let extremes = match self.syntax() {
                Syntax::Python => ["float('inf')", "float('-inf')"],
                _ => ["2147483647", "-2147483647"],
            };
            for extreme in extremes {
                self.replace(node, extreme, Initialiser, 36);
            }
        }
    }

    fn character(&self, node: Node<'a>) {
        let own = self.text(node);
        let is_compared = node
            .parent()
            .is_some_and(|it| self.source.is_comparison(it));
        let usual: &[&str] = match self.syntax().is_c_family() && is_compared {
            true => &["'\\n'", "EOF", "'\\0'", "' '"],
            false => &["'\\n'", "'\\0'", "' '"],
        };
        let others = BTreeSet::from_iter(
            self.source
                .with_role(Role::Character)
                .map(|it| self.text(it)),
        );
        let is_usual = usual.contains(&own);
        for other in usual {
            self.replace_token(
                node.byte_range(),
                other,
                Constant,
                if is_usual { 20 } else { 38 },
            );
        }
        for other in others.into_iter().take(MOST_OTHERS) {
            self.replace_token(node.byte_range(), other, Constant, 36);
        }
        for range in [["'a'", "'z'"], ["'A'", "'Z'"], ["'0'", "'9'"]]
            .iter()
            .filter(|it| it.contains(&own))
        {
            range
                .iter()
                .for_each(|end| self.replace_token(node.byte_range(), end, Constant, 26));
        }
        for other in [own.to_uppercase(), own.to_lowercase()]
            .iter()
            .filter(|_| own.len() == 3)
        {
            self.replace_token(node.byte_range(), other, Constant, 26);
        }
    }

    fn truth(&self, node: Node<'a>) {
        let own = self.text(node);
        let pairs = [["true", "false"], ["True", "False"], ["TRUE", "FALSE"]];
        for other in pairs.iter().filter(|pair| pair.contains(&own)).flatten() {
            self.replace_token(node.byte_range(), other, Constant, 16);
        }
        for variable in self
            .variables
            .visible(node.start_byte())
            .iter()
            .take(MOST_OTHERS)
        {
            let name = variable.name;
            if is_whole(&variable.type_name) {
                self.replace(node, format!("{name} == 0"), Variable, 52);
            } else if self.source.is_python() || variable.type_name.starts_with("bool") {
                self.replace(node, name, Variable, 44);
            }
        }
    }

    fn variable(&self, node: Node<'a>) {
        let (name, at) = (self.text(node), node.start_byte());
        let visible = self.variables.visible(at);
        let Some(own) = self.variables.named(name, at) else {
            let is_set_here = self.variables.0.iter().any(|it| it.declarator == node);
            let known = visible.iter().map(|it| it.name).chain(PYTHON_NAMES);
            if self.source.is_python() && !is_set_here {
                self.misspelt(node, known);
            }
            return;
        };
        let is_target = is_field(node, &["left"]) && parent_role(node) == Role::Assignment;
        let is_constant =
            |it: &super::variables::Variable<'a>| it.declaration.kind() == "preproc_def";
        for other in visible
            .iter()
            .filter(|it| it.name != name)
            .take(2 * MOST_OTHERS)
        {
            let types = [&own.type_name, &other.type_name];
            let misfit = match types {
                _ if is_target && is_constant(other) => continue,
                [a, b] if a == b => 0,
                _ if types.iter().any(|it| it.is_empty()) => 4,
                _ if types.iter().all(|it| is_number(it)) => 14,
                _ if self.source.is_python() => 30,
                _ => continue,
            };
            let unlike = if is_constant(own) == is_constant(other) {
                0
            } else {
                12
            };
            let cost = 26 + misfit + unlike + if is_target { 6 } else { 0 };
            self.replace(node, other.name, Variable, cost);
        }
        if self.is_character(node) {
            self.digit_value(node);
        }
        if self.source.is_python() && !is_target {
            self.python_wrappers(node, &own.type_name);
        }
    }

    /// C reads a character into an `int`.
    fn is_character(&self, node: Node<'a>) -> bool {
        let type_name = self.type_of(node);
        let is_read = role(node) == Role::Name && self.source.code.text.contains("getchar");
        type_name == "char" || (type_name == "int" && is_read)
    }

    /// A digit that was taken for its value.
    pub fn digit_value(&self, node: Node<'a>) {
        let operator = node.parent().map_or("", |it| self.source.operator(it));
        if !self.source.is_python()
            && is_field(node, &["right"])
            && ["+", "+=", "-=", "="].contains(&operator)
        {
            self.replace(node, format!("({} - '0')", self.text(node)), Type, 34);
        }
    }

    fn python_wrappers(&self, node: Node<'a>, type_name: &str) {
        let name = self.text(node);
        let is_whole_value = is_field(node, &["right"]) && parent_role(node) != Role::Binary;
        let is_passed = matches!(parent_role(node), Role::Arguments | Role::Return);
        if type_name != "int" && (is_whole_value || is_passed) {
            for slice in ["[:]", "[1:]", "[:-1]", "[::-1]"] {
                self.replace(
                    node,
                    format!("{name}{slice}"),
                    OffByOne,
                    if is_whole_value { 34 } else { 46 },
                );
            }
            for function in ["len", "list", "tuple"] {
                self.replace(node, format!("{function}({name})"), Function, 46);
            }
        }
        if parent_role(node) == Role::Binary && type_name != "object" {
            for function in ["int", "str"] {
                self.replace(node, format!("{function}({name})"), Type, 56);
            }
        }
    }

    fn plus_or_minus_one(&self, node: Node<'a>) {
        let (source, Some(parent)) = (self.source, node.parent()) else {
            return;
        };
        let is_value = match role(node) {
            Role::Name => {
                self.variables
                    .named(self.text(node), node.start_byte())
                    .is_some()
                    && self.is_use(node)
            }
            other => matches!(
                other,
                Role::Binary | Role::Call | Role::Index | Role::Field | Role::Parentheses
            ),
        };
        if !is_value || !self.may_be_number(node) || is_real(&self.type_of(node)) {
            return;
        }
        let is_index = source.index(parent) == Some(node)
            || ["slice", "subscript_argument_list", "dimensions_expr"].contains(&parent.kind());
        let called = parent.parent().map_or("", |it| source.callee_name(it));
        let cost = match role(parent) {
            _ if is_index => 20,
            Role::Arguments if called == "range" => 12,
            Role::Arguments | Role::Return => 30,
            _ if source.is_comparison(parent) && is_field(node, &["left"]) => 46,
            _ if source.is_comparison(parent) => 22,
            Role::Binary if ["*", "/", "//", "%"].contains(&source.operator(parent)) => 38,
            _ if self.is_first_value(node) => 28,
            _ => return,
        };
        let text = self.text(node);
        let is_factor = cost == 38;
        // `n - 1 + 1` is better written `n`.
        let undoing = match source
            .operation(node)
            .map(|it| (self.text(it.operator), self.text(it.right)))
        {
            Some(("-", "1")) => "+",
            Some(("+", "1")) => "-",
            _ => "",
        };
        for sign in ["+", "-"].into_iter().filter(|it| *it != undoing) {
            let moved = match is_factor {
                true => format!("({text} {sign} 1)"),
                false => format!("{text} {sign} 1"),
            };
            self.add(Patch {
                change: format!("{sign} 1"),
                ..Patch::new(vec![Edit::new(node.byte_range(), moved)], OffByOne, cost)
            });
        }
        if is_factor {
            return;
        }
        let visible = self.variables.visible(node.start_byte());
        for other in visible
            .iter()
            .filter(|it| is_whole(&it.type_name) && it.name != text)
            .take(5)
        {
            for sign in ["+", "-"] {
                self.replace(
                    node,
                    format!("{text} {sign} {}", other.name),
                    Variable,
                    cost + 42,
                );
            }
        }
        if source.is_comparison(parent) {
            self.replace(
                node,
                format!("2 * {}", source.operand(node)),
                Constant,
                cost + 34,
            );
        }
    }
}
