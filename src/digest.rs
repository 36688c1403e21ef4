//! Names for content.

use crate::model::Files;

/// Names this judge. Two of one version may differ, and neither may trust what the other found.
pub const JUDGE: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("JUDGE_SOURCE"));

/// A hash of a list of parts, in which no two lists run together into the same bytes.
#[derive(Debug, Default, Clone)]
pub struct Digest(blake3::Hasher);

impl Digest {
    pub fn add(&mut self, part: impl AsRef<[u8]>) -> &mut Self {
        let part = part.as_ref();
        self.0
            .update(&(part.len() as u64).to_le_bytes())
            .update(part);
        self
    }

    pub fn add_files(&mut self, files: &Files) -> &mut Self {
        self.add(files.len().to_string());
        for (name, bytes) in files {
            self.add(name).add(bytes);
        }
        self
    }

    pub fn add_value(&mut self, value: &impl serde::Serialize) -> &mut Self {
        self.add(serde_json::to_vec(value).expect("settings have only strings for keys"))
    }

    pub fn finish(&self) -> String {
        self.0.finalize().to_hex()[..32].to_owned()
    }
}
