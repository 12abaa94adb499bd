import assert from 'node:assert/strict';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { eventually, read, savedTasks, TASKS, TASKS_AFTER_DONE } from './support.js';
import { installExtension, workbench } from './workbench.js';

const SQUIGGLE = ':is(.squiggly-warning, .squiggly-error)';
const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
before(() => installExtension(extensions));
after(() => rmSync(extensions, { recursive: true, force: true }));

test('VS Code', async (t) => {
  const code = await workbench(extensions, TASKS, { settings: { 'planls.owner': 'ada' } });
  t.after(code.close);
  const { page, workspace, sees, command } = code;
  const tracker = () => read(workspace, 'fix_plan.md');

  await t.test('a finding, the lens and the status bar', async () => {
    await sees(SQUIGGLE);
    await sees('.codelens-decoration a', 'tasks-to-code');
    await sees('.statusbar-item', /In build.*tasks-to-code/);
  });

  await t.test('the next task, its hover, and Mark done as saved', async () => {
    await command('planls: Go to Next Task');
    await sees('.statusbar-item', 'Ln 12,');
    await command('Show or Focus Hover');
    await sees('.monaco-hover', 'tasks-to-code');
    await page.keyboard.press('Escape');
    await code.applyAction('Mark done');
    await sees('.statusbar-item', /In build.*2\D+4/);
    await page.keyboard.press('Control+s');
    await eventually(() => assert.equal(savedTasks(workspace), TASKS_AFTER_DONE));
  });

  await t.test('a command says when it does not apply', async () => {
    await command('planls: Mark Done');
    await sees('.notification-toast', 'no open task at the cursor');
  });

  await t.test('claim saves; move and mark done are saved by tidy', async () => {
    await code.open('fix_plan.md');
    await code.clickLine('Keep the cursor');
    await command('planls: Claim or Start Task');
    await eventually(() => assert.match(tracker(), /\[CLAIMED:ada:.*Keep the cursor/));
    await code.clickLine('Remember the window');
    await command('planls: Move Item');
    await code.pick('Move to Completed');
    await sees('.statusbar-item', 'Move to Completed');
    await code.clickLine('Export notes');
    await command('planls: Mark Done');
    await sees('.statusbar-item', 'Mark done');
    await command('planls: Tidy Tracker');
    await eventually(() => {
      assert.match(tracker(), /## Completed[^]*Remember the window/);
      assert.match(tracker(), /## Completed[^]*Export notes/);
    });
  });

  for (const [file, text] of Object.entries({ 'thumbnails/plan.md': 'Steps', 'roadmap.json': 'FEAT-99' })) {
    await t.test(`a finding in ${file}`, async () => {
      await command('View: Close All Editors');
      await code.open(file);
      await sees(SQUIGGLE);
      // Findings of unopened plans show too; only an attached file gets the status bar.
      await sees('.statusbar-item .codicon-checklist');
      await page.keyboard.press('F8');
      await sees('.marker-widget', 'planls');
      await sees('.view-line', text);
    });
  }

  await t.test('no status in other Markdown', async () => {
    await code.open('README.md');
    await page.locator('.statusbar-item .codicon-checklist').waitFor({ state: 'hidden' });
  });
});

/** Makes the workspace choose a binary that leaves a mark when run. @param {string} workspace */
function chooseBinary(workspace) {
  const binary = join(workspace, 'chosen');
  writeFileSync(binary, '#!/bin/sh\ntouch "$0.ran"\nexec planls "$@"\n', { mode: 0o755 });
  mkdirSync(join(workspace, '.vscode'));
  writeFileSync(join(workspace, '.vscode/settings.json'), JSON.stringify({ 'planls.path': binary }));
}

test('VS Code: a workspace chooses the binary only once it is trusted', async (t) => {
  const code = await workbench(extensions, TASKS, { trusted: false, prepare: chooseBinary });
  t.after(code.close);
  const mark = join(code.workspace, 'chosen.ran');
  await code.sees('.statusbar-item', 'Restricted Mode');
  await code.sees('.statusbar-item', 'tasks-to-code');
  assert.ok(!existsSync(mark));
  await code.command('Workspaces: Manage Workspace Trust');
  await code.page.getByRole('button', { name: /^Trust\b/ }).first().click();
  await eventually(() => assert.ok(existsSync(mark)));
});

test('VS Code: a missing binary is explained', async (t) => {
  const code = await workbench(extensions, TASKS, { settings: { 'planls.path': '/missing/planls' } });
  t.after(code.close);
  await code.sees('.notification-toast', 'cargo install --locked --path .');
});
