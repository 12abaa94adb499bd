-- Where the plan stands, and its next task.
local server = require('planls.server')

local M = {}

---@param client vim.lsp.Client
---@return { headline: string, reason: string, nextTask: lsp.Location? }?
local function ask(client)
  local answered, status =
    server.ask(client, 'planls/status', { textDocument = vim.lsp.util.make_text_document_params(0) })
  if answered and not status then
    server.say('this file is not part of a plan', vim.log.levels.WARN)
  end
  return status
end

---@param client vim.lsp.Client
function M.show(client)
  local status = ask(client)
  if status then
    server.say(status.headline .. ' — ' .. status.reason)
  end
end

---@param client vim.lsp.Client
function M.go_to_next(client)
  local status = ask(client)
  if not status then
    return
  elseif type(status.nextTask) == 'table' then
    vim.lsp.util.show_document(status.nextTask, client.offset_encoding, { focus = true })
  else
    server.say('no task can start now — ' .. status.reason)
  end
end

return M
