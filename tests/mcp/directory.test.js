import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { Project } from './support.js';

const PLAN = 'specs/001-search/tasks.md';
const TASKS = '# Tasks: Search\n\n## Phase 1: Setup\n\n- [ ] T001 [P] Index\n- [ ] T002 [P] Rank\n- [ ] T003 [P] Show\n';
const OTHER = '- [ ] Private work\n';
const NO_WORKTREE = /not in any worktree of this project/;

const ticks = (project, folder) => project.read(`${folder}/${PLAN}`).match(/(?<=\[x\] )T\d+/gi) ?? [];

for (const name of ['../cart', '.claude/worktrees/cart']) {
  test(`a call acts in the worktree ${name}, and says so`, async (t) => {
    const project = new Project(t, { [PLAN]: TASKS });
    const agent = await project.connect();
    const directory = project.addWorktree(name);
    const { item, checkout } = await agent.call('claim', { next: true, directory });
    assert.deepEqual([item.path, item.branch, checkout], [PLAN, 'cart', directory]);
    assert.equal((await agent.call('list', { mine: true })).items.length, 0);
    assert.equal((await agent.call('list', { mine: true, directory: name })).items.length, 1);
    await agent.call('done', { item: item.handle, directory });
    const inside = { item: '001-search/tasks.md:7', file: '001-search', directory: `${directory}/specs` };
    const answer = await agent.call('done', inside);
    assert.deepEqual([answer.item.path, answer.checkout], ['001-search/tasks.md', directory]);
    assert.deepEqual([ticks(project, name), ticks(project, '.')], [['T001', 'T003'], []]);

    const atHome = await agent.call('claim', { next: true });
    assert.deepEqual([atHome.item.id, atHome.item.path, atHome.checkout], ['T002', PLAN, project.root]);
  });
}

test('calls that are sent at once each keep their own directory', async (t) => {
  const titles = Array.from({ length: 30 }, (_, number) => `Task ${number} of many`);
  const project = new Project(t, { 'tasks.md': titles.map((title) => `- [ ] ${title}\n`).join('') });
  const folders = [project.root, project.addWorktree('../a'), project.addWorktree('../b')];
  const agent = await project.connect();
  const done = (item, number) => agent.call('done', { item, directory: number % 3 ? folders[number % 3] : null });
  const answers = await Promise.all(titles.map(done));
  for (const [number, { item, checkout }] of answers.entries()) {
    assert.deepEqual([item.path, checkout], ['tasks.md', folders[number % 3]]);
  }
  for (const [turn, folder] of folders.entries()) {
    const ticked = fs.readFileSync(`${folder}/tasks.md`, 'utf8').match(/(?<=\[x\] ).*/g);
    assert.deepEqual(ticked, titles.filter((_, number) => number % 3 === turn));
  }
});

test('a folder that is no worktree of the repository is refused', async (t) => {
  const project = new Project(t, { [PLAN]: TASKS });
  const cart = project.addWorktree('../cart');
  for (const name of ['../deleted', '../replaced']) fs.rmSync(project.addWorktree(name), { recursive: true });
  const folders = ['../plain', '../other', '../forged', '../forged-main', '../deleted', '../replaced', 'nested'];
  for (const folder of folders) project.write(`${folder}/tasks.md`, OTHER);
  project.git('init', '-q', '../other');
  project.git('init', '-q', '../replaced');
  project.write('../forged/.git', project.read('../cart/.git'));
  project.write('../forged-main/.git', `gitdir: ${project.path('.git')}\n`);
  project.write('nested/.git', `gitdir: ${project.path('../other/.git')}\n`);
  fs.symlinkSync('../plain', `${cart}/linked`);

  const agent = await project.connect();
  for (const directory of [...folders, '..', '../absent', '../cart/linked', '../cart/linked/..']) {
    await agent.refused('list', { directory }, NO_WORKTREE);
    await agent.refused('done', { item: 'Private work', directory }, NO_WORKTREE);
  }
  for (const file of ['linked/tasks.md', '../forged/tasks.md', '../replaced/tasks.md']) {
    await agent.refused('done', { item: 'Private work', file, directory: cart }, /outside the project/);
  }
  for (const directory of ['absent', PLAN, 'a\0b']) await agent.refused('list', { directory }, /can't act in/);
  for (const folder of folders) assert.equal(project.read(`${folder}/tasks.md`), OTHER);
});

test('a server whose own worktree is removed still serves the others', async (t) => {
  const project = new Project(t, { [PLAN]: TASKS });
  const cart = project.addWorktree('../cart');
  const agent = await project.connect('../cart');
  project.git('worktree', 'remove', cart);
  await agent.refused('done', { item: 'T001' }, NO_WORKTREE);
  assert.equal((await agent.call('done', { item: 'T002', directory: project.root })).checkout, project.root);
  assert.deepEqual(ticks(project, '.'), ['T002']);
});

test('outside git, a directory is one below the folder of the server', async (t) => {
  const project = new Project(t, { '../plain/a/tasks.md': '- [ ] Own work\n', '../plain/b/tasks.md': OTHER });
  const agent = await project.connect('../plain');
  assert.equal((await agent.call('done', { item: 'work', directory: 'a' })).item.title, 'Own work');
  await agent.refused('list', { directory: project.root }, NO_WORKTREE);
});

test("Claude Code's hooks run for every tool, whether `init` or the plugin brings them", async (t) => {
  const project = new Project(t, {});
  project.json('init', '--agent', 'claude');
  const plugin = fs.readFileSync(new URL('../../editors/claude-code/hooks/hooks.json', import.meta.url), 'utf8');
  const matcher = (settings) => JSON.parse(settings).hooks.PreToolUse[0].matcher;
  for (const { name } of (await (await project.connect()).client.listTools()).tools) {
    assert.ok(matcher(project.read('.claude/settings.json')).split('|').includes(`mcp__planls__${name}`), name);
    assert.match(`mcp__plugin_planls_planls__${name}`, new RegExp(matcher(plugin)));
  }
});
