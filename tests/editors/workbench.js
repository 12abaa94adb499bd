// VS Code, as code-server in a headless Chromium.

import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { chromium } from 'playwright-core';

import { CHECKOUT, documentedSetup, eventually, sandbox } from './support.js';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'security.workspace.trust.startupPrompt': 'never',
};
const OFFLINE = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];

/** @param {string} name */
export const which = (name) => execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();

/** Builds and installs the extension as the manual says. @param {string} extensions the folder to install into */
export function installExtension(extensions) {
  const code = `code() { PATH="$BIN:$PATH" HOME="$EXTENSIONS" code-server --extensions-dir "$EXTENSIONS" "$@"; }`;
  execFileSync('bash', ['-ec', `${code}\n${documentedSetup('VS Code')}`], {
    cwd: CHECKOUT,
    env: { ...process.env, BIN: dirname(which('code-server')), EXTENSIONS: extensions, EXTENSIONS_GALLERY: '{}' },
    stdio: 'pipe',
  });
}

/**
 * @param {string} extensions
 * @param {string} file opened first
 * @param {{ trusted?: boolean, settings?: object, prepare?: (workspace: string) => void, workspaceFile?: string }} [options]
 */
export async function workbench(extensions, file, { trusted = true, settings = {}, prepare, workspaceFile } = {}) {
  const { home, workspace, env, remove } = sandbox();
  prepare?.(workspace);
  // VS Code takes its PATH from a login shell.
  writeFileSync(join(home, '.profile'), `export PATH='${env.PATH}'\n`);
  const data = join(home, 'data');
  // To the browser this is a remote machine, and a path is read from that machine's settings.
  for (const scope of ['User', 'Machine']) {
    mkdirSync(join(data, scope), { recursive: true });
    writeFileSync(join(data, scope, 'settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  }
  const browser = await chromium.launch({ executablePath: which('chromium'), args: [...OFFLINE, '--no-first-run'] });
  const flags = [
    ...['--auth', 'none', '--bind-addr', '127.0.0.1:0', '--user-data-dir', data, '--extensions-dir', extensions],
    ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
    ...(trusted ? ['--disable-workspace-trust'] : []),
  ];
  // code-server needs the Node.js that is installed beside it.
  const PATH = dirname(which('code-server')) + delimiter + env.PATH;
  const server = spawn('code-server', flags, {
    env: { ...env, PATH, SHELL: '/bin/sh', EXTENSIONS_GALLERY: '{}' },
    detached: true,
  });
  const exited = once(server, 'exit');
  let log = '';
  for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (log += chunk));

  async function close() {
    await browser.close();
    // The whole process group: the extension host and planls are in it.
    if (server.pid && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
    await exited;
    remove();
  }

  try {
    const host = await eventually(() => log.match(/listening on http:\/\/([\d.:]+)/)?.[1] ?? assert.fail(log));
    const page = await browser.newPage({ viewport: { width: 1100, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] });
    page.setDefaultTimeout(90_000);
    await page.route((url) => url.host !== host, (route) => route.abort());
    const payload = JSON.stringify([['openFile', `vscode-remote://${host}${join(workspace, file)}`]]);
    const query = new URLSearchParams({ payload });
    query.set(workspaceFile ? 'workspace' : 'folder', join(workspace, workspaceFile ?? ''));
    await page.goto(`http://${host}/?${query}`);
    return { ...gestures(page), page, workspace, close, servers: () => planlsServers(server.pid) };
  } catch (error) {
    await close();
    throw error;
  }
}

/** The ids of the language servers in code-server's process group. @param {number | undefined} group */
function planlsServers(group) {
  const { stdout } = spawnSync('pgrep', ['-g', String(group), '-x', 'planls'], { encoding: 'utf8' });
  return stdout.split('\n').filter(Boolean).map(Number);
}

/** @param {import('playwright-core').Page} page */
function gestures(page) {
  /** @param {string} selector @param {string | RegExp} [hasText] */
  const find = (selector, hasText) => page.locator(`${selector}:visible`, { hasText }).first();
  /** @param {string} label */
  const pick = (label) => find('.quick-input-list .monaco-list-row', label).click();
  /** Tries again, since the palette closes when the editor takes the focus. @param {string} query @param {string} label */
  const quickOpen = (query, label) =>
    eventually(async () => {
      // An open palette keeps the commands that applied when it was opened.
      if (await find('.quick-input-box').count()) await page.keyboard.press('Escape');
      await page.keyboard.press('F1');
      await find('.quick-input-box input').fill(query, { timeout: 20_000 });
      await find('.quick-input-list .monaco-list-row', label).click({ timeout: 20_000 });
    }, 90);
  return {
    pick,
    /** @param {string} selector @param {string | RegExp} [text] */
    sees: (selector, text) => find(selector, text).waitFor(),
    /** Leaves first, since the tooltip of the row under the pointer may cover this one. @param {import('playwright-core').Locator} row */
    pointAt: (row) =>
      eventually(async () => {
        await page.mouse.move(0, 0);
        await row.hover({ timeout: 5000 });
      }, 90),
    /** @param {string} title */
    command: (title) => quickOpen(`>${title}`, title),
    /** @param {string} name */
    open: (name) => quickOpen(name, basename(name)),
    /** The editor draws spaces as no-break ones. @param {string} text */
    clickLine: (text) =>
      find('.view-line', new RegExp(text.replaceAll(' ', '\\s'))).click({ position: { x: 150, y: 8 } }),
    /** @param {string} title @param {() => Promise<void>} [meanwhile] runs while the menu is open */
    async applyAction(title, meanwhile) {
      const row = find('.action-widget .monaco-list-row', title);
      // VS Code drops the request if findings arrive meanwhile.
      await eventually(async () => {
        // An open menu keeps its entries, even if they were for the cursor's last place.
        if (await find('.action-widget').count()) await page.keyboard.press('Escape');
        await page.keyboard.press('Control+.');
        await row.waitFor({ timeout: 15_000 });
      }, 90);
      await meanwhile?.();
      const box = await row.boundingBox();
      assert.ok(box);
      // The menu ignores the pointer until it has moved.
      await page.mouse.move(box.x + 40, box.y + 8);
      await page.mouse.move(box.x + 50, box.y + 10);
      await page.mouse.click(box.x + 50, box.y + 10);
    },
  };
}
