//! What a Cargo.toml says that rustc must be told.

use std::collections::BTreeSet;
use toml::{Table, Value};

pub const FILE: &str = "Cargo.toml";
pub const LOCK_FILE: &str = "Cargo.lock";
/// The runner stands in for this crate, whose coloured diffs would only be in the way.
pub const PRETTY_ASSERTIONS: &str = "pretty_assertions";

#[derive(Default)]
pub struct Manifest {
    /// As code names it.
    pub library_name: Option<String>,
    pub library_path: Option<String>,
    pub edition: Option<String>,
    /// The default ones, and those that they turn on.
    pub features: BTreeSet<String>,
    pub dependencies: Table,
    pub dev_dependencies: Table,
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self, toml::de::Error> {
        let table: Table = text.parse()?;
        let string =
            |section: &str, key: &str| Some(table.get(section)?.get(key)?.as_str()?.to_owned());
        let name = string("lib", "name").or_else(|| string("package", "name"));
        let section = |key: &str| table.get(key).and_then(Value::as_table).cloned();
        let (mut features, mut next) = (BTreeSet::new(), vec!["default"]);
        while let Some(feature) = next.pop() {
            let implied = table
                .get("features")
                .and_then(|all| all.get(feature)?.as_array());
            if let Some(implied) = implied.filter(|_| features.insert(feature.to_owned())) {
                next.extend(implied.iter().filter_map(Value::as_str));
            }
        }
        Ok(Self {
            library_name: name.map(|name| name.replace('-', "_")),
            library_path: string("lib", "path"),
            edition: string("package", "edition"),
            features,
            dependencies: section("dependencies").unwrap_or_default(),
            dev_dependencies: section("dev-dependencies").unwrap_or_default(),
        })
    }

    pub fn feature_flags(&self) -> impl Iterator<Item = String> {
        self.features
            .iter()
            .map(|name| format!("--cfg=feature={name:?}"))
    }
}
