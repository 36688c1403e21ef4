//! The names by which the languages write constants and collections: `math.inf`, `List.of(1, 2)`.

use super::data::{Field, NO_RESULT, Object, Value};

/// What follows a name.
pub enum Arguments {
    Parentheses(Vec<Field>),
    /// The value that the braces would be by themselves.
    Braces(Value),
}

/// Nothing for a name that is no constant's, and is likely text without its quotes.
pub fn constant(path: &[&str]) -> Option<Value> {
    let integer = |value: i64| Value::Integer(value.to_string());
    Some(match path {
        ["None" | "null" | "NULL" | "nullptr"] | [.., "nullopt"] | ["Option", "None"] => {
            Value::Null
        }
        ["True" | "true"] | ["Boolean", "TRUE"] => Value::Bool(true),
        ["False" | "false"] | ["Boolean", "FALSE"] => Value::Bool(false),
        [.., "nan" | "NaN" | "NAN"] => Value::Float(f64::NAN),
        [.., "inf" | "Infinity" | "INFINITY" | "POSITIVE_INFINITY"] => Value::Float(f64::INFINITY),
        [.., "NEG_INFINITY" | "NEGATIVE_INFINITY"] => Value::Float(f64::NEG_INFINITY),
        ["INT_MAX"] | ["Integer", "MAX_VALUE"] | ["i32", "MAX"] => integer(i32::MAX.into()),
        ["INT_MIN"] | ["Integer", "MIN_VALUE"] | ["i32", "MIN"] => integer(i32::MIN.into()),
        ["LLONG_MAX"] | ["Long", "MAX_VALUE"] | ["i64", "MAX"] => integer(i64::MAX),
        ["LLONG_MIN"] | ["Long", "MIN_VALUE"] | ["i64", "MIN"] => integer(i64::MIN),
        [name] if NO_RESULT.contains(name) => Value::object(name, []),
        [.., class, "empty"] if class.starts_with("Optional") => {
            Value::object("Optional.empty", [])
        }
        [name] if !name.starts_with(char::is_uppercase) => return None,
        [.., name] => Value::object(name, []),
        [] => return None,
    })
}

#[derive(Clone, Copy)]
enum Collection {
    List,
    Tuple,
    Set,
    Map,
}

impl Collection {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "list" | "List" | "ArrayList" | "LinkedList" | "ArrayDeque" | "Arrays" | "Array"
            | "array" | "vector" | "deque" | "Vec" | "VecDeque" => Self::List,
            "tuple" | "pair" | "make_pair" | "make_tuple" => Self::Tuple,
            "set" | "frozenset" | "Set" | "HashSet" | "TreeSet" | "LinkedHashSet" | "BTreeSet"
            | "unordered_set" | "multiset" => Self::Set,
            "dict" | "Counter" | "OrderedDict" | "Map" | "HashMap" | "TreeMap"
            | "LinkedHashMap" | "BTreeMap" | "map" | "unordered_map" => Self::Map,
            _ => return None,
        })
    }

    fn of(self, items: Vec<Value>) -> Option<Value> {
        let entry = |item| {
            let [key, value] = <[Value; 2]>::try_from(items_of(item)?).ok()?;
            Some((key, value))
        };
        Some(match self {
            Self::List => Value::List(items),
            Self::Tuple => Value::Tuple(items),
            Self::Set => Value::Set(items),
            Self::Map => Value::Map(items.into_iter().map(entry).collect::<Option<_>>()?),
        })
    }

    fn copied_from(self, source: Value) -> Option<Value> {
        match (self, source) {
            (Self::Map, map @ Value::Map(_)) => Some(map),
            (Self::Tuple, Value::Object(object)) => Some(Value::Object(Object {
                is_tuple: true,
                ..object
            })),
            (_, source) => self.of(items_of(source)?),
        }
    }
}

fn items_of(value: Value) -> Option<Vec<Value>> {
    match value {
        Value::List(items) | Value::Tuple(items) | Value::Set(items) => Some(items),
        Value::Map(entries) if entries.is_empty() => Some(Vec::new()),
        _ => None,
    }
}

