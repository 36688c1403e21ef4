//! Rewrites a program so that it says where it first reads memory that was never set.

use super::unset::{Local, Shape, unset_locals};
use crate::language::source_line::{Explanation, ReadProbe, SourceLine, line_number};
use crate::language::{Code, Edit, Facts, Sources, edited};
use crate::model::{DiagnosisKind, Message, msg};
use crate::text;
use tree_sitter::Node;

const MOST_READS: usize = 2000;
/// They read every string that they are given.
const TEXT_READERS: [&str; 8] = [
    "printf", "puts", "fputs", "fprintf", "strlen", "strcmp", "strcat", "atoi",
];

pub fn read_probe(sources: &Sources, facts: &'static Facts) -> Option<ReadProbe> {
    let (mut probed, mut reads) = (sources.clone(), Vec::new());
    for (path, text) in sources.own() {
        // Saved as UTF-8, a file in another encoding would behave otherwise for that reason alone.
        if !sources.compiled.contains(path) || text.as_bytes() != sources.files[path] {
            continue;
        }
        let code = Code::parse(&text, facts);
        let file = File {
            locals: unset_locals(&code),
            macros: Vec::from_iter(
                (code.nodes(&["preproc_function_def"]).iter()).map(|it| code.field(*it, "name")),
            ),
            has_references: facts.also_builds.is_some(),
            code: &code,
        };
        let mut edits = Vec::new();
        code.walk(|node, ancestors| {
            if let Some(Read { check, advice }) = file.read_at(node, ancestors) {
                let call = format!(" {check}({}, ", reads.len());
                edits.push(Edit::insert(node.start_byte(), call));
                edits.push(Edit::insert(node.end_byte(), ")"));
                let place = SourceLine::at(path, &text, node.start_byte());
                let kind = Some(DiagnosisKind::Uninitialised);
                reads.push(Explanation::new(kind, advice, place));
            }
            reads.len() < MOST_READS && node.kind() != "sizeof_expression"
        });
        if !edits.is_empty() {
            let whole = with_checks(path, &edited(&text, edits));
            probed.files.insert(path.clone(), whole.into());
        }
    }
    (!reads.is_empty()).then_some(ReadProbe {
        sources: probed,
        reads,
    })
}

fn with_checks(path: &str, text: &str) -> String {
    let (checks, mark) = (include_str!("read_probe.h"), ReadProbe::MARK);
    let path = path.replace('\\', r"\\").replace('"', "\\\"");
    format!(
        "{checks}#line 1 \"{path}\"\n{text}\n\n#include <stdio.h>\n\
         static void judge_report(int judge_number) {{\n\
             static int judge_count;\n\
             if (!judge_count++) fprintf(stderr, \"\\n{mark}%d\\n\", judge_number);\n\
         }}\n"
    )
}

struct File<'a> {
    code: &'a Code<'a>,
    locals: Vec<Local<'a>>,
    /// They may set what they are given.
    macros: Vec<&'a str>,
    /// Whether any function may do so.
    has_references: bool,
}

struct Read {
    /// A macro of read_probe.h.
    check: &'static str,
    advice: Message,
}

impl File<'_> {
    fn read_at(&self, node: Node<'_>, ancestors: &[Node<'_>]) -> Option<Read> {
        let name = self.code.text_of(node);
        let parent = *ancestors.last()?;
        let has_parts = || self.locals.iter().any(|it| it.shape != Shape::Number);
        let advice = match node.kind() {
            "identifier" => {
                let mut locals = self.locals.iter();
                let local =
                    locals.rfind(|it| it.name == name && it.scope.contains(&node.start_byte()))?;
                match local.shape {
                    Shape::Number => self.variable_advice(local, node),
                    Shape::Text if self.is_read_as_text(node, ancestors) => {
                        return Some(Read {
                            check: "JUDGE_TEXT",
                            advice: msg!("advice-unterminated", name = name),
                        });
                    }
                    _ => return None,
                }
            }
            "subscript_expression" | "field_expression" if has_parts() => {
                let is_changed = parent.kind() == "update_expression"
                    || (parent.kind() == "assignment_expression" && parent.child(0) == Some(node));
                let name = text::snippet(name);
                if is_changed || node.kind() == "field_expression" {
                    msg!("advice-unset-part", name = name)
                } else if self.code.field(parent, "right") == r"'\0'" {
                    let array = text::snippet(self.code.field(node, "argument"));
                    msg!("advice-unterminated", name = array)
                } else {
                    msg!("advice-unset-element", name = name)
                }
            }
            _ => return None,
        };
        let check = "JUDGE_READ";
        self.is_read(node, ancestors)
            .then_some(Read { check, advice })
    }

    fn variable_advice(&self, local: &Local<'_>, node: Node<'_>) -> Message {
        let (text, name) = (self.code.text, local.name);
        let before = &text[local.scope.start..node.start_byte()];
        let read = before.rmatch_indices(name).find(|(at, _)| {
            let line = before[..*at].rsplit('\n').next().unwrap_or("").trim_end();
            let goes_on = |c: char| c.is_alphanumeric() || c == '_';
            !before[at + name.len()..].starts_with(goes_on)
                && ((line.ends_with('&') && line.contains("scanf")) || line.ends_with(">>"))
        });
        let line = |offset: usize| line_number(text, local.scope.start + offset);
        match read {
            Some((at, _)) => msg!("advice-unset-input", name = name, read = line(at)),
            None => msg!("advice-unset", name = name, declared = line(0)),
        }
    }

    /// The function to which the innermost of these nodes passes arguments.
    fn callee(&self, ancestors: &[Node<'_>]) -> Option<&str> {
        match ancestors {
            [.., call, list] if list.kind() == "argument_list" => {
                Some(self.code.field(*call, "function"))
            }
            _ => None,
        }
    }

    fn is_read_as_text(&self, node: Node<'_>, ancestors: &[Node<'_>]) -> bool {
        let is_first = node.prev_named_sibling().is_none();
        let is_printed = |it: &Node<'_>| self.code.field(*it, "operator") == "<<";
        match self.callee(ancestors) {
            Some("strcpy") => !is_first,
            Some(name) => TEXT_READERS.contains(&name),
            None => ancestors.last().is_some_and(is_printed),
        }
    }

    /// Whether the node's value is surely used, where it might instead be set.
    fn is_read(&self, node: Node<'_>, ancestors: &[Node<'_>]) -> bool {
        let Some((&parent, outer)) = ancestors.split_last() else {
            return false;
        };
        let is = |field| parent.child_by_field_name(field) == Some(node);
        let operator = self.code.field(parent, "operator");
        match parent.kind() {
            "parenthesized_expression" => self.is_read(parent, outer),
            "assignment_expression" => is("right") || operator != "=",
            "binary_expression" => operator != ">>" || is("left"),
            "subscript_expression" => is("index"),
            "array_declarator" => is("size"),
            "init_declarator" => {
                is("value") && !self.code.field(parent, "declarator").contains('&')
            }
            "argument_list" => self.callee(ancestors).is_some_and(|name| {
                name.ends_with("printf") || !(self.has_references || self.macros.contains(&name))
            }),
            "for_statement" => is("condition"),
            "update_expression"
            | "unary_expression"
            | "conditional_expression"
            | "return_statement"
            | "subscript_argument_list"
            | "condition_clause"
            | "if_statement"
            | "while_statement"
            | "do_statement"
            | "switch_statement" => true,
            "cast_expression" => self.code.field(parent, "type") != "void",
            _ => false,
        }
    }
}
