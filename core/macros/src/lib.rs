//! Declares built-in functions and object layouts.
