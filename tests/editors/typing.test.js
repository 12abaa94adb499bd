// Tasks are typed key by key in each editor. All that the server tells the editor meanwhile is recorded.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { test } from 'node:test';

import { CHECKOUT, documentedSetup, eventually, read, sandbox } from './support.js';
import { terminal } from './terminal.js';
import { installExtension, which, workbench } from './workbench.js';

const FIELDS = '  - **Depends on**: None\n  - **Requirements**: FR-1\n  - **Acceptance**: It works\n';
/** Each plan has no finding, and gets one from the finished `task`, which is typed on its empty last line. */
const DIALECTS = {
  lifecycle: {
    file: 'plans/p/tasks.md',
    plan: '## Phase 1 (0/1 tasks complete)\n\n- [ ] **A** [P1] [M]\n' + FIELDS,
    task: '- [ ] **B** [P1] [M]\n  - **Requirements**: FR-09',
  },
  tracker: {
    file: 'fix_plan.md',
    plan: '## Progress\n\n- [ ] A\n  - **Why**: a\n  - **How to apply**: b\n',
    task: '- [BLOCKED:P1:extern] B\n  - **Why**: c',
  },
  'Spec Kit': {
    file: 'specs/001-s/tasks.md',
    plan: '## Phase 1\n\n- [ ] T001 A\n',
    task: '- [ ] T002 [P] B (depends on T009)',
  },
  Kiro: {
    file: '.kiro/specs/k/tasks.md',
    plan: '- [ ] 1. A\n  - _Requirements: 1.1_\n',
    task: '- [ ] 2. B\n  - _Requirements: 9.1_',
  },
  OpenSpec: { file: 'openspec/changes/c/tasks.md', plan: '## 1. G\n\n- [ ] 1.1 A\n', task: '- [ ] 1.1 B' },
};
const COMPANIONS = {
  'plans/p/prd.md': '# PRD\n\n- **FR-1**: Find\n',
  '.kiro/specs/k/requirements.md': '### Requirement 1\n1. WHEN a\n',
};
/** Enter follows each of these. They are typed below the lifecycle plan's task, so that its lists apply. */
const FINISHED_LINES = [
  '- [ ] **B** [P1] [M]',
  '  - **Depends on**: All tasks in Phase 1.',
  '  - **Depends on**: Task 1.1',
  '  - **Requirements**: FR-1',
  '  - Sold in the US',
  '  - [ ]',
];
/** Each round has a folder of that name with its own copy of the plans. */
const ROUNDS = ['manual', 'automatic', 'enter'];

/** @param {string} round @param {string} name @param {string} plan */
const titled = (round, name, plan) => `# ${round} ${name}\n\n${plan}`;

/** @param {string} path @param {string} text */
function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** @param {string} workspace @param {string} lastLine is a line break for an editor that shows no line behind the last one */
function writePlans(workspace, lastLine) {
  for (const round of ROUNDS) {
    for (const [name, { file, plan }] of Object.entries(DIALECTS)) {
      write(join(workspace, round, file), titled(round, name, plan) + lastLine);
    }
    for (const [file, text] of Object.entries(COMPANIONS)) write(join(workspace, round, file), text);
  }
}

/** A `planls` that copies what it sends to a file. @param {import('node:test').TestContext} t */
function recordedServer(t) {
  const folder = mkdtempSync(join(tmpdir(), 'planls-recorded-'));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const program = join(folder, 'planls');
  writeFileSync(program, `#!/bin/sh\n'${which('planls')}' "$@" | tee -a "$0.sent"\n`, { mode: 0o755 });
  writeFileSync(`${program}.sent`, '');
  /**
   * The lists of findings for an open file. The last message may be incomplete still.
   * @param {string} file
   * @returns {{ version: number, diagnostics: object[] }[]}
   */
  const lists = (file) =>
    read(`${program}.sent`)
      .split(/Content-Length: \d+\r\n\r\n/)
      .filter((message) => message.includes('publishDiagnostics') && message.includes(`/${file}"`))
      .map((message) => JSON.parse(message).params)
      .filter((params) => params.version !== undefined);
  return { folder, program, lists };
}

/**
 * @typedef {object} Editor
 * @property {string} workspace
 * @property {ReturnType<typeof recordedServer>} server
 * @property {string} lastLine
 * @property {(file: string, title: string) => Promise<unknown>} startTyping opens the file and goes to its end
 * @property {(key: string) => unknown} press
 * @property {() => Promise<unknown>} seesNoSquiggle
 * @property {() => Promise<unknown>} leave ends the wait
 * @property {() => Promise<unknown>} seesSquiggle
 * @property {() => unknown} save
 */

/**
 * Types no key before the server has answered the last, as a slow typist does.
 * @param {Editor} editor @param {string} file @param {string} text @param {boolean} [waitsForSave]
 */
