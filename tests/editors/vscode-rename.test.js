// F2 in a plan, where VS Code's own Markdown rename waits for planls to decline.

import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after, before, test } from 'node:test';

import { eventually, read } from './support.js';
import { installExtension, workbench } from './workbench.js';

const HEADINGS = 'docs/superpowers/plans/2026-03-02-search.md';
const STORIES = 'specs/001-cart/tasks.md';
const FILES = {
  [HEADINGS]: '# Search\n\n## Task 2: Filter\n- [ ] Write it\n\n## Task 3: Sort\n- [ ] Start after 2 is done\n\n## Notes\n',
  [STORIES]: '- [ ] T001 [P] [US1] Add\n- [ ] T002 [P] [US4] Pay\n',
  'specs/001-cart/spec.md': '# Cart\n\n### User Story 1 - Add (Priority: P1)\n\n### User Story 4 - Pay (Priority: P2)\n',
  'notes.md': '# Step 1\n',
};
const TOAST = '.notification-toast';
const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
before(() => installExtension(extensions));
after(() => rmSync(extensions, { recursive: true, force: true }));

/** @param {string} workspace */
function prepare(workspace) {
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(workspace, path)), { recursive: true });
    writeFileSync(join(workspace, path), text);
  }
}

test('VS Code: a rename that planls refuses changes nothing', async (t) => {
  const code = await workbench(extensions, HEADINGS, { prepare });
  t.after(code.close);
  const { page, sees } = code;
  /** @param {number} line @param {number} column */
  async function pressF2At(line, column) {
    await page.keyboard.press('Control+g');
    await page.locator('.quick-input-box input').fill(`:${line}:${column}`);
    await page.keyboard.press('Enter');
    await sees('.statusbar-item', `Ln ${line}, Col ${column}`);
    await page.keyboard.press('F2');
  }
  /** @param {string} name */
  async function enter(name) {
    await page.locator('.rename-box input:visible').fill(name, { timeout: 10_000 });
    await page.keyboard.press('Enter');
  }
  /** @param {string} file @param {string} text */
  const savesAs = (file, text) =>
    eventually(async () => {
      await page.keyboard.press('Control+s');
      assert.equal(read(code.workspace, file), text);
    });
  /** A typed sign comes behind any edit of the rename, so the saved file shows that there was none. @param {keyof FILES} file */
  async function isUnchanged(file) {
    const text = read(code.workspace, file);
    await page.waitForTimeout(1000);
    await page.keyboard.press('Control+End');
    await page.keyboard.insertText('.');
    await savesAs(file, `${text}.`);
  }
  await sees('.statusbar-item .codicon-checklist');

  await t.test('Markdown still renames a plain heading, which also shows that it has started', async () => {
    await eventually(async () => {
      await pressF2At(9, 5);
      await enter('Remarks');
    }, 90);
    await savesAs(HEADINGS, FILES[HEADINGS].replace('Notes', 'Remarks'));
  });

  await t.test('an id that is taken', async () => {
    await pressF2At(3, 9);
    await enter('3');
    await sees(TOAST, 'Another task has the id 3');
    await isUnchanged(HEADINGS);
  });

  await t.test('the rest of a heading that is a task', async () => {
    await pressF2At(3, 14);
    await sees('.monaco-editor-overlaymessage', /whole\sheading/);
    assert.equal(await page.locator('.rename-box input:visible').count(), 0);
  });

  await t.test('a free id is taken, with a warning of what was left', async () => {
    const text = read(code.workspace, HEADINGS);
    await pressF2At(3, 9);
    await enter('1');
    await sees(TOAST, '2 (now 1) on line 7');
    await savesAs(HEADINGS, text.replace('Task 2', 'Task 1'));
  });

  await t.test('a story that exists, and a tag', async () => {
    await code.open(STORIES);
    await sees('.view-line', 'T002');
    await pressF2At(1, 18);
    await enter('US4');
    await sees(TOAST, 'has the label US4');
    await pressF2At(1, 13);
    await sees('.monaco-editor-overlaymessage', /marker\sor\sa\stag/);
    await isUnchanged(STORIES);
  });

  await t.test('Markdown that is no plan is left to VS Code', async () => {
    await code.open('notes.md');
    await sees('.view-line', 'Step');
    await pressF2At(1, 8);
    await enter('Step 2');
    await savesAs('notes.md', '# Step 2\n');
  });
});
