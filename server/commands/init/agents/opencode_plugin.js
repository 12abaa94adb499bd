// Written by `planls init`, which replaces any change. It hands OpenCode's events to `planls hook`.

import { execFile } from 'node:child_process';

/** The tools that can change a plan, and the names that the hook knows them by. */
const TOOLS = new Map([
  ['edit', 'Edit'],
  ['write', 'Write'],
  ['apply_patch', 'apply_patch'],
  ['bash', 'Bash'],
  ['planls_done', 'mcp__planls__done'],
]);
const TIMEOUT_MS = 30_000;

/**
 * @typedef {{ tool: string, sessionID: string, callID: string }} Call
 * @typedef {{ filePath?: string, command?: string, patchText?: string, workdir?: string }} Arguments
 * @typedef {{ output?: string, content?: object[] }} Result
 */

/**
 * What planls has to tell the model. If planls is missing or fails, that is nothing.
 * @param {string} cwd
 * @param {object} event
 * @returns {Promise<string>}
 */
function hook(cwd, event) {
  return new Promise((resolve) => {
    const child = execFile('planls', ['hook', '--format', 'json'], { cwd, timeout: TIMEOUT_MS }, (_, stdout) => {
      try {
        resolve(JSON.parse(stdout).hookSpecificOutput.additionalContext ?? '');
      } catch {
        resolve('');
      }
    });
    child.stdin?.on('error', () => {});
    child.stdin?.end(JSON.stringify({ cwd, ...event }));
  });
}

/** @param {{ directory: string }} project */
export const Planls = async ({ directory }) => {
  /** What each session was told at its start, or after it was compacted. @type {Map<string, Promise<string>>} */
  const briefings = new Map();

  /** @param {string} name @param {Call} call @param {Arguments} args */
  async function toolHook(name, call, args) {
    if (!TOOLS.has(call.tool)) return '';
    return hook(directory, {
      hook_event_name: name,
      session_id: call.sessionID,
      tool_use_id: call.callID,
      tool_name: TOOLS.get(call.tool),
      tool_input: { file_path: args?.filePath, command: args?.command ?? args?.patchText, workdir: args?.workdir },
    });
  }

  /** @param {string} session @param {string} source */
  function brief(session, source) {
    briefings.set(session, hook(directory, { hook_event_name: 'SessionStart', session_id: session, source }));
  }

  return {
    /** @param {Call} call @param {{ args: Arguments }} input */
    async 'tool.execute.before'(call, { args }) {
      await toolHook('PreToolUse', call, args);
    },

    /** @param {Call & { args: Arguments }} call @param {Result} result */
    async 'tool.execute.after'(call, result) {
      const report = await toolHook('PostToolUse', call, call.args);
      if (!report) return;
      // An MCP tool's result is a list of parts.
      if (result.content) result.content.push({ type: 'text', text: report });
      else result.output += `\n\n${report}`;
    },

    /** @param {{ sessionID?: string }} request @param {{ system: string[] }} prompt */
    async 'experimental.chat.system.transform'({ sessionID }, { system }) {
      if (!sessionID) return;
      if (!briefings.has(sessionID)) brief(sessionID, 'startup');
      const briefing = await briefings.get(sessionID);
      if (briefing) system.push(briefing);
    },

    /** @param {{ event: { type: string, properties: { sessionID: string } } }} news */
    async event({ event }) {
      if (event.type === 'session.compacted') brief(event.properties.sessionID, 'compact');
    },
  };
};
