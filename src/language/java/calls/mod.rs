//! Calls in Java: a method for each, in the student's package.

use super::declarations::{Declarations, TYPES, has_modifier};
use crate::compare::value::Dialect;
use crate::language::call_driver::{FUNCTION_PREFIX, Setup, mentions, section};
use crate::language::{CallDriver, Code, Edit, Facts, Sources, edited, words};
use crate::model::{Call, Files, Recipe};
use std::collections::{BTreeSet, HashMap};
use tree_sitter::Node;

const PACKAGES: [&str; 6] = ["util", "util.function", "util.stream", "math", "io", "time"];
/// The file, its class and that one's body, the method and its block, a declaration and its declarator.
const VARIABLE_DEPTH: usize = 7;

pub struct JavaCalls(pub &'static Facts);

/// What the program's files offer to a call.
#[derive(Default)]
struct Offered {
    /// The class that holds each of these, which a call may name without it.
    static_methods: HashMap<String, String>,
    /// Named with their class too, so that the compiler says that `static` is missing.
    instance_methods: HashMap<String, String>,
    nested: HashMap<String, String>,
    /// The outermost classes, each with its package.
    classes: Vec<(String, Option<String>)>,
    /// Whether a file of the instructor's is in a package.
    has_provided_package: bool,
}

impl Offered {
    /// Also drops the `private` of the static methods that are called.
    fn open(calls: &[&Call], sources: &mut Sources, facts: &'static Facts) -> Self {
        let mut offered = Self::default();
        let mut paths = sources.compiled.clone();
        paths.sort_by_key(|path| *path != sources.main);
        for path in paths {
            let text = sources.text(&path).into_owned();
            let code = Code::parse(&text, facts);
            let opened = offered.read(&code, calls);
            let Declarations { types, package, .. } = Declarations::read(&code);
            offered.has_provided_package |= package.is_some() && sources.foreign.contains(&path);
            offered
                .classes
                .extend(types.into_iter().map(|name| (name, package.clone())));
            if !opened.is_empty() {
                sources.files.insert(path, edited(&text, opened).into());
            }
        }
        offered
    }

    fn read(&mut self, code: &Code<'_>, calls: &[&Call]) -> Vec<Edit> {
        let mut opened = Vec::new();
        code.walk(|node, ancestors| {
            let (name, is_type) = (code.field(node, "name"), TYPES.contains(&node.kind()));
            if !(is_type || node.kind() == "method_declaration")
                || !calls.iter().any(|it| mentions(it, name))
            {
                return node.kind() != "block";
            }
            let classes = ancestors
                .iter()
                .filter(|outer| TYPES.contains(&outer.kind()));
            let class = Vec::from_iter(classes.map(|it| code.field(*it, "name"))).join(".");
            match (is_type, has_modifier(code, node, "static")) {
                _ if class.is_empty() => return true,
                (true, _) => drop(self.nested.entry(name.to_owned()).or_insert(class)),
                (false, true) => drop(self.static_methods.entry(name.to_owned()).or_insert(class)),
                (false, false) => {
                    self.instance_methods
                        .entry(name.to_owned())
                        .or_insert(class);
                    return false;
                }
            }
            if let Some(modifiers) = node.named_child(0) {
                let mut cursor = modifiers.walk();
                let private = modifiers
                    .children(&mut cursor)
                    .find(|it| it.kind() == "private");
                opened.extend(private.map(|word| Edit::new(word.byte_range(), "       ")));
            }
            is_type
        });
        opened
    }

    /// The class to put before a name in a call, if it needs one.
    fn holder(&self, code: &Code<'_>, node: Node<'_>, parent: Node<'_>) -> Option<&String> {
        let name = code.text_of(node);
        let is_bare = node
            .prev_sibling()
            .is_none_or(|before| before.kind() != ".");
        match parent.kind() == "method_invocation"
            && parent.child_by_field_name("name") == Some(node)
        {
            _ if !is_bare => None,
            true => self
                .static_methods
                .get(name)
                .or(self.instance_methods.get(name)),
            false => self.nested.get(name),
        }
    }

    fn has_class(&self, name: &str) -> bool {
        self.classes.iter().any(|(class, _)| class == name)
    }
}

fn method(call: &Call) -> String {
    let (setup, Call { id, expression, .. }) = (Setup::of(call, "import ").statements, call);
    format!(
        "static Object {FUNCTION_PREFIX}{id}() throws Throwable {{\n{setup}\nreturn JudgeValues.result(() ->\n{expression}\n); }}"
    )
}

impl JavaCalls {
    /// With the classes that the instructor left out.
    fn qualified_method(&self, call: &Call, offered: &Offered) -> String {
        let (before, after) = ("class A { ", " }");
        let text = format!("{before}{}{after}", method(call));
        let code = Code::parse(&text, self.0);
        let lambda = text.rfind("return JudgeValues.result").unwrap_or(0);
        let (mut edits, mut changed, mut copied) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
        let (mut names_own_class, mut created) = (false, None);
        let mut variables = BTreeSet::new();
        code.walk(|node, ancestors| {
            let (Some(&parent), true) = (ancestors.last(), node.kind().ends_with("identifier"))
            else {
                return true;
            };
            let (name, at) = (code.text_of(node), node.start_byte());
            let holder = offered.holder(&code, node, parent);
            edits.extend(holder.map(|class| Edit::insert(at, format!("{class}."))));
            names_own_class |= holder.is_some() || offered.has_class(name);
            let is_first = node.prev_named_sibling().is_none();
            match parent.kind() {
                "assignment_expression" | "update_expression" if at < lambda && is_first => {
                    changed.extend(variables.contains(name).then_some(name));
                }
                // Not a loop's own counter, which the call cannot see.
                "variable_declarator" if is_first && ancestors.len() == VARIABLE_DEPTH => {
                    variables.insert(name);
                }
                "generic_type" | "object_creation_expression" => created = created.or(Some(name)),
                // A lambda cannot use a variable that was assigned twice, so it gets a copy.
                _ if at > lambda
                    && changed.contains(name)
                    && node.prev_sibling().is_none_or(|it| it.kind() != ".") =>
                {
                    copied.insert(name);
                    edits.push(Edit::insert(node.end_byte(), "_"));
                }
                _ => {}
            }
            true
        });
        let copies = copied.iter().map(|name| format!("var {name}_ = {name}; "));
        edits.push(Edit::insert(lambda, String::from_iter(copies)));
        // Java's own `Stack` must not pass for the student's.
        if let Some(class) = created.filter(|_| !names_own_class) {
            edits.push(Edit::insert(
                lambda,
                format!("JudgeValues.missing(\"{class}\"); "),
            ));
        }
        let whole = edited(&text, edits);
        whole[before.len()..whole.len() - after.len()].to_owned()
    }
}

impl CallDriver for JavaCalls {
    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            declares_results: true,
            ..Dialect::STRICT
        }
    }

    fn as_file(&self, call: &Call) -> String {
        format!("class A {{ {} }}", method(call))
    }

    fn files(&self, calls: &[&Call], sources: &mut Sources, _recipe: &Recipe) -> Files {
        let offered = Offered::open(calls, sources, self.0);
        let methods = Vec::from_iter(
            calls
                .iter()
                .map(|call| self.qualified_method(call, &offered)),
        );
        let used_by = |method: &String| {
            let used = offered
                .classes
                .iter()
                .filter(|(class, _)| words(method).any(|it| it == class));
            Vec::from_iter(used)
        };
        let used = Vec::from_iter(methods.iter().map(used_by));
        let home = used
            .iter()
            .flatten()
            .next()
            .and_then(|(_, package)| package.as_ref());
        // Where all of the student's files share a package, the instructor's are all moved into it later.
        let packages = BTreeSet::from_iter(
            sources
                .own()
                .map(|(_, text)| Declarations::read(&Code::parse(&text, self.0)).package),
        );
        let package = home.filter(|_| packages.len() > 1 || offered.has_provided_package);
        let package = package.map_or(String::new(), |name| format!("package {name}; "));
        let mut imports =
            String::from_iter(PACKAGES.map(|name| format!("import java.{name}.*;\n")));
        for (call, used) in calls.iter().zip(used) {
            let elsewhere = used.iter().filter(|(_, package)| package.as_ref() != home);
            let own = elsewhere.filter_map(|(class, package)| {
                Some(format!("import {}.{class};", package.as_ref()?))
            });
            imports += &section(
                call,
                &(String::from_iter(own) + &Setup::of(call, "import ").imports),
            );
        }
        let methods = String::from_iter(
            calls
                .iter()
                .zip(&methods)
                .map(|(call, it)| section(call, it)),
        );
        let arm = |call: &&Call| format!("case \"{0}\": return {FUNCTION_PREFIX}{0}();\n", call.id);
        let arms = String::from_iter(calls.iter().map(arm));
        let driver = format!(
            r#"{package}
{imports}
@SuppressWarnings("all")
public class JudgeCalls {{
{methods}
static Object chosen() throws Throwable {{
switch (java.lang.System.getenv("JUDGE_CALL")) {{
{arms}default: throw new java.lang.IllegalStateException();
}}
}}
public static void main(java.lang.String[] args) throws java.lang.Exception {{
Object value = null;
try {{ value = chosen(); }} catch (Throwable error) {{ JudgeValues.raised(error); }}
JudgeValues.returned(value);
}}
}}
"#
        );
        let runtime = package + include_str!("JudgeValues.java");
        [("JudgeCalls.java", driver), ("JudgeValues.java", runtime)]
            .map(|(name, text)| (name.to_owned(), text.into_bytes()))
            .into()
    }
}
