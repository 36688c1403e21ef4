//! A Java file's package, imports, classes and members, with their places.

use crate::language::paths::folder;
use crate::language::{self, Code, words};
use std::collections::HashSet;
use std::iter::successors;
use std::ops::Range;
use tree_sitter::Node;

/// Classes inside more classes than this are not read.
const DEEPEST: usize = 8;

#[derive(Default)]
pub struct JavaFile {
    pub text: String,
    pub package: Option<Clause>,
    pub imports: Vec<Clause>,
    /// The outermost ones.
    pub classes: Vec<Class>,
    /// Every word of it. Those in strings count, since reflection names classes there.
    pub words: HashSet<String>,
    /// Those outside strings and comments.
    pub names: HashSet<String>,
}

/// `package a.b;` or `import a.b.*;`.
pub struct Clause {
    pub name: String,
    pub range: Range<usize>,
}

/// Or an interface, an enum or a record.
pub struct Class {
    pub name: String,
    pub range: Range<usize>,
    pub modifiers: Modifiers,
    /// The simple names of what it extends and implements.
    pub parents: Vec<String>,
    pub members: Vec<Member>,
    pub inner: Vec<Class>,
}

/// A method, or one variable of a field.
pub struct Member {
    pub name: String,
    pub range: Range<usize>,
    pub modifiers: Modifiers,
    /// The simple names of a method's parameter types. None for a field.
    pub parameters: Option<Vec<String>>,
}

#[derive(Default)]
pub struct Modifiers {
    pub is_abstract: bool,
    pub is_static: bool,
    pub is_private: bool,
    pub annotations: Vec<Annotation>,
}

pub struct Annotation {
    /// Without its package.
    pub name: String,
    pub arguments: String,
    pub range: Range<usize>,
}

impl JavaFile {
    pub fn read(text: &str) -> Self {
        let java = language::named("java").expect("a built-in language");
        let code = Code::parse(text, java.facts());
        let mut file = Self {
            text: text.to_owned(),
            words: words(text).map(str::to_owned).collect(),
            names: java.outline("", &code).uses,
            ..Self::default()
        };
        for node in code.top_level() {
            match node.kind() {
                "package_declaration" => file.package = Some(clause(&code, node)),
                "import_declaration" => file.imports.push(clause(&code, node)),
                _ => file.classes.extend(Class::read(&code, node, 0)),
            }
        }
        file
    }

    /// Empty for the unnamed package.
    pub fn package_name(&self) -> &str {
        self.package.as_ref().map_or("", |it| &it.name)
    }

    /// With a final `/`, unless it is empty.
    pub fn package_folder(&self) -> String {
        String::from_iter(
            self.package_name()
                .split_terminator('.')
                .flat_map(|it| [it, "/"]),
        )
    }

    /// The folder of this file's `path`, without those of its package.
    pub fn source_root<'a>(&self, path: &'a str) -> &'a str {
        let root = folder(path).strip_suffix(&self.package_folder());
        root.filter(|root| root.is_empty() || root.ends_with('/'))
            .unwrap_or(folder(path))
    }

    pub fn qualified(&self, class: &Class) -> String {
        match self.package_name() {
            "" => class.name.clone(),
            package => format!("{package}.{}", class.name),
        }
    }

    pub fn qualified_names(&self) -> impl Iterator<Item = String> {
        self.classes.iter().map(|class| self.qualified(class))
    }

    pub fn uses_junit(&self) -> bool {
        self.imports.iter().any(|it| it.name.contains("junit."))
    }
}

fn clause(code: &Code<'_>, node: Node<'_>) -> Clause {
    let pieces = code.children(node).into_iter();
    let pieces = pieces.filter(|piece| !piece.kind().ends_with("annotation"));
    let name = Vec::from_iter(pieces.map(|piece| code.text_of(piece))).join(".");
    Clause {
        name: name.replace(char::is_whitespace, ""),
        range: node.byte_range(),
    }
}

/// With the comments above it, and one that ends its last line: they may tell what a hidden test does.
fn with_comments(node: Node<'_>) -> Range<usize> {
    let is_comment = |it: &Node<'_>| it.kind().ends_with("comment");
    let trails = |it: &Node<'_>| {
        let before = it.prev_sibling();
        before.is_some_and(|before| before.end_position().row == it.start_position().row)
    };
    let above = successors(node.prev_sibling(), Node::prev_sibling);
    let first = above.take_while(|it| is_comment(it) && !trails(it)).last();
    let last = node
        .next_sibling()
        .filter(|it| is_comment(it) && trails(it));
    first.unwrap_or(node).start_byte()..last.unwrap_or(node).end_byte()
}

