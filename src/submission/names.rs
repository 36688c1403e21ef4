//! What a file's name, or its first bytes, say of it.

use crate::language::paths::base_name;
use crate::text;

pub fn is_named(path: &str, name: &str) -> bool {
    path.strip_suffix(name)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
}

pub fn is_makefile(path: &str) -> bool {
    ["makefile", "gnumakefile"].contains(&base_name(path).to_lowercase().as_str())
}

pub fn is_plain(text: &str) -> bool {
    let is_document = text.starts_with("%PDF") || text.starts_with("{\\rtf");
    !is_document && !text.trim_end_matches('\0').contains('\0')
}

/// `main.c.txt` is `main.c`, as Notepad saves it.
pub fn without_txt(path: &str) -> &str {
    let inner = path.strip_suffix(".txt");
    inner.filter(|inner| inner.contains('.')).unwrap_or(path)
}

pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 8;
    let mut names: Vec<String> = names
        .into_iter()
        .take(MOST + 1)
        .map(|name| text::clip(name.as_ref(), 80))
        .collect();
    if let Some(last) = names.get_mut(MOST) {
        "…".clone_into(last);
    }
    names.join(", ")
}
