//! The classes and members that a student's compiled classes refer to.

use super::{Path, class_file, parts};
use crate::disk;
use crate::model::{Files, Syntax};
use crate::submission::Sources;
use crate::submission::code::Code;
use crate::toolchain::Program;
use std::collections::{BTreeSet, HashSet};
use std::io;

pub fn references(sources: &Sources, program: &Program) -> io::Result<BTreeSet<Path>> {
    let built = program
        .folder()
        .map_or(Ok(Files::new()), |folder| disk::read_tree(folder))?;
    let foreign: HashSet<String> = sources
        .foreign_texts()
        .flat_map(|(_, text)| Code::new(&text, Some(Syntax::Java)).definitions())
        .map(|class| class.name)
        .collect();
    let own: Vec<_> = built
        .iter()
        .filter(|(name, _)| name.ends_with(".class"))
        .filter_map(|(_, bytes)| class_file::read(bytes))
        .filter(|class| {
            !class
                .name
                .rsplit('.')
                .next()
                .and_then(|name| name.split('$').next())
                .is_some_and(|outer| foreign.contains(outer))
        })
        .collect();
    let own_names: HashSet<&String> = own.iter().map(|class| &class.name).collect();
    let uses = own.iter().flat_map(|class| &class.uses);
    Ok(uses
        .filter(|(class, _)| !own_names.contains(class))
        .map(|(class, member)| parts(class).into_iter().chain(member.clone()).collect())
        .collect())
}
