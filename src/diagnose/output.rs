//! Mistakes that show in the output alone.

use super::{characters, spacing};
use crate::compare::{self, contrast, numbers_in, tidy_lines};
use crate::model::{Comparison, Diagnosis, DiagnosisKind, Message, msg};
use crate::text::{self, snippet};

/// Longer output is no slip of a beginner's, and each try costs a copy of it.
pub(super) const LONGEST: usize = 1 << 20;
const BACKSPACE: u8 = 8;

pub struct Mismatch<'a> {
    pub comparison: &'a Comparison,
    pub expected: &'a [u8],
    pub got: &'a [u8],
}

impl Mismatch<'_> {
    pub(super) fn passes(&self, mended: &[u8]) -> bool {
        compare::mismatch(self.comparison, self.expected, mended).is_none()
    }

    /// A slip of form: the answer is there, written in another way.
    pub fn slip(&self) -> Option<Diagnosis> {
        type Test<'a> = fn(&Mismatch<'a>) -> Option<Message>;
        let tests: [(DiagnosisKind, Test<'_>); 8] = [
            (DiagnosisKind::StrayByte, Self::stray_byte),
            (DiagnosisKind::Whitespace, Self::whitespace),
            (DiagnosisKind::LetterCase, Self::letter_case),
            (DiagnosisKind::Character, Self::character),
            (DiagnosisKind::NumberFormat, Self::number_format),
            (DiagnosisKind::Rounding, Self::rounding),
            (DiagnosisKind::LineOrder, Self::line_order),
            (DiagnosisKind::Punctuation, Self::punctuation),
        ];
        let is_short = self.got.len().max(self.expected.len()) <= LONGEST && !self.got.is_empty();
        tests
            .into_iter()
            .filter(|_| is_short)
            .find_map(|(kind, test)| Some(Diagnosis::new(kind, test(self)?)))
    }

    /// Too little, which may have a deeper cause.
    pub fn amount(&self) -> Option<Diagnosis> {
        if self.got.trim_ascii().is_empty() {
            return Some(Diagnosis::new(
                DiagnosisKind::NoOutput,
                msg!("advice-no-output"),
            ));
        }
        let advice = (self.got.len() <= LONGEST).then(|| self.truncated())??;
        Some(Diagnosis::new(DiagnosisKind::Truncated, advice))
    }

    fn stray_byte(&self) -> Option<Message> {
        // How C, Python and Java print an EOF of -1, and a NUL.
        let strays: [(&[u8], &str); 4] = [
            (b"\xff", "advice-stray-eof"),
            ("ÿ".as_bytes(), "advice-stray-eof"),
            ("\u{ffff}".as_bytes(), "advice-stray-eof"),
            (b"\0", "advice-stray-nul"),
        ];
        let (mut mended, mut advice) = (self.got.to_vec(), None);
        for (stray, id) in strays {
            let places: Vec<usize> = memchr::memmem::find_iter(&mended, stray).collect();
            if !places.is_empty() && memchr::memmem::find(self.expected, stray).is_none() {
                mended = replaced(
                    &mended,
                    places
                        .into_iter()
                        .map(|at| (at..at + stray.len(), &b""[..])),
                );
                advice.get_or_insert(id);
            }
        }
        if self.got.contains(&BACKSPACE) && !self.expected.contains(&BACKSPACE) {
            for byte in std::mem::take(&mut mended) {
                if byte == BACKSPACE {
                    mended.pop();
                } else {
                    mended.push(byte);
                }
            }
            advice.get_or_insert("advice-stray-backspace");
        }
        advice.filter(|_| self.passes(&mended)).map(|id| msg!(id))
    }

    /// A drawing's spaces are its content.
    pub(super) fn is_drawing(&self) -> bool {
        let inked = || tidy_lines(self.expected).filter(|line| !line.is_empty());
        2 * inked()
            .filter(|line| !line.iter().any(u8::is_ascii_alphanumeric))
            .count()
            > inked().count()
    }

    fn whitespace(&self) -> Option<Message> {
        let (expected, got) = (self.expected, self.got);
        let advice = || spacing::advice(expected, got, |text| self.passes(text));
        if tidy_lines(expected).eq(tidy_lines(got)) {
            return self.passes(expected).then(advice);
        }
        let ink = |text| text::words(text).flatten();
        let numbers = |text| numbers_in(text).count();
        // `1 23` for `12 3` is no matter of spacing, but `123` is.
        let regrouped =
            numbers(expected) == numbers(got) && !number_texts(expected).eq(number_texts(got));
        // In a drawing, spaces that are all gone are a slip, but spaces elsewhere are another drawing.
        let is_unspaced = |text| tidy_lines(text).all(|line| !line.trim_ascii().contains(&b' '));
        let is_redrawn = self.is_drawing()
            && (is_unspaced(expected)
                || tidy_lines(expected).count() != tidy_lines(got).count()
                || !is_unspaced(got));
        if !ink(expected).eq(ink(got)) || regrouped || is_redrawn || !self.passes(expected) {
            return None;
        }
        Some(advice())
    }

    fn character(&self) -> Option<Message> {
        if self.expected.is_ascii() && self.got.is_ascii() {
            return None;
        }
        let (expected, got) = (text::decode(self.expected).0, text::decode(self.got).0);
        if got.as_bytes() != self.got && self.passes(got.as_bytes()) {
            return Some(msg!("advice-encoding"));
        }
        let [plain_expected, plain_got] = [&expected, &got].map(|it| characters::plain(it));
        let is_alike = compare::mismatch(
            self.comparison,
            plain_expected.as_bytes(),
            plain_got.as_bytes(),
        );
        is_alike
            .is_none()
            .then(|| characters::advice(&expected, &got))?
    }

    fn letter_case(&self) -> Option<Message> {
        let lower = |text: &[u8]| String::from_utf8_lossy(text).to_lowercase().into_bytes();
        if compare::mismatch(self.comparison, &lower(self.expected), &lower(self.got)).is_some() {
            return None;
        }
        let differs = |(a, b): &(&[u8], &[u8])| a != b && lower(a) == lower(b);
        let (expected, got) = text::words(self.expected)
            .zip(text::words(self.got))
            .find(differs)?;
        Some(contrast("advice-letter-case", expected, got))
    }

    /// Advice on the first pair of words that differ, if the output passes once each number that is `near`
    /// its expected one is written as that one.
    fn passes_with_numbers(
        &self,
        got: &[u8],
        near: fn(&str, &str) -> bool,
        id: &'static str,
    ) -> Option<Message> {
        let as_text = |bytes| str::from_utf8(bytes).unwrap_or_default();
        let pairs = numbers_in(got).zip(number_texts(self.expected));
        let mended = replaced(
            got,
            pairs.filter(|(place, wanted)| near(as_text(wanted), as_text(&got[place.clone()]))),
        );
        let (expected, got) = text::words(&mended)
            .zip(text::words(self.got))
            .find(|(a, b)| a != b)?;
        if self.passes(&mended) {
            return Some(contrast(id, expected, got));
        }
        // Spaces may pad a number in place of zeros, as in ` 1: 6` for `01:06`.
        let ink = |text| text::words(text).flatten();
        let is_only_spaced = ink(&mended).eq(ink(self.expected))
            && number_texts(&mended).eq(number_texts(self.expected))
            && tidy_lines(&mended).count() == tidy_lines(self.expected).count()
            && self.passes(self.expected);
        let mut lines = tidy_lines(self.expected).zip(tidy_lines(self.got));
        let (expected, got) = lines.find(|(a, b)| !ink(a).eq(ink(b)))?;
        is_only_spaced.then(|| contrast(id, expected, got))
    }

    fn number_format(&self) -> Option<Message> {
        let is_decimal_comma = |window: &[u8]| {
            window[1] == b',' && window[0].is_ascii_digit() && window[2].is_ascii_digit()
        };
        let commas = self
            .got
            .windows(3)
            .enumerate()
            .filter(|(_, window)| is_decimal_comma(window));
        let with_points = replaced(self.got, commas.map(|(at, _)| (at + 1..at + 2, &b"."[..])));
        // Past 15 digits, different numbers can be the same f64.
        let equal = |a: &str, b: &str| {
            a.parse::<f64>()
                .is_ok_and(|value| value.abs() < 1e15 && b.parse() == Ok(value))
        };
        let id = "advice-number-format";
        self.passes_with_numbers(self.got, equal, id)
            .or_else(|| self.passes_with_numbers(&with_points, equal, id))
    }

    fn rounding(&self) -> Option<Message> {
        let near = |a: &str, b: &str| {
            let decimals = |number: &str| {
                number
                    .split_once('.')
                    .map_or(0, |(_, rest)| rest.len().min(30) as i32)
            };
            let gap = a.parse::<f64>().unwrap_or(f64::NAN) - b.parse::<f64>().unwrap_or(f64::NAN);
            let units = gap.abs() * 10f64.powi(decimals(a).min(decimals(b)));
            // With as many decimals, the last one may be off by one; with fewer, by less.
            decimals(a).max(decimals(b)) > 0
                && units
                    < if decimals(a) == decimals(b) {
                        1.001
                    } else {
                        0.999
                    }
        };
        self.passes_with_numbers(self.got, near, "advice-rounding")
    }

    fn line_order(&self) -> Option<Message> {
        let sorted = |text| {
            let mut lines: Vec<&[u8]> = tidy_lines(text).collect();
            lines.sort_unstable();
            lines
        };
        (!self.is_drawing()
            && sorted(self.expected) == sorted(self.got)
            && self.passes(self.expected))
        .then(|| msg!("advice-line-order"))
    }

    /// Perhaps with slips in spaces and capitals beside it.
    fn punctuation(&self) -> Option<Message> {
        let (expected, got) = (tidy_lines(self.expected), tidy_lines(self.got));
        let pairs = expected.clone().zip(got.clone());
        let is_same =
            expected.count() == got.count() && pairs.clone().all(|(a, b)| is_same_wording(a, b));
        if !is_same || self.is_drawing() || !self.passes(self.expected) {
            return None;
        }
        let ink = |line| text::words(line).flatten();
        let (wanted, found) = pairs.clone().find(|(a, b)| !ink(a).eq(ink(b)))?;
        let letters = |line| ink(line).filter(|byte| byte.is_ascii_alphabetic());
        let lower = |line| ink(line).map(u8::to_ascii_lowercase);
        let id = if pairs.clone().all(|(a, b)| letters(a).eq(letters(b))) {
            "advice-punctuation"
        } else if pairs.clone().all(|(a, b)| lower(a).eq(lower(b))) {
            "advice-case-and-spaces"
        } else {
            "advice-wording"
        };
        Some(contrast(id, wanted, found))
    }

    fn truncated(&self) -> Option<Message> {
        let (expected, got) = (tidy_lines(self.expected), tidy_lines(self.got));
        let whole = got.clone().count().checked_sub(1)?;
        let (last, wanted) = (got.clone().next_back()?, expected.clone().nth(whole)?);
        let rest = wanted.strip_prefix(last)?;
        // `12` is not the start of `123`, nor `3` of `3.5`.
        let splits_word = last.last().is_some_and(u8::is_ascii_alphanumeric)
            && (rest.first().is_some_and(u8::is_ascii_alphanumeric)
                || matches!(rest, [b'.', b'0'..=b'9', ..]));
        let is_start = !splits_word && got.take(whole).eq(expected.clone().take(whole));
        (is_start && self.passes(self.expected)).then(|| match rest {
            [] => msg!(
                "advice-truncated",
                line = whole + 1,
                total = expected.count()
            ),
            _ => msg!(
                "advice-cut-line",
                line = whole + 1,
                rest = snippet(rest.trim_ascii())
            ),
        })
    }
}

