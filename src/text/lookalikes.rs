//! Characters that pass for plain ones on a screen, as word processors and web pages write them.

/// The names are those of `lookalike` in the locales.
#[derive(Clone, Copy)]
pub struct Lookalike {
    pub name: &'static str,
    /// What a keyboard gives in its place.
    pub plain: &'static str,
}

pub fn lookalike(character: char) -> Option<Lookalike> {
    let (name, plain) = match character {
        '“' | '”' | '„' | '″' => ("curly-quote", "\""),
        '‘' | '’' | '‚' | '′' => ("curly-quote", "'"),
        '´' => ("accent", "'"),
        '–' => ("en-dash", "-"),
        '—' => ("em-dash", "-"),
        '−' | '‐' | '‑' => ("typeset-minus", "-"),
        '…' => ("ellipsis", "..."),
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ("space", " "),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("invisible", ""),
        'º' | '˚' => ("ordinal", "°"),
        _ => return None,
    };
    Some(Lookalike { name, plain })
}

/// As in `U+0061 U+0300`.
pub fn code_points(text: &str) -> String {
    let points = text.chars().map(|it| format!("U+{:04X}", u32::from(it)));
    Vec::from_iter(points).join(" ")
}
