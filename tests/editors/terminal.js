// A terminal editor in a tmux server of its own.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';

import { eventually } from './support.js';

/**
 * @param {import('node:test').TestContext} t
 * @param {ReturnType<import('./support.js').sandbox>} box removed when the test ends
 * @param {string[]} command
 */
export function terminal(t, { home, workspace, env, remove }, command, { columns, rows } = { columns: 140, rows: 45 }) {
  /** @param {...string} words */
  const tmux = (...words) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(home, 'tmux'), ...words], {
      env: { ...env, COLORTERM: 'truecolor' },
      encoding: 'utf8',
    });
  tmux('new-session', '-d', '-x', String(columns), '-y', String(rows), '-c', workspace, ...command);
  t.after(() => {
    tmux('kill-server');
    // A dying editor may still write to its home.
    return eventually(remove);
  });
  const screen = () => tmux('capture-pane', '-p');
  return {
    screen,
    /** @param {...string} keys */
    press: (...keys) => tmux('send-keys', ...keys),
    /** @param {RegExp} pattern */
    sees: (pattern) => eventually(() => assert.match(screen(), pattern), 30),
    /** The foreground colour in force where `text` first begins. @param {string} text */
    colourOf(text) {
      const [before, after] = tmux('capture-pane', '-p', '-e').split(text);
      assert.ok(before && after, `"${text}" is not on the screen in one colour`);
      return before.match(/\[(38;[\d;]+|3\d|9\d)m/g)?.at(-1);
    },
  };
}

/**
 * Blocked, claimed, done and plain items of the demo's tracker each have their own colour.
 * @param {ReturnType<typeof terminal>} editor
 */
export function seesStatesInColour(editor) {
  const titles = ['Upgrade', 'Export', 'Remember', 'Keep'];
  return eventually(() => assert.equal(new Set(titles.map(editor.colourOf)).size, titles.length), 30);
}
