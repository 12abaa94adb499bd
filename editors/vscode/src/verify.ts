// The lens that runs a task's checks. The server never runs one, so `planls verify` runs in a terminal.

import { dirname } from 'node:path';

import { commands, type Disposable, ProcessExecution, Task, tasks, TaskScope, Uri, window, workspace } from 'vscode';
import type { StaticFeature } from 'vscode-languageclient/node';

import { save } from './saving';
import type { Server } from './server';

/** Tells the server that this editor can carry the lens's command out. */
export const VERIFY_FEATURE: StaticFeature = {
  fillClientCapabilities: (capabilities) => {
    capabilities.experimental = { planlsVerifyInTerminal: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: 'static' }),
  clear: () => undefined,
};

async function verify(server: Server, uri: string, handle: string): Promise<void> {
  const file = Uri.parse(uri);
  const path = file.fsPath;
  if (!server.binary) {
    server.explainAbsence();
  } else if (path.includes('${')) {
    // VS Code would expand it in a task's arguments, and `${command:…}` runs a command.
    void window.showWarningMessage('planls: the path of this plan holds "${", so run `planls verify` in a terminal.');
  } else if (await save(file)) {
    // A task's terminal stays open afterwards, and no shell reads the arguments.
    const execution = new ProcessExecution(server.binary, ['verify', handle, '--file', path], { cwd: dirname(path) });
    const scope = workspace.getWorkspaceFolder(file) ?? TaskScope.Workspace;
    await tasks.executeTask(new Task({ type: 'process' }, scope, 'verify', 'planls', execution, []));
  }
}

export function registerVerify(server: Server): Disposable {
  return commands.registerCommand('planls.verifyInTerminal', (uri: string, handle: string) =>
    verify(server, uri, handle),
  );
}
