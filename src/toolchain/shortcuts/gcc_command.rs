//! A command of gcc or g++ that compiles and links, if it is fully understood.

use crate::language::leading_headers;
use crate::os;
use crate::sandbox::Job;

pub struct GccCommand<'a> {
    /// Whether the program is g++, which links more libraries than gcc.
    pub is_cpp: bool,
    /// Those that bear on how a header is read.
    pub flags: Vec<&'a str>,
    /// Those with which every source begins, where all are in C++.
    pub headers: Vec<String>,
}

impl<'a> GccCommand<'a> {
    pub fn read(job: &'a Job, version: &str) -> Option<Self> {
        let compiler = version.split(' ').next()?;
        let is_cpp = compiler.contains("g++");
        if !(is_cpp || compiler.contains("gcc")) || version.contains("clang") {
            return None;
        }
        let (mut flags, mut lists) = (Vec::new(), Vec::new());
        let mut words = job.argv.iter().skip(1).map(String::as_str);
        while let Some(word) = words.next() {
            let begins = |all: &[&str]| all.iter().any(|it| word.starts_with(it));
            let ends = |all: &[&str]| all.iter().any(|it| word.ends_with(it));
            match word {
                "-o" => drop(words.next()),
                "-w" | "-lm" => {}
                _ if os::QUICK_SANITIZER_LINK.contains(&word) => {}
                _ if begins(&["-ftrivial-auto-var-init="]) => {}
                "-O0" | "-g" | "-pthread" | "-pedantic" | "-ansi" | "-D_GLIBCXX_ASSERTIONS" => {
                    flags.push(word)
                }
                "-Wall" | "-Wextra" | "-Werror" => flags.push(word),
                _ if begins(&["-std=", "-fsanitize=", "-fno-sanitize-recover="]) => {
                    flags.push(word)
                }
                _ if is_cpp && ends(&[".cpp", ".cc", ".cxx"]) => {
                    lists.push(leading_headers(job.files.get(word)?));
                }
                _ if !is_cpp && ends(&[".c"]) && job.files.contains_key(word) => {
                    lists.push(Vec::new());
                }
                _ => return None,
            }
        }
        let shared = |first: Vec<String>, second: Vec<String>| {
            let same = first.into_iter().zip(second).take_while(|(a, b)| a == b);
            same.map(|(name, _)| name).collect()
        };
        let headers = lists.into_iter().reduce(shared)?;
        // With `CPATH`, say, `<…>` could name a file of the student's.
        let is_harmless = |name: &str| name == "PATH" || name.starts_with("JUDGE_");
        let is_plain = job.env.iter().all(|(name, _)| is_harmless(name));
        is_plain.then_some(Self {
            is_cpp,
            flags,
            headers,
        })
    }
}
