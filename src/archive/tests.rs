use super::limits::*;
use super::*;
use proptest::prelude::*;
use std::fs;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

type Listing<'a> = &'a [(&'a str, &'a [u8])];

fn zip(entries: Listing) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar_gz(entries: Listing) -> Vec<u8> {
    let gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut tar = tar::Builder::new(gzip);
    for (name, bytes) in entries {
        let mut header = tar::Header::new_gnu();
        if name.ends_with("link") {
            header.set_entry_type(tar::EntryType::Symlink);
        }
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

fn seven_zip(entries: Listing) -> Vec<u8> {
    let mut archive = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    for (name, bytes) in entries {
        let entry = sevenz_rust2::ArchiveEntry::new_file(name);
        archive.push_archive_entry(entry, Some(*bytes)).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn unpacked(entries: Listing) -> Unpacked {
    let owned = |(name, bytes): &(&str, &[u8])| (name.to_string(), bytes.to_vec());
    unpack(entries.iter().map(owned).collect()).unwrap()
}

#[track_caller]
fn check(got: &Unpacked, files: &[&str], skipped: &[&str]) {
    assert_eq!(got.files.keys().collect::<Vec<_>>(), files);
    let ids: Vec<&str> = got.skipped.iter().map(|note| &*note.id).collect();
    assert_eq!(ids, skipped);
}

#[test]
fn archives_open_inside_one_another_whatever_they_are_called() {
    let inner = seven_zip(&[("src/a.c", b"int")]);
    let middle = tar_gz(&[("b.zip", &inner)]);
    let outer = zip(&[("c.tar.gz", &middle), ("lib.jar", &zip(&[("x", b"")]))]);
    let got = unpacked(&[("d.ZIP", &outer)]);
    check(&got, &["d/c/b/src/a.c", "d/lib.jar"], &[]);
    assert_eq!(got.files["d/c/b/src/a.c"], b"int");
}

#[test]
fn old_windows_names_are_understood() {
    let mut old = zip(&[("dir\\citt#.c", b"")]);
    for at in 0..old.len() {
        if old[at..].starts_with(b"#.c") {
            old[at] = 0x85;
        }
    }
    check(&unpacked(&[("a.zip", &old)]), &["a/dir/città.c"], &[]);
}

#[test]
fn what_cannot_be_taken_is_named_and_the_rest_is_kept() {
    let escaping = zip(&[("../x.c", b""), ("/etc/x", b""), ("ok.c", b"")]);
    let got = unpacked(&[
        ("a.zip", &escaping),
        ("b.tgz", &tar_gz(&[("link", b"")])),
        ("c.rar", b"Rar!\x1a\x07"),
        ("d.zip", &escaping[..40]),
        ("e.zip", b"int main;"),
        ("f.zip", &zip(&[("x", b"1"), ("x/y", b"2")])),
    ]);
    let causes = [
        "archive-outside",
        "archive-outside",
        "archive-link",
        "archive-unsupported",
        "archive-damaged",
        "archive-not-one",
        "archive-name-taken",
    ];
    check(&got, &["a/ok.c", "f/x"], &causes);
}

#[test]
fn an_archive_never_replaces_the_folder_of_its_name() {
    let archive = zip(&[("a.c", b"old")]);
    let differing = unpacked(&[("x.zip", &archive), ("x/a.c", b"new")]);
    check(&differing, &["x.zip/a.c", "x/a.c"], &[]);
    let same = unpacked(&[("x.zip", &archive), ("x/a.c", b"old")]);
    check(&same, &["x/a.c"], &[]);
}

#[test]
fn limits_hold() {
    let mut nested = zip(&[("a.c", b"")]);
    for _ in 0..NESTING_LIMIT {
        nested = zip(&[("n.zip", &nested)]);
    }
    check(&unpacked(&[("n.zip", &nested)]), &[], &["archive-too-deep"]);

    let large = vec![0; FILE_LIMIT as usize + 1];
    let got = unpacked(&[("a.c", b""), ("video", &large)]);
    check(&got, &["a.c"], &["archive-large-file"]);

    let heavy = (0..9).map(|n| (n.to_string(), large[1..].to_vec()));
    assert_eq!(unpack(heavy.collect()).unwrap_err().id, "archive-too-large");

    let names: Vec<String> = (0..=COUNT_LIMIT).map(|n| n.to_string()).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    let got = unpacked(&[("a.c", b""), ("many.tgz", &tar_gz(&many))]);
    check(&got, &["a.c"], &["archive-over-limits"]);
}

#[cfg(unix)]
#[test]
fn a_working_folder_is_read_without_its_links_and_tools() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for name in ["main.c", ".git/config", "target/debug/x.rs"] {
        disk::write(&at(name), b"x").unwrap();
    }
    std::os::unix::fs::symlink(at("main.c"), at("other.c")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(at("socket")).unwrap();
    let causes = ["archive-link", "archive-special"];
    check(&read(folder.path()).unwrap(), &["main.c"], &causes);
    check(&read(&at("other.c")).unwrap(), &["other.c"], &[]);
    assert_eq!(read(&at("absent")).unwrap_err().id, "archive-absent");
}

#[test]
fn a_download_is_read_a_student_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let own = zip(&[("b.c", b"two")]);
    let class: Listing = &[("ada/a.c", b"one"), ("bob/b.zip", &own)];
    for download in [zip(class), tar_gz(class), seven_zip(class)] {
        let path = folder.path().join("class");
        fs::write(&path, download).unwrap();
        let archive = DownloadArchive::open(&path).unwrap();
        assert_eq!(
            archive.paths().collect::<Vec<_>>(),
            ["ada/a.c", "bob/b.zip"]
        );
        let got = archive.gather(&[(1, "b.zip".into())]).unwrap();
        assert_eq!(got.files, Files::from([("b/b.c".into(), b"two".into())]));
        assert!(archive.open_inner(1).unwrap().paths().eq(["b.c"]));
    }
}

#[test]
fn fuzz_entry_names() {
    let seeds = [
        "src/città.c",
        "a\\..\\b.tar.gz",
        "C:/x/./y.ZIP",
        "/etc/.git/x/",
    ];
    crate::fuzz::fuzz_text(&seeds, |name| {
        let got = unpacked(&[
            (name, &zip(&[("a.c", b"")])),
            ("b.zip", &zip(&[(name, b"")])),
        ]);
        assert!(got.files.keys().all(|path| disk::stays_inside(path)));
    });
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_damaged_archive_gives_only_safe_paths(kind in 0..3usize, at: usize, byte: u8) {
        let mut bytes = [zip, tar_gz, seven_zip][kind](&[("src/a.c", b"int main;"), ("b", b"")]);
        let at = at % bytes.len();
        bytes[at] = byte;
        let got = unpacked(&[("x.zip", &bytes)]);
        prop_assert!(got.files.keys().all(|path| disk::stays_inside(path)));
    }
}
