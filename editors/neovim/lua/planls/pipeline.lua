-- The server's commands that need a save first. Tidy, sync and archive then rewrite or move the file under its lock.
local saving = require('planls.saving')

local M = {}

--- Each window on a file of an archived plan shows that file in its new place.
---@param from string
---@param to string
local function follow_move(from, to)
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local inside = vim.bo[buffer].buflisted and vim.fs.relpath(from, vim.api.nvim_buf_get_name(buffer))
    if inside and not vim.bo[buffer].modified then
      local moved = vim.fn.bufadd(vim.fs.normalize(vim.fs.joinpath(to, inside), { expand_env = false }))
      vim.bo[moved].buflisted = true
      for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
        vim.api.nvim_win_set_buf(window, moved)
      end
      vim.api.nvim_buf_delete(buffer, {})
    end
  end
end

---@param client vim.lsp.Client
---@param buffer integer
---@param command string
function M.run(client, buffer, command)
  saving.refresh(buffer)
  saving.save(buffer)
  local params = { command = command, arguments = { vim.uri_from_bufnr(buffer) } }
  client:request('workspace/executeCommand', params, function(_, result)
    if result and result.to then
      follow_move(vim.uri_to_fname(result.from), vim.uri_to_fname(result.to))
    elseif vim.api.nvim_buf_is_loaded(buffer) then
      saving.refresh(buffer)
    end
  end, buffer)
end

--- Runs the command of a code action.
---@param command lsp.Command
---@param context { client_id: integer, bufnr: integer }
function M.handle(command, context)
  M.run(assert(vim.lsp.get_client_by_id(context.client_id)), context.bufnr, command.command)
end

--- Carries out the step behind an action's edit that asks for a save, and leaves the others to the server.
---@param command lsp.Command
---@param context { client_id: integer, bufnr: integer }
function M.after_edit(command, context)
  local arguments = {}
  for _, step in ipairs(command.arguments) do
    if type(step) == 'table' and step.save then
      saving.save(context.bufnr)
    else
      table.insert(arguments, step)
    end
  end
  local client = assert(vim.lsp.get_client_by_id(context.client_id))
  client:request('workspace/executeCommand', { command = command.command, arguments = arguments }, nil, context.bufnr)
end

return M
