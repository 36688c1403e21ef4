//! The README of a pack for students.

use crate::i18n::Locale;
use crate::model::msg;

/// `requirements` are pip's arguments.
pub fn text(exercise: &str, requirements: Option<&str>, locale: &Locale) -> String {
    let file = locale.say(&msg!("handout-your-file"));
    let mut paragraphs = vec![
        format!("# {}", locale.say(&msg!("handout-title"))),
        locale.say(&msg!("handout-where")),
        format!("    judge list\n    judge show {exercise}\n    judge check {exercise} {file}"),
        locale.say(&msg!("handout-visible")),
        locale.say(&msg!("handout-install")),
    ];
    if let Some(arguments) = requirements {
        paragraphs.extend([
            format!("## {}", locale.say(&msg!("handout-packages-title"))),
            locale.say(&msg!("handout-packages")),
            format!(
                "    python3 -m venv .venv\n    . .venv/bin/activate\n    python3 -m pip install {arguments}"
            ),
            locale.say(&msg!("handout-packages-again")),
            locale.say(&msg!("handout-packages-windows")),
        ]);
    }
    paragraphs.join("\n\n") + "\n"
}
