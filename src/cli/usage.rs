//! Help, and mistakes in a command line, in the user's language. Clap's own words are English.

use super::context::note;
use crate::i18n::Locale;
use crate::model::{Message, msg};
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command};

/// Ends with the help or the mistake that stopped the parsing.
pub fn exit(english: clap::Error, command: Command) -> ! {
    let locale = Locale::new(asked_locale().as_deref());
    if locale.translation(&msg!("clap-usage")).is_none() {
        english.exit();
    }
    let command = translated(built(command), &locale);
    let command = command.after_help(locale.say(&msg!("clap-exit-codes")));
    let error = command.try_get_matches().err().unwrap_or(english);
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    note(&mistake(&error, &locale));
    std::process::exit(error.exit_code())
}

/// Read by hand, since clap stops at `--help` or at a mistake, and `--locale` may come later.
fn asked_locale() -> Option<String> {
    let mut words = std::env::args_os().map(|word| word.to_string_lossy().into_owned());
    let flag = words.find(|word| word == "--locale" || word.starts_with("--locale="))?;
    let joined = flag.strip_prefix("--locale=").map(str::to_owned);
    joined.or_else(|| words.next())
}

/// With clap's own `help` and `--version`, and with the shared options in every subcommand.
fn built(mut command: Command) -> Command {
    command.build();
    command
}

fn about(command: &Command) -> Message {
    msg!(format!("clap-about-{}", command.get_name()))
}

fn help(command: &str, argument: &Arg, locale: &Locale) -> Option<String> {
    let name = argument.get_id().as_str().replace('_', "-");
    let of = |command| locale.translation(&msg!(format!("clap-{command}-{name}")));
    of(command).or_else(|| of("any"))
}

fn translated(command: Command, locale: &Locale) -> Command {
    let (name, about) = (command.get_name().to_owned(), about(&command));
    let usage = locale.say(&msg!("clap-usage"));
    command
        .about(locale.say(&about))
        .help_template(format!(
            "{{about}}\n\n{usage}: {{usage}}\n\n{{all-args}}{{after-help}}"
        ))
        .subcommand_help_heading(locale.say(&msg!("clap-commands")))
        .mut_args(|argument| translated_argument(&name, argument, locale))
        .mut_subcommands(|command| translated(command, locale))
}

fn translated_argument(command: &str, argument: Arg, locale: &Locale) -> Arg {
    let mut parts = Vec::from_iter(help(command, &argument, locale));
    if argument.get_action().takes_values() {
        let default = argument.get_default_values().first();
        parts.extend(default.map(|it| locale.say(&msg!("clap-default", value = it.display()))));
        let values = argument.get_possible_values();
        let values = Vec::from_iter(values.iter().map(|value| value.get_name())).join(", ");
        if !values.is_empty() {
            parts.push(locale.say(&msg!("clap-values", values = values)));
        }
    }
    let heading = match argument {
        _ if argument.is_positional() => msg!("clap-arguments"),
        _ if argument.is_global_set() => msg!("clap-shared-options"),
        _ => msg!("clap-options"),
    };
    argument
        .help(parts.join(" "))
        .long_help(None)
        .help_heading(locale.say(&heading))
        .hide_default_value(true)
        .hide_possible_values(true)
}

fn mistake(error: &clap::Error, locale: &Locale) -> String {
    let first_of = |kinds: &[ContextKind]| {
        let found = kinds.iter().find_map(|&kind| error.get(kind));
        found.map(ToString::to_string).filter(|it| !it.is_empty())
    };
    let argument = first_of(&[ContextKind::InvalidArg, ContextKind::InvalidSubcommand]);
    let what = msg!(
        "clap-mistake",
        kind = format!("{:?}", error.kind()),
        argument = argument.unwrap_or_default(),
        value = first_of(&[ContextKind::InvalidValue]).unwrap_or_default()
    );
    let meant = first_of(&[ContextKind::SuggestedArg, ContextKind::SuggestedSubcommand]);
    let advice = [
        meant.map(|meant| msg!("clap-meant", meant = meant)),
        first_of(&[ContextKind::ValidValue]).map(|all| msg!("clap-choices", choices = all)),
        Some(msg!("clap-see-help")),
    ];
    let advice = Vec::from_iter(advice.iter().flatten().map(|line| locale.say(line)));
    let (label, what) = (locale.say(&msg!("error")), locale.say(&what));
    format!("{label}: {what}\n{}", advice.join(" "))
}

#[cfg(test)]
pub fn assert_is_translated(command: Command, language: &str) {
    let (judge, locale) = (built(command), Locale::new(Some(language)));
    let shown = judge.get_subcommands().filter(|it| !it.is_hide_set());
    for command in shown.chain([&judge]) {
        let name = command.get_name();
        assert!(locale.translation(&about(command)).is_some(), "{name}");
        for argument in command.get_arguments().filter(|it| !it.is_hide_set()) {
            let id = argument.get_id();
            assert!(help(name, argument, &locale).is_some(), "{name} {id}");
        }
    }
}
