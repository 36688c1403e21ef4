//! Reading a value that is written as in Python, Java, C, C++, JavaScript or Rust.

use super::constructors::{self, Arguments};
use super::data::{Field, Value};
use super::literals;
use crate::text;

pub const MOST_MIB: usize = 4;
pub const DEEPEST: usize = 200;
/// Of values that `vec![0; 9]` stands for.
const MOST_REPEATED: usize = 1 << 20;
/// Methods that leave a value what it is.
const CONVERSIONS: [&str; 4] = [".to_string()", ".to_owned()", ".to_vec()", ".into()"];

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum ValueError {
    #[error("it is larger than {MOST_MIB} MiB")]
    TooLarge,
    #[error("it is nested more than {DEEPEST} deep")]
    TooDeep,
    #[error("`{0}` is no value; if it is text, put it in quotes of its own, as in '\"{0}\"'")]
    Unquoted(String),
    #[error("it ends where {0} should come")]
    Unfinished(&'static str),
    #[error("{wanted} should stand at `{found}`")]
    Unexpected { wanted: &'static str, found: String },
}

type Parsed<T> = Result<T, ValueError>;

pub fn parse(text: &str) -> Parsed<Value> {
    if text.len() > MOST_MIB << 20 {
        return Err(ValueError::TooLarge);
    }
    let mut parser = Parser {
        rest: text,
        depth: 0,
        repeated: 0,
    };
    let value = parser.value()?;
    match parser.next() {
        None => Ok(value),
        Some(_) => Err(parser.wants("the value's end")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
    repeated: usize,
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

fn count(value: &Value) -> usize {
    let own = if let Value::Text(text) | Value::Integer(text) = value {
        text.len() / 8
    } else {
        0
    };
    1 + own + value.parts().into_iter().map(count).sum::<usize>()
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn take(&mut self, mark: &str) -> bool {
        self.next();
        let after = self.rest.strip_prefix(mark);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn wants(&mut self, wanted: &'static str) -> ValueError {
        match self.next() {
            None => ValueError::Unfinished(wanted),
            Some(_) => ValueError::Unexpected {
                wanted,
                found: text::clip(self.rest, 20),
            },
        }
    }

    fn name(&mut self) -> Option<&'a str> {
        self.next()
            .filter(|first| is_in_name(*first) && !first.is_ascii_digit())?;
        let end = self.rest.find(|it| !is_in_name(it));
        let (name, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        Some(name)
    }

    fn value(&mut self) -> Parsed<Value> {
        if self.depth > DEEPEST {
            return Err(ValueError::TooDeep);
        }
        self.depth += 1;
        let value = self.bare_value()?;
        self.depth -= 1;
        CONVERSIONS.iter().any(|method| self.take(method));
        Ok(value)
    }

    fn bare_value(&mut self) -> Parsed<Value> {
        match self.next() {
            _ if self.take("...") => Ok(Value::Cycle),
            _ if self.take("&") || self.take("+") => self.value(),
            Some('-') => self.negative(),
            Some('[') => self.list(),
            Some('(') => self.tuple(),
            Some('{') => self.braces(),
            Some('<') => self.opaque(),
            Some('"' | '\'' | '`') => self.quoted(false),
            Some('0'..='9' | '.') => literals::number(&mut self.rest)
                .ok_or_else(|| self.wants("a number with no leading zero")),
            _ => self.named(),
        }
    }

    fn quoted(&mut self, is_raw: bool) -> Parsed<Value> {
        literals::quoted(&mut self.rest, is_raw)
            .ok_or_else(|| self.wants("text with its closing quote"))
    }

    fn negative(&mut self) -> Parsed<Value> {
        self.take("-");
        let start = self.rest;
        match self.value()? {
            Value::Float(number) => Ok(Value::Float(-number)),
            Value::Integer(zero) if zero == "0" => Ok(Value::Integer(zero)),
            Value::Integer(digits) if !digits.starts_with('-') => {
                Ok(Value::Integer(format!("-{digits}")))
            }
            _ => {
                self.rest = start;
                Err(self.wants("a number"))
            }
        }
    }

    /// `<"a pointer">`
    fn opaque(&mut self) -> Parsed<Value> {
        self.take("<");
        match self.value()? {
            Value::Text(what) if self.take(">") => Ok(Value::Opaque(what)),
            _ => Err(self.wants("a value")),
        }
    }

    /// Up to and with the closing bracket. A comma may follow the last.
    fn items<T>(&mut self, close: &str, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            self.end_item(close)?;
        }
        Ok(items)
    }

    fn end_item(&mut self, close: &str) -> Parsed<()> {
        match self.take(",") || self.rest.starts_with(close) {
            true => Ok(()),
            false => Err(self.wants("a comma or the closing bracket")),
        }
    }

    fn list(&mut self) -> Parsed<Value> {
        self.take("[");
        if self.take("]") {
            return Ok(Value::List(Vec::new()));
        }
        let mut items = vec![self.value()?];
        if self.take(";") {
            return self.repetition(&items[0]);
        }
        self.end_item("]")?;
        items.append(&mut self.items("]", Self::value)?);
        Ok(Value::List(items))
    }

    /// The rest of `[item; 3]`.
    fn repetition(&mut self, item: &Value) -> Parsed<Value> {
        let times = match self.value()? {
            Value::Integer(digits) if self.take("]") => digits.parse::<usize>().ok(),
            _ => None,
        };
        let times = times.ok_or_else(|| self.wants("a length"))?;
        self.repeated = self
            .repeated
            .saturating_add(times.saturating_mul(count(item)));
        match self.repeated > MOST_REPEATED {
            true => Err(ValueError::TooLarge),
            false => Ok(Value::List(vec![item.clone(); times])),
        }
    }

    fn tuple(&mut self) -> Parsed<Value> {
        self.take("(");
        if self.take(")") {
            return Ok(Value::Tuple(Vec::new()));
        }
        if self.take_cast() {
            return self.braces();
        }
        let mut items = vec![self.value()?];
        if self.take(")") {
            return Ok(items.remove(0));
        }
        self.end_item(")")?;
        items.append(&mut self.items(")", Self::value)?);
        Ok(Value::Tuple(items))
    }

    /// The type of a C literal, as in `(struct point){1, 2}`.
    fn take_cast(&mut self) -> bool {
        let after = self
            .rest
            .trim_start_matches(|it| is_in_name(it) || " []*".contains(it));
        let braces = after.strip_prefix(')').map(str::trim_start);
        let braces = braces.filter(|it| it.starts_with('{'));
        self.rest = braces.unwrap_or(self.rest);
        braces.is_some()
    }

    fn braces(&mut self) -> Parsed<Value> {
        self.take("{");
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        while !self.take("}") {
            let label = self.label().map(|name| Value::Text(name.to_owned()));
            let is_labelled = label.is_some();
            let first = label.map_or_else(|| self.value(), Ok)?;
            let is_entry = is_labelled || self.take(":") || self.take("=>") || self.take("=");
            match is_entry {
                true if items.is_empty() => entries.push((first, self.value()?)),
                false if entries.is_empty() => items.push(first),
                _ => return Err(self.wants("the same form as in the first item")),
            }
            self.end_item("}")?;
        }
        Ok(if items.is_empty() {
            Value::Map(entries)
        } else {
            Value::Set(items)
        })
    }

    /// `x:`, `x=` or `.x =`, where `x` is no constant of a language.
    fn label(&mut self) -> Option<&'a str> {
        let start = self.rest;
        self.take(".");
        let is_keyword =
            |name: &&str| ["True", "False", "None", "true", "false", "null", "NULL"].contains(name);
        let name = self.name().filter(|name| !is_keyword(name));
        let name = name.filter(|_| !self.take("::") && (self.take(":") || self.take("=")));
        if name.is_none() {
            self.rest = start;
        }
        name
    }

    fn field(&mut self) -> Parsed<Field> {
        Ok(Field {
            name: self.label().map(str::to_owned),
            value: self.value()?,
        })
    }

    /// `std::vector<int>` as `["std", "vector"]`.
    fn path(&mut self) -> Parsed<Vec<&'a str>> {
        let mut path = Vec::new();
        loop {
            path.extend(self.name());
            if path == ["new"] && self.rest.starts_with(' ') {
                path.clear();
                continue;
            }
            if path.is_empty() {
                return Err(self.wants("a value"));
            }
            self.skip_type_arguments()?;
            let is_conversion = CONVERSIONS.iter().any(|it| self.rest.starts_with(it));
            if is_conversion || !(self.take("::") || self.take(".")) {
                return Ok(path);
            }
        }
    }

    fn skip_type_arguments(&mut self) -> Parsed<()> {
        let mut depth = usize::from(self.take("<"));
        while depth > 0 {
            let at = self
                .rest
                .find(['<', '>'])
                .ok_or(ValueError::Unfinished("`>`"))?;
            depth = if self.rest[at..].starts_with('<') {
                depth + 1
            } else {
                depth - 1
            };
            self.rest = &self.rest[at + 1..];
        }
        Ok(())
    }

    fn named(&mut self) -> Parsed<Value> {
        let start = self.rest;
        let path = self.path()?;
        self.take("!");
        let dimensions = std::iter::from_fn(|| self.take("[]").then_some(())).count();
        let arguments = match (&path[..], self.next()) {
            (["r"], Some('"' | '\'')) => return self.quoted(true),
            (["b"], Some('"' | '\'')) => return Ok(Value::object("bytes", [self.quoted(false)?])),
            (_, Some('{')) if dimensions > 0 => {
                return Ok(constructors::array(self.braces()?, dimensions));
            }
            _ if dimensions > 0 => return Ok(Value::List(Vec::new())),
            (_, Some('{')) => Arguments::Braces(self.braces()?),
            (["vec"], Some('[')) => return self.list(),
            // As Java prints a record or an optional.
            _ if self.take("[") => Arguments::Parentheses(self.items("]", Self::field)?),
            _ if self.take("(") => Arguments::Parentheses(self.items(")", Self::field)?),
            _ => {
                let unquoted = || ValueError::Unquoted(text::clip(path.concat(), 20));
                return constructors::constant(&path).ok_or_else(unquoted);
            }
        };
        constructors::construct(&path, arguments).ok_or_else(|| {
            self.rest = start;
            self.wants("a value")
        })
    }
}
