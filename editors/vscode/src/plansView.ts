// The Plans view and its buttons.

import { commands, Disposable, env, Range, Uri, window } from 'vscode';
import type { Location } from 'vscode-languageclient/node';

import { boardRows } from './boardRows';
import { planRows } from './planRows';
import type { Plan, Plans, Verb } from './plans';
import { editTask } from './rowEdits';
import { noteRow, type Row } from './rows';
import type { Server } from './server';
import { plain } from './text';

const VERBS: Verb[] = ['claim', 'release', 'done', 'unblock'];
const DOUBLE_CLICK_MS = 800;
/** A slow edit moves the rows only after that time. */
const REDRAW_MS = 400;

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

/** An edit moves the rows and changes their buttons, so the second half of a double click would hit another. */
function onePressAtATime(): (press: () => Promise<void>) => Promise<void> {
  let isBusy = false;
  let readyAt = 0;
  return async (press) => {
    const isTooSoon = isBusy || performance.now() < readyAt;
    readyAt = performance.now() + DOUBLE_CLICK_MS;
    if (isTooSoon) {
      window.setStatusBarMessage('planls: ignored a second click, since the rows may have moved', 4000);
      return;
    }
    isBusy = true;
    try {
      await press();
    } finally {
      isBusy = false;
      readyAt = Math.max(readyAt, performance.now() + REDRAW_MS);
    }
  };
}

async function copy(command: string | undefined): Promise<void> {
  if (command) {
    await env.clipboard.writeText(command);
    window.setStatusBarMessage(`Copied: ${plain(command)}`, 4000);
  }
}

function topRows({ answer }: Plans): Row[] {
  return [...boardRows(answer), ...planRows(answer), ...answer.errors.map((error) => noteRow(error, 'warning'))];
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
  const alone = onePressAtATime();
  const onRow = (name: string, run: (row: Row) => Promise<void>): Disposable =>
    // A row may be gone by the time its button is pressed.
    commands.registerCommand(`planls.view.${name}`, (row?: Row) => row && run(row));

  return Disposable.from(
    view,
    plans.onDidChange(() => {
      const hasPlans = plans.answer.plans.length + plans.answer.errors.length > 0;
      void commands.executeCommand('setContext', 'planls.hasPlans', hasPlans);
      const { entries, more } = plans.answer.attention;
      view.badge = { value: entries.length + more, tooltip: `Needs you: ${String(entries.length + more)}` };
    }),
    onRow('open', (row) => (row.location ? reveal(row.location) : openPlan(row.plan))),
    onRow('copy', (row) => copy(row.nextCommand)),
    ...VERBS.map((verb) =>
      onRow(verb, async ({ task }) => {
        const { client } = server;
        if (task && client) {
          await alone(() => editTask(client, task, verb));
        }
      }),
    ),
  );
}
