// Codex, which speaks OpenAI's Responses API.

import { join } from 'node:path';

/** @type {import('../model.js').Protocol} */
const protocol = {
  isTurn: () => true,
  messages: (request) => request.input,
  isOwn: (item) => item.type === 'function_call' || item.type === 'custom_tool_call',
  reply: (call, id) => [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item: outputItem(call, id) },
    { type: 'response.completed', response: { id } },
  ],
};

/** @param {import('../model.js').Call | undefined} call @param {string} id */
function outputItem(call, id) {
  if (!call) return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'Finished.' }] };
  const { name, namespace, input } = call;
  if (typeof input === 'string') return { type: 'custom_tool_call', call_id: id, name, input };
  return { type: 'function_call', call_id: id, name, namespace, arguments: JSON.stringify(input) };
}

/** @param {string} url */
const userConfig = (url) => `
model = "gpt-5.5"
model_provider = "script"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }
model_providers.script = { name = "script", base_url = "${url}/v1", wire_api = "responses" }
`;

/** @param {import('../sandbox.js').Sandbox} sandbox @param {string} url @param {string[]} args */
export function exec(sandbox, url, args) {
  sandbox.write(join(sandbox.home, '.codex/config.toml'), userConfig(url));
  // These stand for the answers that a user gives once.
  const trust = ['--trust', '--dangerously-bypass-hook-trust'];
  return sandbox.run('codex', ['exec', ...trust, '-s', 'workspace-write', ...args, 'go']);
}

/** @type {import('../sandbox.js').Driver} */
export const codex = {
  name: 'Codex',
  sign: 'AGENTS.md',
  protocol,
  mcp: (tool, input) => ({ namespace: 'mcp__planls', name: tool, input }),
  read: (path) => codex.shell(`cat ${path}`),
  edit: (path, line, replacement) => ({
    name: 'apply_patch',
    input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${line}${replacement && `+${replacement}`}*** End Patch`,
  }),
  shell: (cmd) => ({ name: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } }),
  run: (sandbox, url) => exec(sandbox, url, []),
};
