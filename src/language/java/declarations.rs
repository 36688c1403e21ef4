//! What one Java file declares.

use crate::language::{Code, words};
use tree_sitter::Node;

pub const TYPES: [&str; 5] = [
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
/// A `main` is not looked for inside more nodes than this.
const DEEPEST: usize = 32;

#[derive(Default)]
pub struct Declarations {
    pub package: Option<String>,
    /// The outermost classes, interfaces and the like.
    pub types: Vec<String>,
    pub public_type: Option<String>,
    /// Whether `main` stands outside any class, which makes the file a class of its own name.
    pub is_compact: bool,
    pub main: Option<Main>,
}

pub struct Main {
    /// Its binary name, as in `Outer$Inner`. None for the class that has the file's name.
    pub class: Option<String>,
    /// Whether it is static and takes arguments, as it had to before Java 25.
    pub is_classic: bool,
}

pub fn has_modifier(code: &Code<'_>, node: Node<'_>, word: &str) -> bool {
    let modifiers = node
        .named_child(0)
        .filter(|first| first.kind() == "modifiers");
    modifiers.is_some_and(|modifiers| words(code.text_of(modifiers)).any(|one| one == word))
}

impl Declarations {
    pub fn read(code: &Code<'_>) -> Self {
        let (mut file, mut mains) = (Self::default(), Vec::new());
        code.walk(|node, ancestors| {
            let classes = || {
                ancestors
                    .iter()
                    .filter(|outer| TYPES.contains(&outer.kind()))
            };
            let name = || code.field(node, "name").to_owned();
            match node.kind() {
                "package_declaration" => {
                    let name = code.children(node).pop().map(|name| code.text_of(name));
                    file.package = name.map(|name| name.replace(char::is_whitespace, ""));
                }
                kind if TYPES.contains(&kind) && classes().next().is_none() => {
                    if has_modifier(code, node, "public") {
                        file.public_type.get_or_insert_with(name);
                    }
                    file.types.push(name());
                }
                "method_declaration" if name() == "main" && code.field(node, "type") == "void" => {
                    let names: Vec<&str> =
                        classes().map(|class| code.field(*class, "name")).collect();
                    // A class that fails to parse leaves its methods outside.
                    file.is_compact |= ancestors.len() == 1
                        && !(code.has_errors() && code.has_tokens(&["public", "class"]));
                    mains.push(Main {
                        class: (!names.is_empty()).then(|| names.join("$")),
                        is_classic: has_modifier(code, node, "static")
                            && code.field(node, "parameters").contains("String"),
                    });
                }
                _ => {}
            }
            ancestors.len() < DEEPEST && node.kind() != "block"
        });
        if code.root().is_none() {
            let mut lines = code.text.lines();
            let declared = lines.find_map(|line| line.strip_prefix("package ")?.split_once(';'));
            file.package = declared.map(|(name, _)| name.trim().to_owned());
        }
        if mains.is_empty() && code.has_errors() && code.has_tokens(&["void", "main", "("]) {
            mains.push(Main {
                class: None,
                is_classic: true,
            });
        }
        let rank = |main: &Main| {
            (
                main.class.is_some(),
                !main.is_classic,
                main.class != file.public_type,
            )
        };
        file.main = mains.into_iter().min_by_key(rank);
        file
    }

    pub fn qualified(&self, class: &str) -> String {
        let package = self.package.as_ref();
        package.map_or(class.to_owned(), |package| format!("{package}.{class}"))
    }
}
