// What agents keep from the programs that they start: write access to git's folder, and variables.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, it } from 'node:test';

import { codex, exec } from './drivers/codex.js';
import { gemini } from './drivers/gemini.js';
import { Sandbox } from './sandbox.js';

/** Stands in for ssh. It needs the variable, as a key in an agent does, and runs git's command on this machine. */
const SSH = 'test "$SSH_AUTH_SOCK" = keys || exit 255\nfor command; do :; done\nexec sh -c "$command"\n';

/** An agent that stops with its claim is reminded, and so has one more turn. */
const STOP = undefined;

/** @type {Sandbox} */
let sandbox;
beforeEach(async () => {
  sandbox = await Sandbox.create({ [codex.sign]: '', [gemini.sign]: '' });
  await sandbox.run('planls', ['init']);
  await sandbox.commit();
});
afterEach(() => sandbox.remove());

/** The ids of the tasks that are held, as the main worktree sees them. */
async function held() {
  sandbox.folder = sandbox.repository;
  const { stdout } = await sandbox.run('planls', ['list', '--state', 'active', '--format', 'json']);
  return JSON.parse(stdout).items.map((/** @type {{ id: string }} */ item) => item.id);
}

/** @param {string[]} writable @returns {import('./sandbox.js').Driver} */
function codexWith(writable) {
  // Codex may write to all of /tmp, where this repository lies and no real one does.
  const args = ['-c', 'sandbox_workspace_write.exclude_slash_tmp=true'];
  for (const folder of writable) args.push('--add-dir', folder);
  return { ...codex, run: (sandbox, url) => exec(sandbox, url, args) };
}

describe("Codex's sandbox", () => {
  for (const place of ['the main worktree', 'a linked worktree']) {
    const enter = () => place === 'a linked worktree' && sandbox.enterNewWorktree();

    it(`lets a claim through MCP be stored, and none from the shell, in ${place}`, async () => {
      await enter();
      const probe = codex.shell(`touch ${sandbox.repository}/.git/probe`);
      const script = [probe, codex.shell('planls claim T003'), codex.mcp('claim', { next: true }), STOP];

      const model = await sandbox.session(codexWith([]), script);
      assert.match(model.answerTo(probe), /Read-only file system/);
      assert.deepEqual(await held(), ['T002']);
    });

    it(`lets the shell claim once git's folders are added, in ${place}`, async () => {
      await enter();
      // A linked worktree's own folder stays read-only unless it is named too.
      const query = ['rev-parse', '--path-format=absolute', '--git-common-dir', '--git-dir'];
      const folders = (await sandbox.run('git', query)).stdout.trim().split('\n');

      await sandbox.session(codexWith(folders), [codex.shell('planls claim --next'), STOP]);
      assert.deepEqual(await held(), ['T002']);
    });
  }
});

describe('A remote behind ssh', () => {
  /** @param {import('./sandbox.js').Driver} agent */
  async function assertClaimArrives(agent) {
    const [remote, ssh] = [join(sandbox.home, 'remote.git'), join(sandbox.home, 'ssh.sh')];
    sandbox.write(ssh, SSH);
    await sandbox.run('git', ['init', '-q', '--bare', remote]);
    await sandbox.run('git', ['remote', 'add', 'origin', `localhost:${remote}`]);
    await sandbox.run('git', ['config', 'planls.remote', 'origin']);
    Object.assign(sandbox.env, { GIT_SSH_COMMAND: `sh ${ssh}`, GIT_SSH_VARIANT: 'ssh', SSH_AUTH_SOCK: 'keys' });
    const claim = agent.mcp('claim', { next: true });

    const model = await sandbox.session(agent, [claim, STOP]);
    assert.match(model.answerTo(claim), /changed\W+true/);
    assert.match((await sandbox.run('git', ['-C', remote, 'for-each-ref'])).stdout, /refs\/planls\//);
  }

  it('gets a claim from the server that Codex starts', () => assertClaimArrives(codex));

  it('gets one from that of Gemini CLI, with the setting from the manual', async () => {
    const settings = JSON.parse(sandbox.read('.gemini/settings.json'));
    settings.mcpServers.planls.env = { SSH_AUTH_SOCK: '$SSH_AUTH_SOCK' };
    sandbox.write('.gemini/settings.json', settings);
    await assertClaimArrives(gemini);
  });
});
