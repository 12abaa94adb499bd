// Claude Code moves to another worktree, and leaves the MCP server in the first.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { afterEach, beforeEach, describe, it } from 'node:test';

import { claude, installPlugin, pluginTool, runAllowing } from './drivers/claude.js';
import { PLAN, Sandbox } from './sandbox.js';

const WORKTREES = '.claude/worktrees';
const ENTER = { name: 'EnterWorktree', input: { name: 'cart' } };
const DELEGATE = {
  name: 'Agent',
  input: { description: 'Work', prompt: 'Do the next task', isolation: 'worktree', run_in_background: false },
};

/** @type {Sandbox} */
let sandbox;
beforeEach(async () => {
  sandbox = await Sandbox.create({ 'CLAUDE.md': '', '.gitignore': `${WORKTREES}\n` });
});
afterEach(() => sandbox.remove());

/** What was finished in a folder, beyond the task that was done from the start. @param {string} folder */
const finishedIn = (folder) => sandbox.read(`${folder}/${PLAN}`).match(/(?<=\[x\] )T\d+/gi)?.slice(1);

async function init() {
  await sandbox.run('planls', ['init']);
  await sandbox.commit();
}

const SET_UPS = [
  { name: '`planls init`', setUp: init, mcp: claude.mcp, allowed: [] },
  { name: 'the plugin', setUp: () => installPlugin(sandbox), mcp: pluginTool, allowed: ['mcp__plugin_planls_planls'] },
];

for (const { name, setUp, mcp, allowed } of SET_UPS) {
  describe(`Claude Code with ${name}`, () => {
    const driver = { ...claude, run: runAllowing(['Bash(cd *)', ...allowed]) };

    it('claims and finishes in the worktree that it has entered, and in the first after leaving', async () => {
      await setUp();
      const { handle } = JSON.parse((await sandbox.run('planls', ['next', '--format', 'json'])).stdout).items[0];
      const claim = mcp('claim', { next: true });
      const done = mcp('done', { item: handle });
      const falseTick = mcp('done', { item: 'T006', file: PLAN });
      const leave = { name: 'ExitWorktree', input: { action: 'keep' } };
      const script = [ENTER, claim, claude.shell('cd specs'), done, falseTick, leave, mcp('done', { item: 'T007' })];

      const model = await sandbox.session(driver, script);
      assert.match(model.answerTo(claim), new RegExp(`${handle}.*branch\\W+worktree-cart`));
      assert.match(model.answerTo(done), new RegExp(`checkout\\W+${sandbox.path(WORKTREES)}/cart`));
      assert.match(model.answerTo(falseTick), /which does not exist/);
      assert.deepEqual([finishedIn(`${WORKTREES}/cart`), finishedIn('.')], [['T002'], ['T007']]);
    });

    it('has a sub-agent claim and finish in a worktree of its own', async () => {
      await setUp();
      const claim = mcp('claim', { next: true });
      const script = [DELEGATE, claim, mcp('done', { item: 'T002' }), undefined, mcp('done', { item: 'T007' })];

      const model = await sandbox.session(driver, script);
      const [worktree] = readdirSync(sandbox.path(WORKTREES));
      assert.match(model.answerTo(claim), new RegExp(`Index every note.*branch\\W+worktree-${worktree}`));
      assert.deepEqual([finishedIn(`${WORKTREES}/${worktree}`), finishedIn('.')], [['T002'], ['T007']]);
    });
  });
}

describe('Claude Code in a worktree', () => {
  it('gets no permission from the hook', async () => {
    await installPlugin(sandbox);
    const done = pluginTool('done', { item: 'T002' });

    const model = await sandbox.session(claude, [ENTER, done]);
    assert.match(model.answerTo(done), /permission/);
    assert.deepEqual([finishedIn(`${WORKTREES}/cart`), finishedIn('.')], [[], []]);
  });

  it('hears nothing from the hook of what its own tools do', async () => {
    await init();
    const calls = [
      claude.mcp('skip', { item: 'T003', note: 'not wanted' }),
      claude.mcp('block', { item: 'T004', note: 'no key' }),
      claude.mcp('reopen', { item: 'T001' }),
      claude.mcp('add', { title: 'Sort the hits', after: 'T004' }),
      claude.mcp('claim', { item: 'T001' }),
      claude.mcp('release', { item: 'T001' }),
    ];

    const model = await sandbox.session(claude, [ENTER, ...calls]);
    for (const call of calls) {
      assert.match(model.answerTo(call), /changed\W+true/);
      assert.doesNotMatch(model.answerTo(call), /planls: /);
    }
    assert.equal((await sandbox.run('git', ['status', '--porcelain'])).stdout, '');
  });

  it('finishes there with the settings of 0.1.0 too', async () => {
    await sandbox.run('git', ['rm', '-q', 'CLAUDE.md']);
    await sandbox.applyEarlierInit();
    await sandbox.commit();

    await sandbox.session(claude, [ENTER, claude.mcp('claim', { next: true }), claude.mcp('done', { item: 'T002' })]);
    assert.deepEqual([finishedIn(`${WORKTREES}/cart`), finishedIn('.')], [['T002'], []]);
  });
});
