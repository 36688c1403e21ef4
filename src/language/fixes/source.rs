//! A parsed file, with one name for each thing that the four grammars name differently.

use super::patch::Syntax;
use crate::language::Code;
use tree_sitter::Node;

/// A file that nests deeper than this is not searched.
const DEEPEST: usize = 150;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Function,
    /// It holds a list of statements.
    Block,
    Case,
    If,
    While,
    For,
    ForEach,
    Return,
    Jump,
    Declaration,
    /// An expression as a statement.
    Simple,
    OtherStatement,
    Binary,
    Not,
    Assignment,
    Update,
    Ternary,
    Call,
    Arguments,
    Index,
    Field,
    Parentheses,
    Name,
    Number,
    Character,
    Text,
    Truth,
    Other,
}

pub fn role(node: Node<'_>) -> Role {
    match node.kind() {
        "function_definition" | "method_declaration" | "constructor_declaration" => Role::Function,
        "compound_statement" | "block" | "constructor_body" | "module" => Role::Block,
        "case_statement" | "switch_block_statement_group" => Role::Case,
        "if_statement" | "elif_clause" => Role::If,
        "while_statement" | "do_statement" => Role::While,
        "for_statement" if node.child_by_field_name("right").is_none() => Role::For,
        "for_statement" | "for_range_loop" | "enhanced_for_statement" => Role::ForEach,
        "return_statement" => Role::Return,
        "break_statement" | "continue_statement" => Role::Jump,
        "declaration" | "local_variable_declaration" => Role::Declaration,
        "expression_statement" => Role::Simple,
        "binary_expression" | "binary_operator" | "boolean_operator" | "comparison_operator" => {
            Role::Binary
        }
        "not_operator" | "unary_expression" | "unary_operator" => Role::Not,
        "assignment_expression" | "assignment" | "augmented_assignment" => Role::Assignment,
        "update_expression" => Role::Update,
        "conditional_expression" | "ternary_expression" => Role::Ternary,
        "call_expression" | "method_invocation" | "call" => Role::Call,
        "argument_list" => Role::Arguments,
        "subscript_expression" | "array_access" | "subscript" => Role::Index,
        "field_expression" | "field_access" | "attribute" => Role::Field,
        "parenthesized_expression" | "condition_clause" => Role::Parentheses,
        "identifier" => Role::Name,
        "number_literal" | "decimal_integer_literal" | "decimal_floating_point_literal" => {
            Role::Number
        }
        "integer" | "float" => Role::Number,
        "char_literal" | "character_literal" => Role::Character,
        "string_literal" | "string" => Role::Text,
        "true" | "false" => Role::Truth,
        kind if kind.ends_with("_statement") => Role::OtherStatement,
        _ => Role::Other,
    }
}

impl Role {
    pub fn is_loop(self) -> bool {
        matches!(self, Self::While | Self::For | Self::ForEach)
    }

    pub fn is_statement(self) -> bool {
        use Role::*;
        self.is_loop() || matches!(self, If | Return | Jump | Simple | OtherStatement)
    }
}

pub fn parent_role(node: Node<'_>) -> Role {
    node.parent().map_or(Role::Other, role)
}

pub fn ancestors(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.parent(), Node::parent)
}

pub fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.child_by_field_name(name)
}

/// Whether the node is its parent's field of one of these names.
pub fn is_field(node: Node<'_>, names: &[&str]) -> bool {
    let is_named = |parent| names.iter().any(|name| field(parent, name) == Some(node));
    node.parent().is_some_and(is_named)
}

pub fn function_of(node: Node<'_>) -> Option<Node<'_>> {
    ancestors(node).find(|it| role(*it) == Role::Function)
}

pub fn loop_of(node: Node<'_>) -> Option<Node<'_>> {
    let mut inside = ancestors(node).take_while(|it| role(*it) != Role::Function);
    inside.find(|it| role(*it).is_loop())
}

/// `left operator right`, for arithmetic, comparisons and assignments alike.
#[derive(Clone, Copy)]
pub struct Operation<'a> {
    pub left: Node<'a>,
    pub operator: Node<'a>,
    pub right: Node<'a>,
}

pub struct Source<'a> {
    pub code: &'a Code<'a>,
    pub syntax: Syntax,
    /// The named ones, in the order of the text.
    pub nodes: Vec<Node<'a>>,
}

impl<'a> Source<'a> {
    pub fn new(code: &'a Code<'a>, syntax: Syntax) -> Self {
        let (mut nodes, mut is_too_deep) = (Vec::new(), false);
        code.walk(|node, ancestors| {
            is_too_deep |= ancestors.len() > DEEPEST;
            let is_code = node.is_named() && !node.kind().ends_with("comment");
            nodes.extend(is_code.then_some(node));
            is_code && !is_too_deep && !node.kind().contains("import")
        });
        if is_too_deep {
            nodes.clear();
        }
        Self {
            code,
            syntax,
            nodes,
        }
    }

    pub fn is_python(&self) -> bool {
        self.syntax == Syntax::Python
    }

