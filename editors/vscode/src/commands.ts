// The commands of the palette. The language client registers the server's own ids.

import { commands, type Disposable, type TextEditor, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

import { EDITS, runEdit } from './edits';
import { PIPELINE, type Server, type Status } from './server';
import { plain } from './text';

type PlanCommand = (client: LanguageClient, editor: TextEditor, status: Status) => Thenable<unknown>;

async function goToNextTask(client: LanguageClient, _: TextEditor, status: Status): Promise<void> {
  if (!status.nextTask) {
    void window.showInformationMessage(`planls: no task can start now — ${plain(status.reason)}`);
    return;
  }
  const { uri, range } = client.protocol2CodeConverter.asLocation(status.nextTask);
  await window.showTextDocument(uri, { selection: range.with({ end: range.start }) });
}

export function registerCommands(server: Server): Disposable[] {
  const onPlan = (name: string, run: PlanCommand): Disposable =>
    commands.registerCommand(`planls.${name}`, async () => {
      const { client } = server;
      const editor = window.activeTextEditor;
      const status = editor && (await server.status(editor.document));
      if (!client) {
        server.explainAbsence();
      } else if (!status) {
        void window.showInformationMessage('planls: this file is not part of a plan.');
      } else {
        await run(client, editor, status);
      }
    });

  return [
    commands.registerCommand('planls.restart', () => server.restart()),
    onPlan('goToNextTask', goToNextTask),
    ...Object.entries(EDITS).map(([name, edit]) => onPlan(name, (client, editor) => runEdit(client, editor, edit))),
    ...Object.entries(PIPELINE).map(([name, command]) =>
      onPlan(name, (_, editor) => commands.executeCommand(command, editor.document.uri.toString())),
    ),
  ];
}
