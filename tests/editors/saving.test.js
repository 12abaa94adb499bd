// No save loses an agent's work, and where an undo or a forced save does, planls says so and offers it back.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { CHECKOUT, documentedSetup, eventually, read, sandbox } from './support.js';
import { terminal } from './terminal.js';
import { installExtension, workbench } from './workbench.js';

const FILE = 'tasks.md';
const TITLES = ['Index the notes', 'Rank the hits', 'Page the list', 'Export a note', 'Print a note', 'Share a note'];
const PLAN = `# Tasks\n\n${TITLES.map((title) => `- [ ] ${title}\n`).join('')}`;

const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
before(() => installExtension(extensions));
after(() => rmSync(extensions, { recursive: true, force: true }));

/** @typedef {[string, string][]} Changes */
/** @type {Changes} */
const TICKS = [
  ['[ ] Index', '[x] Index'],
  ['[ ] Rank', '[x] Rank'],
];
/** @type {Changes} */
const TYPED = [['Page the list', 'Page the list by tens']];

/** @param {string} text @param {Changes} changes */
function changed(text, changes) {
  for (const [before, after] of changes) {
    assert.ok(text.includes(before), before);
    text = text.replace(before, after);
  }
  return text;
}

/** @param {string} workspace @param {Changes} changes */
const agentWrites = (workspace, changes) => writeFileSync(join(workspace, FILE), changed(read(workspace, FILE), changes));

/** @param {string} workspace @param {string} expected */
const isSavedAs = (workspace, expected) => eventually(() => assert.equal(read(workspace, FILE), expected));

/** @param {string} workspace */
function prepare(workspace) {
  writeFileSync(join(workspace, FILE), PLAN);
  writeFileSync(join(workspace, 'planls.toml'), '[rules]\nchanged-on-disk = "off"\n');
}

/** The text after a save, for an agent that also deleted one task and rewrote the word that was typed into. */
const WITH_CONFLICT = changed(PLAN, [
  ...TICKS,
  ['- [ ] Share a note\n', ''],
  ['- [ ] Page the list\n', '<<<<<<< ours\n- [ ] Page the list by tens\n=======\n- [ ] Page the list at once\n>>>>>>> theirs\n'],
]);
/** @type {Changes} */
const CONFLICTING = [...TICKS, ['- [ ] Share a note\n', ''], ['the list', 'the list at once']];

/** @param {import('node:test').TestContext} t @param {object} [settings] */
async function vscode(t, settings = {}) {
  const code = await workbench(extensions, FILE, { prepare, settings });
  t.after(code.close);
  const { page } = code;
  const isReady = () => code.sees('.statusbar-item .codicon-checklist');
  await isReady();
  return {
    ...code,
    isReady,
    /** @param {string} text */
    async typeOnPageLine(text) {
      await code.clickLine('Page the list');
      await page.keyboard.press('End');
      await page.keyboard.insertText(text);
    },
    isClean: () => page.locator('.tab.dirty').waitFor({ state: 'hidden' }),
  };
}

test('VS Code: a save keeps what merges and marks the rest, with the rule off', async (t) => {
  const { page, workspace, sees, typeOnPageLine } = await vscode(t);
  await typeOnPageLine(' by tens');
  // With the same size, VS Code does not ask.
  agentWrites(workspace, [...CONFLICTING, ['Export a note', 'Export a note in ink, too']]);
  assert.equal(read(workspace, FILE).length, PLAN.length + 1);
  agentWrites(workspace, [[', too', ' too']]);
  await page.keyboard.press('Control+s');
  await isSavedAs(workspace, changed(WITH_CONFLICT, [['Export a note', 'Export a note in ink too']]));
  await sees('.notification-toast', 'you and another program changed the same lines');
});

test('VS Code: a save keeps the ticks after a reload of the window, and after a crash of the server', async (t) => {
  const code = await vscode(t);
  const { page, workspace } = code;
  await code.typeOnPageLine(' by tens');
  await code.sees('.tab.dirty');
  // VS Code backs unsaved text up after a second, and a browser does not wait for that when it reloads.
  await page.waitForTimeout(5000);
  agentWrites(workspace, TICKS);
  await Promise.all([page.waitForEvent('load'), code.command('Developer: Reload Window')]);
  await code.sees('.tab.dirty');
  await code.sees('.statusbar-item', /2\D6/);
  await code.clickLine('Share a note');
  await page.keyboard.press('Control+s');
  await isSavedAs(workspace, changed(PLAN, [...TICKS, ...TYPED]));
  await code.isClean();

  await code.typeOnPageLine(', newest first');
  await code.sees('.tab.dirty');
  const crashed = code.servers();
  for (const id of crashed) process.kill(id, 'SIGKILL');
  agentWrites(workspace, [['[x] Rank', '[ ] Rank'], ['[ ] Print', '[x] Print'], ['[ ] Share', '[x] Share']]);
  const written = read(workspace, FILE);
  await eventually(() => assert.ok(code.servers().some((id) => !crashed.includes(id))));
  await code.sees('.statusbar-item', /3\D6/);
  await page.keyboard.press('Control+s');
  await isSavedAs(workspace, changed(written, [['by tens', 'by tens, newest first']]));
});

