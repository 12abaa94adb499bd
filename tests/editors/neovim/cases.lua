local user = require('user')

local TASKS = 'plans/note-search/tasks.md'
local cases = {}

function cases.demo()
  user.opens(TASKS)
  user.sees('<FR-7>', user.findings)
  user.goes_to('Index notes on save')
  user.reads_in_hover({ 'not started', 'Stage: In build', 'Next: tasks-to-code' })
  user.applies('Mark done')
  user.sees('[x] **Index notes on save**', user.text)
  vim.cmd.write()
end

function cases.tutorial()
  local page = table.concat(vim.fn.readfile(vim.env.CHECKOUT .. '/docs/tutorial.md'), '\n')
  local path, plan = page:match("cat > (%S+) <<'EOF'\n(.-)\nEOF\n")
  vim.fn.mkdir(vim.fs.dirname(path), 'p')
  vim.fn.writefile(vim.split(plan, '\n'), path)
  user.opens(path)
  local rule, message = page:match('\nerror%[(%S+)%]: ([^\n]+)')
  user.sees(('<%s> %s: %s'):format(page:match('squiggle under `(.-)`'), rule, message), user.findings)
  local old, new = page:match('```diff\n%-(.-)\n%+(.-)\n')
  user.goes_to(old)
  vim.api.nvim_set_current_line(new)
  vim.cmd.write()
  assert(vim.wait(30000, function()
    return user.findings() == ''
  end, 20))
  user.goes_to(page:match('hover on the words `(.-)`'))
  user.reads_in_hover(vim.split(page:match('```text\n(.-)\n```'), '\n+'))
end

function cases.real_plan()
  user.opens('plans/real/tasks.md')
  user.goes_to('**Depends on**: Task')
  user.types('A, Task 99.9<Esc>')
  user.types('G')
  -- Headless Neovim reports no move while a script runs.
  vim.api.nvim_exec_autocmds('CursorMoved', { buffer = 0 })
  user.sees('99.9>', user.findings)
  user.types('u')
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[^- \[ \] \*\*]]) > 0, 'no open task')
  local ticked = vim.api.nvim_get_current_line():gsub('%[ %]', '[x]', 1)
  user.applies('Mark done')
  user.sees(ticked, user.text)
  vim.cmd.write()
  user.sees(ticked, user.saved)
  user.reads_in_hover({ 'In build', 'tasks-to-code' })
end

cases['claims, releases, re-prioritises and moves tracker items'] = function()
  user.opens('fix_plan.md')
  local before = user.saved()
  user.goes_to('Keep the cursor')
  vim.cmd('Planls claim')
  user.sees('[CLAIMED:tester:', user.saved)
  vim.cmd('Planls release')
  assert(user.saved() == before, user.saved())

  user.goes_to('Upgrade the Markdown')
  vim.cmd('Planls priority P0')
  user.sees('[BLOCKED:P0:selfable] Upgrade', user.text)

  user.goes_to('Remember the window')
  user.will_pick('Move to Completed')
  vim.cmd('Planls move | write')
  local progress, completed = user.saved():match('(.*)## Completed(.*)')
  assert(completed:find('Remember the window') and not progress:find('Remember the window'), user.saved())
end

cases['re-prioritises, skips and holds an ordinary open item'] = function()
  local items = { '- [ ] Index notes', '- [ ] Rank hits', '- [ ] Page the list' }
  vim.fn.writefile(vim.list_extend({ '# Fix Plan', '', '## Progress', '' }, items), 'fix_plan.md')
  user.opens('fix_plan.md')
  user.goes_to('Index notes')
  vim.cmd('Planls priority P1')
  user.sees('P1', user.saved)
  user.goes_to('Rank hits')
  vim.cmd('Planls skip nobody wants it')
  user.sees('- [-] Rank hits', user.saved)
  user.sees('nobody wants it', user.saved)
  user.goes_to('Page the list')
  vim.cmd('Planls move Hold')
  assert(user.saved():find('## Hold%s+%- [^\n]*Page the list'), user.saved())
end

