import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';

import { Project } from './support.js';

const LIST = '.kiro/specs/cart/tasks.md';
const TASKS = `# Implementation Plan

- [ ] 1. Add the cart
- [ ] 2. Charge the card
- [ ] 3. Send a receipt
`;
const TRACKER = `# Fix Plan

## Progress

- [ ] Retry uploads
  - [ ] Back off
- [ ] Trim the log
- [ ] Mend the clock
`;
const READING = ['status', 'next', 'show', 'list', 'check'];
const CHANGING_STATE = ['claim', 'release', 'done', 'block', 'skip', 'reopen'];

for (const [era, mode] of [['a handshake', 'legacy'], ['discovery', { pin: '2026-07-28' }]]) {
  test(`after ${era} the tools fit in 10 KB, and their hints say what they may do`, async (t) => {
    const agent = await new Project(t, { [LIST]: TASKS }).connect('.', { versionNegotiation: { mode } });
    const { tools } = await agent.client.listTools();
    assert.deepEqual(tools.map((tool) => tool.name), [...READING, ...CHANGING_STATE, 'add']);
    const marked = (hint) => tools.filter((tool) => tool.annotations[hint]).map((tool) => tool.name);
    assert.deepEqual(marked('readOnlyHint'), ['show', 'check']);
    assert.deepEqual(marked('openWorldHint'), ['status', 'next', 'list', ...CHANGING_STATE]);
    assert.deepEqual(marked('destructiveHint'), CHANGING_STATE);
    const bytes = Buffer.byteLength(JSON.stringify(tools));
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes < 10_000);
    assert.equal((await agent.call('next')).items[0].id, '1');
  });
}

test('a claim of the next task says what came of it', async (t) => {
  const agent = await new Project(t, { [LIST]: TASKS.replace('Add', '[MANUAL] Add') }).connect();
  const next = { next: true, except: ['manual', 'receipt'] };
  const outcome = async () => (await agent.client.callTool({ name: 'claim', arguments: next })).structuredContent.outcome;
  assert.deepEqual((await agent.call('next', { match: ['CARD'] })).items.map((item) => item.id), ['2']);
  assert.equal(await outcome(), 'claimed');
  assert.equal(await outcome(), 'waiting');
  await agent.call('block', { item: '2', note: 'no key' });
  assert.equal(await outcome(), 'stuck');
  await agent.call('skip', { item: '2', note: 'not needed' });
  assert.equal(await outcome(), 'finished');
});

test('the reading tools answer as the commands do', async (t) => {
  const project = new Project(t, { [LIST]: TASKS + '- [ ] 3. Thank them\n', 'fix_plan.md': TRACKER });
  const agent = await project.connect();
  assert.deepEqual(await agent.call('status'), project.json('status'));
  assert.deepEqual(await agent.call('next', { limit: 2 }), project.json('next', '--limit', '2'));
  assert.deepEqual(await agent.call('next', { file: 'cart' }), project.json('next', '--file', 'cart'));
  assert.deepEqual(await agent.call('show', { item: 'retry' }), project.json('show', 'retry'));
  assert.deepEqual(await agent.call('list'), { ...project.json('list'), more: 0 });
  const { findings } = await agent.call('check', { paths: ['cart'] });
  assert.deepEqual(findings.map(({ line, rule }) => `${line} ${rule}`), ['6 duplicate-task-id']);
});

test('the work loop changes only what it names', async (t) => {
  const project = new Project(t, { [LIST]: TASKS });
  const agent = await project.connect();
  assert.match((await agent.call('claim', { next: true, dry_run: true })).diff, /\+- \[-\] 1\./);
  assert.equal(project.read(LIST), TASKS);
  assert.equal((await agent.call('claim', { next: true })).item.title, 'Add the cart');
  assert.equal((await agent.call('list', { state: 'active' })).items.length, 1);
  await agent.call('release', { item: '1' });
  assert.equal(project.read(LIST), TASKS);
  await agent.call('done', { item: `${LIST}:3` });
  await agent.call('block', { item: '2', note: 'no API key' });
  await agent.call('skip', { item: 'receipt', note: 'nobody asked' });
  assert.equal((await agent.call('add', { title: 'Refund', after: '3', depends_on: ['2'] })).item.id, '4');
  await agent.call('reopen', { item: '3' });
  assert.equal(
    project.read(LIST),
    `# Implementation Plan

- [x] 1. Add the cart
- [ ] 2. Charge the card (BLOCKED - no API key)
- [ ] 3. Send a receipt
- [ ] 4. Refund
  - _Depends: 2_
`,
  );
});

