// Edits are the server's code actions at the cursor, picked by title.

import { type TextEditor, window, workspace } from 'vscode';
import { type CodeAction, CodeActionRequest, type LanguageClient } from 'vscode-languageclient/node';

import { plain } from './text';

interface Edit {
  titles: RegExp;
  /** What is said when none applies. */
  nothing: string;
  /** A claim holds only once it is on disk. */
  saves?: boolean;
}

export const EDITS: Record<string, Edit> = {
  markDone: { titles: /^Mark done/, nothing: 'no open task at the cursor' },
  claim: {
    titles: /^(Claim as|Refresh claim|Take over|Start task)/,
    nothing: 'nothing to claim or start at the cursor; if someone holds the item, its hover says who',
    saves: true,
  },
  release: { titles: /^Release claim/, nothing: 'no claim to release at the cursor', saves: true },
  move: { titles: /^Move to /, nothing: 'no item to move at the cursor' },
  setPriority: { titles: /^Set priority/, nothing: 'no item that takes a priority at the cursor' },
};

/** Titles that are shown for choice even when there is only one. */
const ASKS = /^(Move to|Set priority|Take over)/;
const WARNING = / \(.*\)$/;

async function choose(actions: CodeAction[]): Promise<CodeAction | undefined> {
  if (actions.length === 1 && !actions.some((action) => ASKS.test(action.title))) {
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
  const actions = (offered ?? []).filter(
    (action): action is CodeAction => 'edit' in action && edit.titles.test(action.title),
  );
  if (actions.length === 0) {
    void window.showInformationMessage(`planls: ${edit.nothing}.`);
    return;
  }
  const action = await choose(actions);
  if (!action?.edit) {
    return;
  }
  const change = await client.protocol2CodeConverter.asWorkspaceEdit(action.edit);
  // VS Code would apply a stale edit, and an agent may have rewritten the file while the list was open.
  if (document.version !== version || !(await workspace.applyEdit(change))) {
    void window.showWarningMessage('planls: the file changed meanwhile; try again.');
  } else if (edit.saves && !(await document.save())) {
    void window.showWarningMessage('planls: the file could not be saved, so others do not see this change.');
  } else if (WARNING.test(action.title)) {
    void window.showWarningMessage(`planls: ${plain(action.title)}`);
  } else {
    window.setStatusBarMessage(plain(action.title), 4000);
  }
}
