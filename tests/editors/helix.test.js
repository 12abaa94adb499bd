import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import * as support from './support.js';
import { seesStatesInColour, terminal } from './terminal.js';

const { AC_PLAN, CHECKOUT, ROADMAP, TASKS, eventually, read } = support;

/** @param {import('node:test').TestContext} t @param {string} file @param {(workspace: string) => unknown} [prepare] */
function helix(t, file, environment = {}, prepare) {
  const box = support.sandbox();
  prepare?.(box.workspace);
  Object.assign(box.env, environment);
  execFileSync('sh', ['-ec', support.documentedSetup('Helix')], { cwd: CHECKOUT, env: box.env });
  return { ...terminal(t, box, ['hx', file]), workspace: box.workspace };
}

test('Helix: a finding, the hover, and Mark done as saved', async (t) => {
  const { press, sees, workspace } = helix(t, TASKS);
  await sees(/●.*FR-7/);
  press('12G', 'Space', 'k');
  await sees(/Index notes on save · not started[^]*Stage: In build[^]*Next: tasks-to-code/);
  press('Space', 'a');
  await sees(/Mark done/);
  // Helix lists quick fixes first.
  press('Enter');
  await sees(/\[x\] \*\*Index notes/);
  press(':write', 'Enter');
  await eventually(() => assert.equal(support.savedTasks(workspace), support.TASKS_AFTER_DONE));
});

test('Helix: a selection finishes each task, and a selected line has the rarer edits', async (t) => {
  const plan = '# Fix Plan\n\n## Work\n\n- [ ] One\n- [ ] Two\n- [ ] Three\n- [?] Four\n';
  const { press, sees, screen } = helix(t, 'fix_plan.md', {}, (folder) => writeFileSync(join(folder, 'fix_plan.md'), plan));
  /** The menu filters nothing, so it is walked. @param {string} title */
  async function choose(title) {
    press('Space', 'a');
    await sees(new RegExp(title));
    const rows = screen().split('\n');
    const first = rows.findIndex((row) => row.includes('Mark '));
    press(...Array(rows.findIndex((row) => row.includes(title)) - first).fill('Tab'), 'Enter');
  }
  await sees(/●/);
  press('5G', 'xx');
  await choose('Mark ');
  await sees(/\[x\] One.*\n.*\[x\] Two.*\n.*\[ \] Three/);
  press('7G', 'x');
  await choose('Skip');
  await sees(/\[-\] Three/);
});

test('Helix: a tracker is coloured by state, and can be tidied', async (t) => {
  const editor = helix(t, 'fix_plan.md');
  await editor.sees(/●/);
  await seesStatesInColour(editor);
  editor.press(':lsp-workspace-command planls.tidy', 'Enter');
  await eventually(() => assert.doesNotMatch(read(editor.workspace, 'fix_plan.md'), /Remember[^]*## Plan Drafts/));
  editor.press(':reload', 'Enter');
  await editor.sees(/Renew the signing.*\n[^]*## Completed[^]*Remember the window/);
});

test('Helix: the symbol picker finds tasks by state, also after an agent has written', async (t) => {
  // Helix names a workspace only in a repository.
  const { press, sees, screen, workspace } = helix(t, TASKS, {}, (folder) => execFileSync('git', ['init', '-q', folder]));
  await sees(/●/);
  press('Space', 'S', 'ready');
  await sees(/ready: 1\.2 Index notes/);
  await sees(/ready: Keep the cursor/);
  assert.doesNotMatch(screen(), /ready: 1\.3/);
  execFileSync('planls', ['claim', 'Keep the cursor', '--as', 'rival'], { cwd: workspace });
  press(...Array('ready'.length).fill('BSpace'), 'active rival');
  await sees(/active: Keep the cursor/);
  press('Enter');
  await sees(/NOR +fix_plan\.md .* 5:\d+/);
});

test('Helix: findings in an ac plan and a roadmap', async (t) => {
  const { press, sees } = helix(t, AC_PLAN);
  await sees(/●.*\*\*Steps\*\*: 3/);
  press(`:open ${ROADMAP}`, 'Enter');
  await sees(/●.*FEAT-99/);
});

test('Helix: other Markdown and JSON keep their languages', async (t) => {
  const { press, sees } = helix(t, 'README.md');
  await sees(/Upgrade nothing/);
  press(':set-language', 'Enter');
  await sees(/^markdown\s*$/m);
  press(':open package.json', 'Enter', ':set-language', 'Enter');
  await sees(/^json\s*$/m);
  press(':open TASKS.MD', 'Enter', ':set-language', 'Enter');
  await sees(/^plan\s*$/m);
});

test('Helix: the log of the server', async (t) => {
  const { press, sees, workspace } = helix(t, TASKS, { PLANLS_LOG: 'debug' });
  await eventually(() => assert.match(read(workspace, '../.cache/helix/helix.log'), /analysis\{file=/));
  press(':log-open', 'Enter');
  await sees(/planls err <-/);
});
