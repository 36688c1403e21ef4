//! The places in a file at which a running program can choose between versions of its code.

use super::patch::{Patch, Syntax, holds};
use super::prints::Print;
use super::source::{Role, Source, field, function_of, is_field, parent_role, role};
use super::variables::is_number;
use crate::language::{Code, Edit};
use std::ops::Range;
use tree_sitter::Node;

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Statement,
    Print,
    FunctionBody {
        returns_value: bool,
    },
    /// With what gives each version the same type, such as a cast.
    Expression {
        lead: String,
    },
}

#[derive(Debug, Clone)]
pub struct Site {
    pub place: Range<usize>,
    pub form: Form,
}

#[derive(Debug, Default)]
pub struct Sites {
    /// In the order of the text, outer ones first.
    pub all: Vec<Site>,
    pub(super) guards: Guards,
}

/// What every version of a file is given.
#[derive(Debug, Default)]
pub(super) struct Guards {
    /// Where the body of each loop starts.
    loop_bodies: Vec<usize>,
    /// These keep a compiler from refusing the whole file over one version's flow.
    allowances: Vec<Edit>,
}

impl Guards {
    pub fn of_text(text: &str, syntax: Syntax) -> Self {
        Self::of(&Source::new(&Code::parse(text, syntax.facts()), syntax))
    }

    fn of(source: &Source<'_>) -> Self {
        let mut guards = Self::default();
        for &node in &source.nodes {
            if role(node).is_loop() && !is_constant(source, node) {
                let before_body = source.body(node).and_then(|it| it.prev_sibling());
                let closing = std::iter::successors(before_body, Node::prev_sibling)
                    .find(|it| !it.kind().ends_with("comment"));
                guards.loop_bodies.extend(closing.map(|it| it.end_byte()));
            }
            if source.syntax == Syntax::Java {
                guards.allowances.extend(allowance(source, node));
            }
        }
        guards
    }

    /// `step` is the call that counts a round of a loop.
    pub fn edits(&self, step: &str) -> Vec<Edit> {
        let counted = self
            .loop_bodies
            .iter()
            .map(|&at| Edit::insert(at, format!(" if (!{step}); else ")));
        counted.chain(self.allowances.iter().cloned()).collect()
    }
}

impl Sites {
    pub(super) fn of(source: &Source<'_>, prints: &[Print]) -> Self {
        let mut sites = Self {
            all: Vec::new(),
            guards: Guards::of(source),
        };
        for &node in &source.nodes {
            let form = statement_form(source, node).or_else(|| expression_form(source, node));
            let place = node.byte_range();
            let is_print = prints.iter().any(|it| it.statement == place);
            if let Some(form) = form.filter(|_| source.is_python() || can_copy(source, node)) {
                let form = if is_print { Form::Print } else { form };
                sites.all.push(Site { place, form });
            }
        }
        sites
    }

    fn innermost(&self, place: &Range<usize>, fits: impl Fn(&Site) -> bool) -> Option<usize> {
        self.all
            .iter()
            .rposition(|site| holds(&site.place, place) && fits(site))
    }

    /// Where a patch is chosen. None if it changes what lies outside all functions.
    pub fn switches(&self, patch: &Patch) -> Option<Vec<usize>> {
        let places = patch.places();
        let mut found: Vec<usize> = places
            .iter()
            .map(|it| self.innermost(it, |_| true))
            .collect::<Option<_>>()?;
        found.sort_unstable();
        found.dedup();
        Some(found)
    }

    /// How much of the text a patch's version repeats.
    pub fn copied_bytes(&self, patch: &Patch) -> usize {
        let sites = self.switches(patch).unwrap_or_default();
        sites.into_iter().map(|at| self.all[at].place.len()).sum()
    }

    /// The statements of which one must run for the patch to matter. None if that is not known.
    pub fn statements(&self, patch: &Patch) -> Option<Vec<usize>> {
        let is_statement = |site: &Site| !matches!(site.form, Form::Expression { .. });
        let first_of = |place: &Range<usize>| {
            let leading = self.all.iter().position(|site| {
                site.place.start == place.start && holds(place, &site.place) && is_statement(site)
            });
            leading.or_else(|| self.innermost(place, is_statement))
        };
        patch.places().iter().map(first_of).collect()
    }
}

