// The Claude Code plugin, installed as the manual says.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, it } from 'node:test';

import { claude, installPlugin, OFFLINE, PLUGIN, pluginTool, runAllowing } from './drivers/claude.js';
import { CHECKOUT, PLAN, Sandbox } from './sandbox.js';

/** @param {string} text @param {string} part */
const count = (text, part) => text.split(part).length - 1;

describe('The Claude Code plugin', () => {
  /** @type {Sandbox} */
  let sandbox;

  beforeEach(async () => {
    sandbox = await Sandbox.create({ 'CLAUDE.md': '' });
  });
  afterEach(() => sandbox.remove());

  it('is valid, and has the version of the program', async () => {
    for (const folder of [CHECKOUT, join(CHECKOUT, PLUGIN)]) {
      await sandbox.run('claude', ['plugin', 'validate', '--strict', folder], OFFLINE);
    }
    const { version } = JSON.parse(readFileSync(join(CHECKOUT, PLUGIN, '.claude-plugin/plugin.json'), 'utf8'));
    assert.equal((await sandbox.run('planls', ['--version'])).stdout, `planls ${version}\n`);
  });

  it('brings the skill, the tools and the hook', async () => {
    await installPlugin(sandbox);
    const done = pluginTool('done', { item: 'T002' });
    const deleting = claude.shell(`sed -i /T005/d ${PLAN}`);
    const run = runAllowing(['Bash(sed *)', done.name]);

    const model = await sandbox.session({ ...claude, run }, [done, deleting]);
    assert.match(JSON.stringify(model.turns[0]), /planls:work-loop/);
    assert.match(sandbox.read(PLAN), /\[x\] T002/i);
    assert.equal(count(model.answerTo(deleting), 'vanished-task'), 1);
  });

  it('reports a fault once in a project that `planls init` has set up', async () => {
    await installPlugin(sandbox);
    await sandbox.run('planls', ['init']);
    const done = claude.mcp('done', { item: 'T002' });
    const deleting = claude.shell(`sed -i /T005/d ${PLAN}`);

    const model = await sandbox.session(claude, [done, deleting]);
    assert.doesNotMatch(JSON.stringify(model.turns), /mcp__plugin_planls/);
    assert.match(sandbox.read(PLAN), /\[x\] T002/i);
    assert.equal(count(model.answerTo(deleting), 'vanished-task'), 1);
  });
});
