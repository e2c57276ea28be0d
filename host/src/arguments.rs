//! The command line.

use clap::{Arg, ArgAction, Command};

/// Less than this leaves the compiler too little room.
const SMALLEST_HEAP: usize = 16 * 1024;

#[derive(Debug, PartialEq, Eq)]
pub enum Program {
    Script(String),
    Command(String),
    Module(String),
    StandardInput,
}

#[derive(Debug)]
pub struct Arguments {
    pub program: Program,
    /// `sys.argv`.
    pub argv: Vec<String>,
    pub inspect: bool,
    pub quiet: bool,
    pub unbuffered: bool,
    pub heap: Option<usize>,
    pub stress: bool,
}

impl Arguments {
    /// Ends the process if the command line is wrong or asks for help.
    pub fn parse() -> Arguments {
        let mut matches = command().get_matches();
        let mut words = |name| matches.remove_many::<String>(name).map(Vec::from_iter);
        let (program, argv) = if let Some(mut argv) = words("command") {
            (Program::Command(std::mem::replace(&mut argv[0], "-c".into())), argv)
        } else if let Some(mut argv) = words("module") {
            (Program::Module(std::mem::replace(&mut argv[0], "-m".into())), argv)
        } else {
            match words("script") {
                Some(argv) if argv[0] != "-" => (Program::Script(argv[0].clone()), argv),
                argv => (Program::StandardInput, argv.unwrap_or_else(|| vec![String::new()])),
            }
        };
        Arguments {
            program,
            argv,
            inspect: matches.get_flag("inspect"),
            quiet: matches.get_flag("quiet"),
            unbuffered: matches.get_flag("unbuffered"),
            heap: matches.remove_one("heap"),
            stress: matches.get_flag("stress"),
        }
    }
}

fn command() -> Command {
    let flag = |name: &'static str| Arg::new(name).action(ArgAction::SetTrue);
    // Whatever follows the program is the program's own, even if it looks like an option.
    let program = |name: &'static str, value| Arg::new(name).value_names([value, "ARG"]).num_args(1..);
    Command::new("anthill")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Runs a Python program, or the REPL if there is none.")
        .override_usage("anthill [OPTIONS] [SCRIPT | -c CODE | -m MODULE | -] [ARG]...")
        .args([
            program("script", "SCRIPT").trailing_var_arg(true).help("A file to run, or - for standard input"),
            program("command", "CODE").short('c').allow_hyphen_values(true).help("Run a string of code"),
            program("module", "MODULE").short('m').allow_hyphen_values(true).help("Run a module as __main__"),
            flag("inspect").short('i').help("Open the REPL after the program, or even if input is no terminal"),
            flag("quiet").short('q').help("Leave out the REPL's banner"),
            flag("unbuffered").short('u').help("Do not buffer output"),
            Arg::new("heap")
                .long("heap")
                .value_name("SIZE")
                .value_parser(parse_size)
                .help("Run in a heap of a fixed size, such as 200k or 8m"),
            flag("stress").long("gc-stress").help("Collect garbage and move every object at each allocation"),
        ])
}

fn parse_size(text: &str) -> Result<usize, String> {
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let unit = match text[digits.len()..].to_ascii_lowercase().as_str() {
        "" => Some(1),
        "k" => Some(1 << 10),
        "m" => Some(1 << 20),
        "g" => Some(1 << 30),
        _ => None,
    };
    let (Some(unit), Ok(count)) = (unit, digits.parse::<usize>()) else {
        return Err("expected a number of bytes, with k, m or g after it if you like".into());
    };
    match count.checked_mul(unit) {
        Some(size) if size >= SMALLEST_HEAP => Ok(size),
        Some(_) => Err(format!("the heap must be at least {}k", SMALLEST_HEAP / 1024)),
        None => Err("that is more than this machine can address".into()),
    }
}
