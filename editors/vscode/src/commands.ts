// The commands of the palette. The language client registers the server's own ids.

import { commands, type Disposable, type TextEditor, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';

import { EDITS, runEdit } from './edits';
import { tell } from './faults';
import { PIPELINE } from './pipeline';
import type { Server } from './server';

type PlanCommand = (client: LanguageClient, editor: TextEditor) => Thenable<unknown>;

async function runOnPlan(server: Server, run: PlanCommand): Promise<void> {
  const { client } = server;
  const editor = window.activeTextEditor;
  const status = editor && (await server.status(editor.document));
  if (!client || !server.listsPlans) {
    server.explainAbsence();
  } else if (!status) {
    void window.showInformationMessage('planls: this file is not part of a plan.');
  } else {
    await run(client, editor);
  }
}

export function registerCommands(server: Server): Disposable[] {
  const onPlan = (name: string, run: PlanCommand): Disposable =>
    commands.registerCommand(`planls.${name}`, () => runOnPlan(server, run).catch(tell));

  return [
    commands.registerCommand('planls.restart', () => server.restart()),
    ...Object.entries(EDITS).map(([name, edit]) => onPlan(name, (client, editor) => runEdit(client, editor, edit))),
    ...Object.entries(PIPELINE).map(([name, command]) =>
      onPlan(name, (_, editor) => commands.executeCommand(command, editor.document.uri.toString())),
    ),
  ];
}
