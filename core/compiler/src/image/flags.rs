//! What sort of code a record is.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CodeFlags(pub u16);

impl CodeFlags {
    pub const VAR_POSITIONAL: CodeFlags = CodeFlags(1);
    pub const VAR_KEYWORDS: CodeFlags = CodeFlags(1 << 1);
    /// At most one of this and the next two is set.
    pub const GENERATOR: CodeFlags = CodeFlags(1 << 2);
    pub const COROUTINE: CodeFlags = CodeFlags(1 << 3);
    pub const ASYNC_GENERATOR: CodeFlags = CodeFlags(1 << 4);
    /// A module or class body, whose one parameter is its namespace.
    pub const NAMESPACE: CodeFlags = CodeFlags(1 << 5);
    pub const CLASS_BODY: CodeFlags = CodeFlags(1 << 6);
    /// Without this, `handler_at` and `handling_at` never find anything.
    pub const HAS_HANDLERS: CodeFlags = CodeFlags(1 << 7);
    /// The module was written for MicroPython, and gets its behaviour where that clashes with CPython's.
    pub const MICROPYTHON: CodeFlags = CodeFlags(1 << 8);
    /// Its generators can be awaited. Only `types.coroutine` sets this.
    pub const ITERABLE_COROUTINE: CodeFlags = CodeFlags(1 << 9);
    /// A generator that waits as MicroPython's do. An object is awaitable if this is its `__iter__`.
    pub const WAITS: CodeFlags = CodeFlags(1 << 10);

    #[inline(always)]
    pub const fn contains(self, other: CodeFlags) -> bool {
        self.0 & other.0 == other.0
    }

    #[inline(always)]
    pub const fn intersects(self, other: CodeFlags) -> bool {
        self.0 & other.0 != 0
    }
}

impl core::ops::BitOr for CodeFlags {
    type Output = CodeFlags;

    fn bitor(self, other: CodeFlags) -> CodeFlags {
        CodeFlags(self.0 | other.0)
    }
}
