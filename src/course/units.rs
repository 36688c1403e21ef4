//! Quantities as instructors write them: `"1.5s"`, `"256MiB"`, `"10%"`, `"503/625"`.

use schemars::JsonSchema;
use serde::Deserialize;
use std::time::Duration;

const YEAR: f64 = 366.0 * 86_400.0;
const TIB: f64 = (1u64 << 40) as f64;

/// Any one value, so that a wrong type gets the same advice as wrong text.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string or a number")]
#[schemars(inline)]
pub enum Scalar {
    Number(f64),
    Text(String),
}

impl Scalar {
    pub fn text(self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text,
        }
    }
}

fn scaled(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(|c: char| c.is_alphabetic() || c == '%')?);
    let known = |(name, _): &&(&str, f64)| name.eq_ignore_ascii_case(unit.trim());
    Some(number.trim().parse::<f64>().ok()? * units.iter().find(known)?.1)
}

/// A time with its unit: `ms`, `s`, `min`, `h` or `d`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Scalar")]
pub struct Time(pub Duration);

impl TryFrom<Scalar> for Time {
    type Error = String;

    fn try_from(value: Scalar) -> Result<Self, String> {
        let units = [
            ("ms", 1e-3),
            ("s", 1.0),
            ("m", 60.0),
            ("min", 60.0),
            ("h", 3600.0),
            ("d", 86_400.0),
        ];
        let text = value.text();
        scaled(&text, &units)
            .filter(|seconds| (1e-3..=YEAR).contains(seconds))
            .map(|seconds| Self(Duration::from_secs_f64(seconds)))
            .ok_or_else(|| format!("`{text}` is not a time from 1ms to 366d; write it as \"500ms\", \"2s\", \"10min\", \"1h\" or \"1d\""))
    }
}

/// A size with its unit: `B`, `KiB`, `MiB`, `GiB`, `kB`, `MB` or `GB`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Scalar")]
pub struct Size(pub u64);

impl TryFrom<Scalar> for Size {
    type Error = String;

    fn try_from(value: Scalar) -> Result<Self, String> {
        let units = [
            ("B", 1.0),
            ("kB", 1e3),
            ("MB", 1e6),
            ("GB", 1e9),
            ("KiB", 1024.0),
            ("MiB", 1_048_576.0),
            ("GiB", 1_073_741_824.0),
        ];
        let text = value.text();
        scaled(&text, &units)
            .filter(|bytes| (1.0..=TIB).contains(bytes))
            .map(|bytes| Self(bytes as u64))
            .ok_or_else(|| format!("`{text}` is not a size from 1B to 1024GiB; write it as \"64KiB\", \"256MiB\" or \"1GiB\""))
    }
}

/// A percentage, from `"0%"` to `"100%"`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Scalar")]
pub struct Percentage(pub f64);

impl TryFrom<Scalar> for Percentage {
    type Error = String;

    fn try_from(value: Scalar) -> Result<Self, String> {
        let text = value.text();
        scaled(&text, &[("%", 1.0)])
            .filter(|percent| (0.0..=100.0).contains(percent))
            .map(|percent| Self(percent / 100.0))
            .ok_or_else(|| {
                format!("`{text}` is not a percentage from 0 to 100; write it as \"10%\"")
            })
    }
}

/// A chance from 0 to 1: a number, or a fraction such as `"3/4"`.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "Scalar")]
pub struct Chance(pub f64);

impl TryFrom<Scalar> for Chance {
    type Error = String;

    fn try_from(value: Scalar) -> Result<Self, String> {
        let text = value.text();
        let (above, below) = text.split_once('/').unwrap_or((&text, "1"));
        let number = |part: &str| part.trim().parse::<f64>().unwrap_or(f64::NAN);
        Some(number(above) / number(below))
            .filter(|chance| (0.0..=1.0).contains(chance))
            .map(Self)
            .ok_or_else(|| {
                format!("`{text}` is not a chance from 0 to 1; write it as 0.75 or \"3/4\"")
            })
    }
}

/// A number from 0 to 1,000,000,000.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Amount(pub f64);

impl TryFrom<f64> for Amount {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if (0.0..=1e9).contains(&value) {
            Ok(Self(value))
        } else {
            Err(format!(
                "{value} is out of range; write a number from 0 to 1000000000"
            ))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read<T: TryFrom<Scalar>>(text: &str) -> Option<T> {
        T::try_from(Scalar::Text(text.into())).ok()
    }

    #[test]
    fn quantities_are_read_with_their_units() {
        assert_eq!(read("1.5 s"), Some(Time(Duration::from_millis(1500))));
        assert_eq!(read("2min"), Some(Time(Duration::from_secs(120))));
        assert_eq!(read("256mib"), Some(Size(256 << 20)));
        assert_eq!(read("1.5kB"), Some(Size(1500)));
        assert_eq!(read("10 %"), Some(Percentage(0.1)));
        assert_eq!(read("3 / 4"), Some(Chance(0.75)));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in [
            "1 parsec", "", "5", "-1s", "0s", "infs", "NaNs", "1e99s", "s", "1/0", "0/0", "é",
        ] {
            assert_eq!(read::<Time>(text), None, "{text}");
            assert_eq!(read::<Size>(text), None, "{text}");
            assert_eq!(read::<Percentage>(text), None, "{text}");
            assert_eq!(read::<Chance>(text), None, "{text}");
        }
    }
}
