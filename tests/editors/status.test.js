// `planls status` in a real terminal.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';

import { sandbox, write } from './support.js';
import { terminal } from './terminal.js';

const SMALL = { columns: 80, rows: 24 };

/** Sixty more plans, of which every third has work left. */
function crowded() {
  const box = sandbox();
  for (let number = 101; number <= 160; number += 1) {
    const marker = number % 3 === 0 ? ' ' : 'x';
    const tasks = `- [x] T001 Lay out\n- [${marker}] T002 [P] Draw the basket\n- [${marker}] T003 [P] Sum it\n`;
    write(join(box.workspace, `specs/${number}-a-feature-with-a-long-name/tasks.md`), tasks);
  }
  return box;
}

test('status: sixty plans fit a small terminal', async (t) => {
  const { sees, screen } = terminal(t, crowded(), ['sh', '-c', 'planls status; printf END; sleep 600'], SMALL);
  await sees(/END/);
  assert.match(screen(), /^Needs you\n[^]*Renew the sign[^]*Room for[^]*40 finished[^]*Continue /);
});

test('status --watch: it follows an agent, and Ctrl+C ends it', async (t) => {
  const box = crowded();
  const script = 'trap : INT; planls status --watch; echo ENDED; sleep 600';
  const { sees, screen, press } = terminal(t, box, ['sh', '-c', script], SMALL);
  /** @param {...string} words */
  const agent = (...words) => execFileSync('planls', [...words, '--as', 'rival'], { cwd: box.workspace });
  await sees(/Continue /);
  agent('claim', 'Keep the cursor', '--file', 'fix_plan.md');
  await sees(/^Needs you\n[^]*In progress\n[^]*Keep the cursor.*rival[^]*Continue /);
  agent('done', 'Keep the cursor', '--file', 'fix_plan.md');
  await sees(/^Needs you\n(?![^]*rival)[^]*Continue /);
  assert.equal(screen().match(/Needs you/g)?.length, 1);
  press('C-c');
  await sees(/ENDED/);
});
