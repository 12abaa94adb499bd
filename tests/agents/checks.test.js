// A small project whose check is Node's test runner, and what each real agent is told of it.

import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, describe, it } from 'node:test';

import { claude } from './drivers/claude.js';
import { codex, exec } from './drivers/codex.js';
import { gemini } from './drivers/gemini.js';
import { PLAN, Sandbox } from './sandbox.js';

const WRONG = 'export const rank = (hits) => hits.toReversed();\n';
const RIGHT = 'export const rank = (hits) => hits.toSorted();\n';
const TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rank } from './rank.mjs';
test('the best hit comes first', () => assert.deepEqual(rank([2, 1, 3]), [1, 2, 3]));
`;

/** @param {import('./sandbox.js').Driver} agent @param {string} code */
async function checkedProject(agent, code) {
  const sandbox = await Sandbox.create({ [agent.sign]: '', 'rank.mjs': code, 'rank.test.mjs': TEST });
  await sandbox.run('planls', ['init']);
  await sandbox.run('git', ['config', 'planls.verify', 'node --test']);
  await sandbox.commit();
  await sandbox.enterNewWorktree();
  return sandbox;
}

describe('Claude Code with a check', () => {
  /** @type {Sandbox} */
  let sandbox;
  /** @type {Awaited<ReturnType<Sandbox['session']>>} */
  let model;
  /** @type {Record<string, import('./model.js').Call>} */
  let calls;

  before(async () => {
    sandbox = await checkedProject(claude, WRONG);
    const [plan, code] = [sandbox.path(PLAN), sandbox.path('rank.mjs')];
    calls = {
      failingCommand: claude.shell('planls done T002'),
      failingTool: claude.mcp('done', { item: 'T002' }),
      readPlan: claude.read(plan),
      tickByHand: claude.edit(plan, '- [ ] T007 Translate the help page\n', '- [x] T007 Translate the help page\n'),
      readCode: claude.read(code),
      mend: claude.edit(code, WRONG, RIGHT),
      uncheckedTool: claude.mcp('done', { item: 'T002' }),
      verify: claude.shell(`planls verify T002 --file ${PLAN}`),
      passingTool: claude.mcp('done', { item: 'T002' }),
      change: claude.edit(code, RIGHT, `// Sorts.\n${RIGHT}`),
      voidTool: claude.mcp('done', { item: 'T003' }),
      passingCommand: claude.shell('planls done T004'),
    };
    model = await sandbox.session(claude, Object.values(calls));
  });
  after(() => sandbox.remove());

  it('is refused a failing task by the command and by the tool', () => {
    assert.match(model.answerTo(calls.failingCommand), /is not ticked.*`node --test` failed.*AssertionError/);
    assert.match(model.answerTo(calls.failingTool), /is not ticked.*`node --test` failed.*planls verify T002/);
  });

  it('is told of a tick by hand', () => {
    assert.match(model.answerTo(calls.tickByHand), /unverified-tick.*planls reopen T007/);
  });

  it('finishes a passing task by the tool and by the command', () => {
    assert.match(model.answerTo(calls.uncheckedTool), /is not ticked.*planls verify T002/);
    assert.match(model.answerTo(calls.verify), /`node --test` passed/);
    assert.match(model.answerTo(calls.passingTool), /state\W+done.*`node --test` passed/);
    assert.match(model.answerTo(calls.passingCommand), /`node --test` passed/);
    assert.match(sandbox.read(PLAN), /\[x\] T002[^]*\[x\] T004/i);
  });

  it('is told that a pass is void once the code has changed', () => {
    assert.match(model.answerTo(calls.voidTool), /is not ticked.*the code has changed since/);
    assert.match(sandbox.read(PLAN), /\[ \] T003/);
  });
});

for (const agent of [claude, codex, gemini]) {
  describe(`${agent.name} in a project with a check`, () => {
    /** @type {Sandbox} */
    let sandbox;
    beforeEach(async () => {
      sandbox = await checkedProject(agent, RIGHT);
    });
    afterEach(() => sandbox.remove());

    it('is reminded once when it stops with its claim open', async () => {
      // The session has two last words, and would have a third after another reminder.
      const model = await sandbox.session(agent, [agent.mcp('claim', { next: true }), undefined]);
      assert.doesNotMatch(JSON.stringify(model.turns[1]), /you still hold/);
      assert.match(JSON.stringify(model.turns[2]), /you still hold \S+ T002/);
    });

    if (agent !== codex) return;
    it('runs the check in its sandbox, and the tool outside finds the pass', async () => {
      const args = ['-c', 'sandbox_workspace_write.exclude_slash_tmp=true'];
      const confined = { ...codex, run: (/** @type {Sandbox} */ box, /** @type {string} */ url) => exec(box, url, args) };
      await sandbox.session(confined, [codex.shell('planls verify T002'), codex.mcp('done', { item: 'T002' })]);
      assert.match(sandbox.read(PLAN), /\[x\] T002/i);
      assert.equal((await sandbox.run('git', ['status', '--porcelain'])).stdout, ` M ${PLAN}\n`);
    });
  });
}
