//! Has cargo notice changes to what is embedded, and names the bundled course and the judge's source.

use std::path::{MAIN_SEPARATOR, Path};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=locales");
    widen_stack();
    name("BUNDLED_COURSE", &["cases", "reference"])?;
    name("JUDGE_SOURCE", &["src"])
}

/// Windows gives the main thread 1 or 2 MiB, where other systems give it 8.
fn widen_stack() {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let flag = match env::var("CARGO_CFG_TARGET_ENV").as_deref() {
            Ok("msvc") => "/STACK:",
            _ => "-Wl,--stack,",
        };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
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
        hasher.update(
            path.to_string_lossy()
                .replace(MAIN_SEPARATOR, "/")
                .as_bytes(),
        );
        hasher.update(blake3::hash(&fs::read(path)?).as_bytes());
        return Ok(());
    }
    let mut entries = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    entries
        .iter()
        .try_for_each(|entry| hash_tree(&entry.path(), hasher))
}
