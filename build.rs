//! Has cargo notice changes to what is embedded, and names the bundled course and the judge's source.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=locales");
    name("BUNDLED_COURSE", &["cases", "reference"])?;
    name("JUDGE_SOURCE", &["src"])
}

/// The same files get the same name on any machine, so shards may be judged by different builds.
fn name(variable: &str, folders: &[&str]) -> io::Result<()> {
    let mut hasher = blake3::Hasher::new();
    for folder in folders {
        println!("cargo::rerun-if-changed={folder}");
        hash_tree(Path::new(folder), &mut hasher)?;
    }
    let digest = hasher.finalize().to_hex();
    println!("cargo::rustc-env={variable}={}", &digest[..16]);
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut blake3::Hasher) -> io::Result<()> {
    if !path.is_dir() {
        hasher.update(path.as_os_str().as_encoded_bytes());
        hasher.update(blake3::hash(&fs::read(path)?).as_bytes());
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    entries
        .iter()
        .try_for_each(|entry| hash_tree(&entry.path(), hasher))
}