cases['follows a dependency on another plan while an agent works there'] = function()
  local auth, cart = 'specs/001-auth/tasks.md', 'specs/002-cart/tasks.md'
  vim.fn.mkdir(vim.fs.dirname(auth), 'p')
  vim.fn.mkdir(vim.fs.dirname(cart), 'p')
  vim.fn.writefile({ '- [ ] T001 Store users' }, auth)
  vim.fn.writefile({ '- [ ] T001 Keep the cart (depends on 001-auth T002)' }, cart)
  user.opens(cart)
  user.sees('<001-auth T002> unknown-dependency', user.findings)

  vim.system({ 'planls', 'add', 'Sign in', '--file', auth }):wait()
  user.sees('<>', function()
    return '<' .. user.findings() .. '>'
  end)
  user.goes_to('Keep the cart')
  user.reads_in_hover({ '001-auth/T002' })
  user.goes_to('T002')
  user.reads_in_hover({ 'T002 Sign in' })
  user.types('<C-]>')
  user.sees('- [ ] T002 Sign in', vim.api.nvim_get_current_line)
end

cases['finishes every task of a selection'] = function()
  vim.fn.writefile({ '- [ ] One', '- [ ] Two', '- [ ] Three', '- [ ] Four' }, 'tasks.md')
  user.opens('tasks.md')
  user.types('Vjj:Planls done<CR>')
  user.sees('- [x] One\n- [x] Two\n- [x] Three\n- [ ] Four', user.saved)
end

cases['ticks a criterion, blocks, unblocks and adds in a task list'] = function()
  user.opens(TASKS)
  user.goes_to('Index notes on save')
  vim.cmd('Planls add-under A deleted note is gone')
  user.sees('    - [ ] A deleted note is gone', user.saved)
  vim.cmd('Planls criterion deleted note')
  user.sees('    - [x] A deleted note is gone', user.saved)
  vim.cmd('Planls block no test data')
  user.sees('- [!] **Index notes on save**', user.saved)
  user.sees('no test data', user.saved)
  vim.cmd('Planls unblock')
  user.sees('- [ ] **Index notes on save**', user.saved)
  vim.cmd('Planls unblock')
  user.sees('is open, not blocked', user.messages)
  user.goes_to('Show the matching line')
  vim.cmd('Planls add Keep recent queries')
  user.sees('- [ ] **Keep recent queries**', user.saved)
end

cases['renumbers, and follows a plan into the archive'] = function()
  local change = 'openspec/changes/add-cart/tasks.md'
  vim.fn.mkdir(vim.fs.dirname(change), 'p')
  vim.fn.writefile({ '## 1. Cart', '', '- [x] 1.1 Draw it', '- [x] 1.5 Fill it' }, change)
  user.opens(change)
  vim.cmd('Planls renumber')
  user.sees('- [x] 1.2 Fill it', user.saved)
  vim.cmd('Planls archive')
  user.sees('openspec/changes/archive/', function()
    return vim.api.nvim_buf_get_name(0)
  end)
  user.sees('- [x] 1.2 Fill it', user.text)
end

cases['leaves alone a claim that was made behind its back'] = function()
  user.opens('fix_plan.md')
  user.goes_to('Keep the cursor')
  vim.system({ 'planls', 'claim', 'Keep the cursor', '--as', 'rival', '--file', 'fix_plan.md' }):wait()
  vim.cmd('Planls claim')
  user.sees('is claimed by rival', user.messages)
  user.sees('[CLAIMED:rival:', user.saved)
end

--- Opens a tracker that moves finished items, at an item that ann has claimed.
local function opens_item_of_ann()
  vim.fn.writefile({ '## Now', '- [ ] Index', '- [ ] Rank', '## Completed', '- [x] Store' }, 'fix_plan.md')
  vim.system({ 'planls', 'claim', 'Index', '--as', 'ann', '--file', 'fix_plan.md' }):wait()
  user.opens('fix_plan.md')
  user.goes_to('Index')
end
local INDEX_IS_DONE = '## Now\n- [ ] Rank\n## Completed\n- [x] Store\n- [x] Index'

cases['warns in the menu before it finishes an item that another holds'] = function()
  opens_item_of_ann()
  user.applies('Mark done')
  user.sees('Mark done (finishes a task that is claimed by ann until', user.messages)
  user.sees(INDEX_IS_DONE, user.text)
end

