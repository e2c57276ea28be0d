//! Operations too rare to deserve an opcode. Each is `LoadIntrinsic` and an ordinary `Call`.

macro_rules! intrinsics {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Intrinsic { $($(#[$doc])* $name,)* }

        impl Intrinsic {
            pub const ALL: &[Intrinsic] = &[$(Intrinsic::$name,)*];
            /// Every intrinsic's name, in order, each followed by a space.
            pub const NAMES: &str = concat!($(stringify!($name), " ",)*);
        }
    };
}

intrinsics! {
    /// `(name, fromlist, level)`: what `__import__` returns. `fromlist` is `None` or a tuple of names.
    ImportName,
    /// `(module, name)`: the attribute or submodule, or else `ImportError`.
    ImportFrom,
    /// `(module)`: binds the module's public names in the caller's namespace.
    ImportStar,
    /// `(value)`: shows the value of an expression statement at the prompt.
    Display,
    /// `()` or `(message)`: returns a new `AssertionError`, whatever that name is bound to.
    AssertionError,
}
