// Tidy, sync and archive: the server rewrites or moves the saved file, and VS Code reloads the clean document.

import { TabInputText, Uri, window, workspace } from 'vscode';
import type { ExecuteCommandSignature } from 'vscode-languageclient/node';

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

/** Every command of the server passes through this, also that of a code action. */
export async function executeCommand(command: string, parameters: unknown[], next: ExecuteCommandSignature): Promise<unknown> {
  const [uri] = parameters;
  if (!Object.values(PIPELINE).includes(command) || typeof uri !== 'string') {
    return next(command, parameters);
  }
  const document = await workspace.openTextDocument(Uri.parse(uri));
  if (document.isDirty && !(await document.save())) {
    return undefined;
  }
  const answer = (await next(command, parameters)) as Moved | null | undefined;
  if (answer?.from && answer.to) {
    await followMove(Uri.parse(answer.from), Uri.parse(answer.to));
  }
  return answer;
}