cases['asks before a command finishes an item that another holds'] = function()
  opens_item_of_ann()
  vim.cmd('Planls skip too hard')
  user.sees('only its holder can skip it', user.messages)
  local before = user.saved()
  user.will_pick(nil)
  vim.cmd('Planls done')
  user.sees('menu: Mark done (finishes a task that is claimed by ann until', user.messages)
  assert(user.text() == before and user.saved() == before, user.text())
  user.will_pick('Mark done')
  vim.cmd('Planls done')
  user.sees(INDEX_IS_DONE, user.saved)
end

cases['finishes only the step at the cursor'] = function()
  local plan = 'docs/superpowers/plans/2026-03-02-search.md'
  vim.fn.mkdir(vim.fs.dirname(plan), 'p')
  vim.fn.writefile({ '## Task 1: Filter', '- [ ] Write', '- [ ] Run', '- [ ] Commit' }, plan)
  user.opens(plan)
  user.goes_to('Run')
  vim.cmd('Planls done')
  user.sees('- [ ] Write\n- [x] Run\n- [ ] Commit', user.saved)
end

cases['asks before taking over a lapsed claim'] = function()
  user.opens('fix_plan.md')
  user.goes_to('Export notes')
  user.will_pick('Take over')
  vim.cmd('Planls claim')
  user.sees('menu: Take over from 7c1e90ab', user.messages)
  user.sees('[CLAIMED:tester:', user.saved)
end

cases['claims under the configured owner'] = function()
  vim.lsp.config('planls', { init_options = { owner = 'ada' } })
  user.opens('fix_plan.md')
  user.goes_to('Keep the cursor')
  vim.cmd('Planls claim')
  user.sees('[CLAIMED:ada:', user.saved)
end

cases['tidies an unsaved tracker, by command and by action'] = function()
  user.opens('fix_plan.md')
  local ways = {
    ['Ship by command'] = function()
      vim.cmd('Planls tidy')
    end,
    ['Ship by action'] = function()
      user.applies('Tidy the tracker')
    end,
  }
  for title, tidy in pairs(ways) do
    user.goes_to('## Progress')
    vim.fn.append(vim.fn.line('.') + 1, '- [x] ' .. title)
    tidy()
    user.sees(title, function()
      return user.text():match('## Completed.*')
    end)
    assert(user.text() == user.saved(), 'the buffer differs from the file')
  end
end

cases['shows the warning of an edit that ends a loop'] = function()
  vim.fn.mkdir('.ralph')
  vim.fn.writefile({ '# Fix plan', '', '- [x] First', '- [ ] Last' }, '.ralph/fix_plan.md')
  user.opens('.ralph/fix_plan.md')
  user.goes_to('Last')
  user.will_pick('Block as external')
  vim.cmd('Planls block')
  user.sees('planls: this ends a running Ralph loop', user.messages)
end