test('VS Code with auto-save: an undo of a merge or a reload is told, and offered back', async (t) => {
  const code = await vscode(t, { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 3000 });
  const { page, workspace, sees } = code;
  /** @param {string} title @param {string} expected */
  async function undoAndBringBack(title, expected) {
    await page.keyboard.press('Control+z');
    await sees('.notification-toast', `has overwritten someone else's work: “${title}” is done`);
    await isSavedAs(workspace, changed(expected, [[`[x] ${title}`, `[ ] ${title}`]]));
    await code.applyAction('Bring back the overwritten work');
    await isSavedAs(workspace, expected);
    await code.isClean();
  }
  await code.typeOnPageLine(' by tens');
  agentWrites(workspace, TICKS.slice(0, 1));
  const merged = changed(PLAN, [...TICKS.slice(0, 1), ...TYPED]);
  await isSavedAs(workspace, merged);
  await undoAndBringBack('Index the notes', merged);

  agentWrites(workspace, TICKS.slice(1));
  await sees('.view-line', /\[x\]\sRank/);
  await undoAndBringBack('Rank the hits', changed(merged, TICKS.slice(1)));
});

test('VS Code: forty conflicts in a row are merged as the command merges them', async (t) => {
  const { page, workspace, sees, applyAction, isClean } = await vscode(t);
  const twin = mkdtempSync(join(tmpdir(), 'planls-twin-'));
  t.after(() => rmSync(twin, { recursive: true, force: true }));
  const env = { ...process.env, HOME: twin, XDG_CONFIG_HOME: twin };
  /** @param {string} cwd @param {string} script */
  const sh = (cwd, script) => execFileSync('sh', ['-ec', script], { cwd, env, stdio: 'pipe' });
  sh(twin, 'git config --global user.name test; git config --global user.email test@example.com');
  for (const folder of [workspace, twin]) sh(folder, 'git init -q -b main');

  for (let round = 1; round <= 40; round++) {
    const base = PLAN.replace('# Tasks\n\n', '').replaceAll('\n', ` of set${String(round)}\n`);
    const ours = changed(base, [TICKS[0], [`- [ ] Page the list of set${String(round)}\n`, '']]);
    const theirs = changed(base, [TICKS[1], ['Index the', 'Index all the']]);
    for (const folder of [twin, workspace]) {
      const commit = (/** @type {string} */ text) => `printf %s '${text}' > ${FILE}; git add ${FILE}; git commit -qm step`;
      sh(folder, `${commit(base)}; git checkout -qB topic; ${commit(theirs)}; git checkout -q main; ${commit(ours)}`);
      sh(folder, '! git merge topic');
    }
    sh(twin, `planls merge ${FILE}`);
    // VS Code's watcher starts late, and misses what was written before.
    await eventually(async () => {
      utimesSync(join(workspace, FILE), new Date(), new Date());
      const hasText = new RegExp(`all\\sthe\\snotes\\sof\\sset${String(round)}(?!\\d)`);
      await page.locator('.view-line', { hasText }).waitFor({ timeout: 3000 });
    });
    await sees('.view-line', /<<<<<<<\sHEAD/);
    await page.locator('.view-lines').first().click();
    await page.keyboard.press('Control+Home');
    await applyAction('Merge both sides by item');
    await sees('.tab.dirty');
    await page.keyboard.press('Control+s');
    await isSavedAs(workspace, read(twin, FILE));
    await isClean();
  }
});

