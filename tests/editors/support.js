// What the tests of all three editors share.

import assert from 'node:assert/strict';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export const CHECKOUT = resolve(import.meta.dirname, '../..');
export const TASKS = 'plans/note-search/tasks.md';
export const AC_PLAN = '.ac/plans/thumbnails/plan.md';
export const ROADMAP = '.architext/global/roadmap.json';

/** @param {...string} path */
export const read = (...path) => readFileSync(join(...path), 'utf8');

/** @param {string} path @param {string} text */
export function write(path, text, mode = 0o644) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode });
}

/** The demo's task list after Mark done on "Index notes on save". */
export const TASKS_AFTER_DONE = read(CHECKOUT, 'docs/demo', TASKS)
  .replace('(1/3 tasks', '(2/3 tasks')
  .replace('[ ] **Index notes', '[x] **Index notes')
  .replace('[ ] A new note', '[x] A new note');

/** The saved task list, apart from the date that an edit stamps on it. @param {string} workspace */
export const savedTasks = (workspace) => read(workspace, TASKS).replace(/(Last Updated: )[\d-]{10}/, '$12026-03-02');

/** A private home that holds a copy of the demo, an ac plan, a roadmap and a file that is no plan. */
export function sandbox() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'planls-')));
  const workspace = join(home, 'notes');
  cpSync(join(CHECKOUT, 'docs/demo'), workspace, { recursive: true });
  cpSync(join(import.meta.dirname, 'fixtures/ac-sample.md'), join(workspace, AC_PLAN));
  cpSync(join(import.meta.dirname, 'fixtures/roadmap-sample.json'), join(workspace, ROADMAP));
  writeFileSync(join(workspace, 'README.md'), '# Notes\n\n- [BLOCKED:P1:selfable] Upgrade nothing\n');
  const inherited = Object.entries(process.env).filter(([name]) => !/^(XDG_|TMUX|NVIM|VSCODE_)/.test(name));
  /** @type {NodeJS.ProcessEnv} */
  const env = { ...Object.fromEntries(inherited), HOME: home, PLANLS_OWNER: 'tester' };
  return { home, workspace, env, remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 10 }) };
}

/** The first code block under a heading of the manual: the tests set up as a reader would. @param {string} heading */
export function documentedSetup(heading) {
  const section = read(CHECKOUT, 'docs/editors.md').split(`\n## ${heading}\n`)[1];
  const block = section?.match(/^```\w+\n(.*?)^```/ms)?.[1];
  assert.ok(block, `docs/editors.md has no set-up under "${heading}"`);
  return block;
}

/**
 * Repeats `check` until it no longer throws.
 * @template T
 * @param {() => T | Promise<T>} check
 */
export async function eventually(check, seconds = 60) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}
