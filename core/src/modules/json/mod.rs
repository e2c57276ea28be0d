//! `_json_codec`: reading and writing values. The classes and the options are in `lib/json.py`.

mod read;
mod write;

use crate::prelude::*;

pub static JSON: NativeModule =
    NativeModule::new("_json_codec").functions(&[&read::JSON_FUNCTIONS, &write::JSON_FUNCTIONS]);

/// The letters that may follow a backslash, and what they stand for.
const ESCAPE_LETTERS: &[u8] = b"\"\\bfnrt/";
const ESCAPED: &[u8] = b"\"\\\x08\x0C\n\r\t/";
/// The words that are values. The first three are the constants, and the others are floats.
const WORDS: [&str; 6] = ["null", "false", "true", "NaN", "Infinity", "-Infinity"];
const NAN: usize = 3;
const INFINITY: usize = 4;
const CONSTANTS: [Handle; 3] = [Handle::NONE, Handle::FALSE, Handle::TRUE];
