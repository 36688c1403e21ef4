//! Whether the value that a call gave is the one that was expected, and where it first is not.

use super::data::{Dialect, Object, Value};
use super::render::render;
use crate::compare::numbers;
use crate::model::Tolerance;

/// Of a set's items that sorting does not pair up, this many are tried against each other.
const MOST_UNPAIRED: usize = 1000;

pub struct Equality<'a> {
    pub dialect: &'a Dialect,
    pub tolerance: Tolerance,
}

/// The innermost parts that differ.
#[derive(Debug, PartialEq)]
pub struct Difference<'v> {
    /// The way to them, as in `[2].name`. Empty for the whole values.
    pub path: String,
    pub expected: &'v Value,
    pub got: &'v Value,
}

/// A key and its value, or a set's item alone.
type Entry<'v> = Vec<&'v Value>;

impl Equality<'_> {
    pub fn difference<'v>(&self, expected: &'v Value, got: &'v Value) -> Option<Difference<'v>> {
        use Value::{List, Map, Set, Tuple};
        let Dialect {
            declares_results: is_loose,
            has_object_literals,
            ..
        } = *self.dialect;
        let whole = || Difference {
            path: String::new(),
            expected,
            got,
        };
        let singly = |items: &'v [Value]| Vec::from_iter(items.iter().map(|it| vec![it]));
        let paired =
            |all: &'v [(Value, Value)]| Vec::from_iter(all.iter().map(|it| vec![&it.0, &it.1]));
        let in_order = || {
            let (expected, got) = (expected.parts(), got.parts());
            if expected.len() != got.len() {
                return Some(whole());
            }
            let mut pairs = expected.into_iter().zip(got).enumerate();
            pairs.find_map(|(at, (expected, got))| self.within(expected, got, || format!("[{at}]")))
        };
        let is_same = match (expected, got) {
            (List(_), List(_)) | (Tuple(_), Tuple(_)) => return in_order(),
            (Set(wanted), Set(found)) => self.same_in_any_order(singly(wanted), singly(found)),
            (Map(wanted), Map(found)) => self.same_in_any_order(paired(wanted), paired(found)),
            (Value::Object(wanted), Value::Object(found)) if self.same_type(wanted, found) => {
                return match wanted
                    .fields
                    .iter()
                    .chain(&found.fields)
                    .all(|it| it.name.is_some())
                {
                    true => {
                        let named = wanted
                            .fields
                            .iter()
                            .filter_map(|it| Some((it.name.as_deref()?, &it.value)));
                        self.by_field(named.collect(), found, whole())
                    }
                    false => in_order(),
                };
            }
            (Tuple(_), Value::Object(named)) | (Value::Object(named), Tuple(_))
                if named.is_tuple =>
            {
                return in_order();
            }
            (_, Value::Object(found))
                if is_loose && found.name == "Some" && found.fields.len() == 1 =>
            {
                return self.difference(expected, &found.fields[0].value);
            }
            (Value::Null, Value::Object(found)) => is_loose && found.name == "Optional.empty",
            (Map(wanted), Value::Object(found)) if is_loose || has_object_literals => {
                let named = wanted.iter().map(|(key, value)| match key {
                    Value::Text(name) => (name.as_str(), value),
                    _ => ("", value),
                });
                return self.by_field(named.collect(), found, whole());
            }
            (List(_) | Set(_) | Tuple(_), List(_) | Tuple(_))
            | (Set(_) | Tuple(_), Value::Object(_))
                if is_loose =>
            {
                return in_order();
            }
            (List(wanted), Set(found)) if is_loose => {
                self.same_in_any_order(singly(wanted), singly(found))
            }
            (List(wanted) | Set(wanted), Map(found)) if is_loose => {
                self.same_in_any_order(wanted.iter().map(Value::parts).collect(), paired(found))
            }
            (Map(wanted), List(found) | Set(found)) if is_loose => {
                wanted.is_empty() && found.is_empty()
            }
            (Set(items), Map(entries)) | (Map(entries), Set(items)) => {
                self.dialect.has_empty_set_literal && items.is_empty() && entries.is_empty()
            }
            _ => self.same_scalar(expected, got),
        };
        (!is_same).then(whole)
    }

    /// Goes on into two maps, to a key whose values differ. That is for people, and decides nothing.
    pub fn narrowed<'v>(&self, difference: Difference<'v>) -> Difference<'v> {
        let (Value::Map(wanted), Value::Map(found)) = (difference.expected, difference.got) else {
            return difference;
        };
        let [wanted, found] = [wanted, found].map(|entries| {
            let mut entries = Vec::from_iter(entries);
            entries.sort_by_cached_key(|(key, _)| leaves(key));
            entries
        });
        let inner =
            wanted
                .into_iter()
                .zip(found)
                .find_map(|((key, wanted), (found_key, found))| {
                    let step = || format!("{}[{}]", difference.path, render(key, self.dialect));
                    self.same_key(key, found_key)
                        .then(|| self.within(wanted, found, step))?
                });
        inner.map_or(difference, |inner| self.narrowed(inner))
    }

    fn within<'v>(
        &self,
        expected: &'v Value,
        got: &'v Value,
        step: impl FnOnce() -> String,
    ) -> Option<Difference<'v>> {
        let mut difference = self.difference(expected, got)?;
        difference.path.insert_str(0, &step());
        Some(difference)
    }

    fn same_type(&self, wanted: &Object, found: &Object) -> bool {
        let is_struct = |it: &Object| !it.fields.is_empty() && it.name != "Some";
        wanted.name == found.name
            || (self.dialect.is_c_family && is_struct(wanted) && is_struct(found))
    }

    /// `x` names a private `_x` too.
    fn by_field<'v>(
        &self,
        wanted: Vec<(&str, &'v Value)>,
        found: &'v Object,
        whole: Difference<'v>,
    ) -> Option<Difference<'v>> {
        let sorted = |mut fields: Vec<(&str, &'v Value)>| -> Vec<(String, &'v Value)> {
            fields.sort_by_key(|(name, _)| (name.trim_matches('_'), *name));
            let bare = |(name, value): (&str, _)| (name.trim_matches('_').to_owned(), value);
            fields.into_iter().map(bare).collect()
        };
        let found = found
            .fields
            .iter()
            .map(|it| (it.name.as_deref().unwrap_or("?"), &it.value));
        let (wanted, found) = (sorted(wanted), sorted(found.collect()));
        if !wanted
            .iter()
            .map(|it| &it.0)
            .eq(found.iter().map(|it| &it.0))
        {
            return Some(whole);
        }
        let mut pairs = wanted.into_iter().zip(found);
        pairs.find_map(|((name, wanted), (_, found))| {
            self.within(wanted, found, || format!(".{name}"))
        })
    }

    fn same_scalar(&self, expected: &Value, got: &Value) -> bool {
        use Value::{Bool, Char, Float, Integer, Text};
        let near = |expected: &str, got: &str, covers_integers| {
            let tolerance = Tolerance {
                covers_integers,
                ..self.tolerance
            };
            numbers::same(&tolerance, expected.as_bytes(), got.as_bytes())
        };
        let is_exact = self
            .tolerance
            .absolute
            .or(self.tolerance.relative)
            .is_none();
        match (expected, got) {
            (Integer(a), Integer(b)) => {
                a == b || (self.tolerance.covers_integers && !is_exact && near(a, b, true))
            }
            (Integer(digits), Float(number)) | (Float(number), Integer(digits)) if is_exact => {
                number.fract() == 0.0 && format!("{:.0}", number + 0.0) == *digits
            }
            (Integer(_) | Float(_), Integer(_) | Float(_)) => near(
                &render(expected, self.dialect),
                &render(got, self.dialect),
                true,
            ),
            (Char(only), Text(text)) | (Text(text), Char(only)) => text.chars().eq([*only]),
            (Bool(truth), Integer(digits)) if self.dialect.is_c_family => *truth == (digits != "0"),
            (Integer(digits), Bool(truth)) if self.dialect.is_c_family => {
                *digits == u8::from(*truth).to_string()
            }
            (Char(character), Integer(code)) | (Integer(code), Char(character)) => {
                self.dialect.is_c_family && u32::from(*character).to_string() == *code
            }
            (Value::Object(wanted), _) if wanted.name == "void" => got.is_nothing(),
            (Value::Opaque(_), _) => false,
            _ => expected.parts().is_empty() && expected == got,
        }
    }

    fn same_key(&self, expected: &Value, got: &Value) -> bool {
        match (expected, got) {
            (Value::Integer(digits), Value::Text(text)) => {
                self.dialect.has_object_literals && digits == text
            }
            // A bare name before a colon is read as text, and may have meant an enum's constant.
            (Value::Text(name), Value::Object(constant))
            | (Value::Object(constant), Value::Text(name)) => {
                constant.fields.is_empty() && constant.name == *name
            }
            _ => self.difference(expected, got).is_none(),
        }
    }

    /// Sorting pairs up nearly all, so the cost stays near that of a list.
    fn same_in_any_order<'v>(&self, mut wanted: Vec<Entry<'v>>, mut found: Vec<Entry<'v>>) -> bool {
        if wanted.len() != found.len() {
            return false;
        }
        let is_same = |wanted: &Entry<'_>, found: &Entry<'_>| match (&wanted[..], &found[..]) {
            ([wanted], [found]) => self.difference(wanted, found).is_none(),
            ([key, wanted], [found_key, found]) => {
                self.same_key(key, found_key) && self.difference(wanted, found).is_none()
            }
            _ => false,
        };
        if wanted.len() > 1 {
            for entries in [&mut wanted, &mut found] {
                entries
                    .sort_by_cached_key(|entry| Vec::from_iter(entry.iter().map(|it| leaves(it))));
            }
        }
        let pairs = wanted
            .iter()
            .zip(&found)
            .filter(|(wanted, found)| !is_same(wanted, found));
        let (wanted, found): (Vec<_>, Vec<_>) = pairs.unzip();
        let mut free = Vec::from_iter(0..found.len());
        wanted.len() <= MOST_UNPAIRED
            && wanted.iter().enumerate().all(|(tried, wanted)| {
                let partner = free
                    .iter()
                    .position(|&at| at != tried && is_same(wanted, found[at]));
                partner.map(|place| free.swap_remove(place)).is_some()
            })
    }
}

/// A number or a text inside a value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Leaf {
    /// A float's bits, which rise as it does.
    Number(i64),
    Text(String),
}

/// In their order, but rising within a set, a map or an object, whose order is free.
fn leaves(value: &Value) -> Vec<Leaf> {
    let number =
        |it: f64| Leaf::Number(it.abs().to_bits().cast_signed() * if it < 0.0 { -1 } else { 1 });
    match value {
        // A float cannot tell long integers apart.
        Value::Integer(digits) if digits.len() <= 15 => vec![number(digits.parse().unwrap_or(0.0))],
        Value::Float(float) => vec![number(*float)],
        Value::Char(character) => vec![Leaf::Text(character.to_string())],
        Value::Text(text) | Value::Integer(text) => vec![Leaf::Text(text.clone())],
        _ => {
            let mut inner = Vec::from_iter(value.parts().into_iter().flat_map(leaves));
            if !matches!(value, Value::List(_) | Value::Tuple(_)) {
                inner.sort();
            }
            inner
        }
    }
}
