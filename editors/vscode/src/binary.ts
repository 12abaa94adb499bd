// Finding the planls binary: the setting, else the one in the extension, else PATH.

import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { promisify } from 'node:util';
import { workspace } from 'vscode';

const NAME = process.platform === 'win32' ? 'planls.exe' : 'planls';
/** This code runs from `dist/`. Only a package for one platform has the file. */
const BUNDLED = join(__dirname, '..', 'server', NAME);
const PATIENCE_MS = 20_000;

/** The program to start, or a sentence that says why there is none. */
export type Lookup = { path: string } | { fault: string };

/** In an untrusted workspace VS Code withholds the workspace's value: see `restrictedConfigurations`. */
function configured(): string {
  const value = workspace.getConfiguration('planls').get('path');
  return typeof value === 'string' ? value.trim() : '';
}

/** Given another program, the language client would report one crash after another. */
async function isPlanls(path: string): Promise<boolean> {
  try {
    const { stdout } = await promisify(execFile)(path, ['--version'], { timeout: PATIENCE_MS, windowsHide: true });
    return stdout.startsWith('planls ');
  } catch {
    return false;
  }
}

/** A relative path could resolve into the workspace. */
function exists(path: string): boolean {
  return isAbsolute(path) && existsSync(path);
}

async function checkSetting(setting: string): Promise<Lookup> {
  const path = setting.replace(/^~(?=[/\\])/, homedir);
  if (!exists(path)) {
    return { fault: `planls.path is "${setting}", which is not the absolute path of a program.` };
  }
  if (!(await isPlanls(path))) {
    return { fault: `planls.path is "${setting}", which does not run as planls.` };
  }
  return { path };
}

export async function findBinary(): Promise<Lookup> {
  const setting = configured();
  if (setting) {
    return checkSetting(setting);
  }
  // An editor started from the desktop often lacks the installers' folders on its PATH.
  const usual = [join(homedir(), '.cargo', 'bin'), join(homedir(), '.local', 'bin')];
  const folders = [...(process.env.PATH ?? '').split(delimiter), ...usual];
  const candidates = [BUNDLED, ...folders.map((folder) => join(folder, NAME))].filter(exists);
  for (const path of candidates) {
    if (await isPlanls(path)) {
      return { path };
    }
  }
  const [first] = candidates;
  return { fault: first ? `${first} does not run as planls.` : 'planls was not found on PATH.' };
}
