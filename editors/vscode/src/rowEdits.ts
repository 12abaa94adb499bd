// What the buttons of the Plans view do to a task. The server writes the file on disk, under its lock.
// Unsaved text stays unsaved, and gets the edit as it gets an agent's.

import { window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

import { agrees } from './edits';
import type { Task, Verb } from './plans';
import { plain } from './text';

interface Answer {
  warnings: string[];
  question?: string;
}

/** The view does not show a task's criteria, so they are not ticked unseen. Nor is another's claim ended. */
async function mayFinish(task: Task, dryRun: () => Promise<Answer>): Promise<boolean> {
  const parts = task.openParts ? [`"${task.title}" has ${task.openParts}.`] : [];
  const { question } = await dryRun();
  const sentences = question ? [...parts, `This ${question}.`] : parts;
  if (sentences.length === 0) {
    return true;
  }
  if (!(await agrees(sentences, task.openParts ? 'Mark All Done' : 'Mark Done'))) {
    return false;
  }
  // An agent may have claimed the task while the dialog was open.
  const later = await dryRun();
  return !later.question || later.question === question || mayFinish(task, dryRun);
}

export async function editTask(client: LanguageClient, task: Task, verb: Verb): Promise<void> {
  const { location, item, listedIn } = task;
  const request = { uri: location.uri, item, listedIn, verb, all: verb === 'done' && task.openParts !== null };
  const send = (dryRun: boolean): Promise<Answer> => client.sendRequest('planls/edit', { ...request, dryRun });
  try {
    if (verb === 'done' && !(await mayFinish(task, () => send(true)))) {
      return;
    }
    const { warnings, question } = await send(false);
    for (const warning of warnings.filter((warning) => !question || warning !== `this ${question}`)) {
      void window.showWarningMessage(`planls: ${plain(warning)}`);
    }
  } catch (refusal) {
    void window.showWarningMessage(`planls: ${plain((refusal as Error).message)}`);
  }
}
