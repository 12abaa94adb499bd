import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';

import { Project } from './support.js';

const OTHER = '- [ ] Private work\n';
const OUTSIDE = /outside the (project|repository)/;

test('no argument reaches a path outside the project', async (t) => {
  const project = new Project(t, { 'tasks.md': '- [ ] Own work\n', '../project-2/tasks.md': OTHER });
  fs.symlinkSync('../project-2', project.path('linked'));
  fs.symlinkSync('../project-2/tasks.md', project.path('notes.md'));
  const agent = await project.connect();
  const files = ['../project-2/tasks.md', project.path('../project-2/tasks.md'), 'linked/tasks.md', 'notes.md'];
  for (const file of [...files, '..', 'linked', '../absent.md']) {
    for (const name of ['status', 'list', 'check']) await agent.refused(name, { paths: [file] }, OUTSIDE);
    await agent.refused('next', { file }, OUTSIDE);
    await agent.refused('add', { title: 'More', file }, OUTSIDE);
    for (const name of ['show', 'claim', 'release', 'done', 'block', 'reopen']) {
      await agent.refused(name, { item: 'work', file }, OUTSIDE);
      await agent.refused(name, { item: `${file}:1` }, OUTSIDE);
    }
    await agent.refused('skip', { item: 'work', note: 'no', file }, OUTSIDE);
  }
  assert.equal(project.read('../project-2/tasks.md'), OTHER);
});

test('a link that a search meets is not followed out of the project', async (t) => {
  const project = new Project(t, {
    '.kiro/specs/cart/tasks.md': '- [ ] 1. Own work\n  - _Requirements: 1.1_\n',
    '../other/tasks.md': OTHER,
    '../other/requirements.md': '### Requirement 1\n\n#### Acceptance Criteria\n\n1. Private words\n',
  });
  fs.symlinkSync('../other', project.path('plans'));
  fs.symlinkSync('../other/tasks.md', project.path('fix_plan.md'));
  fs.symlinkSync('../../../../other/requirements.md', project.path('.kiro/specs/cart/requirements.md'));
  assert.match(JSON.stringify(project.json('show', 'own')), /Private words/);
  const agent = await project.connect();
  const answers = [await agent.call('show', { item: 'own' })];
  for (const name of ['status', 'next', 'list', 'check']) answers.push(await agent.call(name));
  assert.doesNotMatch(JSON.stringify(answers), /Private/);
  assert.match(answers.at(-1).errors.join(), /plans leads outside the project/);
  await agent.refused('done', { item: 'Private work' }, /no task matches/);
  assert.equal(project.read('../other/tasks.md'), OTHER);
});

test('a server in a sub-folder serves the whole repository, and follows links within it', async (t) => {
  const project = new Project(t, { 'docs/tasks.md': '- [ ] Own work\n', 'src/main.c': '' });
  fs.symlinkSync('docs', project.path('linked'));
  const agent = await project.connect('src');
  assert.equal((await agent.call('next')).items[0].path, '../docs/tasks.md');
  await agent.call('done', { item: 'own', file: '../linked/tasks.md' });
  assert.equal(project.read('docs/tasks.md'), '- [x] Own work\n');
});