cases['goes to the next task, completes, and says when nothing applies'] = function()
  user.opens('plans/note-search/prd.md')
  vim.cmd('Planls done')
  user.sees('this file holds no tasks; they are in tasks.md', user.messages)
  vim.cmd('Planls status')
  user.sees('tasks-to-code', user.messages)
  vim.cmd('Planls next')
  user.sees('Index notes on save', vim.api.nvim_get_current_line)
  user.sees('attached', user.clients)
  assert(
    vim.deep_equal(vim.fn.getcompletion('Planls re', 'cmdline'), { 'release', 'renumber', 'reopen' }),
    'subcommands'
  )
  local priorities = vim.fn.getcompletion('Planls priority ', 'cmdline')
  assert(vim.deep_equal(priorities, { 'P1', 'P2' }), vim.inspect(priorities))
  assert(#vim.fn.getcompletion('Planls ti', 'cmdline') == 0, 'tidy is offered in a task list')
end

cases['lists every plan from any buffer, and follows an agent'] = function()
  vim.cmd('Planls list')
  user.sees('note-search|| In build · 1/4 done · room for 1 agent · next: tasks-to-code', user.text)
  user.sees('note-search|12| ready: 1.2 Index notes on save', user.text)
  user.sees('needs you: “Renew the signing certificate” is blocked (waits on someone else)', user.text)
  vim.cmd.cfirst()
  user.sees('Renew the signing certificate', vim.api.nvim_get_current_line)

  vim.system({ 'planls', 'claim', 'Keep the cursor', '--as', 'rival' }):wait()
  vim.fn.mkdir('specs/001-over', 'p')
  vim.fn.writefile({ '- [x] T001 Draw' }, 'specs/001-over/tasks.md')
  user.sees('1 finished plan', function()
    vim.cmd('Planls list')
    return user.text()
  end)
  assert(user.text():find('needs you: .*in progress: Keep the cursor[^\n]*%(rival%).*room for'), user.text())
  assert(not user.text():find('001%-over'), user.text())
  vim.cmd('Planls list all')
  user.sees('001-over|| Done', user.text)
  vim.cmd('Planls list active')
  user.sees('active: Keep the cursor in place after a sync (rival)', user.text)
  assert(not user.text():find('ready: '), user.text())
  vim.cmd('Planls list finished')
  user.sees('no list "finished"', user.messages)
end

cases['goes on to another plan when its own is finished'] = function()
  vim.fn.mkdir('.git')
  vim.fn.writefile({ '- [x] Ship it' }, 'tasks.md')
  user.opens('tasks.md')
  vim.cmd('Planls next')
  user.sees('Index notes on save', vim.api.nvim_get_current_line)
  user.sees('going on with note-search', user.messages)
end

cases['says once that the binary is missing, and only in a plan'] = function()
  vim.lsp.config('planls', { cmd = { 'planls-is-missing', 'lsp' } })
  vim.fn.writefile({ '# Design' }, 'design.md')
  vim.cmd('edit README.md | edit design.md')
  assert(user.messages() == '', user.messages())
  vim.cmd('edit fix_plan.md | edit ' .. TASKS)
  assert(user.messages() == 'planls: `planls-is-missing` was not found; see :checkhealth planls', user.messages())
end

cases['shows hints and lenses until they are toggled'] = function()
  user.opens(TASKS)
  user.sees('tasks-to-code', function()
    return vim.inspect(vim.lsp.codelens.get({ bufnr = 0 }))
  end)
  user.sees('1.2', function()
    return vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 0 }))
  end)
  vim.cmd('Planls hints | Planls lenses')
  assert(not vim.lsp.inlay_hint.is_enabled({ bufnr = 0 }), 'hints are on')
  assert(not vim.lsp.codelens.is_enabled({ bufnr = 0 }), 'lenses are on')
end

cases['shows findings in an ac plan and a roadmap'] = function()
  user.opens('.ac/plans/thumbnails/plan.md')
  user.sees('<3> statistics-drift', user.findings)
  user.opens('.architext/global/roadmap.json')
  user.sees('FEAT-99', user.findings)
end

cases['applies an action to its item when the file is reloaded under the menu'] = function()
  user.opens('fix_plan.md')
  user.goes_to('Keep the cursor')
  user.will_pick('Mark done')
  local pick = vim.ui.select
  vim.ui.select = function(...)
    vim.system({ 'planls', 'done', 'Upgrade the Markdown', '--file', 'fix_plan.md' }):wait()
    vim.fn.writefile(vim.list_extend({ '<!-- An agent was here -->' }, vim.fn.readfile('fix_plan.md')), 'fix_plan.md')
    vim.cmd.checktime()
    user.sees('An agent was here', user.text)
    pick(...)
  end
  user.types('gra')
  user.sees('— Keep the cursor in place after a sync (completed: tester)', user.text)
end

cases['keeps the log of the server'] = function()
  vim.lsp.config('planls', { cmd_env = { PLANLS_LOG = 'debug' } })
  user.opens(TASKS)
  user.sees('analysis{file=', function()
    return table.concat(vim.fn.readfile(vim.lsp.log.get_filename()), '\n')
  end)
end

cases['attaches to plans only'] = function()
  vim.cmd.edit('README.md')
  local readme = vim.api.nvim_get_current_buf()
  -- Once a later buffer is attached, the earlier one has had its turn.
  user.opens('other/TASKS.MD')
  assert(#vim.lsp.get_clients({ bufnr = readme }) == 0, 'attached to README.md')
  vim.fn.writefile({}, 'planls.toml')
  user.opens('backlog.md')
end

cases['passes checkhealth, and says how to install a missing binary'] = function()
  vim.cmd('checkhealth planls')
  user.sees('OK planls ', user.text)
  assert(not user.text():find('ERROR') and not user.text():find('WARNING'), user.text())
  vim.lsp.config('planls', { cmd = { 'planls-is-missing', 'lsp' } })
  vim.cmd('checkhealth planls')
  user.sees('cargo install --locked --path .', user.text)
end

return cases
