//! The JSON Schemas of course.toml and exercise.toml, from which editors offer keys and check them.

use crate::course::{CourseKeys, ExerciseKeys};
use crate::{disk, language};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;
use std::io;
use std::path::Path;

/// The first line of an exercise.toml. Taplo and Tombi read the path from the file's own folder.
pub const EXERCISE_DIRECTIVE: &str = "#:schema ../exercise.schema.json\n";
pub const COURSE_DIRECTIVE: &str = "#:schema ./course.schema.json\n";

/// Writes both schemas into a course's `cases` folder, as this version of the judge has them.
pub fn write(cases: &Path) -> io::Result<()> {
    disk::write(
        &cases.join("course.schema.json"),
        of::<CourseKeys>("course.toml").as_bytes(),
    )?;
    disk::write(
        &cases.join("exercise.schema.json"),
        of::<ExerciseKeys>("exercise.toml").as_bytes(),
    )
}

/// Draft 7 is the one that all TOML editors know.
fn of<T: JsonSchema>(title: &str) -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(without_null));
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    if let Some(syntax) = schema.pointer_mut("/definitions/Recipe/properties/syntax") {
        syntax["enum"] = Vec::from_iter(language::names()).into();
    }
    schema.insert("title".into(), title.into());
    format!("{:#}\n", schema.as_value())
}

/// TOML has no null, so an editor must not offer it.
fn without_null(schema: &mut Schema) {
    if schema.get("default") == Some(&Value::Null) {
        schema.remove("default");
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = types.as_slice() {
            let only = only.clone();
            schema.insert("type".into(), only);
        }
    }
}
