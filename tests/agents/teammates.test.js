// Each real agent, for a teammate who has no planls, or whose settings are from the last release.

import assert from 'node:assert/strict';
import { describe, it } from 'node:test';

import { claude } from './drivers/claude.js';
import { codex } from './drivers/codex.js';
import { gemini } from './drivers/gemini.js';
import { opencode } from './drivers/opencode.js';
import { PLAN, Sandbox } from './sandbox.js';

for (const agent of [claude, codex, gemini, opencode]) {
  describe(agent.name, () => {
    it('edits and runs commands undisturbed without planls', async (t) => {
      const sandbox = await Sandbox.create({ [agent.sign]: '' });
      t.after(sandbox.remove);
      await sandbox.run('planls', ['init']);
      await sandbox.commit();
      sandbox.takePlanlsOffPath();
      await assert.rejects(sandbox.run('planls', ['--version']), { code: 'ENOENT' });
      const plan = sandbox.path(PLAN);
      const edit = agent.edit(plan, '- [ ] T004 Highlight each hit\n', '');
      const command = agent.shell(`sed -i /T005/d ${PLAN}`);

      const model = await sandbox.session(agent, [agent.read(plan), edit, command]);
      assert.doesNotMatch(sandbox.read(PLAN), /T004|T005/);
      for (const call of [edit, command]) {
        assert.doesNotMatch(model.answerTo(call).replaceAll(sandbox.home, ''), /planls|hook/i);
      }
      const shown = model.output.stdout + model.output.stderr;
      assert.doesNotMatch(shown + JSON.stringify(model.turns), /planls: (command )?not found|hook:? \w* ?failed/i);
    });

    it('works, and is told of a deleted task, with the settings of 0.1.0', async (t) => {
      const sandbox = await Sandbox.create({});
      t.after(sandbox.remove);
      await sandbox.applyEarlierInit();
      await sandbox.commit();
      const command = agent.shell(`sed -i /T005/d ${PLAN}`);
      const script = [agent.mcp('claim', { next: true }), agent.mcp('done', { item: 'T002' }), command];

      const model = await sandbox.session(agent, script);
      assert.match(sandbox.read(PLAN), /\[x\] T002/i);
      assert.match(model.answerTo(command), /vanished-task.*Remember recent queries/);
    });
  });
}
