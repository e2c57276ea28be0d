//! The built-in exception classes, each as a constant handle. They share one layout.

#![allow(non_upper_case_globals)]

use crate::heap::Handle;
use crate::object::{NativeType, Type};
use crate::types::exception::{BASE_EXCEPTION, Exception as Instance};

macro_rules! exception_classes {
    ($($name:ident($base:ident) $(= $methods:expr)?;)*) => {
        pub mod native {
            use super::{Instance, NativeType};
            pub use crate::types::exception::BASE_EXCEPTION as BaseException;
            $(pub static $name: NativeType = NativeType::new::<Instance>(&$name, stringify!($name))
                .base(&$base)
                .with_dict()
                .subclassable()
                $(.methods(&[&$methods]))?;)*
        }

        pub const BaseException: Handle<'static, Type> = BASE_EXCEPTION.handle();
        $(pub const $name: Handle<'static, Type> = native::$name.handle();)*

        pub static ALL_EXCEPTION_CLASSES: &[&NativeType] = &[&BASE_EXCEPTION, $(&native::$name),*];
    };
}

exception_classes! {
    GeneratorExit(BaseException);
    KeyboardInterrupt(BaseException);
    SystemExit(BaseException);
    Exception(BaseException);
    BaseExceptionGroup(BaseException);
    ArithmeticError(Exception);
    AssertionError(Exception);
    AttributeError(Exception);
    BufferError(Exception);
    EOFError(Exception);
    ImportError(Exception);
    LookupError(Exception);
    MemoryError(Exception);
    NameError(Exception);
    OSError(Exception);
    ReferenceError(Exception);
    RuntimeError(Exception);
    StopAsyncIteration(Exception);
    StopIteration(Exception);
    SyntaxError(Exception);
    SystemError(Exception);
    TypeError(Exception);
    ValueError(Exception);
    Warning(Exception);
    FloatingPointError(ArithmeticError);
    OverflowError(ArithmeticError);
    ZeroDivisionError(ArithmeticError);
    ModuleNotFoundError(ImportError);
    IndexError(LookupError);
    KeyError(LookupError);
    UnboundLocalError(NameError);
    BlockingIOError(OSError);
    ChildProcessError(OSError);
    ConnectionError(OSError);
    FileExistsError(OSError);
    FileNotFoundError(OSError);
    InterruptedError(OSError);
    IsADirectoryError(OSError);
    NotADirectoryError(OSError);
    PermissionError(OSError);
    ProcessLookupError(OSError);
    TimeoutError(OSError);
    BrokenPipeError(ConnectionError);
    ConnectionAbortedError(ConnectionError);
    ConnectionRefusedError(ConnectionError);
    ConnectionResetError(ConnectionError);
    NotImplementedError(RuntimeError);
    PythonFinalizationError(RuntimeError);
    RecursionError(RuntimeError);
    IndentationError(SyntaxError);
    TabError(IndentationError);
    UnicodeError(ValueError);
    UnicodeDecodeError(UnicodeError);
    UnicodeEncodeError(UnicodeError);
    UnicodeTranslateError(UnicodeError);
    BytesWarning(Warning);
    DeprecationWarning(Warning);
    EncodingWarning(Warning);
    FutureWarning(Warning);
    ImportWarning(Warning);
    PendingDeprecationWarning(Warning);
    ResourceWarning(Warning);
    RuntimeWarning(Warning);
    SyntaxWarning(Warning);
    UnicodeWarning(Warning);
    UserWarning(Warning);
}
