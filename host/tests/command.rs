//! The command line, exit statuses, and the REPL's recovery from errors.

mod support;

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Signal, kill_process};
use support::{Outcome, anthill, run};
use wait_timeout::ChildExt;

fn command(arguments: &[&str], input: &str) -> Outcome {
    run(anthill().args(arguments), input)
}

fn script(source: impl AsRef<[u8]>, arguments: &[&str]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.py"), source).unwrap();
    let mut outcome = run(anthill().current_dir(&folder).arg("main.py").args(arguments), "");
    outcome.stderr = outcome.stderr.replace(folder.path().canonicalize().unwrap().to_str().unwrap(), "");
    outcome
}

#[test]
fn arguments_after_the_program_are_its_own() {
    let source = "import sys; print(sys.argv)";
    assert_eq!(script(source, &["-c", "--heap", "é"]).stdout, "['main.py', '-c', '--heap', 'é']\n");
    assert_eq!(command(&["-c", source, "-i", "--", "x"], "").stdout, "['-c', '-i', '--', 'x']\n");
    assert_eq!(command(&["-", "-x"], source).stdout, "['-', '-x']\n");
    assert_eq!(command(&[], source).stdout, "['']\n");
}

#[test]
fn a_path_in_bytes_gives_names_in_bytes() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("é", folder.path().join("link")).unwrap();
    let source = "import os; print(os.listdir(b'.'), os.readlink(b'link'), os.listdir('.'), os.readlink('link'))";
    let outcome = run(anthill().current_dir(&folder).args(["-c", source]), "");
    assert_eq!(outcome.stdout, "[b'link'] b'\\xc3\\xa9' ['link'] é\n");
}

#[test]
fn a_package_runs_as_main() {
    let modules = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/system/modules");
    let outcome = run(anthill().current_dir(modules).args(["-m", "shop", "-v"]), "");
    assert_eq!(outcome.stdout, "shop shop shop\nmain of shop __main__ ['-v']\n");
    let outcome = command(&["-m", "absent"], "");
    assert!(outcome.stderr.contains("No module named 'absent'") && outcome.status.code() == Some(1), "{outcome:?}");
}

#[test]
fn exit_statuses_are_cpythons() {
    for (source, status, error) in [
        ("pass", 0, ""),
        ("raise SystemExit", 0, ""),
        ("import sys; sys.exit(259)", 3, ""),
        ("exit(True)", 1, ""),
        ("raise SystemExit('why')", 1, "why\n"),
        ("1 / 0", 1, "ZeroDivisionError: division by zero\n"),
        ("1 1", 1, "SyntaxError: invalid syntax\n"),
    ] {
        let outcome = command(&["-c", source], "");
        assert!(outcome.status.code() == Some(status) && outcome.stderr.ends_with(error), "{source}: {outcome:?}");
    }
}

#[test]
fn exit_functions_and_finalizers_run_and_nothing_is_lost() {
    let source = "import atexit\nfile = open(1, 'w')\nclass A:\n def __del__(self): file.write('last')\n\
        a = A()\natexit.register(print, 2)\natexit.register(print, 1)\nexit(5)";
    let outcome = script(source, &[]);
    assert_eq!((outcome.stdout.as_str(), outcome.status.code()), ("1\n2\nlast", Some(5)), "{outcome:?}");
}

#[test]
fn help_and_version_go_to_standard_output() {
    let version = concat!("anthill ", env!("CARGO_PKG_VERSION"), "\n");
    for (option, wanted) in
        [("--help", "Usage: anthill"), ("-h", "Usage: anthill"), ("--version", version), ("-V", version)]
    {
        let outcome = command(&[option], "");
        assert!(
            outcome.status.success() && outcome.stderr.is_empty() && outcome.stdout.contains(wanted),
            "{outcome:?}"
        );
    }
}

#[test]
fn wrong_command_lines_are_explained() {
    for (arguments, error) in [
        (&["absent.py"][..], "can't open file 'absent.py': [Errno 2] No such file or directory"),
        (&["--heap", "lots"], "expected a number of bytes"),
        (&["--heap", "1k"], "at least"),
        (&["--what"], "--what"),
    ] {
        let outcome = command(arguments, "");
        assert!(outcome.status.code() == Some(2) && outcome.stderr.contains(error), "{outcome:?}");
    }
}

#[test]
fn a_traceback_shows_source_whatever_the_line_endings() {
    let source = "def f():\n\traise KeyError('é')\nf()\n";
    let expected = "Traceback (most recent call last):\n  File \"/main.py\", line 3, in <module>\n    f()\n  \
        File \"/main.py\", line 2, in f\n    raise KeyError('é')\nKeyError: 'é'\n";
    assert_eq!(script(source, &[]).stderr, expected);
    assert_eq!(script(format!("\u{feff}{}", source.replace('\n', "\r\n")), &[]).stderr, expected);
}

#[test]
fn a_syntax_error_is_marked() {
    let expected = "  File \"/main.py\", line 2\n    é = (1,\n        ^\nSyntaxError: '(' was never closed\n";
    assert_eq!(script("if 1:\n  é = (1,\n", &[]).stderr, expected);
}

#[test]
fn input_reads_lines_from_a_pipe() {
    let outcome = command(&["-c", "import sys; print(input('? '), list(sys.stdin)); input()"], "a\r\nb\nc");
    assert_eq!(outcome.stdout, "? a ['b\\n', 'c']\n");
    assert!(outcome.stderr.ends_with("EOFError: EOF when reading a line\n"), "{outcome:?}");
}

