//! What this build includes.
//!
//! These are constants and not `cfg`s, so that every build compiles and lints all of the code, and
//! the linker drops what a build cannot reach.

/// The parts of the language and its types that everyday programs do without.
pub const WHOLE_LANGUAGE: bool = cfg!(feature = "whole-language");
/// The case and the properties of characters beyond ASCII.
pub const UNICODE_TABLES: bool = anthill_unicode::HAS_ALL_PROPERTIES;
/// `open`, `io`, `os` and mounted filesystems. Without them, `import` still reads the platform's files.
pub const FILES: bool = cfg!(feature = "io");
/// Whether the platform may have files of its own, besides those of mounted filesystems.
pub const PLATFORM_HAS_FILES: bool = !cfg!(feature = "only-mounted-files");

/// Whether there is an operating system, and so there may be pipes, terminals, colours and time zones.
pub const HAS_OS: bool = !cfg!(target_os = "none");

/// Whether flash is plentiful, so that a shortcut is worth its code.
pub const SPEED_OVER_SIZE: bool = HAS_OS;

/// A table of methods, functions or types, if the feature is on.
pub const fn when<T>(feature: bool, table: &'static [T]) -> &'static [T] {
    if feature { table } else { &[] }
}
