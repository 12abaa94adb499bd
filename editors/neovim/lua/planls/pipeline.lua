-- Tidy, sync and archive: the server rewrites the saved file under its lock.
local saving = require('planls.saving')
local server = require('planls.server')

local M = {}

---@param client vim.lsp.Client
---@param buffer integer
---@param command string
function M.run(client, buffer, command)
  saving.refresh(buffer)
  saving.save(buffer)
  local params = { command = command, arguments = { vim.uri_from_bufnr(buffer) } }
  client:request('workspace/executeCommand', params, function(failure)
    if failure then
      server.say(failure.message, vim.log.levels.ERROR)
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

return M
