// What is particular to a document whose file agents write too.

import { commands, type Diagnostic, type TextDocument, type Uri, window, workspace } from 'vscode';
import type { CodeAction, LanguageClient } from 'vscode-languageclient/node';

export const CHANGED_MEANWHILE = 'planls: the file changed meanwhile; try again.';

function isChangeOnDisk({ code }: Diagnostic): boolean {
  return (typeof code === 'object' ? code.value : code) === 'changed-on-disk';
}

function unsavedDocument(uri: Uri): TextDocument | undefined {
  return workspace.textDocuments.find((document) => document.isDirty && document.uri.toString() === uri.toString());
}

/** VS Code reloads a document without unsaved text by itself, so that finding would only flicker. */
export function withoutPassingFindings(uri: Uri, diagnostics: Diagnostic[]): Diagnostic[] {
  return unsavedDocument(uri) ? diagnostics : diagnostics.filter((finding) => !isChangeOnDisk(finding));
}

/** False if the document has unsaved text that could not be saved. */
export async function save(uri: Uri): Promise<boolean> {
  const document = await workspace.openTextDocument(uri);
  return !document.isDirty || document.save();
}

/**
 * Applies an action that was offered for `version`, or says why not. A document that was clean is saved, since
 * VS Code stops following the file of one with unsaved edits.
 */
export async function apply(client: LanguageClient, action: CodeAction, document: TextDocument, version: number): Promise<boolean> {
  if (action.edit) {
    const change = await client.protocol2CodeConverter.asWorkspaceEdit(action.edit);
    // Renumbering reaches the plan's other files too.
    const edited = change.entries().map(([uri]) => uri);
    const toSave = edited.filter((uri) => !unsavedDocument(uri));
    // VS Code would apply a stale edit, and an agent may have rewritten the file while a list was open.
    if (document.version !== version || !(await workspace.applyEdit(change))) {
      void window.showWarningMessage(CHANGED_MEANWHILE);
      return false;
    }
    for (const uri of toSave) {
      if (!(await save(uri))) {
        void window.showWarningMessage('planls: the file could not be saved, so others do not see this change.');
      }
    }
  }
  if (action.command) {
    await commands.executeCommand(action.command.command, ...((action.command.arguments ?? []) as unknown[]));
  }
  return true;
}
