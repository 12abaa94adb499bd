import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

/** A repository in a throw-away folder. `../name` is a file beside it. */
export class Project {
  constructor(t, files) {
    this.t = t;
    this.home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'planls-mcp-')));
    this.root = path.join(this.home, 'project');
    this.env = { PATH: process.env.PATH, HOME: this.home, PLANLS_OWNER: 'me', TZ: 'UTC' };
    t.after(() => fs.rmSync(this.home, { recursive: true, force: true }));
    fs.mkdirSync(this.root);
    this.git('init', '-q');
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  path(name) {
    return path.join(this.root, name);
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), text);
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  git(...words) {
    const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    execFileSync('git', [...identity, ...words], { cwd: this.root, env: this.env });
  }

  /** Commits all, and gives the new worktree's path. */
  addWorktree(name) {
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', 'change');
    this.git('worktree', 'add', '-q', name);
    return this.path(name);
  }

  json(...words) {
    const options = { cwd: this.root, env: this.env, encoding: 'utf8' };
    return JSON.parse(execFileSync('planls', [...words, '--format', 'json'], options));
  }

  async connect(folder = '.', options = {}) {
    const client = new Client({ name: 'test', version: '0' }, options);
    const server = { command: 'planls', args: ['mcp'], cwd: this.path(folder), env: this.env };
    await client.connect(new StdioClientTransport(server));
    this.t.after(() => client.close());
    return new Agent(client);
  }
}

class Agent {
  constructor(client) {
    this.client = client;
  }

  async call(name, given) {
    const result = await this.client.callTool({ name, arguments: given });
    assert.equal(result.isError, false, result.content[0].text);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return result.structuredContent;
  }

  async refused(name, given, cause) {
    const result = await this.client.callTool({ name, arguments: given });
    assert.equal(result.isError, true, `${name} ${JSON.stringify(given)}: ${result.content[0].text}`);
    assert.match(result.content[0].text, cause);
  }
}
