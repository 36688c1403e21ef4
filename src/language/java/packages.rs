//! A class that is there, but cannot be found, because one file lacks its `package` line.

use super::declarations::Declarations;
use crate::language::diagnostic::Diagnostic;
use crate::language::source_line::{Explanation, SourceLine};
use crate::language::{Code, Facts, Sources};
use crate::model::msg;

const NOT_FOUND: [&str; 3] = ["cannot find symbol", "does not exist", "cannot access"];

pub fn missing_line(
    error: &Diagnostic,
    sources: &Sources,
    facts: &'static Facts,
) -> Option<Explanation> {
    if !NOT_FOUND.iter().any(|mark| error.headline.contains(mark)) {
        return None;
    }
    let read = |text: &str| Declarations::read(&Code::parse(text, facts));
    let user = error.file.as_ref()?;
    let user_text = sources.text(user);
    let code = user_text
        .lines()
        .nth((error.line? as usize).checked_sub(1)?)?;
    let imported = code.trim().strip_prefix("import ");
    let imported = imported.and_then(|it| it.split(';').next()?.trim().rsplit_once('.'));
    let class = imported
        .map(|(_, class)| class)
        .or(error.symbol.as_deref())?;
    let is_used = |name: &String| match class {
        "*" => user_text.contains(name),
        _ => name == class,
    };
    let all = sources.compiled.iter().filter(|path| *path != user);
    let mut all = all.map(|path| (path, read(&sources.text(path))));
    let (owner, declared) = all.find(|(_, file)| file.types.iter().any(is_used))?;
    let sought_in = imported.map(|(package, _)| package.to_owned());
    let (file, package, other) = match (sought_in.or(read(&user_text).package), declared.package) {
        (Some(sought), found) if found.as_ref() != Some(&sought) => {
            // Two packages of the student's own may only lack an import.
            if (found.is_some() || class == "*") && !error.in_foreign_file {
                return None;
            }
            (owner, sought, user)
        }
        (None, Some(found)) => (user, found, owner),
        _ => return None,
    };
    let advice = msg!("error-package", package = package, other = other);
    let place = SourceLine::find(sources, file, 1)?;
    Some(Explanation::new(None, advice, place))
}
