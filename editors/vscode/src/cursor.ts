// Tells the server when the cursor changes its line, so that it shows the findings that waited for that.

import { Disposable, type TextDocument, type TextEditor, window } from 'vscode';

import type { Server } from './server';

export function reportCursor(server: Server): Disposable {
  let last: { document: TextDocument; line: number } | undefined;

  function report(editor: TextEditor | undefined): void {
    const before = last;
    last = editor && { document: editor.document, line: editor.selection.active.line };
    // Findings may wait in a document without unsaved edits too, after an automatic save.
    if (before?.document !== last?.document || before?.line !== last?.line) {
      const { client } = server;
      void client?.sendNotification('planls/cursor', {
        textDocument: editor && client.code2ProtocolConverter.asTextDocumentIdentifier(editor.document),
        position: editor && client.code2ProtocolConverter.asPosition(editor.selection.active),
      });
    }
  }

  report(window.activeTextEditor);
  return Disposable.from(
    window.onDidChangeActiveTextEditor(report),
    window.onDidChangeTextEditorSelection(() => { report(window.activeTextEditor); }),
  );
}
