import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';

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
    await sees('.monaco-hover', /Index notes on save · not started[^]*Stage: In build[^]*Next: tasks-to-code/);
    await page.keyboard.press('Escape');
    await code.applyAction('Mark done');
    await sees('.statusbar-item', /In build.*2\D+4/);
    await page.keyboard.press('Control+s');
    await eventually(() => assert.equal(savedTasks(workspace), TASKS_AFTER_DONE));
  });

  await t.test('a command says when it does not apply', async () => {
    await command('planls: Mark Done');
    await sees('.notification-toast', 'is already done');
  });

  await t.test('claim, move, mark done and tidy', async () => {
    await code.open('fix_plan.md');
    await code.clickLine('Keep the cursor');
    await command('planls: Claim or Start Task');
    await eventually(() => assert.match(tracker(), /\[CLAIMED:ada:.*Keep the cursor/));
    await code.clickLine('Export notes');
    await command('planls: Move Item');
    await code.pick('Move to Completed');
    await sees('.statusbar-item', 'Move to Completed');
    await code.clickLine('CLAIMED:ada');
    await command('planls: Mark Done');
    await sees('.statusbar-item', 'Mark done');
    await command('planls: Tidy Tracker');
    await eventually(() => {
      assert.match(tracker(), /## Completed[^]*Remember the window/);
      assert.match(tracker(), /## Completed[^]*Export notes/);
      assert.match(tracker(), /## Completed[^]*Keep the cursor/);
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

  await t.test('no stage of its own in other Markdown', async () => {
    await code.open('README.md');
    await page.locator('.statusbar-item .codicon-checklist').waitFor({ state: 'hidden' });
  });
});

test('VS Code beside an agent', async (t) => {
  const code = await workbench(extensions, 'fix_plan.md', { settings: { 'planls.log': 'debug' } });
  t.after(code.close);
  const { page, workspace, sees } = code;
  const tracker = () => read(workspace, 'fix_plan.md');
  /** @param {...string} words */
  const planls = (...words) => execFileSync('planls', [...words, '--file', 'fix_plan.md'], { cwd: workspace });
  /** @param {string} file @param {string} expected */
  const savesAs = (file, expected) =>
    eventually(async () => {
      await page.keyboard.press('Control+s');
      assert.equal(read(workspace, file), expected);
    });
  await sees(SQUIGGLE);
  // VS Code misses the writes that come before its watcher has started.
  await eventually(async () => {
    writeFileSync(join(workspace, 'fix_plan.md'), tracker().replace(/^# .*/, `# Watched ${Date.now()}`));
    await page.locator('.view-line', { hasText: tracker().match(/\d{13}/)?.[0] }).waitFor({ timeout: 10_000 });
  }, 90);

  await t.test('an action finds its item again after a write', async () => {
    let written = '';
    await code.clickLine('Upgrade the Markdown');
    await code.applyAction('Set priority P0', async () => {
      planls('done', 'Keep the cursor');
      written = tracker();
      await sees('.view-line', /—\sKeep\sthe\scursor/);
    });
    await savesAs('fix_plan.md', written.replace('P1:selfable] Upgrade', 'P0:selfable] Upgrade'));
  });

  await t.test('an action is refused once someone else has claimed its item', async () => {
    let written = '';
    await code.clickLine('Export notes');
    await code.applyAction('Take over', async () => {
      written = tracker().replace(/7c1e90ab:[^\]]+/, 'rival:2026-03-03T09:15');
      writeFileSync(join(workspace, 'fix_plan.md'), written);
      await sees('.view-line', 'rival');
    });
    await sees('.notification-toast', 'was not applied');
    assert.equal(await page.locator('.tab.dirty').count(), 0);
    assert.equal(tracker(), written);
  });

  await t.test('Enter is a line break after a ruler and after a whole reference', async () => {
    // Time for a list to open that must not. The lists that should open are waited for.
    const pause = () => sleep(2000);
    const list = page.locator('.suggest-widget.visible');
    const original = read(workspace, TASKS);
    await code.open(TASKS);
    await sees('.codelens-decoration a', 'tasks-to-code');
    await page.keyboard.press('Control+End');
    for (const { start, rest } of [
      { start: '  - **Depends on**: Task 1.', rest: '2' },
      { start: '- **Requirements**: FR-', rest: '1' },
    ]) {
      await page.keyboard.insertText(start.slice(0, -1));
      await page.keyboard.type(start.slice(-1));
      await list.waitFor();
      await page.keyboard.type(rest);
      await list.waitFor({ state: 'hidden' });
      await page.keyboard.press('Enter');
    }
    await page.keyboard.press('Enter');
    await page.keyboard.press('Shift+Home');
    await page.keyboard.type('---', { delay: 300 });
    await pause();
    await page.keyboard.press('Enter');
    await savesAs(TASKS, `${original}  - **Depends on**: Task 1.2\n  - **Requirements**: FR-1\n\n---\n`);
  });

  await t.test('the log is in the output pane', async () => {
    await code.command('Output: Show Output Channels');
    await page.keyboard.type('planls');
    await code.pick('planls');
    await sees('.output-view .view-line, .panel .view-line', /request\{method=/);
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
