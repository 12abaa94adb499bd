import { type ExtensionContext, workspace } from 'vscode';

import { registerCommands } from './commands';
import { reportCursor } from './cursor';
import { registerNextTask } from './nextTask';
import { Plans } from './plans';
import { showPlansView } from './plansView';
import { Server } from './server';
import { showStatusBar } from './statusBar';
import { registerVerify } from './verify';

const server = new Server();

export async function activate(context: ExtensionContext): Promise<void> {
  const plans = new Plans(server);
  context.subscriptions.push(
    reportCursor(server),
    plans,
    showPlansView(server, plans),
    showStatusBar(server, plans),
    registerNextTask(server, plans),
    registerVerify(server),
    ...registerCommands(server),
    // This also fires when trusting the workspace reveals its own planls.path.
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration('planls.log')) {
        await server.restart();
      } else if (change.affectsConfiguration('planls.path')) {
        await server.followPath();
      }
      if (change.affectsConfiguration('planls.owner')) {
        await server.sendSettings();
      }
    }),
  );
  await server.restart();
}

export function deactivate(): Promise<void> {
  return server.stop();
}
