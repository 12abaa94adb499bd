// What the buttons of the Plans view do to a task. The server writes the file on disk, under its lock.
// Unsaved text stays unsaved, and gets the edit as it gets an agent's.

import { window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

import { agrees } from './edits';
import { tell } from './faults';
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

interface Request {
  verb: Verb;
  dryRun?: boolean;
  takeFrom?: string;
}

type Send = (request: Request) => Promise<Answer>;

/** Where the claim is another's, the user chooses whether to take the task over or to free it. */
async function releasing(task: Task, send: Send): Promise<Request | undefined> {
  const isAllowed = (takeFrom?: string): Promise<boolean> =>
    send({ verb: 'release', takeFrom, dryRun: true }).then(() => true, () => false);
  if (!task.owner || (await isAllowed()) || !(await isAllowed(task.owner))) {
    return { verb: 'release' };
  }
  const question = plain(`"${task.title}" is claimed by ${task.owner}, who may still be working on it.`);
  const choice = await window.showWarningMessage(question, { modal: true }, 'Take Over', 'Release');
  return choice && { verb: choice === 'Release' ? 'release' : 'claim', takeFrom: task.owner };
}

export async function editTask(client: LanguageClient, task: Task, verb: Verb): Promise<void> {
  const { location, item, listedIn } = task;
  const target = { uri: location.uri, item, listedIn, all: verb === 'done' && task.openParts !== null };
  const send: Send = (request) => client.sendRequest('planls/edit', { ...target, ...request });
  try {
    const request = verb === 'release' ? await releasing(task, send) : { verb };
    if (!request || (verb === 'done' && !(await mayFinish(task, () => send({ verb, dryRun: true }))))) {
      return;
    }
    const { warnings, question } = await send(request);
    for (const warning of warnings.filter((warning) => !question || warning !== `this ${question}`)) {
      void window.showWarningMessage(`planls: ${plain(warning)}`);
    }
  } catch (refusal) {
    tell(refusal);
  }
}
