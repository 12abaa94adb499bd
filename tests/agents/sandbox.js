// A throw-away home with a repository in it, and programs that run there with nothing of the user's environment.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

import { startModel } from './model.js';

export const CHECKOUT = resolve(import.meta.dirname, '../..');
const AGENTS = process.env.PLANLS_AGENTS ?? assert.fail('PLANLS_AGENTS is not set; run .ci/agents');
const TIMEOUT_MS = 600_000;

export const PLAN = 'specs/001-search/tasks.md';
const TASKS = `# Tasks: Note search

## Phase 1: Index

- [x] T001 Choose a tokenizer
- [ ] T002 Index every note
- [ ] T003 Rank the matches
- [ ] T004 Highlight each hit
- [ ] T005 Remember recent queries
- [ ] T006 Create the exporter in src/export.js
- [ ] T007 Translate the help page
`;

/**
 * @typedef {import('./model.js').Call} Call
 * @typedef {{ stdout: string, stderr: string }} Output
 * @typedef {object} Driver How to run one agent, and how its model calls tools.
 * @property {string} name
 * @property {string} sign A file that shows that a project uses it.
 * @property {import('./model.js').Protocol} protocol
 * @property {(tool: string, input: object) => Call} mcp
 * @property {(path: string) => Call} read
 * @property {(path: string, line: string, replacement: string) => Call} edit Both texts are whole lines.
 * @property {(command: string) => Call} shell
 * @property {(sandbox: Sandbox, url: string) => Promise<Output>} run Runs a session against the model at `url`.
 */

export class Sandbox {
  home = realpathSync(mkdtempSync(join(tmpdir(), 'planls-')));
  repository = join(this.home, 'notes');
  /** The repository, or one of its worktrees. */
  folder = this.repository;
  /** @type {Record<string, string>} */
  env = { HOME: this.home, PATH: `${AGENTS}:${process.env.PATH}`, PLANLS_OWNER: 'tester' };

  /** @param {Record<string, string>} files Beside the plan. */
  static async create(files) {
    const sandbox = new Sandbox();
    sandbox.write(join(sandbox.home, '.gitconfig'), '[user]\nname = test\nemail = test@example.com\n');
    for (const [path, text] of Object.entries({ [PLAN]: TASKS, ...files })) sandbox.write(path, text);
    await sandbox.run('git', ['init', '-q']);
    await sandbox.commit();
    return sandbox;
  }

  /** @param {string} path */
  path = (path) => resolve(this.folder, path);

  /** @param {string} path */
  read = (path) => readFileSync(this.path(path), 'utf8');

  /** @param {string} path @param {string | object} content */
  write(path, content) {
    mkdirSync(dirname(this.path(path)), { recursive: true });
    writeFileSync(this.path(path), typeof content === 'string' ? content : JSON.stringify(content));
  }

  /** Rejects unless it exits with 0. @param {string} program @param {string[]} args */
  run(program, args, env = {}) {
    const options = { cwd: this.folder, env: { ...this.env, ...env }, timeout: TIMEOUT_MS };
    const running = promisify(execFile)(program, args, options);
    running.child.stdin?.end();
    return running;
  }

  async commit() {
    await this.run('git', ['add', '-A']);
    await this.run('git', ['commit', '-qm', 'change']);
  }

  /** Writes the files that `planls init` of 0.1.0 wrote. */
  applyEarlierInit = () => this.run('git', ['apply', join(CHECKOUT, 'tests/support/init-0.1.0.patch')]);

  takePlanlsOffPath() {
    const folders = this.env.PATH.split(':');
    this.env.PATH = folders.filter((folder) => !existsSync(join(folder, 'planls'))).join(':');
  }

  async enterNewWorktree() {
    const worktree = join(this.home, 'notes-cart');
    await this.run('git', ['worktree', 'add', '-q', worktree]);
    this.folder = worktree;
  }

  /** Has the agent make every call of the script. @param {Driver} driver @param {(Call | undefined)[]} script */
  async session(driver, script) {
    const model = await startModel(driver.protocol, script);
    Object.assign(this.env, { HTTP_PROXY: model.url, HTTPS_PROXY: model.url, NO_PROXY: '127.0.0.1' });
    const output = await driver.run(this, model.url).finally(model.stop);
    assert.equal(model.turns.length, script.length + 1, JSON.stringify(output));
    assert.deepEqual(model.refused, []);
    return { ...model, output };
  }

  remove = () => rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
}
