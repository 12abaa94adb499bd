// A person has unsaved text while an agent claims and finishes items. Both keep everything.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';

import { CHECKOUT, documentedSetup, eventually, read, sandbox } from './support.js';
import { terminal } from './terminal.js';
import { installExtension, workbench } from './workbench.js';

const FILE = 'fix_plan.md';
const PLAN = `# Fix Plan

## Progress

- [ ] Index the notes
- [ ] Rank the hits
- [ ] Page the list
- [ ] Export a note
- [ ] Print a note

## Completed

- 2026-03-01 17:30 — Parse a note
`;

/** @param {string} workspace */
const prepare = (workspace) => writeFileSync(join(workspace, FILE), PLAN);

/** Runs a command as the agent, and returns the file. @param {string} workspace @param {...string} words */
function agent(workspace, ...words) {
  execFileSync('planls', [...words, '--file', FILE], { cwd: workspace, env: { ...process.env, PLANLS_OWNER: 'bot' } });
  return read(workspace, FILE);
}

/** @param {string} workspace */
function agentClaimsAndFinishes(workspace) {
  agent(workspace, 'claim', 'Rank');
  return agent(workspace, 'done', 'Index');
}

/** @param {string} text @param {string} typed */
const withTyped = (text, typed) => text.replace('Page the list', `Page the list${typed}`);

/** Without the time at which the person finished an item. @param {string} text */
const unstamped = (text) => text.replaceAll(/[\d :-]+(?= — .* \(completed: tester\))/g, '-');

/** The text after the person has finished an item. @param {string} text @param {string} title */
const withDone = (text, title) => `${text.replace(`- [ ] ${title}\n`, '')}- — ${title} (completed: tester)\n`;

/** @param {string} workspace @param {string} expected */
const isSavedAs = (workspace, expected) =>
  eventually(() => assert.equal(unstamped(read(workspace, FILE)), unstamped(expected)));

/** @param {import('node:test').TestContext} t */
async function neovim(t) {
  const box = sandbox();
  prepare(box.workspace);
  const init = join(box.home, 'init.lua');
  const setup = documentedSetup('Neovim').replace('/path/to/planls', CHECKOUT);
  writeFileSync(init, `${setup}vim.diagnostic.config({ virtual_text = true })\n`);
  const editor = terminal(t, box, ['nvim', '-n', '-u', init, FILE]);
  await editor.sees(/■/);
  return { ...editor, workspace: box.workspace };
}

test('Neovim with unsaved text: the finding, the merge and the save', async (t) => {
  const { press, sees, workspace } = await neovim(t);
  press('/Page', 'Enter', 'A by tens', 'Escape');
  await sees(/by tens/);
  const written = agentClaimsAndFinishes(workspace);
  await sees(/Index the notes done on disk.*\n.*Rank the hits claimed by bot on disk/);
  press(':lua vim.diagnostic.setloclist()', 'Enter');
  await sees(/“Index the notes” is done, “Rank the hits” is claimed by bot/);
  press(':lclose', 'Enter', '/Index', 'Enter', ':Planls done', 'Enter');
  await sees(/is done on disk; merge/);
  press('gra');
  await sees(/1: Merge the changes on disk into this buffer/);
  press('1', 'Enter');
  await sees(/— Index the notes/);
  press(':write', 'Enter');
  await sees(/changed since reading it/);
  press('y');
  await isSavedAs(workspace, withTyped(written, ' by tens'));
});

test('Neovim with unsaved text: a forced save merges first', async (t) => {
  const { press, sees, workspace } = await neovim(t);
  press('/Page', 'Enter', 'A by tens', 'Escape');
  await sees(/by tens/);
  const written = agentClaimsAndFinishes(workspace);
  press(':write!', 'Enter');
  await isSavedAs(workspace, withTyped(written, ' by tens'));
});

