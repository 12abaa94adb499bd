-- Asking the server, and telling the user.
local M = {}

local TIMEOUT_MS = 5000

---@param message string
---@param level? integer
function M.say(message, level)
  vim.notify('planls: ' .. message:gsub('^planls: ', ''), level)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = 'planls' })[1]
end

--- Waits for the answer, so that `:Planls done | write` saves the edit.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@return boolean answered
---@return any result
function M.ask(client, method, params)
  local response, failure = client:request_sync(method, params, TIMEOUT_MS, 0)
  if not response or response.err then
    M.say(response and response.err.message or ('no answer: ' .. (failure or 'stopped')), vim.log.levels.ERROR)
    return false
  end
  return true, response.result
end

return M