/** @param {import('node:test').TestContext} t */
async function neovim(t) {
  const box = sandbox();
  prepare(box.workspace);
  const init = join(box.home, 'init.lua');
  writeFileSync(init, `${documentedSetup('Neovim').replace('/path/to/planls', CHECKOUT)}vim.o.cmdheight = 4\n`);
  const editor = terminal(t, box, ['sh']);
  /** @param {string} [flags] */
  const start = (flags = '') => editor.press(`clear; nvim ${flags} -u ${init} ${FILE}; clear; echo ended with $?`, 'Enter');
  start();
  await editor.sees(/0\/6/);
  editor.press('/Page', 'Enter', 'A by tens', 'Escape');
  await editor.sees(/by tens/);
  return { ...editor, start, workspace: box.workspace };
}

test('Neovim: a save keeps what merges and marks the rest, with the rule off', async (t) => {
  const { press, sees, workspace } = await neovim(t);
  agentWrites(workspace, CONFLICTING);
  press(':write!', 'Enter');
  await isSavedAs(workspace, WITH_CONFLICT);
  await sees(/<<<<<<< ours/);
});

test('Neovim: a save keeps the ticks after a restart of the server', async (t) => {
  const { press, sees, workspace } = await neovim(t);
  press(":lua vim.lsp.get_clients()[1]:stop(true); vim.lsp.enable('planls', false)", 'Enter');
  await eventually(() => sees(/^(?![^]*0\/6)/));
  agentWrites(workspace, [...TICKS, ['- [ ] Share a note\n', '']]);
  const written = read(workspace, FILE);
  press('Escape', ":lua vim.lsp.enable('planls')", 'Enter');
  await sees(/2\/5/);
  press(':write!', 'Enter');
  await isSavedAs(workspace, changed(written, TYPED));
});

test('Neovim: a save keeps the ticks after a crash of the editor and a recovery', async (t) => {
  const { press, sees, start, workspace } = await neovim(t);
  press(":preserve | lua vim.uv.kill(vim.fn.getpid(), 'sigkill')", 'Enter');
  await sees(/ended with \d/);
  agentWrites(workspace, TICKS);
  start('-r');
  await sees(/Recovery completed/);
  press('q');
  await sees(/by tens/);
  await sees(/\d\/6/);
  press(':write!', 'Enter');
  await isSavedAs(workspace, changed(PLAN, [...TICKS, ...TYPED]));
});

test('Neovim: an undo of a merge or a reload is told, and offered back', async (t) => {
  const { press, sees, workspace } = await neovim(t);
  /** @param {string} title */
  async function undoAndBringBack(title) {
    const expected = read(workspace, FILE);
    press('u');
    await sees(new RegExp(`overwritten someone else's work: “${title}” is done`));
    press(':write', 'Enter');
    await isSavedAs(workspace, changed(expected, [[`[x] ${title}`, `[ ] ${title}`]]));
    press('gra');
    await sees(/1: Bring back the overwritten work/);
    press('1', 'Enter');
    await sees(new RegExp(`\\[x\\] ${title}`));
    press(':write', 'Enter');
    await isSavedAs(workspace, expected);
  }
  agentWrites(workspace, TICKS.slice(0, 1));
  press(':write!', 'Enter');
  await isSavedAs(workspace, changed(PLAN, [...TICKS.slice(0, 1), ...TYPED]));
  await undoAndBringBack('Index the notes');

  agentWrites(workspace, TICKS.slice(1));
  press(':checktime', 'Enter');
  await sees(/\[x\] Rank/);
  await undoAndBringBack('Rank the hits');
});

test('Helix: a forced save is told, and offered back', async (t) => {
  const box = sandbox();
  const { workspace } = box;
  writeFileSync(join(workspace, FILE), PLAN);
  execFileSync('sh', ['-ec', documentedSetup('Helix')], { cwd: CHECKOUT, env: box.env });
  const { press, screen, sees } = terminal(t, box, ['hx', FILE]);
  await sees(/NOR/);
  await eventually(() => {
    press(':goto 3', 'Enter', 'glh', 'Space', 'k');
    assert.match(screen(), /0\/6/);
  });
  press(':goto 5', 'Enter', 'A by tens', 'Escape');
  await sees(/NOR/);
  await sees(/by tens/);
  agentWrites(workspace, TICKS);
  await sees(/●.*Index the notes/);
  press(':write!', 'Enter');
  await isSavedAs(workspace, changed(PLAN, TYPED));
  await sees(/overwritten someone else's work: “Index the notes” is done/);
  press('Space', 'a');
  await sees(/Bring back the overwritten work/);
  press('Enter');
  await sees(/\[x\] Rank/);
  press(':write', 'Enter');
  await isSavedAs(workspace, changed(PLAN, [...TICKS, ...TYPED]));
});