test('Neovim: a command saves a clean buffer, even one that lags behind, and no other', async (t) => {
  const { press, sees, workspace } = await neovim(t);
  press('/Page', 'Enter');
  const written = withDone(agentClaimsAndFinishes(workspace), 'Page the list');
  press(':Planls done', 'Enter');
  await isSavedAs(workspace, written);
  press('/Export', 'Enter', 'A as text', 'Escape');
  await sees(/as text/);
  press(':Planls done', 'Enter');
  await sees(/— Export/);
  assert.equal(unstamped(read(workspace, FILE)), written);
});

test('Helix with unsaved text: the finding, the merge and the save', async (t) => {
  const box = sandbox();
  const { workspace } = box;
  prepare(workspace);
  execFileSync('sh', ['-ec', documentedSetup('Helix')], { cwd: CHECKOUT, env: box.env });
  const { press, sees } = terminal(t, box, ['hx', FILE]);
  await sees(/●/);
  press('7G', 'A by tens', 'Escape');
  await sees(/NOR/);
  await sees(/by tens/);
  const written = agentClaimsAndFinishes(workspace);
  press('5G', 'glh');
  await sees(/“Index the notes” is done, “Rank/);
  press(':write', 'Enter');
  await sees(/modified by an external process/);
  press('Space', 'a');
  await sees(/Merge the changes on disk/);
  press('Enter');
  await sees(/— Index the notes/);
  press(':write!', 'Enter');
  await isSavedAs(workspace, withTyped(written, ' by tens'));
});

test('VS Code with unsaved text', async (t) => {
  const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
  t.after(() => rmSync(extensions, { recursive: true, force: true }));
  installExtension(extensions);
  const code = await workbench(extensions, FILE, { prepare });
  t.after(code.close);
  const { page, workspace, sees } = code;
  const isClean = () => page.locator('.tab.dirty').waitFor({ state: 'hidden' });
  /** @param {string} text */
  async function typeOnPageLine(text) {
    await code.clickLine('Page the list');
    await page.keyboard.press('End');
    await page.keyboard.insertText(text);
  }
  async function saveAndSeeRefusal() {
    await page.keyboard.press('Control+s');
    await sees('.notification-toast', 'The content of the file is newer');
  }
  const overwrite = () => page.getByRole('button', { name: 'Overwrite' }).click();
  await sees('.statusbar-item .codicon-checklist');

  await t.test('a command saves a clean document', async () => {
    await code.clickLine('Print a note');
    await code.command('planls: Mark Done');
    await isSavedAs(workspace, withDone(PLAN, 'Print a note'));
    await isClean();
  });

  await t.test('the finding, the hover, the merge and the save', async () => {
    await typeOnPageLine(' by tens');
    const written = agentClaimsAndFinishes(workspace);
    await sees('.view-line', /claimed\sby\sbot\son\sdisk/);
    await code.clickLine('Index the notes');
    // New findings close the hover, and so does a pointer that rests where it opens.
    await page.mouse.move(150, 500);
    await eventually(async () => {
      await page.keyboard.press('Control+k');
      await page.keyboard.press('Control+i');
      const hasText = /The file changed on disk[^]*On disk it is done|On disk it is done[^]*The file changed on disk/;
      await page.locator('.monaco-hover:visible', { hasText }).waitFor({ timeout: 5000 });
    });
    await sees('.codelens-decoration a', '3/6 done');
    await page.keyboard.press('Escape');
    await code.applyAction('Merge the changes on disk');
    await sees('.view-line', /—\sIndex\sthe\snotes/);
    await saveAndSeeRefusal();
    await overwrite();
    await isSavedAs(workspace, withTyped(written, ' by tens'));
    await isClean();
  });

  await t.test('Overwrite merges first, also what came while VS Code asked', async () => {
    await typeOnPageLine(', newest first');
    agent(workspace, 'done', 'Rank');
    await saveAndSeeRefusal();
    const written = agent(workspace, 'claim', 'Export');
    await overwrite();
    await isSavedAs(workspace, written.replace('by tens', 'by tens, newest first'));
  });
});
