//! What is left of a program without its comments, its layout and the names that its author chose.

use super::code::Code;
use super::facts::Facts;
use crate::digest::Digest;
use std::collections::{BTreeSet, HashMap, HashSet};
use tree_sitter::Node;

/// Equal for programs that differ in nothing else. `None` if some file cannot be parsed.
pub fn of(texts: &[&str], facts: &'static Facts) -> Option<String> {
    let files = Vec::from_iter(texts.iter().map(|text| Code::parse(text, facts)));
    let chosen = HashSet::from_iter(files.iter().flat_map(chosen_names));
    let shapes = files.iter().map(|code| of_file(code, &chosen));
    let shapes: BTreeSet<String> = shapes.collect::<Option<_>>()?;
    Some(Digest::default().add_value(&shapes).finish())
}

fn of_file(code: &Code, chosen: &HashSet<&str>) -> Option<String> {
    code.root()?;
    let (mut digest, mut numbers) = (Digest::default(), HashMap::new());
    let (mut remarks, mut block_edges) = (Vec::new(), Vec::new());
    code.walk(|node, _| {
        // Python's docstrings are comments, and its layout is part of the program.
        let only = node.child(0).filter(|_| node.child_count() == 1);
        if node.kind() == "expression_statement" && only.is_some_and(|it| it.kind() == "string") {
            remarks.push(node.byte_range());
        } else if node.kind() == "block" {
            block_edges.push(node.end_byte());
        }
        true
    });
    block_edges.sort_unstable();
    for token in code.tokens() {
        let next = remarks.partition_point(|remark| remark.end <= token.at);
        if remarks
            .get(next)
            .is_some_and(|remark| remark.contains(&token.at))
        {
            continue;
        }
        digest.add(
            block_edges
                .partition_point(|end| *end <= token.at)
                .to_le_bytes(),
        );
        let count = numbers.len();
        match chosen.contains(token.text) {
            true => digest.add(format!("\0{}", numbers.entry(token.text).or_insert(count))),
            false => digest.add(token.text),
        };
    }
    Some(digest.finish())
}

/// Those that the program declares or assigns. A library's names, such as `min` and `max`, stay.
fn chosen_names<'a>(code: &Code<'a>) -> Vec<&'a str> {
    let mut names = Vec::new();
    code.walk(|node, ancestors| {
        let is_name = node.kind().ends_with("identifier") && node.child_count() == 0;
        if is_name
            && ancestors
                .last()
                .is_some_and(|parent| declares(*parent, node))
        {
            names.push(code.text_of(node));
        }
        true
    });
    names
}

/// The grammars agree well enough on these words.
fn declares(parent: Node, name: Node) -> bool {
    let has = |words: &[&str]| words.iter().any(|word| parent.kind().contains(word));
    let is_field = |field| parent.child_by_field_name(field) == Some(name);
    let definitions = [
        "decla",
        "defin",
        "_def",
        "_item",
        "specifier",
        "enum",
        "parameter",
        "for_",
        "variant",
    ];
    is_field("declarator")
        || is_field("pattern")
        || (is_field("name") && has(&definitions) && !has(&["import"]))
        || (is_field("left") && has(&["assignment", "for_"]))
        || (is_field("attribute") && parent.next_sibling().is_some_and(|next| next.kind() == "="))
        || has(&[
            "parameters",
            "_params",
            "pattern_list",
            "tuple_pattern",
            "as_pattern_target",
        ])
        || has(&["typed_parameter", "reference_declarator"])
}

#[cfg(test)]
mod tests {
    use crate::language::named;

    #[test]
    fn names_comments_and_layout_are_no_part_of_a_shape() {
        let c = "int twice(int n) { int r = n * 2; return abs(r); }";
        let python = "def f(a):\n    for x in a:\n        y = min(x)\n    print(y)\n";
        let java = "class A { int f(int a) { int b = a; return Math.min(a, b); } }";
        for (language, one, other, is_alike) in [
            (
                "c",
                c,
                "/* mine */ int d(int k)\n{\n  int x=k*2; // so\n  return abs(x);\n}",
                true,
            ),
            (
                "c",
                c,
                "int twice(int n) { int r = n * 3; return abs(r); }",
                false,
            ),
            (
                "c",
                c,
                "int twice(int n) { int r = n * 2; return abs(n); }",
                false,
            ),
            (
                "c",
                c,
                "int twice(int n) { int r = n * 2; return labs(r); }",
                false,
            ),
            (
                "python",
                python,
                "def g(b):\n  'doc'\n  for i in b:\n    z=min(i) # c\n\n  print(z)",
                true,
            ),
            (
                "python",
                python,
                &python.replace("    print", "        print"),
                false,
            ),
            ("python", python, &python.replace("min", "max"), false),
            (
                "java",
                java,
                "class B{int g(int x){int y=x;return Math.min(x,y);}}",
                true,
            ),
            ("java", java, &java.replace("min", "max"), false),
            (
                "rust",
                "fn f(a: u8) -> u8 { let b = a; b }",
                "fn g(x:u8)->u8{let y=x;y}",
                true,
            ),
            (
                "javascript",
                "function f(a) { let b = a }",
                "function g(x){let y=x}",
                true,
            ),
        ] {
            let shape = |text| super::of(&[text], named(language).unwrap().facts()).unwrap();
            assert_eq!(shape(one) == shape(other), is_alike, "{other}");
        }
    }
}