/// Whether two lines differ at most in capitals, spaces and punctuation.
pub(super) fn is_same_wording(a: &[u8], b: &[u8]) -> bool {
    let words = |line| {
        let is_between = |byte: &u8| byte.is_ascii_whitespace() || b".,:;!?'\"()".contains(byte);
        let parts = <[u8]>::split(line, is_between).flatten();
        parts.map(u8::to_ascii_lowercase)
    };
    words(a).eq(words(b)) && number_texts(a).eq(number_texts(b))
}

fn number_texts(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    numbers_in(text).map(|place| &text[place])
}

fn replaced<'a>(
    text: &[u8],
    changes: impl Iterator<Item = (std::ops::Range<usize>, &'a [u8])>,
) -> Vec<u8> {
    let (mut result, mut from) = (Vec::new(), 0);
    for (place, replacement) in changes {
        result.extend(text[from..place.start].iter().chain(replacement));
        from = place.end;
    }
    result.extend(&text[from..]);
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagnosis(expected: &str, got: &[u8]) -> Option<String> {
        let mismatch = Mismatch {
            comparison: &Comparison::Lines,
            expected: expected.as_bytes(),
            got,
        };
        assert!(!mismatch.passes(got));
        mismatch
            .slip()
            .or_else(|| mismatch.extra_output(|_| false))
            .or_else(|| mismatch.amount())
            .map(|found| found.kind.to_string())
    }

    #[test]
    fn each_diagnosis_has_its_case_and_spares_a_near_one() {
        let rows: &[(&str, &str, &[u8], &[u8])] = &[
            ("whitespace", "12 3\n", b"12  3\n", b"1 23\n"),
            ("whitespace", "a\nb\n", b"\na b", b"a c"),
            ("whitespace", "1 2 3\n", b"123", b"124"),
            (
                "letter-case",
                "Vince il Nero\n",
                b"vince il nero\n",
                b"vince il bianco\n",
            ),
            ("number-format", "01:06:40\n", b"1:6:40\n", b"1:6:41\n"),
            ("number-format", "42.9%\n", b"42,9%\n", b"49,2%\n"),
            ("number-format", "2.50\n", b"2.500000\n", b"25.0\n"),
            ("rounding", "3.14\n", b"3.141593\n", b"3.17\n"),
            ("rounding", "42.9\n", b"42.8\n", b"42.0\n"),
            ("rounding", "7 3.5\n", b"7 3\n", b"8 3\n"),
            ("line-order", "a\nb\nb\n", b"b\na\nb\n", b"b\na\na\n"),
            ("truncated", "1\n23\n4\n", b"1\n23\n", b"1\n2"),
            ("extra-output", "9\n", b"debug\n9\nbye\n", b"debug\n19\n"),
            ("extra-output", "9\n", b"Result: 9\n", b"Result: -9\n"),
            ("no-output", "9\n", b"\n", b"0"),
            (
                "whitespace",
                "* - *\n- * -\n",
                b"*-*\n-*-\n",
                b"*  - *\n - * -\n",
            ),
            (
                "punctuation",
                "min: 1.5, max: 3\n",
                b"min 1.5 max 3.\n",
                b"min: 1 5, max: 3\n",
            ),
            ("stray-byte", "1,2\n", b"1,2,\x08\n", b"1,2\x08\n"),
            ("stray-byte", "abc\n", b"abc\n\xff", b"abd\n\xff"),
            ("stray-byte", "abc\n", b"abc\0\n", b"ab\0\n"),
        ];
        for (id, expected, shows, near) in rows {
            assert_eq!(
                diagnosis(expected, shows).as_deref(),
                Some(*id),
                "{}",
                text::escape(shows)
            );
            assert_eq!(diagnosis(expected, near), None, "{}", text::escape(near));
        }
    }

    #[test]
    fn a_drawing_in_the_wrong_place_is_no_slip() {
        assert_eq!(diagnosis("Passo 2\n **\n*\n", b"Passo 2\n**\n *\n"), None);
        assert_eq!(diagnosis("Passo 2\n **\n*\n", b"Passo 2\n*\n **\n"), None);
    }
}
