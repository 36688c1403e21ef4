//! The values that a call can give, and how languages differ about them.

/// The names of what a function with no result gives, where that is not `null`.
pub(super) const NO_RESULT: [&str; 2] = ["void", "undefined"];

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// `None` or `null`.
    Null,
    Bool(bool),
    /// Of any size: decimal digits with no leading zero, perhaps after a `-`.
    Integer(String),
    Float(f64),
    /// One character in single quotes, which in C is a number too.
    Char(char),
    Text(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    /// Items in braces, which some languages also write for an array or a struct.
    Set(Vec<Value>),
    Map(Vec<(Value, Value)>),
    /// A struct, a record, an instance, or an enum's constant.
    Object(Object),
    /// Stands where a value holds itself.
    Cycle,
    /// What a driver cannot look into, with a word on what it is. It equals nothing.
    Opaque(String),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Object {
    /// Without its module, package or enum.
    pub name: String,
    pub fields: Vec<Field>,
    /// Python's named tuples equal plain ones.
    pub is_tuple: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub name: Option<String>,
    pub value: Value,
}

impl Value {
    pub(super) fn object(name: &str, values: impl IntoIterator<Item = Value>) -> Self {
        let fields = values.into_iter().map(|value| Field { name: None, value });
        Self::Object(Object {
            name: name.to_owned(),
            fields: fields.collect(),
            is_tuple: false,
        })
    }

    /// The values directly inside it, a map's keys too.
    pub(super) fn parts(&self) -> Vec<&Value> {
        match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) => items.iter().collect(),
            Self::Map(entries) => entries
                .iter()
                .flat_map(|(key, value)| [key, value])
                .collect(),
            Self::Object(object) => object.fields.iter().map(|field| &field.value).collect(),
            _ => Vec::new(),
        }
    }

    /// The first part that its driver could not look into.
    pub fn opaque_part(&self) -> Option<&str> {
        match self {
            Self::Opaque(what) => Some(what),
            _ => self.parts().into_iter().find_map(Self::opaque_part),
        }
    }

    /// Whether it holds a fraction that a float cannot hold exactly, as 0.1 is and 0.25 is not.
    pub fn has_rounded_number(&self) -> bool {
        match self {
            Self::Float(number) => (number * 1024.0).fract().abs() > 0.0,
            _ => self.parts().into_iter().any(Self::has_rounded_number),
        }
    }

    pub fn has_fields(&self) -> bool {
        match self {
            Self::Object(object)
                if !object.is_tuple && object.fields.iter().any(|it| it.name.is_some()) =>
            {
                true
            }
            _ => self.parts().into_iter().any(Self::has_fields),
        }
    }

    /// Whether a function with no `return` gives this, in some language.
    pub fn is_nothing(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Tuple(items) => items.is_empty(),
            Self::Object(object) => NO_RESULT.contains(&object.name.as_str()),
            _ => false,
        }
    }

    /// As `advice-call-type` in the locales names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Bool(_) => "boolean",
            Self::Integer(_) | Self::Float(_) => "number",
            Self::Char(_) | Self::Text(_) => "text",
            Self::List(_) => "list",
            Self::Tuple(_) => "tuple",
            Self::Set(_) => "set",
            Self::Map(_) => "map",
            Self::Null | Self::Object(_) | Self::Cycle | Self::Opaque(_) => "other",
        }
    }
}

/// How a language writes values, and which of them it takes for the same.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dialect {
    pub null: &'static str,
    pub capitalises_booleans: bool,
    /// A function declares its result's type, so `{1, 2}` or `[1, 2]` stands for whatever holds
    /// those, and `3` for an optional that holds it.
    pub declares_results: bool,
    /// Booleans and characters are integers too, and a struct may go by several names.
    pub is_c_family: bool,
    /// `{x: 1}` is any object with that field, and `{1: …}` has the key `"1"`.
    pub has_object_literals: bool,
    /// `{}` is also an empty set.
    pub has_empty_set_literal: bool,
}

impl Dialect {
    pub const STRICT: Self = Self {
        null: "null",
        capitalises_booleans: false,
        declares_results: false,
        is_c_family: false,
        has_object_literals: false,
        has_empty_set_literal: false,
    };
}
