//! The library names that a student's own functions refer to, from their object code.

use crate::language::interface::NamePath;
use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget};
use std::collections::BTreeSet;

const COFF_FUNCTION: &str = ".text$";
/// MinGW's headers define `scanf` and its kin in the student's own object, as callers of these.
const MINGW_STDIO: [&str; 2] = ["__mingw_v", "__stdio_common_"];

/// The object has a section for each function, so that what one template of the C++ library
/// takes from another is not laid at the student's door.
pub fn outside_names(bytes: &[u8]) -> Option<BTreeSet<NamePath>> {
    let object = object::File::parse(bytes).ok()?;
    let is_mach_o = object.format() == object::BinaryFormat::MachO;
    let mut names = BTreeSet::new();
    for section in object.sections() {
        let name = section.name().unwrap_or_default();
        let is_table = [".eh_frame", ".debug", ".gcc_except_table", ".sframe"]
            .iter()
            .any(|table| name.starts_with(table));
        if is_table || is_library(owner(name)) {
            continue;
        }
        for (_, relocation) in section.relocations() {
            let RelocationTarget::Symbol(index) = relocation.target() else {
                continue;
            };
            let symbol = object.symbol_by_index(index).ok()?;
            let name = match symbol.name().ok()? {
                // A local function is reached through its section.
                "" => owner(
                    object
                        .section_by_index(symbol.section_index()?)
                        .ok()?
                        .name()
                        .ok()?,
                ),
                name if is_mach_o => name.strip_prefix('_').unwrap_or(name),
                name if name.starts_with(COFF_FUNCTION) => owner(name),
                name => name.strip_prefix("__imp_").unwrap_or(name),
            };
            if MINGW_STDIO.iter().any(|start| name.starts_with(start)) {
                names.insert(source_name(owner(section.name().ok()?)));
            }
            if symbol.is_undefined() || is_library(name) {
                names.insert(source_name(name));
            }
        }
    }
    Some(names)
}

/// The function or variable that a section such as `.text.name` holds.
fn owner(section: &str) -> &str {
    let mut in_coff = [COFF_FUNCTION, ".xdata$", ".pdata$", ".rdata$", ".data$"].into_iter();
    (in_coff.find_map(|start| section.strip_prefix(start)))
        .unwrap_or_else(|| section.rsplit('.').next().unwrap_or(section))
}

fn is_library(symbol: &str) -> bool {
    symbol.strip_prefix("_Z").is_some_and(|rest| {
        let name = rest.trim_start_matches(['N', 'K', 'R', 'O', 'Z', 'T', 'V', 'I', 'L']);
        name.starts_with('S') || name.starts_with("9__gnu_cxx")
    })
}

/// A symbol as it was written: without the C library's decorations, or as a C++ name's parts.
fn source_name(symbol: &str) -> NamePath {
    if let Some(mangled) = symbol.strip_prefix("_Z") {
        return qualified_name(mangled);
    }
    let plain = ["__isoc99_", "__isoc23_", "__mingw_", "__"]
        .iter()
        .find_map(|prefix| symbol.strip_prefix(prefix))
        .unwrap_or(symbol);
    let plain = ["_chk", "_fail"]
        .iter()
        .find_map(|suffix| plain.strip_suffix(suffix))
        .unwrap_or(plain);
    // C++ knows the C library under `std::` too.
    vec!["std".to_owned(), plain.to_owned()]
}

/// The scopes and name of an Itanium ABI symbol, without template arguments or parameters.
fn qualified_name(mangled: &str) -> NamePath {
    let is_nested = mangled.starts_with('N');
    let mut rest = mangled.trim_start_matches(['N', 'K', 'R', 'O', 'V', 'L']);
    let (mut path, mut depth) = (NamePath::new(), 0usize);
    loop {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let past = |end: char| rest.find(end).map_or(rest.len(), |at| at + 1);
        let (length, name) = match rest.as_bytes() {
            [] => return path,
            [b'0'..=b'9', ..] => {
                let end = rest[..digits]
                    .parse()
                    .map_or(usize::MAX, |length: usize| length.saturating_add(digits));
                (end, rest.get(digits..end))
            }
            [b'S', b't', ..] => (2, Some("std")),
            [b'S' | b'D', b'a'..=b'z', ..] | [b'C' | b'D', b'0'..=b'9', ..] => (2, None),
            [b'S' | b'T' | b'A', ..] => (past('_'), None),
            [b'L', b'a'..=b'z', ..] => (past('E'), None),
            [b'E', ..] if depth == 0 => return path,
            [b'E', ..] => {
                depth -= 1;
                (1, None)
            }
            [b'I' | b'N' | b'J' | b'X' | b'F' | b'Z' | b'U', ..] => {
                depth += 1;
                (1, None)
            }
            // An operator: what follows, unless it is nested, are its parameters.
            [b'a'..=b'z', ..] if !is_nested => return path,
            _ => (1, None),
        };
        if let Some(name) = name.filter(|name| depth == 0 && !["__cxx11", "__1"].contains(name)) {
            path.push(name.strip_prefix("basic_").unwrap_or(name).to_owned());
            if !is_nested && name != "std" {
                return path;
            }
        }
        rest = rest.get(length..).unwrap_or_default();
    }
}

#[cfg(test)]
mod tests {
    use super::source_name;

    #[test]
    fn symbols_read_as_they_were_written() {
        for (symbol, name) in [
            ("__isoc99_scanf", "std::scanf"),
            ("__assert_fail", "std::assert"),
            ("_ZSt4sortIPiEvT_S1_", "std::sort"),
            (
                "_ZNSt6vectorI5stackSaIS0_EE9push_backEOS0_",
                "std::vector::push_back",
            ),
            ("_ZNKSt5arrayIiLm3EE4sizeEv", "std::array::size"),
            (
                "_ZNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEC1Ev",
                "std::string",
            ),
            (
                "_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc",
                "std",
            ),
            ("_Z99999999999999999999999è", ""),
        ] {
            assert_eq!(source_name(symbol).join("::"), name, "{symbol}");
        }
    }
}
