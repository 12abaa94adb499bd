import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';

import { CHECKOUT, sandbox } from './support.js';
import { seesStatesInColour, terminal } from './terminal.js';

for (const name of ['nvim', 'hx']) {
  test(`editors/demo ${name}: a finding, and colours in plans only`, async (t) => {
    const box = sandbox();
    const editor = terminal(t, box, ['env', `TMPDIR=${box.home}`, join(CHECKOUT, 'editors/demo'), name]);
    await editor.sees(/FR-1, US-1[^]*FR-7.*FR-7/);
    editor.press(':e fix_plan.md', 'Enter');
    await seesStatesInColour(editor);
    const blocked = editor.colourOf('Upgrade');
    editor.press(`:e ${join(box.workspace, 'README.md')}`, 'Enter');
    await editor.sees(/Upgrade nothing/);
    assert.notEqual(editor.colourOf('Upgrade'), blocked);
  });
}
