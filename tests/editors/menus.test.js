// The action menu, the refusals, and what is drawn beside a task. Each editor is started once.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';

import { CHECKOUT, documentedSetup, eventually, read, sandbox, TASKS } from './support.js';
import { terminal } from './terminal.js';
import { installExtension, which, workbench } from './workbench.js';

const DEMO_TRACKER = 'fix_plan.md';
const TRACKER = 'app/fix_plan.md';
const CART = 'specs/001-cart/tasks.md';
const BRANCH = 'rework-the-whole-shopping-cart';
/** @param {string} title */
const item = (title, why = ' Wanted') => `- [ ] ${title}\n  - **Why**:${why}\n  - **How to apply**: Simply\n`;
const FILES = {
  [TRACKER]: `## Progress\n\n${item('Lock a note', '')}${item('Print a note')}${item('Share a note')}\n## Hold\n\n${item('Sign a note')}`,
  [CART]: `## Phase 1: Basket

- [ ] T001 Draw it
- [ ] T002 Pay; blocked on environment
- [ ] T003 [FUTURE] Ship - deferred to M2
- [ ] T004 [FUTURE] Wrap

## Phase 2: Mail

- [ ] T005 Send it
`,
};
/** What no message may hold: a flag, or the protocol's own words. */
const RAW = / --[a-z]|Request \S+ failed|protocol error|InvalidParams|-326\d\d|Error on |No result/;

/** A repository in which ann, in another worktree, has claimed a task and an item. @param {string} cwd */
function prepare(cwd) {
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const script = `git init -q -b main && git add . && git -c user.name=a -c user.email=a@example.com commit -qm Plans
    git worktree add -q -b ${BRANCH} ../ann && cd ../ann
    planls claim T001 --as ann --file ${CART} && planls claim Share --as ann --file ${TRACKER}
    cp ${TRACKER} ${cwd}/${TRACKER}`;
  execFileSync('sh', ['-ec', script], { cwd, env: { PATH: process.env.PATH, HOME: dirname(cwd) }, stdio: 'pipe' });
}

/** @param {string} cwd @param {...string} words */
const agent = (cwd, ...words) =>
  execFileSync('planls', [...words, '--as', 'bot'], { cwd, env: { PATH: process.env.PATH, HOME: dirname(cwd) }, encoding: 'utf8' });

/** @param {string} workspace @param {string} file */
const findingsIn = (workspace, file) => agent(workspace, 'check', file).match(/^\w+\[[\w-]+\].*/gm) ?? [];

/** @param {string} workspace @param {string} file @param {RegExp} pattern */
const isSaved = (workspace, file, pattern) => eventually(() => assert.match(read(workspace, file), pattern));

/** @param {string} workspace @param {boolean} expected */
const isOfferedToAgents = (workspace, expected) =>
  eventually(() => assert.equal(agent(workspace, 'next', '--file', DEMO_TRACKER).includes('Keep the cursor'), expected));

