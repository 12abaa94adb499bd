// OpenCode, with a provider that speaks OpenAI's Chat Completions API.

import { join } from 'node:path';

/** @type {import('../model.js').Protocol} */
const protocol = {
  isTurn: (request) => request.tools?.length > 0,
  messages: (request) => request.messages,
  isOwn: (message) => message.role === 'assistant',
  reply(call, id) {
    if (!call) return [{ choices: [{ index: 0, delta: { content: 'Finished.' }, finish_reason: 'stop' }] }];
    const named = { name: call.name, arguments: JSON.stringify(call.input) };
    const delta = { tool_calls: [{ index: 0, id, type: 'function', function: named }] };
    return [{ choices: [{ index: 0, delta, finish_reason: 'tool_calls' }] }];
  },
};

const OFFLINE = {
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
  OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  // It would install its types for plugin authors into each folder of settings.
  npm_config_offline: 'true',
};

/** @type {import('../sandbox.js').Driver} */
export const opencode = {
  name: 'OpenCode',
  sign: 'opencode.json',
  protocol,
  mcp: (tool, input) => ({ name: `planls_${tool}`, input }),
  read: (path) => ({ name: 'read', input: { filePath: path } }),
  edit: (path, line, replacement) => ({
    name: 'edit',
    input: { filePath: path, oldString: line, newString: replacement },
  }),
  shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
  run(sandbox, url) {
    const script = { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { script: {} } };
    const settings = { model: 'script/script', enabled_providers: ['script'], provider: { script } };
    sandbox.write(join(sandbox.home, '.config/opencode/opencode.json'), settings);
    return sandbox.run('opencode', ['run', 'go'], OFFLINE);
  },
};
