//! C++ differs from C only in these facts.

pub(super) mod leading_headers;

use super::Facts;
use super::c::{self, CFamily};

pub const CPP: CFamily = CFamily(&Facts {
    name: "cpp",
    recipe: include_str!("recipe.toml"),
    grammar: Some(|| tree_sitter_cpp::LANGUAGE.into()),
    highlight_queries: &[
        tree_sitter_c::HIGHLIGHT_QUERY,
        tree_sitter_cpp::HIGHLIGHT_QUERY,
    ],
    type_nodes: &[
        "template_argument_list",
        "template_parameter_list",
        "operator_name",
    ],
    also_builds: Some("c"),
    keywords: &["do", "switch", "goto", "static", "new", "delete"],
    helper_flags: &["-O2", "-std=gnu++20"],
    ..c::FACTS
});
