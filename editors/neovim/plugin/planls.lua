-- Plan names match in any letter case, and Neovim gives TASKS.MD no file type.
vim.filetype.add({ extension = { MD = 'markdown', JSON = 'json' } })

vim.api.nvim_create_user_command('Planls', function(call)
  local lines = call.range > 0 and { first = call.line1, last = call.line2 } or nil
  require('planls.command').run(call.fargs, lines)
end, {
  desc = 'Edit the tasks at the cursor or in a range',
  nargs = '+',
  bar = true,
  range = true,
  complete = function(lead, line, column)
    return require('planls.command').complete(lead, line:sub(1, column))
  end,
})

-- An autocommand, because a user's own `on_attach` would replace the plugin's.
vim.api.nvim_create_autocmd('LspAttach', {
  group = vim.api.nvim_create_augroup('planls', {}),
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'planls' then
      require('planls.server').refuse_plainly(client)
      require('planls.cursor').attach(event.buf)
      require('planls.undo').attach(event.buf)
      require('planls.decorations').attach(event.buf)
      require('planls.highlights').enable()
    end
  end,
})

-- Neovim only logs a missing binary. Returning true removes the autocommand, so it is said once.
vim.api.nvim_create_autocmd('FileType', {
  group = 'planls',
  pattern = 'markdown',
  callback = function(event)
    local server = require('planls.server')
    local fault = vim.lsp.is_enabled('planls') and server.missing_binary()
    if fault and require('planls.files').looks_like_plan(event.buf) then
      server.say(fault, vim.log.levels.WARN)
      return true
    end
  end,
})