async function typeSlowly({ server, press, workspace }, file, text, waitsForSave) {
  const version = () => eventually(() => server.lists(file).at(-1)?.version ?? assert.fail('the file is not open'));
  // Each editor keeps the indentation of the line above.
  const keys = text.replace(/(?<=^ {2}.*\n) {2}/gm, '');
  let typed = '';
  for (const key of keys) {
    const before = await version();
    await press(key);
    typed += key;
    // The editor has written the closing bracket already.
    if (!'])'.includes(key)) await eventually(async () => assert.notEqual(await version(), before, typed));
    if (waitsForSave) await eventually(() => assert.ok(read(workspace, file).includes(typed.trimEnd()), typed));
  }
}

/** @param {Editor} editor @param {string} file @param {string} expected */
const savesAs = (editor, file, expected) =>
  eventually(async () => {
    await editor.save();
    assert.equal(read(editor.workspace, file), expected + editor.lastLine);
  });

/** @param {import('node:test').TestContext} t @param {Editor} editor @param {string} round @param {boolean} [savesEachKey] */
async function typeInEachDialect(t, editor, round, savesEachKey) {
  for (const [name, { file: inRound, plan, task }] of Object.entries(DIALECTS)) {
    await t.test(`a task in ${name} is left in peace, with ${round} saving`, async () => {
      const file = join(round, inRound);
      await editor.startTyping(file, `# ${round} ${name}`);
      await typeSlowly(editor, file, task, savesEachKey);
      await editor.seesNoSquiggle();
      const lists = await eventually(() => editor.server.lists(file));
      assert.deepEqual(lists.flatMap((list) => list.diagnostics), []);
      await editor.leave();
      await editor.seesSquiggle();
      await savesAs(editor, file, titled(round, name, plan) + task);
    });
  }
}

/** @param {import('node:test').TestContext} t @param {Editor} editor @param {(file: string) => Promise<string>} typeOn returns its text */
function typeFinishedLines(t, editor, typeOn) {
  return t.test('Enter after finished text is a new line', async () => {
    const file = join('enter', DIALECTS.lifecycle.file);
    const text = FINISHED_LINES.join('\n') + '\n';
    await editor.startTyping(file, '# enter lifecycle');
    await typeSlowly(editor, file, text);
    const rest = await typeOn(file);
    await savesAs(editor, file, `${titled('enter', 'lifecycle', DIALECTS.lifecycle.plan)}${text}  ${rest}`);
  });
}

test('VS Code: typing', async (t) => {
  const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
  t.after(() => rmSync(extensions, { recursive: true, force: true }));
  installExtension(extensions);
  const server = recordedServer(t);
  const settings = { 'planls.path': server.program, 'files.autoSaveDelay': 50 };
  const code = await workbench(extensions, 'fix_plan.md', { settings, prepare: (folder) => writePlans(folder, '') });
  t.after(code.close);
  const { page, workspace, sees } = code;
  const squiggle = ':is(.squiggly-warning, .squiggly-error, .squiggly-info)';
  const list = page.locator('.suggest-widget.visible');
  await sees(squiggle);
  // A squiggle that came and went between two looks leaves this mark.
  await page.evaluate(`new MutationObserver(() => {
    if (document.querySelector('${squiggle}')) window.hasSeenSquiggle = true;
  }).observe(document.body, { childList: true, subtree: true })`);

  /** @type {Editor} */
  const editor = {
    workspace,
    server,
    lastLine: '',
    async startTyping(file, title) {
      const heading = page.locator('.view-line', { hasText: new RegExp(title.replaceAll(' ', '\\s')) });
      await eventually(async () => {
        await code.open(join(workspace, file));
        await heading.click({ timeout: 15_000 });
      }, 120);
      await page.keyboard.press('Control+End');
      await page.evaluate('window.hasSeenSquiggle = false');
    },
    press: (key) => page.keyboard.type(key),
    seesNoSquiggle: async () => assert.equal(await page.evaluate('window.hasSeenSquiggle'), false),
    leave: () => page.keyboard.press('Control+Home'),
    seesSquiggle: () => eventually(async () => assert.ok(await page.evaluate('window.hasSeenSquiggle'))),
    save: () => page.keyboard.press('Control+s'),
  };

  await typeInEachDialect(t, editor, 'manual');
  await typeFinishedLines(t, editor, async (file) => {
    // A list that has opened by itself takes Enter only once an entry is chosen.
    await typeSlowly(editor, file, '- FR-');
    await list.waitFor();
    await typeSlowly(editor, file, '\n- FR-');
    await list.waitFor();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await typeSlowly(editor, file, ' [M');
    await list.waitFor();
    await typeSlowly(editor, file, ']');
    await list.waitFor({ state: 'hidden' });
    return '- FR-\n  - FR-1 [M]';
  });
  await code.command('File: Toggle Auto Save');
  await typeInEachDialect(t, editor, 'automatic', true);

  await t.test('a save by hand ends the wait, also with nothing left to save', async () => {
    const file = join('enter', DIALECTS.OpenSpec.file);
    await editor.startTyping(file, '# enter OpenSpec');
    await typeSlowly(editor, file, DIALECTS.OpenSpec.task, true);
    await editor.seesNoSquiggle();
    await editor.save();
    await editor.seesSquiggle();
  });
});