fn is_constant<'a>(source: &Source<'a>, node: Node<'a>) -> bool {
    function_of(node).is_some_and(|it| {
        source
            .text(it)
            .split('(')
            .next()
            .is_some_and(|head| head.contains("constexpr"))
    })
}

/// Labels may stand once in a function, and a pattern's variables outlive their `if`.
fn can_copy<'a>(source: &Source<'a>, node: Node<'a>) -> bool {
    if source.syntax != Syntax::Java {
        return !is_constant(source, node)
            && !source
                .within(node)
                .any(|it| it.kind() == "labeled_statement");
    }
    let tested = if role(node) == Role::Block {
        None
    } else {
        field(node, "condition").or(Some(node))
    };
    let binds = |it: Node<'a>| it.kind() == "instanceof_expression" && field(it, "name").is_some();
    node.parent()
        .is_some_and(|it| !["labeled_statement", "switch_rule"].contains(&it.kind()))
        && !tested.is_some_and(|it| source.within(it).any(binds))
}

fn statement_form<'a>(source: &Source<'a>, node: Node<'a>) -> Option<Form> {
    let parent = node.parent()?;
    if source.is_python() {
        return (role(node).is_statement() && node.kind() != "elif_clause")
            .then_some(Form::Statement);
    }
    match role(node) {
        _ if node.kind() == "constructor_body" || parent.kind() == "switch_statement" => None,
        Role::Block if role(parent) == Role::Function => Some(Form::FunctionBody {
            returns_value: source.code.field(parent, "type") != "void",
        }),
        // The blocks of `try`, `catch` and lambdas keep their braces, since a site adds its own.
        Role::Block => function_of(node).map(|_| Form::Statement),
        _ if node.kind() == "switch_expression" && parent_role(node) == Role::Block => {
            Some(Form::Statement)
        }
        other if other.is_statement() && !is_field(node, &["initializer"]) => {
            function_of(node).map(|_| Form::Statement)
        }
        _ => None,
    }
}

fn expression_form<'a>(source: &Source<'a>, node: Node<'a>) -> Option<Form> {
    let parent = node.parent().filter(|_| !source.is_python())?;
    let statement = if role(parent) == Role::Parentheses {
        parent.parent()?
    } else {
        parent
    };
    let is_java = source.syntax == Syntax::Java;
    let lead = if source.condition(statement) == Some(node) && role(node) != Role::Declaration {
        if is_java { "" } else { "!!" }.to_owned()
    } else if is_field(node, &["value"]) && parent.kind().ends_with("_declarator") {
        let declaration = parent
            .parent()
            .filter(|it| role(*it) == Role::Declaration)?;
        let type_name = source.code.field(declaration, "type");
        let is_plain =
            parent.named_child(0)?.kind() == "identifier" && field(parent, "dimensions").is_none();
        let is_listed = node.kind().contains("initializer") || role(node) == Role::Arguments;
        if !is_plain
            || is_listed
            || !is_number(type_name)
            || ["static", "const", "final"]
                .iter()
                .any(|it| source.text(declaration).starts_with(it))
        {
            return None;
        }
        format!("({type_name})")
    } else {
        return None;
    };
    function_of(node).map(|_| Form::Expression { lead })
}

/// Java's locals all get a value, and its fields may be set twice or never.
fn allowance<'a>(source: &Source<'a>, node: Node<'a>) -> Option<Edit> {
    let declaration = node
        .parent()
        .filter(|_| node.kind() == "variable_declarator" && field(node, "value").is_none())?;
    let modifiers = declaration
        .named_child(0)
        .filter(|it| it.kind() == "modifiers");
    if let Some(word) =
        modifiers.and_then(|it| it.children(&mut it.walk()).find(|it| it.kind() == "final"))
    {
        return Some(Edit::new(word.byte_range(), ""));
    }
    let value = match source.code.field(declaration, "type") {
        _ if field(node, "dimensions").is_some() => "null",
        "boolean" => "false",
        "int" | "long" | "short" | "byte" | "char" | "float" | "double" => "0",
        _ => "null",
    };
    (role(declaration) == Role::Declaration)
        .then(|| Edit::insert(node.end_byte(), format!(" = {value}")))
}
