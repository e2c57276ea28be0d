//! The names and descriptions of the platform's errors. The numbers are Linux's, as MicroPython's are.

use crate::platform::Errno;
use crate::prelude::*;

macro_rules! errors {
    ($($number:literal $name:ident $text:literal)*) => {
        const NUMBERS: &[u8] = &[$($number),*];
        /// A line for each number.
        const DESCRIPTIONS: &str = concat!($($text, "\n"),*);

        /// The members of the module `errno`. The first are in the order of the numbers.
        pub static MEMBERS: &[(&str, Constant)] = &[
            $((stringify!($name), Constant::int($number)),)*
            ("EWOULDBLOCK", Constant::int(11)),
            ("errorcode", Constant::Made(error_codes)),
        ];
    };
}

errors! {
    1 EPERM "Operation not permitted"
    2 ENOENT "No such file or directory"
    3 ESRCH "No such process"
    4 EINTR "Interrupted system call"
    5 EIO "Input/output error"
    9 EBADF "Bad file descriptor"
    10 ECHILD "No child processes"
    11 EAGAIN "Resource temporarily unavailable"
    12 ENOMEM "Cannot allocate memory"
    13 EACCES "Permission denied"
    16 EBUSY "Device or resource busy"
    17 EEXIST "File exists"
    18 EXDEV "Invalid cross-device link"
    19 ENODEV "No such device"
    20 ENOTDIR "Not a directory"
    21 EISDIR "Is a directory"
    22 EINVAL "Invalid argument"
    24 EMFILE "Too many open files"
    27 EFBIG "File too large"
    28 ENOSPC "No space left on device"
    29 ESPIPE "Illegal seek"
    30 EROFS "Read-only file system"
    32 EPIPE "Broken pipe"
    36 ENAMETOOLONG "File name too long"
    39 ENOTEMPTY "Directory not empty"
    40 ELOOP "Too many levels of symbolic links"
    95 EOPNOTSUPP "Operation not supported"
    98 EADDRINUSE "Address already in use"
    103 ECONNABORTED "Software caused connection abort"
    104 ECONNRESET "Connection reset by peer"
    105 ENOBUFS "No buffer space available"
    107 ENOTCONN "Transport endpoint is not connected"
    110 ETIMEDOUT "Connection timed out"
    111 ECONNREFUSED "Connection refused"
    113 EHOSTUNREACH "No route to host"
    114 EALREADY "Operation already in progress"
    115 EINPROGRESS "Operation now in progress"
}

impl Errno {
    /// Its name, such as `ENOENT`, and its description.
    pub(crate) fn texts(self) -> Option<(&'static [u8], &'static [u8])> {
        let index = NUMBERS.iter().position(|&number| i32::from(number) == self.0)?;
        Some((MEMBERS.get(index)?.0.as_bytes(), DESCRIPTIONS.as_bytes().split(|&byte| byte == b'\n').nth(index)?))
    }

    pub(crate) fn description<'s>(self, vm: &mut Vm<'s>) -> Result<Handle<'s, Str>> {
        match self.texts() {
            Some((_, description)) => vm.new_str_from_utf8(description),
            None => message!(vm, "Unknown error {}", self.0),
        }
    }
}

impl Vm<'_> {
    /// Raises the `OSError` for `errno` and up to two paths, or the `KeyboardInterrupt` that cut a wait short.
    pub fn raise_errno(&mut self, errno: Errno, paths: &[Handle]) -> Raised {
        let raised: Result<core::convert::Infallible> = self.scope(|vm| {
            if errno == Errno::EINTR {
                vm.poll()?;
            }
            let path = |index: usize| paths.get(index).copied().unwrap_or(Handle::NONE);
            let arguments = [vm.new_int(errno.0.into())?, errno.description(vm)?.any(), path(0), Handle::NONE, path(1)];
            vm.raise_new(OSError, &arguments[..[2, 3, 5][paths.len().min(2)]])
        });
        let Err(raised) = raised;
        raised
    }

    /// Turns the platform's failure into an `OSError`.
    #[inline]
    pub fn check_errno<T>(&mut self, result: core::result::Result<T, Errno>) -> Result<T> {
        result.map_err(|errno| self.raise_errno(errno, &[]))
    }
}

fn error_codes<'s>(vm: &mut Vm<'s>) -> Result<Handle<'s>> {
    let codes = vm.new_dict()?;
    for &number in NUMBERS {
        let (name, _) = Errno(number.into()).texts().unwrap_or_default();
        vm.scope(|vm| codes.insert(vm.new_int(number.into())?, vm.new_str_from_utf8(name)?.any(), vm))?;
    }
    Ok(codes.any())
}
