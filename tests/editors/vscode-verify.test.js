import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';

import { installExtension, workbench } from './workbench.js';

const extensions = mkdtempSync(join(tmpdir(), 'planls-extensions-'));
before(() => installExtension(extensions));
after(() => rmSync(extensions, { recursive: true, force: true }));

/** @param {string} workspace */
function prepare(workspace) {
  writeFileSync(join(workspace, 'tasks.md'), '# Search\n\n- [ ] Run `sh check.sh` and confirm it passes\n- [ ] Rest\n');
  writeFileSync(join(workspace, 'check.sh'), 'touch ../tested\n');
  execFileSync('git', ['init', '-q'], { cwd: workspace });
  execFileSync('git', ['config', 'planls.allow', 'sh check.sh'], { cwd: workspace });
}

test("VS Code runs a task's checks in a terminal, and the hover has the result", async (t) => {
  const code = await workbench(extensions, 'tasks.md', { prepare, settings: { 'terminal.integrated.gpuAcceleration': 'off' } });
  t.after(code.close);
  const trace = join(code.workspace, '../tested');

  await code.sees('.codelens-decoration a', 'Run checks');
  assert.ok(!existsSync(trace));
  await code.page.locator('.codelens-decoration a', { hasText: 'Run checks' }).click();
  await code.sees('.xterm-rows', /sh\scheck.sh`\spassed/);
  assert.ok(existsSync(trace));

  await code.clickLine('confirm it passes');
  await code.command('Show or Focus Hover');
  await code.sees('.monaco-hover', /Check:\s+sh check.sh passed/);
});
