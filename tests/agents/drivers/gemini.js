// Gemini CLI, which speaks Google's generateContent API.

import { join } from 'node:path';

/** @type {import('../model.js').Protocol} */
const protocol = {
  isTurn: (request) => request.tools?.length > 0,
  messages: (request) => request.contents,
  isOwn: (message) => message.role === 'model',
  reply(call) {
    const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'Finished.' };
    return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
  },
};

const USER_SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
  tools: { useRipgrep: false, allowed: ['run_shell_command(sed)', 'run_shell_command(false)'] },
};

/** @type {import('../sandbox.js').Driver} */
export const gemini = {
  name: 'Gemini CLI',
  sign: 'GEMINI.md',
  protocol,
  mcp: (tool, input) => ({ name: `mcp_planls_${tool}`, input }),
  read: (path) => ({ name: 'read_file', input: { file_path: path } }),
  edit: (path, line, replacement) => ({
    name: 'replace',
    input: { file_path: path, instruction: 'Change the line', old_string: line, new_string: replacement },
  }),
  shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  run(sandbox, url) {
    sandbox.write(join(sandbox.home, '.gemini/settings.json'), USER_SETTINGS);
    // What accepting the dialog stores.
    sandbox.write(join(sandbox.home, '.gemini/trustedFolders.json'), { [sandbox.folder]: 'TRUST_FOLDER' });
    const env = { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'none' };
    return sandbox.run('gemini', ['--model', 'gemini-2.5-pro', '--approval-mode', 'auto_edit', '-p', 'go'], env);
  },
};
