// The palette's edits, what stays quiet while one types, and the warning about another's task.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';

import { eventually, read, TASKS } from './support.js';
import { installExtension, workbench } from './workbench.js';

const TRACKER = 'fix_plan.md';
const STEPS = 'docs/superpowers/plans/2026-03-02-search.md';
const ITEMS = ['Index notes', 'Rank hits', 'Page the list', 'Export a note', 'Print a note', 'Share a note'];
const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
before(() => installExtension(extensions));
after(() => rmSync(extensions, { recursive: true, force: true }));

/** @param {string} workspace */
function prepare(workspace) {
  const items = ITEMS.map((title) => `- [ ] ${title}\n  - **Why**: Wanted\n  - **How to apply**: Simply\n`);
  writeFileSync(join(workspace, TRACKER), `# Fix Plan\n\n## Progress\n\n${items.join('')}`);
  mkdirSync(dirname(join(workspace, STEPS)), { recursive: true });
  writeFileSync(join(workspace, STEPS), '## Task 1: Filter\n- [ ] Write the test\n- [ ] Run it\n- [ ] Commit\n');
}

test('VS Code: edits from the palette', async (t) => {
  const code = await workbench(extensions, TRACKER, { prepare });
  t.after(code.close);
  const { page, sees, clickLine, command, pick } = code;
  /** @param {string} file @param {RegExp} pattern */
  const isSaved = (file, pattern) => eventually(() => assert.match(read(code.workspace, file), pattern));
  /** @param {string} prompt @param {string} text */
  async function answer(prompt, text) {
    await sees('.quick-input-message', prompt);
    await page.keyboard.insertText(text);
    await page.keyboard.press('Enter');
  }
  await sees('.statusbar-item .codicon-checklist');

  await t.test('the item being typed is quiet until the cursor leaves it', async () => {
    await clickLine('Share a note');
    await page.keyboard.press('Control+End');
    await page.keyboard.insertText('- [ ] Lock a note');
    await sees('.statusbar-item', /0\D7/);
    assert.equal(await page.locator('.squiggly-warning').count(), 0);
    await clickLine('Index notes');
    await sees('.squiggly-warning');
    await page.keyboard.press('Control+s');
    await isSaved(TRACKER, /Lock a note/);
  });

  await t.test('a selection finishes each of its tasks', async () => {
    await clickLine('Index notes');
    for (let line = 0; line < 3; line++) await page.keyboard.press('Shift+ArrowDown');
    await command('planls: Mark Done');
    await isSaved(TRACKER, /\[ \] Page the list[^]*## Completed[^]*— Index notes[^]*— Rank hits/);
  });

  await t.test('an ordinary open item takes a priority, a skip, and a move to a new Hold', async () => {
    await clickLine('Page the list');
    await command('planls: Set Priority');
    await pick('P1');
    await isSaved(TRACKER, /P1.*Page the list|Page the list.*P1/);
    await clickLine('Export a note');
    await command('planls: Skip');
    await answer('Why is it skipped?', 'nobody wants it');
    await isSaved(TRACKER, /\[-\] Export a note[^]*nobody wants it/);
    await clickLine('Print a note');
    await command('planls: Move Item');
    await pick('Hold');
    await isSaved(TRACKER, /## Hold\s+- .*Print a note/);
  });

  await t.test('Mark Done on a step ticks only that step', async () => {
    await code.open(STEPS);
    await clickLine('Run it');
    await command('planls: Mark Done');
    await isSaved(STEPS, /\[ \] Write the test\n- \[x\] Run it\n- \[ \] Commit/);
  });

  await t.test('a task list takes a criterion, a block and a task, and offers no Tidy', async () => {
    await code.open(TASKS);
    await clickLine('A new note is found');
    await command('planls: Tick Criterion');
    await isSaved(TASKS, /\[x\] A new note is found/);
    await command('planls: Block');
    await answer('What blocks it?', 'no test data');
    await isSaved(TASKS, /\[!\] \*\*Index notes[^]*no test data/);
    await command('planls: Unblock');
    await isSaved(TASKS, /\[ \] \*\*Index notes/);
    await command('planls: Add Task');
    await answer('The title', 'Index on start');
    await isSaved(TASKS, /Index notes[^]*\[ \] \*\*1\.4 Index on start[^]*Rank the results/);

    await page.keyboard.press('F1');
    await page.keyboard.type('planls: T');
    await sees('.quick-input-list .monaco-list-row', 'Tick Criterion');
    assert.equal(await page.locator('.quick-input-list .monaco-list-row', { hasText: 'Tidy' }).count(), 0);
  });
});

test('VS Code: every way to finish an item that another holds says so first, and moves it', async (t) => {
  const holders = { Index: 'ann', Rank: 'bob', Show: 'cleo' };
  /** @param {string} cwd */
  function claimAll(cwd) {
    const items = [...Object.keys(holders), 'Print'].map((title) => `- [ ] ${title} the notes\n`);
    writeFileSync(join(cwd, TRACKER), `## Now\n${items.join('')}## Completed\n- [x] Store\n`);
    for (const [title, holder] of Object.entries(holders)) {
      execFileSync('planls', ['claim', title, '--as', holder, '--file', TRACKER], { cwd });
    }
  }
  const code = await workbench(extensions, TRACKER, { prepare: claimAll });
  t.after(code.close);
  const { page, sees, clickLine } = code;
  /** @param {string} holder */
  const warning = (holder) => `finishes a task that is claimed by ${holder} until`;
  /** @param {string} title */
  const isLastCompleted = (title) =>
    eventually(() => assert.ok(read(code.workspace, TRACKER).endsWith(`\n- [x] ${title} the notes\n`)));
  await sees('.statusbar-item .codicon-checklist');

  await clickLine('Index');
  await code.applyAction(`Mark done (${warning('ann')}`);
  await sees('.tab.dirty');
  await page.keyboard.press('Control+s');
  await isLastCompleted('Index');

  /** Declines once, and then agrees. @param {string} holder @param {() => Promise<void>} markDone */
  async function isAskedFirst(holder, markDone) {
    const text = read(code.workspace, TRACKER);
    for (const name of ['Cancel', 'Mark Done']) {
      await markDone();
      await sees('.monaco-dialog-box', `This ${warning(holder)}`);
      assert.equal(read(code.workspace, TRACKER), text);
      assert.equal(await page.locator('.tab.dirty').count(), 0);
      await page.locator('.monaco-dialog-box').getByRole('button', { name }).click();
      await page.waitForTimeout(1000);
    }
  }
  await clickLine('Rank');
  await isAskedFirst('bob', () => code.command('planls: Mark Done'));
  await isLastCompleted('Rank');

  await page.locator('.activitybar').getByRole('tab', { name: 'Plans' }).click();
  const row = page.locator('.sidebar .monaco-list-row', { hasText: 'Show the notes' }).first();
  await isAskedFirst('cleo', async () => {
    await code.pointAt(row);
    await row.getByRole('button', { name: 'Mark Done' }).click();
  });
  await isLastCompleted('Show');
  const done = Object.keys(holders).map((title) => `- [x] ${title} the notes\n`);
  const expected = `## Now\n- [ ] Print the notes\n## Completed\n- [x] Store\n${done.join('')}`;
  assert.equal(read(code.workspace, TRACKER), expected);
});
