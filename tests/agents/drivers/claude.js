// Claude Code, which speaks Anthropic's Messages API.

import { cpSync } from 'node:fs';
import { join } from 'node:path';

import { CHECKOUT } from '../sandbox.js';

export const PLUGIN = 'editors/claude-code';
export const OFFLINE = {
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: '1',
};

/** @type {import('../model.js').Protocol} */
const protocol = {
  isTurn: (request) => request.tools?.length > 0,
  messages: (request) => request.messages,
  isOwn: (message) => message.role === 'assistant',
  reply(call, id) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const block = call ? { type: 'tool_use', id, name: call.name, input: {} } : { type: 'text', text: '' };
    const delta = call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
      : { type: 'text_delta', text: 'Finished.' };
    return [
      { type: 'message_start', message: { id: `msg_${id}`, role: 'assistant', model: 'script', content: [], usage } },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
      { type: 'message_stop' },
    ];
  },
};

/** @param {string[]} tools @returns {import('../sandbox.js').Driver['run']} */
export const runAllowing = (tools) => (sandbox, url) => {
  // What accepting the dialog stores. It holds for the repository's worktrees too.
  const projects = { [sandbox.repository]: { hasTrustDialogAccepted: true } };
  sandbox.write(join(sandbox.home, '.claude.json'), { projects });
  const env = { ...OFFLINE, ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'none' };
  return sandbox.run('claude', ['--permission-mode', 'acceptEdits', '-p', 'go', '--allowedTools', ...tools], env);
};

/** Does what the manual says. @param {import('../sandbox.js').Sandbox} sandbox */
export async function installPlugin(sandbox) {
  // The checkout's build folder is too large to copy along.
  const copy = join(sandbox.home, 'planls');
  for (const part of ['.claude-plugin', PLUGIN]) cpSync(join(CHECKOUT, part), join(copy, part), { recursive: true });
  await sandbox.run('claude', ['plugin', 'marketplace', 'add', copy], OFFLINE);
  await sandbox.run('claude', ['plugin', 'install', 'planls@planls'], OFFLINE);
}

/** @type {import('../sandbox.js').Driver['mcp']} */
export const pluginTool = (tool, input) => ({ name: `mcp__plugin_planls_planls__${tool}`, input });

/** @type {import('../sandbox.js').Driver} */
export const claude = {
  name: 'Claude Code',
  sign: 'CLAUDE.md',
  protocol,
  mcp: (tool, input) => ({ name: `mcp__planls__${tool}`, input }),
  read: (path) => ({ name: 'Read', input: { file_path: path } }),
  edit: (path, line, replacement) => ({
    name: 'Edit',
    input: { file_path: path, old_string: line, new_string: replacement },
  }),
  shell: (command) => ({ name: 'Bash', input: { command } }),
  run: runAllowing(['Bash(sed *)', 'Bash(false)']),
};
