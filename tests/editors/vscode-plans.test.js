// The Plans view, and which binary the extension runs.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';

import { eventually, read, TASKS, write } from './support.js';
import { installExtension, workbench } from './workbench.js';

const ROW = '.sidebar .monaco-list-row';
const TOAST = '.notification-toast';
/** A quicker click would be taken for the second half of a double click. */
const BETWEEN_CLICKS_MS = 1000;
const CART = 'specs/001-cart/tasks.md';
const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
before(() => installExtension(extensions));
after(() => rmSync(extensions, { recursive: true, force: true }));

test('VS Code: the Plans view beside an agent', async (t) => {
  const code = await workbench(extensions, 'README.md', { settings: { 'planls.owner': 'ada' } });
  t.after(code.close);
  const { page, workspace, sees } = code;
  /** @param {...string} words */
  const agent = (...words) => execFileSync('planls', [...words, '--as', 'rival'], { cwd: workspace });
  /** @param {string | RegExp} hasText */
  const row = (hasText) => page.locator(ROW, { hasText }).first();
  /** The rows are not in order in the page. @param {string} title @param {string} remark */
  const seesBelow = (title, remark) =>
    eventually(async () => {
      const index = Number(await row(title).getAttribute('data-index'));
      assert.match(await page.locator(`${ROW}[data-index="${index + 1}"]`).innerText(), new RegExp(remark));
    });
  /** @param {string | RegExp} text @param {string} name */
  const press = async (text, name) => {
    await page.waitForTimeout(BETWEEN_CLICKS_MS);
    await code.pointAt(row(text));
    await row(text).getByRole('button', { name }).click();
  };

  await t.test('the status bar names the plan to continue, and opens it', async () => {
    await page.locator('.statusbar-item', { hasText: 'Continue note-search: In build · 1/4' }).click();
    await sees('.tab.active', 'tasks.md');
    await sees('.statusbar-item', 'Ln 12,');
  });

  await t.test('each plan with what is ready and what is blocked; a click opens the task', async () => {
    await page.locator('.activitybar').getByRole('tab', { name: 'Plans' }).click();
    await sees(ROW, /1\/4 note-search.*In build/);
    await seesBelow('Renew the signing', 'waits on someone else');
    await row('Upgrade the Markdown').click();
    await sees('.tab.active', 'fix_plan.md');
    await sees('.statusbar-item', 'Ln 11,');
  });

  await t.test('it follows an agent', async () => {
    agent('claim', 'Keep the cursor');
    await seesBelow('Keep the cursor', 'rival');
    agent('block', 'Rank the results', '--note', 'no test data');
    await seesBelow('Rank the results', 'no test data');
  });

  await t.test('its buttons claim, copy and finish', async () => {
    await press('Upgrade the Markdown', 'Claim');
    await seesBelow('Upgrade the Markdown', 'ada');
    assert.match(read(workspace, 'fix_plan.md'), /\[CLAIMED:ada:.*Upgrade the Markdown/);

    await press('Index notes on save', 'Copy Next Command');
    await sees('.statusbar-item', 'Copied');
    const copied = await page.evaluate('navigator.clipboard.readText()');
    execFileSync('sh', ['-c', String(copied)], { cwd: workspace });
    assert.match(read(workspace, TASKS), /\[~\] \*\*Index notes/);
    await sees(`${ROW}:has(.codicon-play-circle)`, 'Index notes');

    await press('Index notes', 'Mark Done');
    await sees('.monaco-dialog-box', '1 open criterion');
    await page.getByRole('button', { name: 'Mark All Done' }).click();
    await sees(ROW, '2/4 note-search');
    assert.match(read(workspace, TASKS), /\[x\] \*\*Index notes[^]*\[x\] A new note/);
  });

  await t.test('what needs a person stands first, and its button settles it', async () => {
    const titles = ['Needs you', 'Rank the results', 'In progress', 'Keep the cursor', '2/4 note-search'];
    const indices = await Promise.all(titles.map(async (title) => Number(await row(title).getAttribute('data-index'))));
    assert.deepEqual(indices, [...indices].sort((a, b) => a - b));
    await press('Rank the results', 'Unblock');
    await eventually(() => assert.match(read(workspace, TASKS), /\[ \] \*\*Rank the results/));
    agent('block', 'Rank the results', '--note', 'no test data');
    await seesBelow('Rank the results', 'no test data');
  });

  await t.test('the next task is in another plan once this one has none', async () => {
    await code.open(TASKS);
    await code.command('planls: Go to Next Task');
    await page.locator('.breadcrumbs-control', { hasText: 'note-search' }).waitFor({ state: 'hidden' });
  });

  await t.test('a new plan appears, with its text as text and its list capped', async () => {
    for (const other of ['plans', 'fix_plan.md', '.ac', '.architext']) {
      rmSync(join(workspace, other), { recursive: true });
    }
    const tasks = Array.from({ length: 22 }, (_, number) => `- [ ] T${100 + number} [P] Draw $(bug) <b>it</b>\n`);
    write(join(workspace, CART), `## Phase 1: Setup\n${tasks.join('')}`);
    await sees(ROW, /T100 Draw \$.?\(bug\) <b>it<\/b>/);
    await code.pointAt(row('19 more ready'));
    await row('19 more ready').click();
    await sees(ROW, 'and 2 more');
    assert.equal(await page.locator(`${ROW} :is(.codicon-bug, b)`).count(), 0);
  });
});

test('VS Code: the Plans view with many plans in two folders', async (t) => {
  const tasks = '- [x] T001 Draw\n- [ ] T002 [P] Fill\n- [ ] T003 [P] Pay\n';
  const LONG = 'specs/100-a-feature-whose-name-is-much-too-long-for-the-side-bar/tasks.md';
  /** @param {string} cwd @param {...string} words */
  const git = (cwd, ...words) => execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', ...words], { cwd });
  /** @param {string} workspace */
  const prepare = (workspace) => {
    for (const plans of ['plans', '.ac', '.architext']) {
      rmSync(join(workspace, plans), { recursive: true });
    }
    for (const folder of [workspace, join(workspace, '../api')]) {
      write(join(folder, 'fix_plan.md'), '- [x] Draw\n- [ ] Rotate keys\n');
    }
    write(join(workspace, LONG), tasks);
    for (let number = 101; number <= 145; number += 1) {
      write(join(workspace, `specs/${number}-open/tasks.md`), tasks);
    }
    write(join(workspace, 'specs/200-over/tasks.md'), '- [x] T001 Draw\n');
    git(workspace, 'init', '-q');
    git(workspace, 'add', '-A');
    git(workspace, 'commit', '-qm', 'Plan');
    git(workspace, 'worktree', 'add', '-q', '../ann');
    write(join(workspace, '../both.code-workspace'), JSON.stringify({ folders: [{ path: 'notes' }, { path: 'api' }] }));
  };
  const code = await workbench(extensions, 'README.md', { prepare, workspaceFile: '../both.code-workspace' });
  t.after(code.close);
  const { page, workspace, sees } = code;
  const ann = join(workspace, '../ann');
  /** @param {string | RegExp} hasText */
  const row = (hasText) => page.locator(ROW, { hasText }).first();
  // The view draws only the rows that are in sight.
  await page.setViewportSize({ width: 1100, height: 2200 });
  await page.locator('.activitybar').getByRole('tab', { name: 'Plans' }).click();

  await t.test('finished plans are one row, and a plan is named with its folder', async () => {
    await sees(ROW, '1 finished plan');
    await sees(ROW, '1/2 notes › fix_plan.md');
    assert.equal(await row('200-over').count(), 0);
    await code.pointAt(row('1/2 api › fix_plan.md'));
    await row('1/2 api › fix_plan.md').getByRole('button', { name: 'Copy Next Command' }).click();
    await sees('.statusbar-item', 'Copied');
    execFileSync('sh', ['-c', String(await page.evaluate('navigator.clipboard.readText()'))], { cwd: workspace });
    assert.match(read(workspace, '../api/fix_plan.md'), /CLAIMED/);
    assert.doesNotMatch(read(workspace, 'fix_plan.md'), /CLAIMED/);
  });

  await t.test('a folded plan with a long name shows its count, an agent at work, and a conflict', async () => {
    const long = row('1/3 notes › 100-a-feature');
    await page.getByRole('button', { name: 'Collapse All' }).click();
    const ring = async () => {
      const style = await long.locator('.custom-view-tree-node-item-icon').getAttribute('style');
      return Buffer.from(decodeURIComponent(style?.match(/base64,([^'")]+)/)?.[1] ?? ''), 'base64').toString();
    };
    assert.doesNotMatch(await ring(), /at-work/);
    execFileSync('planls', ['claim', 'T002', '--file', LONG, '--as', 'ann'], { cwd: ann });
    await eventually(async () => assert.match(await ring(), /at-work/));
    write(join(workspace, LONG), `${tasks}<<<<<<< HEAD\nOurs\n=======\nTheirs\n>>>>>>> ann\n`);
    await long.locator('.codicon-warning').waitFor();
  });

  await t.test('a tick in another worktree shows, far down the list', async () => {
    write(join(ann, 'specs/143-open/tasks.md'), tasks.replace('[ ] T003', '[x] T003'));
    await sees(ROW, /finished on branch ann.*143-open/);
    await code.pointAt(row('1/3 notes › 143-open'));
    await row('1/3 notes › 143-open').click();
    await sees(ROW, '1 not merged');
  });
});

test('VS Code: a button of the Plans view acts on one task, its own', async (t) => {
  const started = '- [~] Draw\n- [~] Fill\n- [~] Pay\n';
  const namesakes = '## Parser\n- [~] Run the tests\n## Printer\n- [~] Run the tests\n';
  /** @param {string} workspace */
  const prepare = (workspace) => {
    for (const plans of ['plans', 'fix_plan.md', '.ac', '.architext']) {
      rmSync(join(workspace, plans), { recursive: true });
    }
    write(join(workspace, 'tasks.md'), started);
    write(join(workspace, 'tools/tasks.md'), namesakes);
  };
  const code = await workbench(extensions, 'tools/tasks.md', { prepare });
  t.after(code.close);
  const { page, workspace, sees } = code;
  /** @param {string} text */
  const isSaved = (text, file = 'tasks.md') => eventually(() => assert.equal(read(workspace, file), text));
  /** The rows are not in order in the page. @param {string} hasText @param {number} position */
  async function markDoneButton(hasText, position) {
    const rows = await page.locator(ROW, { hasText }).all();
    const indices = await Promise.all(rows.map(async (row) => Number(await row.getAttribute('data-index'))));
    const row = page.locator(`${ROW}[data-index="${indices.sort((a, b) => a - b)[position]}"]`);
    await code.pointAt(row);
    return row.getByRole('button', { name: 'Mark Done' });
  }
  await page.locator('.activitybar').getByRole('tab', { name: 'Plans' }).click();
  await sees(ROW, 'Pay');

  await t.test('two clicks in a row finish one task', async () => {
    const box = await (await markDoneButton('Draw', 0)).boundingBox();
    assert.ok(box);
    await page.mouse.click(box.x + 8, box.y + 8);
    await page.waitForTimeout(400);
    await page.mouse.click(box.x + 8, box.y + 8);
    await page.waitForTimeout(BETWEEN_CLICKS_MS);
    await isSaved(started.replace('[~] Draw', '[x] Draw'));
    await (await markDoneButton('Fill', 0)).click();
    await isSaved('- [x] Draw\n- [x] Fill\n- [~] Pay\n');
  });

  await t.test('beside unsaved lines it finishes no namesake, and saves nothing', async () => {
    await code.clickLine('Printer');
    await page.keyboard.press('Control+Home');
    await page.keyboard.insertText('## Lexer\n- [~] Half a tit\n');
    await sees(ROW, 'Half a tit');
    await page.waitForTimeout(BETWEEN_CLICKS_MS);
    await (await markDoneButton('Half a tit', 0)).click();
    await sees(TOAST, 'save it first');

    await page.waitForTimeout(BETWEEN_CLICKS_MS);
    await (await markDoneButton('Run the tests', 0)).click();
    await isSaved(namesakes.replace('[~]', '[x]'), 'tools/tasks.md');
    await sees(ROW, '1/3');
    await sees('.tab.dirty');

    // The buffer is behind the file now.
    await page.waitForTimeout(BETWEEN_CLICKS_MS);
    await (await markDoneButton('Run the tests', 0)).click();
    await isSaved(namesakes.replaceAll('[~]', '[x]'), 'tools/tasks.md');
    await sees('.view-line', /Half\sa\stit/);
  });
});

/** Answers as a release without the plans request does. */
const OLD_SERVER = `#!/usr/bin/env node
if (process.argv[2] === '--version') console.log('planls 0.0.1');
else process.stdin.on('data', (chunk) => {
  for (const [, id, method] of String(chunk).matchAll(/"id":(\\d+),"method":"(.*?)"/g)) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: +id, result: method === 'initialize' ? { capabilities: {} } : null });
    process.stdout.write('Content-Length: ' + body.length + '\\r\\n\\r\\n' + body);
  }
});
`;

test('VS Code: a missing, wrong or old binary gives one message, where there are plans', async (t) => {
  /** @param {string} workspace */
  const prepare = (workspace) => {
    for (const plans of ['plans', 'fix_plan.md', '.ac', '.architext']) {
      rmSync(join(workspace, plans), { recursive: true });
    }
    write(join(workspace, 'docs/design.md'), '# Design\n\n- [ ] Agreed\n');
    write(join(workspace, 'docs/background-tasks.md'), '# Background tasks\n');
  };
  const binary = join(extensions, 'chosen');
  const code = await workbench(extensions, 'docs/design.md', { prepare, settings: { 'planls.path': binary } });
  t.after(code.close);
  const { page, sees } = code;
  /** @param {string} name */
  const choose = (name) => page.locator(TOAST).getByRole('button', { name }).click();

  await code.command('planls: Restart Server');
  await code.open('background-tasks.md');
  await sees('.view-line', 'Background');
  assert.equal(await page.locator(TOAST, { hasText: 'planls' }).count(), 0);

  write(join(code.workspace, CART), '- [ ] T001 Draw the basket\n');
  await code.open(CART);
  await sees(TOAST, 'not the absolute path of a program');
  write(binary, '#!/bin/sh\necho Hello\n', 0o755);
  await choose('Try Again');
  await sees(TOAST, 'does not run as planls');
  write(binary, OLD_SERVER);
  await choose('Try Again');
  await sees(TOAST, 'too old');
  assert.equal(await page.locator(TOAST, { hasText: 'planls' }).count(), 1);

  await choose('Open Settings');
  await sees('.settings-tabs-widget .action-label.checked', 'Remote');
  await eventually(async () => {
    assert.equal(await page.locator('.settings-editor .setting-item-text input').first().inputValue(), binary);
  });
});

test('VS Code: the binary inside the extension goes before the one on PATH', async (t) => {
  const installed = readdirSync(extensions).find((name) => name.startsWith('planls.planls'));
  const bundled = join(extensions, installed ?? assert.fail(), 'server/planls');
  write(bundled, '#!/bin/sh\ntouch "$0.$1"\nexec planls "$@"\n', 0o755);
  t.after(() => rmSync(dirname(bundled), { recursive: true }));
  const code = await workbench(extensions, TASKS);
  t.after(code.close);
  await code.sees('.statusbar-item', 'In build');
  assert.ok(existsSync(`${bundled}.lsp`));
});
