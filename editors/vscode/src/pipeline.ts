// The server's commands that need a save first. For tidy, sync and archive the server then rewrites or moves the
// file, and VS Code reloads the clean document.

import { TabInputText, Uri, window } from 'vscode';
import type { ExecuteCommandSignature } from 'vscode-languageclient/node';

import { tell } from './faults';
import { save } from './saving';

export const PIPELINE = {
  tidyTracker: 'planls.tidy',
  syncTracker: 'planls.sync',
  archiveTracker: 'planls.archive',
  archivePlan: 'planls.archive',
};

/** The answer where a whole plan was archived. */
interface Moved {
  from?: string;
  to?: string;
}

/** Each tab on a file of the plan gives way to that file in its new place. */
async function followMove(from: Uri, to: Uri): Promise<void> {
  const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
  const stale = [];
  for (const tab of tabs) {
    if (!(tab.input instanceof TabInputText) || tab.isDirty) {
      continue;
    }
    const { path } = tab.input.uri;
    if (`${path}/`.startsWith(`${from.path}/`)) {
      stale.push({ tab, isActive: tab.isActive, moved: to.with({ path: to.path + path.slice(from.path.length) }) });
    }
  }
  await window.tabGroups.close(stale.map(({ tab }) => tab));
  // The last one opened stays in front.
  stale.sort((one, other) => Number(one.isActive) - Number(other.isActive));
  for (const { moved } of stale) {
    await window.showTextDocument(moved, { preview: false });
  }
}

/** The step behind an action's edit that asks for a save. */
function isSave(step: unknown): boolean {
  return typeof step === 'object' && step !== null && 'save' in step;
}

async function run(command: string, parameters: unknown[], next: ExecuteCommandSignature): Promise<unknown> {
  const [uri] = parameters;
  if (typeof uri !== 'string') {
    return next(command, parameters);
  }
  if (!Object.values(PIPELINE).includes(command)) {
    const isSaved = parameters.some(isSave) && (await save(Uri.parse(uri)));
    return next(command, isSaved ? parameters.filter((step) => !isSave(step)) : parameters);
  }
  if (!(await save(Uri.parse(uri)))) {
    return undefined;
  }
  const answer = (await next(command, parameters)) as Moved | null | undefined;
  if (answer?.from && answer.to) {
    await followMove(Uri.parse(answer.from), Uri.parse(answer.to));
  }
  return answer;
}

/** Every command of the server passes through this, also that of a code action or a lens. */
export function executeCommand(command: string, parameters: unknown[], next: ExecuteCommandSignature): Promise<unknown> {
  return run(command, parameters, next).catch(tell);
}
