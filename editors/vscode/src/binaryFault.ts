// The one message about a binary that is missing, wrong or too old.

import { commands, Disposable, env, languages, type TextDocument, type Uri, window, workspace } from 'vscode';

import { PLAN_SIGNS } from './paths';
import { plain } from './text';

const REMEDY = 'Install the current one with "cargo install --locked --path ." in the planls checkout, or set planls.path.';
const MOST_FILES_READ = 50;
const TASK_BOX = /^\s*(?:[-*+]|\d+[.)])\s+\[.\]/m;

/** Without the server it is a guess whether there are plans. In a plan tool's own folder any file counts. */
const IN_TOOL_FOLDER = `{${PLAN_SIGNS.filter((glob) => glob.startsWith('**/.')).join(',')}}`;
const NAMED_LIKE_PLAN = `{${PLAN_SIGNS.join(',')}}`;

async function hasTaskBox(uri: Uri): Promise<boolean> {
  try {
    return TASK_BOX.test(new TextDecoder().decode(await workspace.fs.readFile(uri)));
  } catch {
    return false;
  }
}

function isPlanDocument(document: TextDocument): boolean {
  const matches = (pattern: string): boolean => languages.match({ scheme: 'file', pattern }, document) > 0;
  return matches(IN_TOOL_FOLDER) || (matches(NAMED_LIKE_PLAN) && TASK_BOX.test(document.getText()));
}

async function hasPlans(): Promise<boolean> {
  const find = (glob: string): Thenable<Uri[]> => workspace.findFiles(glob, '**/node_modules/**', MOST_FILES_READ);
  if (workspace.textDocuments.some(isPlanDocument) || (await find(IN_TOOL_FOLDER)).length > 0) {
    return true;
  }
  for (const uri of await find(NAMED_LIKE_PLAN)) {
    if (await hasTaskBox(uri)) {
      return true;
    }
  }
  return false;
}

/** The settings whose planls.path counts. In a remote window the user's own do not. */
function settingsCommand(): string {
  if (workspace.isTrusted && workspace.getConfiguration('planls').inspect('path')?.workspaceValue !== undefined) {
    return 'workbench.action.openWorkspaceSettings';
  }
  return env.remoteName ? 'workbench.action.openRemoteSettings' : 'workbench.action.openGlobalSettings';
}

export class BinaryFault implements Disposable {
  private isSettled = false;
  private readonly opening: Disposable;

  /** Tells of `fault` as soon as there are plans. */
  constructor(private fault: string) {
    this.opening = workspace.onDidOpenTextDocument((document) => this.showOnceIf(isPlanDocument(document)));
    void this.showOnceIf(hasPlans());
  }

  /** For a command that can't be carried out. */
  async show(): Promise<void> {
    this.dispose();
    const choice = await window.showErrorMessage(`${plain(this.fault)} ${REMEDY}`, 'Open Settings', 'Try Again');
    if (choice === 'Open Settings') {
      await commands.executeCommand(settingsCommand(), { query: 'planls.path' });
    } else if (choice === 'Try Again') {
      await commands.executeCommand('planls.restart');
    }
  }

  reword(fault: string): void {
    this.fault = fault;
  }

  dispose(): void {
    this.isSettled = true;
    this.opening.dispose();
  }

  private async showOnceIf(condition: boolean | Promise<boolean>): Promise<void> {
    if ((await condition) && !this.isSettled) {
      await this.show();
    }
  }
}
