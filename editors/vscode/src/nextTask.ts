// Go to Next Task: in the open plan, or else in the best one that has a task to go on with.

import { commands, type Disposable, window } from 'vscode';

import { tell } from './faults';
import type { Plans } from './plans';
import { reveal } from './plansView';
import type { Server } from './server';
import { plain } from './text';

async function goToNextTask(server: Server, plans: Plans): Promise<void> {
  if (!server.client) {
    server.explainAbsence();
    return;
  }
  const document = window.activeTextEditor?.document;
  const status = document && (await server.status(document));
  const location = status?.nextTask ?? plans.answer.plans.find((plan) => plan.nextTask)?.nextTask;
  if (location) {
    await reveal(location);
  } else {
    const reason = status?.reason ?? plans.recommended?.reason ?? 'no plan has work left';
    void window.showInformationMessage(`planls: no task can start now — ${plain(reason)}`);
  }
}

export function registerNextTask(server: Server, plans: Plans): Disposable {
  return commands.registerCommand('planls.goToNextTask', () => goToNextTask(server, plans).catch(tell));
}
