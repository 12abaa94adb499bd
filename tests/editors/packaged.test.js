// The .vsix that `.ci/package` builds, on a machine with no Rust and no planls.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';

import { CHECKOUT, eventually, savedTasks, TASKS, TASKS_AFTER_DONE } from './support.js';
import { which, workbench } from './workbench.js';

const DIST = join(CHECKOUT, 'target/dist');

function hideFromPath(/** @type {string[]} */ programs) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const kept = folders.filter((folder) => !programs.some((program) => existsSync(join(folder, program))));
  process.env.PATH = kept.join(delimiter);
}

test('the .vsix of a platform brings its own binary', async (t) => {
  assert.ok(existsSync(DIST), 'run .ci/package first');
  const vsix = readdirSync(DIST).find((name) => name.endsWith('.vsix')) ?? assert.fail('no .vsix');
  hideFromPath(['planls', 'cargo', 'rustc']);

  const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
  t.after(() => rmSync(extensions, { recursive: true, force: true }));
  const PATH = dirname(which('code-server')) + delimiter + process.env.PATH;
  execFileSync('code-server', ['--extensions-dir', extensions, '--install-extension', join(DIST, vsix)], {
    env: { PATH, HOME: extensions, EXTENSIONS_GALLERY: '{}' },
    stdio: 'pipe',
  });

  const code = await workbench(extensions, TASKS);
  t.after(code.close);
  await code.sees('.squiggly-warning');
  await code.clickLine('Index notes on save');
  await code.applyAction('Mark done');
  await code.sees('.statusbar-item', /In build.*2\D+4/);
  await code.page.keyboard.press('Control+s');
  await eventually(() => assert.equal(savedTasks(code.workspace), TASKS_AFTER_DONE));
});