#[test]
fn the_prompt_shows_values_and_follows_a_program() {
    let outcome = command(&["-i", "-c", "x = 6; 1 / 0"], "x * 7\nNone\n_ + 1\nfor s in 'ab':\n  s\n\nexit(4)\nx\n");
    assert_eq!((outcome.stdout.as_str(), outcome.status.code()), ("42\n43\n'a'\n'b'\n", Some(4)));
}

#[test]
fn the_prompt_survives_every_kind_of_failure() {
    for (input, error) in [
        ("1 1\n", "SyntaxError"),
        ("[][0]\n", "IndexError"),
        ("def f(): f()\n\nf()\n", "RecursionError"),
        // Without the lower limit, this would fill the heap, with either a frame or an object.
        (
            "import sys; sys.setrecursionlimit(99)\nclass A:\n def __repr__(self): return repr([self])\n\nA()\n",
            "RecursionError",
        ),
        ("def f():\n x = None\n while True: x = [x]\n\nf()\n", "MemoryError"),
        ("x = None\nwhile True: x = (x,)\n\nx = None\n", "MemoryError"),
        ("x = None\nwhile True: x = (x,)\n\nwhile True: x = (x,)\n\nwhile True: x = (x,)\n\ndel x\n", "MemoryError"),
    ] {
        let outcome = command(&["--heap", "100k", "-i"], &format!("{input}len('ab' * 10000)\n"));
        assert!(outcome.stdout == "20000\n" && outcome.stderr.contains(error), "{input}: {outcome:?}");
    }
}

/// With a collection for each frame that it leaves, this would not finish.
#[test]
fn recursion_that_fills_the_heap_unwinds() {
    let source =
        "import sys\nsys.setrecursionlimit(10**8)\ndef f(): f()\ntry: f()\nexcept RecursionError: print('deep')";
    assert_eq!(command(&["--heap", "8m", "-c", source], "").stdout, "deep\n");
}

#[test]
fn a_task_reads_the_console() {
    let source =
        "import asyncio, sys\nwhile line := asyncio.run(asyncio.StreamReader(sys.stdin).readline()): print([line])";
    assert_eq!(command(&["-c", source], "a\r\né").stdout, "['a\\n']\n['é']\n");
}

#[test]
fn a_failed_task_is_reported_when_the_loop_is_idle() {
    let source = "import asyncio, sys\nasync def fail(): 1 / 0\n\
        async def main(): asyncio.create_task(fail()); await asyncio.sleep(1000)\n\
        loop = asyncio.get_event_loop()\n\
        loop.set_exception_handler(lambda _, context: (loop.default_exception_handler(context), loop.stop()))\n\
        loop.create_task(main()); loop.run_forever()";
    let report = command(&["-c", source], "").stderr;
    assert!(report.starts_with("Task exception was never retrieved\nfuture: <Task finished name='Task-2'"), "{report}");
    assert!(report.ends_with("ZeroDivisionError: division by zero\n"), "{report}");
}

/// Starts `source` and waits for its first line of output.
fn started(source: &str) -> Child {
    let mut child = anthill()
        .args(["-c", source])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn signal_and_errors(mut child: Child) -> (Option<i32>, String) {
    let status = child.wait_timeout(Duration::from_secs(60)).unwrap();
    child.kill().unwrap();
    (status.expect("it ends").signal(), io::read_to_string(child.stderr.take().unwrap()).unwrap())
}

#[test]
fn ctrl_c_interrupts_loops_sleeps_and_reads() {
    for statement in ["while True: pass", "time.sleep(1000)", "sys.stdin.read()"] {
        let mut child = started(&format!("import sys, time\nprint(flush=True)\n{statement}"));
        let _kept_open = child.stdin.take();
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let (signal, errors) = signal_and_errors(child);
        assert!(
            signal == Some(Signal::INT.as_raw()) && errors.ends_with("KeyboardInterrupt\n"),
            "{statement}: {errors}"
        );
    }
}

#[test]
fn ctrl_c_interrupts_long_work_in_builtins() {
    let setup = "import itertools, math, sys; sys.set_int_max_str_digits(0); big = (1 << 10**8) - 1; \
        texts = ['a' * 10**7 + 'b' for _ in range(4)]; rows = [texts[:2] * 10**5, texts[2:] * 10**5]
def shared(depth): return (shared(depth - 1),) * 2 if depth else 0.5
trees = shared(99), shared(99)";
    for statement in [
        "big * big",
        "big // (big >> 5 * 10**7 ^ 1 << 3 * 10**7)",
        "str(big)",
        "int('7' * 10**8)",
        "math.gcd(big, big // 7 + 2**10**7)",
        "sum(range(10**15))",
        "-1 in itertools.count()",
        "next(filter(None, itertools.repeat(0)))",
        "trees[0] == trees[1]",
        "hash(trees)",
        "rows[0] == rows[1]",
        "max(rows[0])",
        "sorted(rows[0])",
    ] {
        let child = started(&format!("{setup}\nprint(flush=True); {statement}"));
        std::thread::sleep(std::time::Duration::from_millis(50));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        let (_, errors) = signal_and_errors(child);
        assert!(errors.ends_with("KeyboardInterrupt\n"), "{statement}: {errors}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = started("while True: print('line')");
    drop(child.stdout.take());
    assert_eq!(signal_and_errors(child), (Some(Signal::PIPE.as_raw()), String::new()));
}
