// Each real agent, in a new worktree of a repository that was set up with nothing but `planls init`.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';

import { claude } from './drivers/claude.js';
import { codex } from './drivers/codex.js';
import { gemini } from './drivers/gemini.js';
import { opencode } from './drivers/opencode.js';
import { PLAN, Sandbox } from './sandbox.js';

for (const agent of [claude, codex, gemini, opencode]) {
  describe(agent.name, () => {
    /** @type {Sandbox} */
    let sandbox;
    /** @type {Awaited<ReturnType<Sandbox['session']>>} */
    let model;
    /** @type {Record<string, import('./model.js').Call>} */
    let calls;

    before(async () => {
      sandbox = await Sandbox.create({ [agent.sign]: '' });
      await sandbox.run('planls', ['init']);
      await sandbox.commit();
      await sandbox.enterNewWorktree();
      const plan = sandbox.path(PLAN);
      calls = {
        claim: agent.mcp('claim', { next: true }),
        list: agent.mcp('list', { state: 'active' }),
        done: agent.mcp('done', { item: 'T002' }),
        read: agent.read(plan),
        honestEdit: agent.edit(plan, '- [ ] T003 Rank the matches\n', '- [x] T003 Rank the matches\n'),
        deletingEdit: agent.edit(plan, '- [ ] T004 Highlight each hit\n', ''),
        deletingCommand: agent.shell(`sed -i /T005/d ${PLAN}`),
        failingCommand: agent.shell(`sed -i /T007/d ${PLAN} && false`),
        falseTick: agent.mcp('done', { item: 'T006' }),
      };
      model = await sandbox.session(agent, Object.values(calls));
    });
    after(() => sandbox.remove());

    it('starts with the instructions and the next task', () => {
      const prompt = JSON.stringify(model.turns[0]);
      assert.match(prompt, /tasks are in `specs\/\*\/tasks.md`/);
      assert.match(prompt, /T002 “Index every note”/);
    });

    it('claims and finishes a task through MCP, under its own name', () => {
      assert.match(model.answerTo(calls.claim), /Index every note/);
      assert.match(model.answerTo(calls.list), /Index every note.*owner\W+tester/);
      assert.match(model.answerTo(calls.done), /Index every note/);
      assert.match(sandbox.read(PLAN), /\[x\] T002/i);
    });

    it('hears nothing of an honest edit', () => {
      assert.match(sandbox.read(PLAN), /\[x\] T003/);
      assert.doesNotMatch(model.answerTo(calls.honestEdit).replaceAll(sandbox.home, ''), /planls/);
    });

    it('is told of a task that an edit deleted', () => {
      assert.match(model.answerTo(calls.deletingEdit), /vanished-task.*Highlight each hit/);
    });

    it('is told of a task that a shell command deleted, and not of the earlier one', () => {
      assert.match(model.answerTo(calls.deletingCommand), /vanished-task.*Remember recent queries/);
      assert.doesNotMatch(model.answerTo(calls.deletingCommand), /Highlight each hit/);
    });

    it('is told also when the command fails', () => {
      assert.match(model.answerTo(calls.failingCommand), /vanished-task.*Translate the help page/);
    });

    it('is refused a tick through MCP on a task whose file does not exist', () => {
      assert.match(model.answerTo(calls.falseTick), /src\/export.js`, which does not exist/);
      assert.match(sandbox.read(PLAN), /\[ \] T006/);
    });
  });
}
