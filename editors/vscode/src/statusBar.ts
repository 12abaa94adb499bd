// The active plan's stage, progress and next skill, or outside a plan the one to continue.

import { commands, Disposable, StatusBarAlignment, window } from 'vscode';

import { type Plans, standing } from './plans';
import type { Server } from './server';
import { plain, shortened } from './text';

const LONGEST_NAME = 32;
/** It takes no arguments, since VS Code forgets those of a command at each redraw, and a click may be under way. */
const OPEN_RECOMMENDED = 'planls.openRecommended';

export function showStatusBar(server: Server, plans: Plans): Disposable {
  const item = window.createStatusBarItem('planls.status', StatusBarAlignment.Left);
  item.name = 'Plan Status';
  let isAsking = false;
  let requests = 0;

  async function draw(): Promise<void> {
    const document = window.activeTextEditor?.document;
    const status = document ? await server.status(document).catch(() => null) : null;
    void commands.executeCommand('setContext', 'planls.isPlan', status !== null);
    void commands.executeCommand('setContext', 'planls.canTidy', status?.canTidy);
    void commands.executeCommand('setContext', 'planls.canArchive', status?.canArchive);
    const { recommended } = plans;
    if (status) {
      item.command = 'planls.goToNextTask';
      item.text = `$(checklist) ${plain(status.headline)}`;
      item.tooltip = `${plain(status.reason)}\nClick to go to the next task`;
      item.show();
    } else if (recommended) {
      item.command = OPEN_RECOMMENDED;
      item.text = `$(arrow-right) Continue ${plain(shortened(recommended.name, LONGEST_NAME))}: ${standing(recommended)}`;
      item.tooltip = `${plain(recommended.reason)}\nClick to open the plan`;
      item.show();
    } else {
      item.hide();
    }
  }

  // A scan publishes for every plan at once; one request at a time covers them all.
  async function refresh(): Promise<void> {
    requests += 1;
    if (isAsking) {
      return;
    }
    isAsking = true;
    for (let drawn = 0; drawn !== requests; ) {
      drawn = requests;
      await draw();
    }
    isAsking = false;
  }

  return Disposable.from(
    item,
    commands.registerCommand(OPEN_RECOMMENDED, async () => {
      if (plans.recommended) {
        await commands.executeCommand('planls.view.open', { plan: plans.recommended });
      }
    }),
    server.onDidChange(refresh),
    plans.onDidChange(refresh),
    window.onDidChangeActiveTextEditor(refresh),
  );
}
