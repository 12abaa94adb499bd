// Lines that the client SDK would not send.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';

import { Project } from './support.js';

const request = (id, method, params) => JSON.stringify({ jsonrpc: '2.0', id, method, params });
const call = (id, name, given) => request(id, 'tools/call', { name, arguments: given });
const HANDSHAKE = [
  request(0, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '0' } }),
  request(undefined, 'notifications/initialized'),
];

/** The replies, apart from the one to the handshake. */
function exchange({ root, env }, lines) {
  const input = Buffer.concat(lines.flatMap((line) => [Buffer.from(line), Buffer.from('\r\n')]));
  const { status, stdout } = spawnSync('planls', ['mcp'], { cwd: root, env, input, timeout: 60_000 });
  assert.equal(status, 0);
  const replies = String(stdout).trim().split('\n').map((line) => JSON.parse(line));
  return replies.filter(({ id }) => id !== 0);
}

test('a call with half a surrogate pair is served', (t) => {
  const project = new Project(t, { 'tasks.md': '- [ ] Index\n' });
  const [reply] = exchange(project, [...HANDSHAKE, call(1, 'add', { title: 'Cut \ud83d, whole \u{1f600}' })]);
  assert.deepEqual([reply.id, reply.result.isError], [1, false]);
  assert.equal(project.read('tasks.md'), '- [ ] Index\n- [ ] Cut \ufffd, whole \u{1f600}\n');
});

test('a bad line gets an error, and the server goes on', (t) => {
  const project = new Project(t, { 'tasks.md': '- [ ] Index\n' });
  const notJson = ['{"id": 1,', Buffer.from([0xff]), '['.repeat(100_000)];
  const noRequest = ['[]', '{"jsonrpc": "2.0", "id": 7}'];
  const needsNoReply = ['', '{"method": "unknown"}', '{"id": null, "error": 1}'];
  const lines = ['hello', ...HANDSHAKE, ...notJson, ...noRequest, ...needsNoReply, call(9, 'done', { item: 'Index' })];
  assert.deepEqual(
    exchange(project, lines).map(({ id, error }) => `${id} ${error?.code}`),
    [...Array(4).fill('null -32700'), 'null -32600', '7 -32600', '9 undefined'],
  );
  assert.equal(project.read('tasks.md'), '- [x] Index\n');
});
