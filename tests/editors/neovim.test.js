// Runs each case of neovim/cases.lua in a headless Neovim of its own.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { CHECKOUT, documentedSetup, eventually, read, sandbox, savedTasks, TASKS_AFTER_DONE } from './support.js';

const LUA = join(import.meta.dirname, 'neovim');
const corpus = process.env.PLANLS_CORPUS;

/** @param {import('node:test').TestContext} t @param {string} name @param {string} [plan] copied to plans/real */
function run(t, name, plan) {
  const { home, workspace, env, remove } = sandbox();
  // The server may still write to its cache as it ends.
  t.after(() => eventually(remove));
  if (plan) {
    // Written anew, since the corpus may be read-only.
    mkdirSync(join(workspace, 'plans/real'));
    writeFileSync(join(workspace, 'plans/real/tasks.md'), read(plan, 'tasks.md'));
  }
  const init = join(home, 'init.lua');
  writeFileSync(init, documentedSetup('Neovim').replace('/path/to/planls', CHECKOUT));
  const result = spawnSync('nvim', ['--headless', '-n', '-u', init, '-c', 'lua dofile(vim.env.LUA .. "/run.lua")'], {
    cwd: workspace,
    env: { ...env, LUA, CHECKOUT, CASE: name },
    encoding: 'utf8',
    timeout: 120_000,
  });
  assert.equal(result.status, 0, result.error?.message ?? result.stderr);
  // A case that quit early would also exit with 0.
  assert.match(result.stdout, /passed/);
  return workspace;
}

test('Neovim: a finding, the hover, and Mark done as saved', (t) => {
  assert.equal(savedTasks(run(t, 'demo')), TASKS_AFTER_DONE);
});

test('Neovim: the squiggle and the hover of the tutorial', (t) => void run(t, 'tutorial'));

test('Neovim: a real plan', { skip: !corpus && 'PLANLS_CORPUS is not set' }, (t) => {
  run(t, 'real_plan', join(corpus ?? '', 'lifecycle/pokanop+ai/evals/scenarios/design-to-tasks/basic-prd/sample_output'));
});

// Cases with a sentence for a name need nothing from this side.
for (const [, name = ''] of read(LUA, 'cases.lua').matchAll(/^cases\['(.+)'\] =/gm)) {
  test(`Neovim: ${name}`, (t) => void run(t, name));
}
