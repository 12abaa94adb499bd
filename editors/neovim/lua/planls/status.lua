-- Where the plan stands, and its next task.
local plans = require('planls.plans')
local server = require('planls.server')

local M = {}

---@class planls.Status
---@field headline string
---@field reason string
---@field nextTask? lsp.Location
---@field canTidy boolean
---@field canArchive boolean

---@param client vim.lsp.Client
---@return boolean answered
---@return planls.Status?
local function ask(client)
  return server.ask(client, 'planls/status', { textDocument = vim.lsp.util.make_text_document_params(0) })
end

---@param client vim.lsp.Client
---@return planls.Status?
function M.of_buffer(client)
  local _, status = ask(client)
  return status
end

---@param client vim.lsp.Client
function M.show(client)
  local answered, status = ask(client)
  if status then
    server.say(status.headline .. ' — ' .. status.reason)
  elseif answered then
    server.say('this file is not part of a plan', vim.log.levels.WARN)
  end
end

--- In the buffer's own plan, or else in another.
---@param client vim.lsp.Client
function M.go_to_next(client)
  local answered, status = ask(client)
  if status and type(status.nextTask) == 'table' then
    vim.lsp.util.show_document(status.nextTask, client.offset_encoding, { focus = true })
  elseif answered then
    plans.go_to_next(client, status and status.reason)
  end
end

return M