/**
 * @param {import('node:test').TestContext} t
 * @param {(box: ReturnType<typeof sandbox>) => string[]} setUp returns the command
 * @param {{ open: string, append: string, leave: string[], sign: RegExp }} keys
 */
function terminalEditor(t, setUp, { open, append, leave, sign }) {
  const server = recordedServer(t);
  const box = sandbox();
  box.env.PATH = server.folder + delimiter + box.env.PATH;
  writePlans(box.workspace, '\n');
  const { press, sees, screen } = terminal(t, box, setUp(box));
  let isInserting = false;
  /** A key that follows Escape too closely would count as one with Alt. @param {...string} keys */
  async function inNormalMode(...keys) {
    if (isInserting) {
      await sees(/\bINS/);
      press('Escape');
      await eventually(() => assert.doesNotMatch(screen(), /\bINS/));
      isInserting = false;
    }
    press(...keys);
  }
  /** @type {Editor} */
  const editor = {
    workspace: box.workspace,
    server,
    lastLine: '\n',
    async startTyping(file, title) {
      await inNormalMode(`${open} ${file}`, 'Enter');
      await sees(new RegExp(title));
      press(append);
      isInserting = true;
      await sees(/\bINS/);
    },
    press: (key) => (key === '\n' ? press('Enter') : press('-l', '--', key)),
    seesNoSquiggle: async () => assert.doesNotMatch(screen(), sign),
    leave: () => inNormalMode(...leave),
    seesSquiggle: () => sees(sign),
    save: () => inNormalMode(':write', 'Enter'),
  };
  return { editor, sees, press, inNormalMode };
}

test('Neovim: typing', async (t) => {
  // With `noinsert` the first entry of a list is selected, so Enter would accept it.
  const completion = `
    vim.o.completeopt = 'menuone,noinsert'
    vim.api.nvim_create_autocmd('LspAttach', { callback = function(event)
      vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = true })
    end })
    vim.diagnostic.config({ update_in_insert = true })`;
  /** @param {ReturnType<typeof sandbox>} box */
  function setUp({ home }) {
    write(join(home, 'init.lua'), documentedSetup('Neovim').replace('/path/to/planls', CHECKOUT) + completion);
    return ['nvim', '-n', '-u', join(home, 'init.lua'), 'fix_plan.md'];
  }
  const keys = { open: ':edit', append: 'GA', leave: ['gg'], sign: /^[EWI] /m };
  const { editor, sees, press, inNormalMode } = terminalEditor(t, setUp, keys);
  await editor.seesSquiggle();
  await typeInEachDialect(t, editor, 'manual');
  await typeFinishedLines(t, editor, async (file) => {
    await typeSlowly(editor, file, '- FR-');
    await sees(/FR-1 +Reference/);
    press('C-y');
    return '- FR-1';
  });
  await inNormalMode(':autocmd TextChangedI,TextChangedP * ++nested silent update', 'Enter');
  await typeInEachDialect(t, editor, 'automatic', true);
});

test('Helix: typing', async (t) => {
  /** @param {ReturnType<typeof sandbox>} box */
  function setUp({ env }) {
    execFileSync('sh', ['-ec', documentedSetup('Helix')], { cwd: CHECKOUT, env });
    return ['hx', 'fix_plan.md'];
  }
  // Helix does not report its cursor, so it takes a save to end the wait.
  const keys = { open: ':open', append: 'gei', leave: [':write', 'Enter'], sign: /^● /m };
  const { editor, sees, press, inNormalMode } = terminalEditor(t, setUp, keys);
  await editor.seesSquiggle();
  await typeInEachDialect(t, editor, 'manual');
  await typeFinishedLines(t, editor, async (file) => {
    await typeSlowly(editor, file, '- FR-');
    await sees(/FR-1 +reference/);
    press('Tab');
    await sees(/- FR-1/);
    return '- FR-1';
  });
  // Helix puts an automatic save off until insert mode ends.
  await inNormalMode(':set auto-save.after-delay.enable true', 'Enter', ':set auto-save.after-delay.timeout 50', 'Enter');
  await typeInEachDialect(t, editor, 'automatic');
});
