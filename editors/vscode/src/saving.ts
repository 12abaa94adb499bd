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

export interface Applying {
  document: TextDocument;
  /** The one that the action was offered for. */
  version: number;
  /** Even with other unsaved edits, since others must see a claim. */
  alwaysSaves: boolean;
}

/**
 * Applies an action, or says why not. A document that was clean is saved, since VS Code stops following
 * the file of one with unsaved edits.
 */
export async function apply(client: LanguageClient, action: CodeAction, applying: Applying): Promise<boolean> {
  const { document, version, alwaysSaves } = applying;
  if (action.edit) {
    const change = await client.protocol2CodeConverter.asWorkspaceEdit(action.edit);
    // Renumbering reaches the plan's other files too.
    const edited = change.entries().map(([uri]) => uri);
    const toSave = edited.filter((uri) => alwaysSaves || !unsavedDocument(uri));
    // VS Code would apply a stale edit, and an agent may have rewritten the file while a list was open.
    if (document.version !== version || !(await workspace.applyEdit(change))) {
      void window.showWarningMessage(CHANGED_MEANWHILE);
      return false;
    }
    for (const uri of toSave) {
      if (!(await (await workspace.openTextDocument(uri)).save())) {
        void window.showWarningMessage('planls: the file could not be saved, so others do not see this change.');
      }
    }
  }
  if (action.command) {
    await commands.executeCommand(action.command.command, ...((action.command.arguments ?? []) as unknown[]));
  }
  return true;
}