impl Class {
    fn read(code: &Code<'_>, node: Node<'_>, depth: usize) -> Option<Self> {
        let kind = node.kind().strip_suffix("_declaration")?;
        let kinds = ["class", "interface", "enum", "record", "annotation_type"];
        if !kinds.contains(&kind) || depth > DEEPEST {
            return None;
        }
        let mut modifiers = Modifiers::read(code, node);
        modifiers.is_abstract |= kind == "interface";
        let children = code.children(node).into_iter();
        let parents = children
            .filter(|it| {
                matches!(
                    it.kind(),
                    "superclass" | "super_interfaces" | "extends_interfaces"
                )
            })
            .flat_map(|clause| code.children(clause))
            .flat_map(|it| match it.kind() {
                "type_list" => code.children(it),
                _ => vec![it],
            });
        let body = code.children(node.child_by_field_name("body")?);
        Some(Self {
            name: code.field(node, "name").to_owned(),
            range: with_comments(node),
            modifiers,
            parents: parents.map(|it| simple_name(code.text_of(it))).collect(),
            members: body.iter().flat_map(|it| Member::read(code, *it)).collect(),
            inner: (body.iter())
                .filter_map(|it| Self::read(code, *it, depth + 1))
                .collect(),
        })
    }

    /// This class, and all those inside it.
    pub fn with_inner(&self) -> Vec<&Self> {
        let inner = self.inner.iter().flat_map(Self::with_inner);
        std::iter::once(self).chain(inner).collect()
    }

    /// Those on it and on its members.
    pub fn annotations(&self) -> impl Iterator<Item = &Annotation> {
        let of_members = self.members.iter().flat_map(|it| &it.modifiers.annotations);
        self.modifiers.annotations.iter().chain(of_members)
    }
}

impl Member {
    fn read(code: &Code<'_>, node: Node<'_>) -> Vec<Self> {
        let member = |named: Node<'_>, parameters| Self {
            name: code.field(named, "name").to_owned(),
            range: with_comments(node),
            modifiers: Modifiers::read(code, node),
            parameters,
        };
        match node.kind() {
            "method_declaration" => {
                let list = node.child_by_field_name("parameters");
                let parameters = list.map_or(Vec::new(), |list| code.children(list));
                let types = parameters.into_iter().map(|it| parameter_type(code, it));
                vec![member(node, Some(types.collect()))]
            }
            "field_declaration" => (code.children(node).into_iter())
                .filter(|child| child.kind() == "variable_declarator")
                .map(|variable| member(variable, None))
                .collect(),
            _ => Vec::new(),
        }
    }
}

impl Modifiers {
    fn read(code: &Code<'_>, declaration: Node<'_>) -> Self {
        let first = declaration.named_child(0);
        let Some(node) = first.filter(|it| it.kind() == "modifiers") else {
            return Self::default();
        };
        let has = |keyword| (node.children(&mut node.walk())).any(|it| it.kind() == keyword);
        let annotation = |node: Node<'_>| Annotation {
            name: simple_name(code.field(node, "name")),
            arguments: code.field(node, "arguments").to_owned(),
            range: node.byte_range(),
        };
        Self {
            is_abstract: has("abstract"),
            is_static: has("static"),
            is_private: has("private"),
            annotations: code.children(node).into_iter().map(annotation).collect(),
        }
    }
}

/// As `Class.getSimpleName` gives it.
fn parameter_type(code: &Code<'_>, parameter: Node<'_>) -> String {
    let mut children = code.children(parameter).into_iter();
    let written = children.find(|child| child.kind() != "modifiers");
    let brackets = match parameter.kind() {
        "spread_parameter" => "[]",
        _ => code.field(parameter, "dimensions"),
    };
    simple_name(written.map_or("", |it| code.text_of(it))) + brackets
}

/// `Entry[]` for `Map.Entry<K, V>[]`.
fn simple_name(written: &str) -> String {
    let plain = match (written.find('<'), written.rfind('>')) {
        (Some(from), Some(to)) => format!("{}{}", &written[..from], &written[to + 1..]),
        _ => written.to_owned(),
    };
    let last = plain.rsplit('.').next().unwrap_or_default();
    last.replace(char::is_whitespace, "")
}
