//! What a program is given is what its course holds, unless that is text from another editor.

use crate::support::{Folder, needs};

const HEX: &str = "import sys\nprint(sys.stdin.buffer.read().hex(), open('a', 'rb').read().hex())\nopen('b', 'wb').write(open('a', 'rb').read())\n";

fn course(top: &str, data: &[u8]) -> Folder {
    let hex: String = data.iter().map(|byte| format!("{byte:02x}")).collect();
    Folder::exercise(&format!(
        "{top}\n[[case]]\nname = 'a'\nstdin_file = 'data.dat'\nfiles.a.file = 'data.dat'\nexpect_files.b.file = 'data.dat'\nstdout = '{hex} {hex}'"
    ))
    .with("cases/ex/data.dat", data)
    .with("reference/ex/solution.py", HEX)
}

#[test]
fn data_that_is_not_text_reaches_the_program_whole() {
    needs!("python3", "gcc");
    for data in [&b"\x01\x02\r\n\x03\x80"[..], b"\xff\xfe\x01\x02\x03\x04"] {
        let folder = course("", data);
        assert_eq!(folder.check("a.py", HEX)["verdict"], "accepted");
        assert!(!folder.text(&["verify"]).contains("verbatim"));
    }
    let size = "#include <stdio.h>\n__asm__(\".data\\n.globl from, to\\nfrom: .incbin \\\"logo.dat\\\"\\nto:\\n.text\");\nextern char from[] __asm__(\"from\"), to[] __asm__(\"to\");\nint main(void) { printf(\"%d\\n\", (int)(to - from)); }\n";
    for (top, data) in [("", b"\x01\x02\r\n"), ("verbatim = true", b"ab\r\n")] {
        let folder = Folder::exercise(&format!(
            "{top}\nprovide = ['logo.dat']\n[[case]]\nname = 'a'\nstdout = '4'"
        ))
        .with("cases/ex/provided/logo.dat", data);
        assert_eq!(folder.check("a.c", size)["verdict"], "accepted", "{top}");
    }
}

#[test]
fn verify_says_what_is_converted_and_how_to_stop_that() {
    needs!("python3");
    for data in [&b"GET /\r\n\r\n"[..], b"\xff\xfeA\0"] {
        let said = course("", data).text(&["verify"]);
        assert!(
            said.contains("data.dat; to keep every byte, set `verbatim = true`"),
            "{said}"
        );
        let folder = course("verbatim = true", data);
        assert_eq!(folder.check("a.py", HEX)["verdict"], "accepted");
        assert!(!folder.text(&["verify"]).contains("verbatim"));
    }
}

#[test]
fn verify_suggests_optimising_a_slow_reference() {
    needs!("gcc");
    let slow = "#include <stdio.h>\nint main(void) { unsigned long s = 0; for (unsigned long i = 0; i < 4000000000; i++) s++; printf(\"%lu\\n\", s); }\n";
    let cases = "limits.cpu = '300ms'\n[[case]]\nname = 'a'\nstdout = '4000000000'";
    let folder = Folder::exercise(cases).with("reference/ex/solution.c", slow);
    let report = folder.json(&["verify"]);
    let advice = report["exercises"][0]["warnings"][0]["message"].as_str();
    let setting = advice.unwrap().split('`').nth(3).unwrap();
    assert!(setting.contains("-O2"), "{setting}");
    folder.write("cases/ex/exercise.toml", format!("{setting}\n{cases}"));
    folder.judge(&["verify"]).assert().success();
}

#[test]
fn verify_with_no_reference_says_that_nothing_was_checked() {
    let folder = Folder::exercise("[[case]]\nname = 'a'\nstdout = '1'");
    let said = folder.text(&["verify"]);
    assert!(
        said.contains("Sound exercises: 0 of 1. Nothing was checked in 1"),
        "{said}"
    );
    assert_eq!(folder.json(&["verify"])["exercises"][0]["checked"], false);
}
