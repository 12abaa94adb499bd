// Finding the planls binary.

import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { commands, window, workspace } from 'vscode';

import { plain } from './text';

/** In an untrusted workspace VS Code withholds the workspace's value: see `restrictedConfigurations`. */
function configured(): string {
  const value = workspace.getConfiguration('planls').get('path');
  return typeof value === 'string' ? value.trim() : '';
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findBinary(): string | undefined {
  const setting = configured().replace(/^~(?=[/\\])/, homedir);
  const name = process.platform === 'win32' ? 'planls.exe' : 'planls';
  // An editor started from the desktop often lacks cargo's folder on its PATH.
  const folders = [...(process.env.PATH ?? '').split(delimiter), join(homedir(), '.cargo', 'bin')];
  const candidates = setting ? [setting] : folders.map((folder) => join(folder, name));
  // A relative path could resolve into the workspace.
  return candidates.find((path) => isAbsolute(path) && isExecutable(path));
}

export async function explainMissingBinary(): Promise<void> {
  const setting = configured();
  const fault = setting
    ? `planls.path is "${plain(setting)}", which is not the absolute path of a program.`
    : 'planls was not found on PATH.';
  const choice = await window.showErrorMessage(
    `${fault} Install it with "cargo install --locked --path ." in the planls checkout, or set planls.path.`,
    'Open Settings',
    'Try Again',
  );
  if (choice === 'Open Settings') {
    await commands.executeCommand('workbench.action.openSettings', 'planls.path');
  } else if (choice === 'Try Again') {
    await commands.executeCommand('planls.restart');
  }
}
