// Edits are the server's code actions at the cursor, picked by `data.id`.

import { type TextEditor, window } from 'vscode';
import { type CodeAction, CodeActionRequest, type LanguageClient } from 'vscode-languageclient/node';

import { apply } from './saving';
import { plain } from './text';

/** Every action of the server has this `data`. */
interface Action extends CodeAction {
  data: { id: string; caution?: string };
}

interface Edit {
  ids: string[];
  /** What is said when none applies. */
  nothing: string;
  /** Even with other unsaved edits, since others must see a claim. */
  saves?: boolean;
}

export const EDITS: Record<string, Edit> = {
  markDone: { ids: ['done'], nothing: 'no open task at the cursor' },
  claim: {
    ids: ['claim', 'take-over'],
    nothing: 'nothing to claim or start at the cursor; if someone holds the item, its hover says who',
    saves: true,
  },
  release: { ids: ['release'], nothing: 'no claim to release at the cursor', saves: true },
  move: { ids: ['move'], nothing: 'no item to move at the cursor' },
  setPriority: { ids: ['priority'], nothing: 'no item that takes a priority at the cursor' },
};

/** The actions that are shown for choice even when there is only one. */
const ASKS = ['move', 'priority', 'take-over'];

async function choose(actions: Action[]): Promise<Action | undefined> {
  if (actions.length === 1 && !actions.some((action) => ASKS.includes(action.data.id))) {
    return actions[0];
  }
  return (await window.showQuickPick(actions.map((action) => ({ label: plain(action.title), action }))))?.action;
}

export async function runEdit(client: LanguageClient, editor: TextEditor, edit: Edit): Promise<void> {
  const { document } = editor;
  const { version } = document;
  const cursor = client.code2ProtocolConverter.asPosition(editor.selection.active);
  const offered = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: { start: cursor, end: cursor },
    context: { diagnostics: [] },
  });
  const actions = ((offered ?? []) as Action[]).filter((action) => edit.ids.includes(action.data.id));
  if (actions.length === 0) {
    const lags = ((offered ?? []) as Action[]).some((action) => action.data.id === 'merge-disk');
    const lag = lags ? ' (the file changed on disk; merge that with the quick-fix)' : '';
    void window.showInformationMessage(`planls: ${edit.nothing}${lag}.`);
    return;
  }
  const action = await choose(actions);
  if (!action || !(await apply(client, action, { document, version, alwaysSaves: edit.saves ?? false }))) {
    return;
  }
  if (action.data.caution) {
    void window.showWarningMessage(`planls: ${plain(action.title)}`);
  } else {
    window.setStatusBarMessage(plain(action.title), 4000);
  }
}
