-- `:checkhealth planls`
local M = {}

local function check_binary()
  local command = vim.lsp.config.planls.cmd
  if type(command) ~= 'table' then
    return vim.health.info('`cmd` is a function, so the binary was not checked')
  elseif vim.fn.executable(command[1]) == 0 then
    return vim.health.error(
      ('`%s` was not found'):format(command[1]),
      'Run `cargo install --locked --path .` in the planls checkout, and put ~/.cargo/bin on PATH.'
    )
  end
  local result = vim.system({ command[1], '--version' }, { text = true }):wait(5000)
  if result.code == 0 then
    vim.health.ok(('%s (%s)'):format(vim.trim(result.stdout), vim.fn.exepath(command[1])))
  else
    vim.health.error(('`%s --version` failed: %s'):format(command[1], vim.trim(result.stderr or '')))
  end
end

function M.check()
  vim.health.start('planls')
  if vim.fn.has('nvim-0.12') == 0 then
    return vim.health.error('Neovim 0.12 or newer is needed')
  end
  check_binary()
  if vim.lsp.is_enabled('planls') then
    vim.health.ok('enabled')
  else
    vim.health.warn('not enabled', "Add `vim.lsp.enable('planls')` to init.lua.")
  end
  if #vim.api.nvim_get_runtime_file('queries/planls/highlights.scm', false) == 0 then
    vim.health.warn('the highlight query is missing', 'Put the whole of editors/neovim on the runtimepath.')
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'planls' })) do
    vim.health.info(('running in %s'):format(client.root_dir or 'no workspace'))
  end
  if vim.fn.executable('gh') == 0 then
    vim.health.info('`gh` was not found; only syncing with GitHub needs it')
  end
end

return M
