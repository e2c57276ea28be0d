//! The built-in exception classes, each as a constant handle. They share one layout.

#![allow(non_upper_case_globals)]

use crate::heap::Handle;
use crate::object::{NativeType, Type};
use crate::types::exception::{BASE_EXCEPTION, Exception as Instance};

macro_rules! exception_classes {
    ($($name:ident($base:ident) $(= $($methods:path),+)?;)*) => {
        pub mod native {
            use super::{Instance, NativeType};
            use crate::types::exception::{group, os, simple, syntax, unicode};
            pub use crate::types::exception::BASE_EXCEPTION as BaseException;
            $(pub static $name: NativeType = NativeType::new::<Instance>(&$name, stringify!($name))
                .base(&$base)
                .with_dict()
                .subclassable()
                $(.methods(&[$(&$methods),+]))?;)*
        }

        pub const BaseException: Handle<'static, Type> = BASE_EXCEPTION.handle();
        $(pub const $name: Handle<'static, Type> = native::$name.handle();)*

        pub static ALL_EXCEPTION_CLASSES: &[&NativeType] = &[&BASE_EXCEPTION, $(&native::$name),*];
    };
}

exception_classes! {
    GeneratorExit(BaseException);
    KeyboardInterrupt(BaseException);
    SystemExit(BaseException) = simple::SYSTEM_EXIT_METHODS, simple::SYSTEM_EXIT_DETAILS;
    Exception(BaseException);
    BaseExceptionGroup(BaseException) = group::GROUP_METHODS, crate::types::sequence::generic::GROUP_METHODS;
    ArithmeticError(Exception);
    AssertionError(Exception);
    AttributeError(Exception) = simple::ATTRIBUTE_ERROR_METHODS, simple::ATTRIBUTE_ERROR_DETAILS;
    BufferError(Exception);
    EOFError(Exception);
    ImportError(Exception) = simple::IMPORT_ERROR_METHODS, simple::IMPORT_ERROR_DETAILS;
    LookupError(Exception);
    MemoryError(Exception);
    NameError(Exception) = simple::NAME_ERROR_METHODS, simple::NAME_ERROR_DETAILS;
    OSError(Exception) = os::OS_ERROR_METHODS, os::OS_ERROR_DETAILS;
    ReferenceError(Exception);
    RuntimeError(Exception);
    StopAsyncIteration(Exception);
    StopIteration(Exception) = simple::STOP_ITERATION_METHODS, simple::STOP_ITERATION_DETAILS;
    SyntaxError(Exception) = syntax::SYNTAX_ERROR_METHODS, syntax::SYNTAX_ERROR_DETAILS;
    SystemError(Exception);
    TypeError(Exception);
    ValueError(Exception);
    Warning(Exception);
    FloatingPointError(ArithmeticError);
    OverflowError(ArithmeticError);
    ZeroDivisionError(ArithmeticError);
    ModuleNotFoundError(ImportError);
    IndexError(LookupError);
    KeyError(LookupError) = simple::KEY_ERROR_METHODS;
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
    UnicodeDecodeError(UnicodeError) = unicode::DECODE_ERROR_METHODS, unicode::DECODE_ERROR_DETAILS;
    UnicodeEncodeError(UnicodeError) = unicode::ENCODE_ERROR_METHODS, unicode::ENCODE_ERROR_DETAILS;
    UnicodeTranslateError(UnicodeError) = unicode::TRANSLATE_ERROR_METHODS, unicode::TRANSLATE_ERROR_DETAILS;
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