test('agents that share a server get different items, and a refusal names its cause', async (t) => {
  const project = new Project(t, { 'fix_plan.md': TRACKER });
  const agent = await project.connect();
  const claims = await Promise.all(['ann', 'bob'].map((as) => agent.call('claim', { next: true, as })));
  assert.deepEqual(claims.map(({ item }) => item.title), ['Retry uploads', 'Trim the log']);
  assert.equal((await agent.call('list', { owner: 'bob' })).items[0].title, 'Trim the log');
  await agent.refused('claim', { item: 'trim' }, /bob/);
  await agent.call('claim', { item: 'trim', take_from: 'bob' });
  assert.equal((await agent.call('list', { mine: true })).items[0].title, 'Trim the log');
  await agent.refused('done', { item: 'retry', as: 'ann' }, /open/);
  await agent.call('done', { item: 'retry', criterion: 'back off', as: 'ann' });
  await agent.call('block', { item: 'clock', priority: 'P1', reason: 'selfable' });
  assert.match(project.read('fix_plan.md'), /\[x\] Back off.*\n.*\n- \[BLOCKED:P1:selfable\] Mend/);
});

test('bad arguments are refused by name, and change nothing', async (t) => {
  const project = new Project(t, { [LIST]: TASKS });
  const agent = await project.connect();
  for (const { name, inputSchema } of (await agent.client.listTools()).tools) {
    const required = Object.fromEntries((inputSchema.required ?? []).map((key) => [key, '1']));
    await agent.refused(name, { ...required, colour: 'red' }, /no argument .colour.; it takes/);
    for (const key of Object.keys(inputSchema.properties)) {
      for (const wrong of [{}, -1, [1]]) {
        await agent.refused(name, { ...required, [key]: wrong }, new RegExp(`^\`${key}\` must be`));
      }
    }
    for (const key of Object.keys(required)) {
      await agent.refused(name, { ...required, [key]: ' ' }, new RegExp(`needs \`${key}\``));
    }
  }
  await agent.refused('claim', {}, /either `item` or next/);
  await agent.refused('claim', { item: '1', next: true }, /either `item` or next/);
  await agent.refused('claim', { item: '1', as: 'a b' }, /owner/);
  await agent.refused('done', { item: '1', criterion: '' }, /`criterion` is empty/);
  await agent.refused('done', { item: 'Add the crat' }, /no task matches/);
  await agent.refused('add', { title: 'x', after: '1', under: '2' }, /not both/);
  await agent.refused('status', { paths: ['nowhere'] }, /can't read nowhere/);
  await agent.refused('show', { item: '1', file: 'a\0b' }, /can't read/);
  await assert.rejects(agent.client.callTool({ name: 'erase' }), /no tool/);
  assert.equal(project.read(LIST), TASKS);
});

test('each call reads the disk, even where time and size are the same', async (t) => {
  const project = new Project(t, {});
  const agent = await project.connect();
  for (const title of ['Add the cart', 'Add the card']) {
    project.write('tasks.md', `- [ ] ${title}\n`);
    fs.utimesSync(project.path('tasks.md'), 1000, 1000);
    assert.equal((await agent.call('next', { file: null })).items[0].title, title);
  }
});

test('a long answer is cut, and a file that cannot be read is named beside the rest', async (t) => {
  const tasks = Array.from({ length: 130 }, (_, number) => `- [ ] Task ${number}\n`).join('');
  const project = new Project(t, { 'tasks.md': tasks, 'fix_plan.md': Buffer.from([0xff]) });
  const { items, more, errors } = await (await project.connect()).call('list');
  assert.deepEqual([items.length, more], [100, 30]);
  assert.match(errors.join(), /fix_plan\.md: it is not UTF-8/);
});

test('the server ends when its input does', (t) => {
  const { root, env } = new Project(t, {});
  const { status, stdout } = spawnSync('planls', ['mcp'], { cwd: root, env, input: '', timeout: 60_000 });
  assert.deepEqual([status, stdout.length], [0, 0]);
});
