// The Plans view and its buttons.

import { commands, Disposable, env, Range, Uri, window } from 'vscode';
import type { Location } from 'vscode-languageclient/node';

import { noteRow, planRow, type Row } from './planRows';
import type { Plan, Plans, Task, Verb } from './plans';
import { saveIfCurrent } from './saving';
import type { Server } from './server';
import { plain } from './text';

const VERBS: Verb[] = ['claim', 'release', 'done', 'unblock'];

export async function reveal({ uri, range: { start } }: Location): Promise<void> {
  const selection = new Range(start.line, start.character, start.line, start.character);
  await window.showTextDocument(Uri.parse(uri), { selection });
}

/** At the task to go on with, where there is one. */
async function openPlan(plan: Plan | undefined): Promise<void> {
  if (plan?.nextTask) {
    await reveal(plan.nextTask);
  } else if (plan?.uri) {
    await window.showTextDocument(Uri.parse(plan.uri));
  }
}

/** The view does not show a task's criteria, so they are not ticked unseen. */
async function mayTickParts(task: Task, parts: string): Promise<boolean> {
  const question = `"${plain(task.title)}" has ${parts}.`;
  return (await window.showWarningMessage(question, { modal: true }, 'Mark All Done')) !== undefined;
}

/** The server writes the file on disk, under its lock. */
async function edit(server: Server, task: Task, verb: Verb): Promise<void> {
  const parts = verb === 'done' ? task.openParts : null;
  if (parts && !(await mayTickParts(task, parts))) {
    return;
  }
  const { uri } = task.location;
  await saveIfCurrent(Uri.parse(uri));
  try {
    const request = { uri, item: task.item, verb, all: parts !== null };
    const answer = await server.client?.sendRequest<{ warnings: string[] }>('planls/edit', request);
    for (const warning of answer?.warnings ?? []) {
      void window.showWarningMessage(`planls: ${plain(warning)}`);
    }
  } catch (refusal) {
    void window.showWarningMessage(`planls: ${plain((refusal as Error).message)}`);
  }
}

async function copy(command: string | undefined): Promise<void> {
  if (command) {
    await env.clipboard.writeText(command);
    window.setStatusBarMessage(`Copied: ${plain(command)}`, 4000);
  }
}

function topRows({ answer }: Plans): Row[] {
  const rows = answer.plans.map(planRow);
  if (answer.more > 0) {
    rows.push(noteRow(`and ${String(answer.more)} more plans`, 'ellipsis'));
  }
  return [...rows, ...answer.errors.map((error) => noteRow(error, 'warning'))];
}

export function showPlansView(server: Server, plans: Plans): Disposable {
  const view = window.createTreeView<Row>('planls.plans', {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: plans.onDidChange,
      getTreeItem: (row) => row,
      getChildren: (row) => row?.children ?? topRows(plans),
    },
  });
  const onRow = (name: string, run: (row: Row) => Promise<void>): Disposable =>
    // A row may be gone by the time its button is pressed.
    commands.registerCommand(`planls.view.${name}`, (row?: Row) => row && run(row));

  return Disposable.from(
    view,
    plans.onDidChange(() => {
      const hasPlans = plans.answer.plans.length + plans.answer.errors.length > 0;
      void commands.executeCommand('setContext', 'planls.hasPlans', hasPlans);
    }),
    onRow('open', (row) => (row.task ? reveal(row.task.location) : openPlan(row.plan))),
    onRow('copy', (row) => copy(row.nextCommand)),
    ...VERBS.map((verb) =>
      onRow(verb, async ({ task }) => {
        if (task) {
          await edit(server, task, verb);
        }
      }),
    ),
  );
}