/// The braces of an array, as in `new int[][]{{1}, {2}}`, with so many dimensions.
pub fn array(braces: Value, dimensions: usize) -> Value {
    match braces {
        Value::Set(items) if dimensions > 0 => {
            let inner = items.into_iter().map(|item| array(item, dimensions - 1));
            Value::List(inner.collect())
        }
        Value::Map(entries) if dimensions > 0 && entries.is_empty() => Value::List(Vec::new()),
        other => other,
    }
}

/// Nothing if the arguments are not what that name takes.
pub fn construct(path: &[&str], arguments: Arguments) -> Option<Value> {
    let name = *path.last()?;
    let fields = match arguments {
        Arguments::Parentheses(fields) => fields,
        Arguments::Braces(Value::Map(entries)) if !entries.is_empty() => {
            let field = |(key, value)| match key {
                Value::Text(name) => Some(Field {
                    name: Some(name),
                    value,
                }),
                _ => None,
            };
            entries.into_iter().map(field).collect::<Option<_>>()?
        }
        Arguments::Braces(literal) => {
            let items = items_of(literal)?;
            return match Collection::named(name) {
                Some(collection) => collection.of(items),
                None => from_values(path, items),
            };
        }
    };
    if fields.iter().all(|field| field.name.is_none()) {
        return from_values(path, fields.into_iter().map(|field| field.value).collect());
    }
    if name == "dict" {
        let entry = |field: Field| Some((Value::Text(field.name?), field.value));
        return Some(Value::Map(
            fields.into_iter().map(entry).collect::<Option<_>>()?,
        ));
    }
    Some(Value::Object(Object {
        name: name.to_owned(),
        fields,
        is_tuple: false,
    }))
}

fn from_values(path: &[&str], mut values: Vec<Value>) -> Option<Value> {
    let is_collection = |value: &Value| ["list", "tuple", "set", "map"].contains(&value.kind());
    match (path, values.len()) {
        ([.., "Map", "of"], _) => {
            let pairs = values.chunks(2).map(|pair| Value::Tuple(pair.to_vec()));
            Collection::Map.of(pairs.collect())
        }
        ([.., "Map", "entry"], 2) => Some(Value::Tuple(values)),
        ([.., class, "of" | "asList" | "ofEntries"], _)
            if let Some(it) = Collection::named(class) =>
        {
            it.of(values)
        }
        ([.., class, "empty"], 0) if class.starts_with("Optional") => constant(path),
        ([.., class, "of"] | [.., class], 1) if class.starts_with("Optional") => {
            Some(Value::object("Some", values))
        }
        ([.., "optional" | "make_optional"], 1) => Some(Value::object("Some", values)),
        ([.., "String", "new"] | [.., "string"], 0) => Some(Value::Text(String::new())),
        ([.., "String", "from"] | [.., "Box" | "Rc", "new"] | [.., "string"], 1) => values.pop(),
        ([.., "BigInteger" | "BigDecimal", "valueOf"], 1) => values.pop(),
        (
            [
                ..,
                "float" | "Decimal" | "BigInt" | "BigInteger" | "BigDecimal",
            ],
            1,
        ) => number(values.pop()?),
        ([.., class, "new" | "from"] | [.., class], 0)
            if let Some(it) = Collection::named(class) =>
        {
            it.of(values)
        }
        ([.., class, "from"] | [.., class], 1)
            if let Some(it) = Collection::named(class)
                && (is_collection(&values[0]) || *class == "tuple") =>
        {
            it.copied_from(values.pop()?)
        }
        ([.., "pair" | "make_pair" | "make_tuple"], _) => Some(Value::Tuple(values)),
        ([.., class, "new" | "of"] | [.., class], _) => Some(Value::object(class, values)),
        ([], _) => None,
    }
}

/// From a number, or from its text.
fn number(value: Value) -> Option<Value> {
    let text = match value {
        Value::Text(text) => text,
        Value::Char(digit) => digit.to_string(),
        other => return (other.kind() == "number").then_some(other),
    };
    let digits = text.strip_prefix('-').unwrap_or(&text);
    match digits.starts_with(|first| first != '0') && digits.bytes().all(|it| it.is_ascii_digit()) {
        true => Some(Value::Integer(text)),
        false => text.parse().ok().map(Value::Float),
    }
}