test('VS Code: menus, messages and hints', async (t) => {
  const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
  installExtension(extensions);
  const settings = { 'workbench.colorTheme': 'Default Light Modern', 'window.menuStyle': 'custom', '[markdown]': { 'editor.wordWrap': 'off' } };
  const code = await workbench(extensions, TASKS, { prepare, settings });
  t.after(code.close);
  t.after(() => rmSync(extensions, { recursive: true, force: true }));
  const { page, workspace, sees, command } = code;
  const { keyboard } = page;
  const rows = page.locator('.action-widget .monaco-list-row.action');
  const toasts = page.locator('.notification-toast', { hasText: /planls|Request|result/ });
  /** @param {string} text */
  const line = (text) => page.locator('.view-line', { hasText: new RegExp(text.replaceAll(' ', '\\s')) }).first();
  /** @param {string} name */
  const shoot = (name) => process.env.SHOTS && page.screenshot({ path: join(process.env.SHOTS, `${name}.png`) });

  /** Puts the cursor at the start of `text` in the saved file. @param {string} file @param {string} text */
  async function goTo(file, text) {
    const above = read(workspace, file).split(text)[0]?.split('\n') ?? [];
    const [row, column] = [above.length, (above.at(-1)?.length ?? 0) + 1];
    await keyboard.press('Control+g');
    await page.locator('.quick-input-box input').fill(`:${row}:${column}`);
    await keyboard.press('Enter');
    await sees('.statusbar-item', `Ln ${row}, Col ${column}`);
  }
  /** @param {string} file @param {string} text */
  async function show(file, text) {
    await code.open(join(workspace, file));
    await line(text).waitFor();
    await sees('.statusbar-item .codicon-checklist');
  }
  /** Opens the menu, in which `title` must be preselected, and gives all titles. @param {RegExp} title */
  function menuStartsWith(title) {
    // VS Code drops the request if findings arrive meanwhile, and a busy machine is slow to answer it.
    let timeout = 1000;
    return eventually(async () => {
      timeout = Math.min(timeout * 2, 20_000);
      await keyboard.press('Escape');
      await keyboard.press('Control+.');
      assert.match(await rows.and(page.locator('.focused')).innerText({ timeout }), title);
      return rows.allInnerTexts();
    }, 90);
  }
  /** @param {string} file @param {RegExp} pattern */
  const savesAs = (file, pattern) =>
    eventually(async () => {
      await keyboard.press('Control+s');
      assert.match(read(workspace, file), pattern);
    });
  /** Waits for a message, which must be plain and the only one, and clears it. @param {RegExp} words */
  async function isTold(words) {
    await sees('.notification-toast', words);
    await command('Notifications: Show Notifications');
    const said = await page.locator('.notifications-center .notification-list-item-message').allInnerTexts();
    await command('Notifications: Clear All Notifications');
    assert.doesNotMatch(said.join('\n'), RAW);
    assert.equal(said.filter((message) => message.includes('planls')).length, 1, said.join('\n'));
  }
  await sees('.squiggly-warning');

  await t.test('in a light theme a ticked criterion has the colour of a ticked task', async () => {
    /** @param {string} text */
    const colourOfTick = (text) =>
      line(text).locator('span span', { hasText: /^\W*x\W*$/ }).first().evaluate((tick) => tick.ownerDocument.defaultView?.getComputedStyle(tick).color ?? '');
    await sees('.monaco-editor.vs');
    await eventually(async () => {
      const colour = await colourOfTick('Accented');
      assert.equal(colour, await colourOfTick('Choose the'));
      const [red = 0, green = 0] = colour.match(/\d+/g)?.map(Number) ?? [];
      assert.ok(green > red, colour);
    });
    await sees('.codelens-decoration', 'In build');
    assert.equal(await page.locator('.codelens-decoration', { hasText: /^1\/3\sdone/ }).count(), 0);
    await shoot('light');
  });

  await t.test("Enter in the menu fixes each of the demo's findings in its task list", async () => {
    await goTo(TASKS, 'FR-7');
    const titles = (await menuStartsWith(/^Change to FR-2 “Results are ranked/)).join('\n');
    assert.match(titles, /FR-1[^]*Mark done/);
    await shoot('labels');
    await keyboard.press('Enter');
    await savesAs(TASKS, /\[ \] \*\*Rank the results.*\n.*\n.*FR-2\n/);
    await goTo(TASKS, '1/1 tasks');
    await menuStartsWith(/^Update the count/);
    await keyboard.press('Enter');
    await savesAs(TASKS, /0\/1 tasks/);
    assert.deepEqual(findingsIn(workspace, TASKS), []);
  });

  await t.test('after Block or Add, typing fills the field', async () => {
    await goTo(TASKS, 'Index notes on save');
    await code.applyAction('Block');
    await sees('.statusbar-item', 'Ln 17,');
    await keyboard.insertText('no test data');
    await savesAs(TASKS, /\*\*Blocked\*\*: no test data\n/);
    await goTo(TASKS, 'Phase 1: Index');
    await code.applyAction('Add a task to this section');
    await sees('.statusbar-item', '(8 selected)');
    await keyboard.insertText('Stem words');
    await savesAs(TASKS, /Rank the results[^]*\*\*Stem words\*\*[^]*## Phase 2/);
  });

  await t.test('Archive Plan on an unfinished plan, and a refused rename, give one plain message', async () => {
    await command('planls: Archive Plan');
    await isTold(/note-search has 4 open tasks/);
    await goTo(TASKS, 'FR-3');
    await keyboard.press('F2');
    await page.locator('.rename-box input:visible').fill('FR-1');
    await keyboard.press('Enter');
    await isTold(/has the label FR-1/);
  });

  await t.test('Add Task on a blank line lands in that section, and a long hint is not cut off', async () => {
    await show(CART, 'Draw it');
    await eventually(async () => assert.match(await line('Draw it').innerText(), /Draw\sit\s+claimed\sby\sann\s*$/));
    await goTo(CART, '\n## Phase 2');
    await command('planls: Add Task');
    await sees('.quick-input-message', 'The title');
    await keyboard.insertText('Empty it');
    await keyboard.press('Enter');
    await isSaved(workspace, CART, /Wrap\n- \[ \] T006 Empty it\n\n## Phase 2/);
  });

  await t.test('a claim and a release from the menu reach agents without a save', async () => {
    await show(DEMO_TRACKER, 'Keep the cursor');
    await goTo(DEMO_TRACKER, 'Keep the cursor');
    await code.applyAction('Claim as');
    await isSaved(workspace, DEMO_TRACKER, /CLAIMED:tester.*Keep the cursor/);
    await isOfferedToAgents(workspace, false);
    await code.applyAction('Release claim');
    await isSaved(workspace, DEMO_TRACKER, /\[ \] Keep the cursor/);
    await isOfferedToAgents(workspace, true);
  });

  await t.test("Enter in the menu fixes each finding of the demo's tracker, and a lapsed claim says so once", async () => {
    await goTo(DEMO_TRACKER, '[CLAIMED:7c');
    const titles = (await menuStartsWith(/^Take over from 7c1e90ab/)).join('\n');
    assert.equal(titles.match(/takes? over/gi)?.length, 1, titles);
    await shoot('lapsed');
    await keyboard.press('Enter');
    await isSaved(workspace, DEMO_TRACKER, /CLAIMED:tester.*Export notes/);
    await goTo(DEMO_TRACKER, '[x] Remember');
    await menuStartsWith(/^Move to Completed/);
    await keyboard.press('Enter');
    await savesAs(DEMO_TRACKER, /## Completed[^]*Remember the window/);
    await goTo(DEMO_TRACKER, '2026-03-01');
    await menuStartsWith(/^Archive old entries/);
    await keyboard.press('Enter');
    await isTold(/archived/i);
    assert.deepEqual(findingsIn(workspace, DEMO_TRACKER), []);
  });

  await t.test('Enter on a finding without a fix explains it, and ticks nothing', async () => {
    await show(TRACKER, 'Lock a note');
    await goTo(TRACKER, '**Why**:\n');
    assert.match((await menuStartsWith(/^Explain this warning/)).join('\n'), /Mark done/);
    await keyboard.press('Enter');
    await isTold(/`?Why`? is empty/);
    assert.equal(await page.locator('.tab.dirty').count(), 0);
  });

  await t.test("a hint does not repeat the claim's tag, and Release Claim offers to take it over", async () => {
    await eventually(async () => assert.match(await line('Share a note').innerText(), /:ann:\S+\sShare\sa\snote\s+on\sbranch\srework\S+cart\s*$/));
    await shoot('hints');
    await goTo(TRACKER, 'Share a note');
    await command('planls: Claim or Start Task');
    await isTold(/is claimed by ann/);
    await command('planls: Release Claim');
    await code.pick('Take over from ann');
    await isSaved(workspace, TRACKER, /CLAIMED:tester.*Share a note/);
    await isTold(/takes over a task that is claimed by ann/);
  });

  await t.test('Mark Done in Hold warns of nothing', async () => {
    await goTo(TRACKER, 'Sign a note');
    await command('planls: Mark Done');
    await sees('.statusbar-item', /Mark done\s*$/);
    await isSaved(workspace, TRACKER, /## Completed[^]*Sign a note/);
    assert.equal(await toasts.count(), 0);
    await eventually(async () => assert.equal(await page.locator('.squiggly-warning').count(), 1));
  });

  await t.test('overwritten work: bringing it back is preselected', async () => {
    await goTo(TRACKER, 'Print a note');
    agent(workspace, 'done', 'Print', '--file', TRACKER);
    await line('— Print a note').waitFor();
    await keyboard.press('Control+z');
    await isTold(/overwritten/);
    assert.match((await menuStartsWith(/^Bring back the overwritten work/))[1] ?? '', /^Leave the overwritten work out/);
    await keyboard.press('Enter');
    await line('— Print a note').waitFor();
    await keyboard.press('Control+s');
  });

  await t.test('the Plans view unblocks or says why not, and offers to take a claim over', async () => {
    await page.locator('.activitybar').getByRole('tab', { name: 'Plans' }).click();
    /** Opens the plan and the folds of blocked tasks until the row is drawn. @param {string} hasText */
    async function rowOf(hasText) {
      const row = page.locator('.sidebar .monaco-list-row', { hasText }).first();
      const fold = page.locator('.sidebar .monaco-list-row[aria-expanded=false]', { hasText: /cart|\d (more )?blocked/ }).first();
      await eventually(async () => {
        await page.mouse.move(0, 0);
        if (!(await row.count())) await fold.click({ timeout: 2000 });
        await row.waitFor({ timeout: 1000 });
      });
      // A quicker click would be taken for the second half of a double click.
      await page.waitForTimeout(1000);
      await code.pointAt(row);
      return row;
    }
    await page.setViewportSize({ width: 1100, height: 2200 });
    const before = read(workspace, CART);
    for (const [title, words] of Object.entries({ Pay: /blocked on environment.*by hand/, Ship: /FUTURE.*deferred to M2.*by hand/ })) {
      await (await rowOf(title)).getByRole('button', { name: 'Unblock' }).click();
      await isTold(words);
      assert.equal(read(workspace, CART), before);
    }
    await (await rowOf('Wrap')).getByRole('button', { name: 'Unblock' }).click();
    await isSaved(workspace, CART, /T004 Wrap\n/);

    await (await rowOf('Draw it')).click({ button: 'right' });
    await eventually(async () => {
      await page.getByRole('menuitem', { name: 'Release Claim' }).click({ timeout: 5000 });
      await page.locator('.monaco-dialog-box').waitFor({ timeout: 10_000 });
    });
    await page.locator('.monaco-dialog-box').getByRole('button', { name: 'Take Over' }).click();
    await isTold(/takes over a task that is claimed by ann/);
    assert.match(agent(workspace, 'list', CART), /Draw it.*tester/);
  });

  await t.test('a restart leaves the side bar alone, and typing planls.path brings no error', async () => {
    /** @param {() => Promise<unknown>} cause */
    async function restartsAfter(cause) {
      const old = code.servers();
      await cause();
      await eventually(() => assert.ok(code.servers().some((server) => !old.includes(server))));
      await sees('.statusbar-item .codicon-checklist');
    }
    const view = await page.locator('.sidebar .monaco-list-row').first().elementHandle();
    await restartsAfter(() => command('planls: Restart Server'));
    await sees('.sidebar .title-label', /plans/i);
    assert.ok(await view?.isVisible(), 'the view was drawn anew');

    mkdirSync(join(workspace, '.vscode'));
    /** As the settings editor does at each pause. @param {string} path */
    const store = async (path) => writeFileSync(join(workspace, '.vscode/settings.json'), JSON.stringify({ 'planls.path': path }));
    const binary = join(extensions, 'chosen');
    writeFileSync(binary, `#!/bin/sh\nexec '${which('planls')}' "$@"\n`, { mode: 0o755 });
    await store(binary.slice(0, -2));
    await sees('.statusbar-item', /planls\.path is .*chos"/);
    await restartsAfter(() => store(binary));
    assert.equal(await toasts.count(), 0);
    assert.ok(await view?.isVisible(), 'the view was drawn anew');
  });
});

/** @param {import('node:test').TestContext} t @param {'nvim' | 'hx'} name */
function start(t, name) {
  const box = sandbox();
  prepare(box.workspace);
  const command = [name, TASKS];
  if (name === 'hx') {
    execFileSync('sh', ['-ec', documentedSetup('Helix')], { cwd: CHECKOUT, env: box.env });
    appendFileSync(join(box.home, '.config/helix/config.toml'), '[editor.lsp]\ndisplay-inlay-hints = true\n');
  } else {
    const init = join(box.home, 'init.lua');
    writeFileSync(init, documentedSetup('Neovim').replace('/path/to/planls', CHECKOUT));
    command.push('-n', '-u', init);
  }
  const editor = terminal(t, box, command);
  /** @param {RegExp} words */
  async function isTold(words) {
    await editor.sees(words);
    assert.doesNotMatch(editor.screen(), RAW);
  }
  return { ...editor, isTold, workspace: box.workspace };
}

test('Neovim: menus, messages and hints', async (t) => {
  const { press, sees, screen, isTold, workspace } = start(t, 'nvim');
  /** @param {string} text */
  const goTo = (text) => press('gg', `/\\V${text}`, 'Enter');
  /** @param {string} title */
  async function choose(title) {
    press('gra');
    await sees(/Type number/);
    press(screen().match(new RegExp(`(\\d+): ${title}`))?.[1] ?? assert.fail(screen()), 'Enter');
  }
  await sees(/^W .*FR-7/m);
  goTo('FR-7');
  await choose('Change to FR-2(?<=1: .*)');
  await sees(/Task 1\.2\n.*FR-2\n/);

  goTo('Index notes on save');
  await choose('Block');
  await sees(/ 17,\d+ /);
  press('ano test data', 'Escape');
  await sees(/Blocked\*\*: no test data/);
  goTo('Phase 1: Index');
  await choose('Add a task to this section');
  await sees(/ 23,9\b/);
  press('c2eStem words', 'Escape');
  await sees(/Rank the results[^]*\*\*Stem words\*\*[^]*## Phase 2/);

  press(':Planls archive', 'Enter');
  await isTold(/planls: note-search has 4 open tasks/);
  press('Escape');
  goTo('FR-3');
  press(":lua vim.lsp.buf.rename('FR-1')", 'Enter');
  await isTold(/planls: .*has the label FR-1/);
  press('Escape');
  goTo('P0');
  press('grn');
  await isTold(/planls: .*marker or a tag/);

  press('Escape', `:edit ${DEMO_TRACKER}`, 'Enter');
  await sees(/\(lapsed\)/);
  goTo('Keep the cursor');
  await choose('Claim as');
  await isSaved(workspace, DEMO_TRACKER, /CLAIMED:tester.*Keep the cursor/);
  await isOfferedToAgents(workspace, false);
  await choose('Release claim');
  await isOfferedToAgents(workspace, true);
  goTo('2026-03-01');
  press('gra');
  await sees(/1: Archive old entries/);

  press('q', `:edit ${TRACKER}`, 'Enter');
  await sees(/:ann:\S+ Share a note on branch rework\S+cart *\n/);
  goTo('Why');
  press('gra');
  await sees(/1: Explain this warning.*\n2: Mark done/);
  press('q');
  goTo('Sign a note');
  press(':Planls done', 'Enter');
  await sees(/planls: Mark done *\n/);
  goTo('Share a note');
  press(':Planls release', 'Enter');
  await isTold(/1: Take over from ann.*\n2: Release the claim of ann/);
  press('1', 'Enter');
  await isSaved(workspace, TRACKER, /CLAIMED:tester.*Share a note/);
});

test('Helix: menus, messages and hints', async (t) => {
  const { press, sees, screen, isTold, workspace } = start(t, 'hx');
  /** @param {string} text */
  const goTo = (text) => press('gg', `/${text}`, 'Enter', 'M-\\;', '\\;');
  /** The menu filters nothing, so it is walked from its first entry. @param {string} first @param {string} title */
  async function choose(first, title = first) {
    press('Space', 'a');
    await sees(new RegExp(title));
    /** @param {string} text */
    const rowOf = (text) => screen().split('\n').findIndex((row) => row.includes(text));
    press(...Array(rowOf(title) - rowOf(first)).fill('Tab'), 'Enter');
  }
  await sees(/●.*FR-7/);
  goTo('FR-7');
  await choose('Change to FR-2');
  await sees(/Task 1\.2.*\n.*FR-2 *\n/);

  goTo('Index notes on save');
  await choose('Mark done', 'Block');
  await sees(/ 17:18\b/);
  press('ino test data', 'Escape');
  await sees(/NOR/);
  await sees(/Blocked\*\*: no test data/);
  goTo('Phase 1: Index');
  await choose('Add a task to this section');
  await sees(/ 23:9\b/);
  press('cStem words', 'Escape');
  await sees(/Rank the results[^]*\*\*Stem words\*\*[^]*## Phase 2[^]*NOR/);

  press(':write', 'Enter');
  await isSaved(workspace, TASKS, /Stem words/);
  press(':lsp-workspace-command planls.archive', 'Enter');
  await isTold(/planls: note-search has 4 open tasks/);
  goTo('FR-3');
  press('Space', 'r');
  await sees(/rename-to:/);
  press('C-u', 'FR-1', 'Enter');
  await isTold(/planls: .*has the label FR-1/);
  goTo('P0');
  press('Space', 'r');
  await sees(/rename-to:/);
  press('C-u', 'P1', 'Enter');
  await isTold(/planls: .*marker or a tag/);

  press(`:open ${DEMO_TRACKER}`, 'Enter');
  await sees(/\(lapsed\)/);
  goTo('Keep the cursor');
  await choose('Mark done', 'Claim as');
  await isOfferedToAgents(workspace, false);
  await sees(/CLAIMED:tester/);
  press(':write', 'Enter');
  await isSaved(workspace, DEMO_TRACKER, /CLAIMED:tester/);
  await choose('Mark done', 'Release claim');
  await isTold(/save the file so that agents see this change/);

  press(`:open ${TRACKER}`, 'Enter');
  await sees(/:ann:\S+ Share a note on branch rework\S+cart *\n/);
  goTo('Why');
  await choose('Explain this warning');
  await isTold(/planls: `Why` is empty/);
  assert.match(screen(), /\[ \] Lock a note/);
});
