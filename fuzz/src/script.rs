//! A Python script in a sandbox, whose functions are called over and over.

use anthill_core::{Runtime, Stop};

use crate::sandbox::{Sandbox, Transcript};

pub struct Script {
    python: Runtime<'static>,
    pub output: Transcript,
    pub errors: Transcript,
}

impl Script {
    /// Runs `source`, which must succeed, in a heap of this size.
    pub fn load(source: &[u8], heap: usize) -> Script {
        let sandbox = Sandbox::default();
        let (output, errors) = (sandbox.output.clone(), sandbox.errors.clone());
        let mut python = sandbox.start(heap);
        assert!(python.run(source, "<script>").is_ok(), "{}", errors.take());
        Script { python, output, errors }
    }

    /// Each argument is passed as a `bytes`. What the function raises is printed to `errors`.
    pub fn call(&mut self, function: &str, arguments: &[&[u8]]) -> Result<(), Stop> {
        self.python.with_vm(|vm| {
            let arguments = arguments.iter().map(|argument| Ok(vm.new_bytes(argument)?.any()));
            let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
            vm.import_member("__main__", function)?.call(&arguments, vm).map(drop)
        })
    }
}