    pub fn text(&self, node: Node<'_>) -> &'a str {
        self.code.text_of(node)
    }

    pub fn children(&self, node: Node<'a>) -> Vec<Node<'a>> {
        self.code.children(node)
    }

    pub fn with_role(&self, wanted: Role) -> impl Iterator<Item = Node<'a>> + '_ {
        let nodes = self.nodes.iter().copied();
        nodes.filter(move |node| role(*node) == wanted)
    }

    /// The node, and all that it holds.
    pub fn within(&self, outer: Node<'a>) -> impl Iterator<Item = Node<'a>> + '_ {
        let first = self
            .nodes
            .partition_point(|it| it.start_byte() < outer.start_byte());
        let later = self.nodes[first..].iter().copied();
        later
            .take_while(move |it| it.start_byte() < outer.end_byte())
            .filter(move |it| it.end_byte() <= outer.end_byte())
    }

    pub fn operation(&self, node: Node<'a>) -> Option<Operation<'a>> {
        let [left, right] = self.children(node)[..] else {
            return None;
        };
        let operator = left.next_sibling().filter(|it| !it.is_named())?;
        matches!(role(node), Role::Binary | Role::Assignment).then_some(Operation {
            left,
            operator,
            right,
        })
    }

    /// Empty for what is no operation.
    pub fn operator(&self, node: Node<'a>) -> &'a str {
        self.operation(node).map_or("", |it| self.text(it.operator))
    }

    pub fn is_comparison(&self, node: Node<'a>) -> bool {
        ["<", "<=", ">", ">=", "==", "!="].contains(&self.operator(node))
    }

    pub fn without_parentheses(&self, mut node: Node<'a>) -> Node<'a> {
        while let (Role::Parentheses, &[inner]) = (role(node), &self.children(node)[..]) {
            node = inner;
        }
        node
    }

    /// What an `if` or a loop tests, inside the parentheses that belong to the statement.
    pub fn condition(&self, statement: Node<'a>) -> Option<Node<'a>> {
        let whole = field(statement, "condition")?;
        match (role(statement), role(whole), &self.children(whole)[..]) {
            (Role::If | Role::While, Role::Parentheses, &[inner]) => Some(inner),
            (Role::If | Role::While, Role::Parentheses, _) => None,
            (Role::If | Role::While | Role::For, ..) => Some(whole),
            _ => None,
        }
    }

    pub fn body(&self, statement: Node<'a>) -> Option<Node<'a>> {
        field(statement, "body").or_else(|| field(statement, "consequence"))
    }

    /// Those of a block or a `case`; or the statement itself.
    pub fn statements(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let mut all = match role(node) {
            Role::Block | Role::Case => self.children(node),
            _ => return vec![node],
        };
        all.retain(|it| it.kind() != "switch_label" && Some(*it) != field(node, "value"));
        all
    }

    pub fn next_statement(&self, statement: Node<'a>) -> Option<Node<'a>> {
        let mut later =
            std::iter::successors(statement.next_named_sibling(), Node::next_named_sibling);
        let is_listed = matches!(parent_role(statement), Role::Block | Role::Case);
        later.find(|it| is_listed && !it.kind().ends_with("comment"))
    }

    /// The last part of the name that is called: `sqrt` for `Math.sqrt(x)`.
    pub fn callee(&self, call: Node<'a>) -> Option<Node<'a>> {
        let whole = field(call, "function").or_else(|| field(call, "name"))?;
        let mut last = ["attribute", "field", "name"].iter();
        let name = last.find_map(|it| field(whole, it)).unwrap_or(whole);
        (role(call) == Role::Call).then_some(name)
    }

    pub fn callee_name(&self, call: Node<'a>) -> &'a str {
        self.callee(call).map_or("", |name| self.text(name))
    }

    pub fn arguments(&self, call: Node<'a>) -> Vec<Node<'a>> {
        let list = field(call, "arguments").filter(|it| role(*it) == Role::Arguments);
        list.map_or(Vec::new(), |list| self.children(list))
    }

    /// What stands between the brackets.
    pub fn index(&self, node: Node<'a>) -> Option<Node<'a>> {
        let listed = || field(node, "indices")?.named_child(0);
        field(node, "index")
            .or_else(|| field(node, "subscript"))
            .or_else(listed)
    }

    /// The white space at the start of the node's first line.
    pub fn indent(&self, node: Node<'_>) -> &'a str {
        let line = self.line_before(node);
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn starts_line(&self, node: Node<'_>) -> bool {
        self.line_before(node).trim().is_empty()
    }

    fn line_before(&self, node: Node<'_>) -> &'a str {
        let before = &self.code.text[..node.start_byte()];
        before.rsplit('\n').next().unwrap_or_default()
    }

    /// Its text, in parentheses unless it binds tightly.
    pub fn operand(&self, node: Node<'a>) -> String {
        match role(node) {
            Role::Binary | Role::Assignment | Role::Ternary => format!("({})", self.text(node)),
            _ => self.text(node).to_owned(),
        }
    }

    /// An expression as a statement.
    pub fn statement(&self, expression: impl std::fmt::Display) -> String {
        format!("{expression}{}", if self.is_python() { "" } else { ";" })
    }

    pub fn has_effects(&self, node: Node<'a>) -> bool {
        let is_query = |call| ["strlen", "len", "size", "length"].contains(&self.callee_name(call));
        self.within(node).any(|it| match role(it) {
            Role::Call => !is_query(it),
            other => matches!(other, Role::Assignment | Role::Update),
        })
    }
}
