// The commands that edit the selected tasks. The server works out each edit or refusal.

import { type TextEditor, window } from 'vscode';
import type { CodeAction, LanguageClient } from 'vscode-languageclient/node';

import { apply, CHANGED_MEANWHILE } from './saving';
import { plain } from './text';

/** Every action of the server has this `data`. */
interface Action extends CodeAction {
  data: { id: string; caution?: string; question?: string };
}

interface Choices {
  actions: Action[];
  refusal?: string;
}

interface Edit {
  /** The server's name for it. */
  command: string;
  /** Asks for a text, which may stay empty. */
  prompt?: string;
}

export const EDITS: Record<string, Edit> = {
  markDone: { command: 'done' },
  tickCriterion: { command: 'criterion' },
  claim: { command: 'claim' },
  release: { command: 'release' },
  block: { command: 'block', prompt: 'What blocks it?' },
  unblock: { command: 'unblock' },
  skip: { command: 'skip', prompt: 'Why is it skipped?' },
  reopen: { command: 'reopen' },
  move: { command: 'move' },
  setPriority: { command: 'priority' },
  setField: { command: 'set' },
  addTask: { command: 'add', prompt: 'The title of the new task' },
  addSubTask: { command: 'add-under', prompt: 'The title of the new sub-task or criterion' },
  renumber: { command: 'renumber' },
};

/** The actions that are shown for choice even when there is only one. */
const ASKS = ['move', 'priority', 'set', 'take-over'];

async function choose(actions: Action[]): Promise<Action | undefined> {
  if (actions.length === 1 && !actions.some((action) => ASKS.includes(action.data.id))) {
    return actions[0];
  }
  return (await window.showQuickPick(actions.map((action) => ({ label: plain(action.title), action }))))?.action;
}

export async function agrees(sentences: string[], button: string): Promise<boolean> {
  return (await window.showWarningMessage(plain(sentences.join(' ')), { modal: true }, button)) !== undefined;
}

/** An agent may write while the box is open. That matters only if the cursor is then on another task. */
async function askForText(editor: TextEditor, prompt: string): Promise<string | undefined> {
  const selectedLines = (): string =>
    editor.selections.flatMap(({ start, end }) => [start, end].map((at) => editor.document.lineAt(at).text)).join('\n');
  const before = selectedLines();
  const text = await window.showInputBox({ prompt });
  if (text !== undefined && selectedLines() !== before) {
    void window.showWarningMessage(CHANGED_MEANWHILE);
    return undefined;
  }
  return text;
}

export async function runEdit(client: LanguageClient, editor: TextEditor, edit: Edit): Promise<void> {
  const { document } = editor;
  const text = edit.prompt ? await askForText(editor, edit.prompt) : '';
  if (text === undefined) {
    return;
  }
  const { version } = document;
  const { actions, refusal } = await client.sendRequest<Choices>('planls/choices', {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    ranges: editor.selections.map((selection) => client.code2ProtocolConverter.asRange(selection)),
    command: edit.command,
    text,
  });
  if (refusal) {
    void window.showInformationMessage(`planls: ${plain(refusal)}.`);
    return;
  }
  const action = await choose(actions);
  if (!action) {
    return;
  }
  const { caution, question } = action.data;
  if (question && !(await agrees([`This ${question}.`], 'Mark Done'))) {
    return;
  }
  if (!(await apply(client, action, document, version))) {
    return;
  }
  if (caution && caution !== question) {
    void window.showWarningMessage(`planls: this ${plain(caution)}`);
  } else {
    window.setStatusBarMessage(plain(action.title), 4000);
  }
}
