// The active plan's stage, progress and next skill.

import { commands, Disposable, StatusBarAlignment, window } from 'vscode';

import type { Server } from './server';
import { plain } from './text';

export function showStatusBar(server: Server): Disposable {
  const item = window.createStatusBarItem('planls.status', StatusBarAlignment.Left);
  item.name = 'Plan Status';
  item.command = 'planls.goToNextTask';
  let isAsking = false;
  let requests = 0;

  async function draw(): Promise<void> {
    const document = window.activeTextEditor?.document;
    const status = document ? await server.status(document).catch(() => null) : null;
    void commands.executeCommand('setContext', 'planls.isPlan', status !== null);
    if (status) {
      item.text = `$(checklist) ${plain(status.headline)}`;
      item.tooltip = `${plain(status.reason)}\nClick to go to the next task`;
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

  return Disposable.from(item, server.onDidChange(refresh), window.onDidChangeActiveTextEditor(refresh));
}
