//! Settings go course → exercise → group → case, and the nearest wins.

use super::keys::{Layer, Table};
use super::values::{LimitKeys, WordOrTable};
use std::collections::BTreeMap;

impl Layer {
    pub fn over(self, outer: &Self) -> Self {
        fn nearest<T: Clone>(inner: Option<T>, outer: &Option<T>) -> Option<T> {
            merged(inner, outer, |inner, _| inner)
        }
        Self {
            compare: merged(self.compare, &outer.compare, |inner, outer| {
                WordOrTable(inner.0.over(&outer.0))
            }),
            limits: merged(self.limits, &outer.limits, limits),
            files: merged(self.files, &outer.files, by_key),
            expect_files: merged(self.expect_files, &outer.expect_files, by_key),
            oracle: merged(self.oracle, &outer.oracle, oracle),
            language: merged(self.language, &outer.language, languages),
            args: nearest(self.args, &outer.args),
            exit: self.exit.or(outer.exit),
            stderr: nearest(self.stderr, &outer.stderr),
            io: self.io.or(outer.io),
            prompts: self.prompts.or(outer.prompts),
            driver: nearest(self.driver, &outer.driver),
            provide: nearest(self.provide, &outer.provide),
            require: nearest(self.require, &outer.require),
            languages: nearest(self.languages, &outer.languages),
            forbid: nearest(self.forbid, &outer.forbid),
            warnings: self.warnings.or(outer.warnings),
            memcheck: self.memcheck.or(outer.memcheck),
            make: nearest(self.make, &outer.make),
            repairs: self.repairs.or(outer.repairs),
            verbatim: self.verbatim.or(outer.verbatim),
            hint: nearest(self.hint, &outer.hint),
            hidden: self.hidden.or(outer.hidden),
        }
    }
}

fn merged<T: Clone>(inner: Option<T>, outer: &Option<T>, merge: fn(T, &T) -> T) -> Option<T> {
    match (inner, outer) {
        (Some(inner), Some(outer)) => Some(merge(inner, outer)),
        (inner, outer) => inner.or_else(|| outer.clone()),
    }
}

fn by_key<T: Clone + Extend<T::Item> + IntoIterator>(inner: T, outer: &T) -> T {
    let mut table = outer.clone();
    table.extend(inner);
    table
}

fn limits(inner: LimitKeys, outer: &LimitKeys) -> LimitKeys {
    LimitKeys {
        cpu: inner.cpu.or(outer.cpu),
        wall: inner.wall.or(outer.wall),
        memory: inner.memory.or(outer.memory),
        output: inner.output.or(outer.output),
        stack: inner.stack.or(outer.stack),
        disk: inner.disk.or(outer.disk),
        processes: inner.processes.or(outer.processes),
    }
}

fn oracle(inner: Table, outer: &Table) -> Table {
    let kind = |table: &Table| [table.get("builtin").cloned(), table.get("program").cloned()];
    if [kind(&inner), kind(outer)].contains(&[None, None]) || kind(&inner) == kind(outer) {
        by_key(inner, outer)
    } else {
        inner
    }
}

fn languages(
    inner: BTreeMap<String, Table>,
    outer: &BTreeMap<String, Table>,
) -> BTreeMap<String, Table> {
    let mut recipes = outer.clone();
    for (name, keys) in inner {
        recipes.entry(name).or_default().extend(keys);
    }
    recipes
}
