// The modules that the firmware lacks, copied to the board as the manual says.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { inProject, inRawMode, MPREMOTE, outputOf, printed, serve } from './setup.js';

/** Packages, and a script in tests/ that uses them. */
const USES = [
  ['base64', 'library/binary_text'],
  ['cmath', 'numbers/cmath_functions'],
  ['contextlib', 'builtins/contextlib_managers'],
  ['dataclasses', 'library/data_classes'],
  ['dis', 'language/disassembly'],
  ['enum', 'library/enums'],
  ['fat', 'files/fat'],
  ['string textwrap', 'library/text_tools'],
  ['unittest', 'builtins/unittest_assertions'],
  ['weakref', 'objects/weak_references'],
];

/** @type {(name: string) => [string, string][]} */
const filesOf = (name) => JSON.parse(fs.readFileSync(inProject('packages', `${name}.json`), 'utf8')).urls;

/**
 * Copies a package without mpremote, which would hold the emulator to the wall clock.
 * @param {import('../vpico/raw-repl.js').RawRepl} pico
 * @param {string} name
 */
async function install(pico, name) {
  for (const [target, source] of filesOf(name)) {
    const [file, text] = [`/lib/${target}`, fs.readFileSync(inProject('packages', source), 'utf8')];
    const write = `with open('${file}', 'w') as file: file.write(${JSON.stringify(text)})`;
    const script = `import os\nos.makedirs('${path.posix.dirname(file)}', exist_ok=True)\n${write}`;
    await printed(pico, script);
  }
}

for (const [names, script] of USES) {
  test(`${names} works as files`, async () => {
    const pico = await inRawMode();
    for (const name of names.split(' ')) await install(pico, name);
    await pico.enter();
    const stdout = fs.readFileSync(inProject('tests', `${script}.out`), 'utf8');
    const result = await pico.exec(fs.readFileSync(inProject('tests', `${script}.py`)));
    assert.deepEqual([result.stderr, result.stdout], ['', stdout]);
  });
}

test('each package lists the files that its modules import by name', () => {
  const names = fs.readdirSync(inProject('packages')).map((file) => path.basename(file, '.json'));
  const optional = new Set(names.flatMap(filesOf).map(([target]) => target));
  for (const name of names) {
    const listed = filesOf(name).map(([target]) => target);
    for (const [, source] of filesOf(name)) {
      const text = fs
        .readFileSync(inProject('packages', source), 'utf8')
        .replace(/^if TYPE_CHECKING:\n( .*\n|\n)+/m, '');
      for (const [, module] of text.matchAll(/(?:^from |^import |__import__\(")(\w+)/gm)) {
        assert.ok(!optional.has(`${module}.py`) || listed.includes(`${module}.py`), `${name} lacks ${module}`);
      }
    }
  }
});

test('mpremote installs a package', async (context) => {
  const address = await serve(context);
  const use = 'import importlib; print(importlib.__file__, importlib.import_module("math").pi)';
  const steps = ['connect', address, 'mip', 'install', inProject('packages/importlib.json'), '+', 'exec', use];
  assert.match(await outputOf([MPREMOTE, ...steps]), /\/lib\/importlib\.py 3\.14159/);
});
