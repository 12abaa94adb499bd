-- The subcommands of `:Planls`.
local decorations = require('planls.decorations')
local edits = require('planls.edits')
local pipeline = require('planls.pipeline')
local plans = require('planls.plans')
local server = require('planls.server')
local status = require('planls.status')

local M = {}

---@type table<string, fun(client: vim.lsp.Client, argument: string?)>
local subcommands = { status = status.show, next = status.go_to_next, list = plans.list }
for name, edit in pairs(edits.ALL) do
  subcommands[name] = function(client, argument)
    edits.run(client, edit, argument)
  end
end
for _, name in ipairs({ 'tidy', 'sync', 'archive' }) do
  subcommands[name] = function(client)
    pipeline.run(client, vim.api.nvim_get_current_buf(), 'planls.' .. name)
  end
end
for _, name in ipairs({ 'hints', 'lenses' }) do
  subcommands[name] = function()
    decorations.toggle(name)
  end
end

local NAMES = vim.fn.sort(vim.tbl_keys(subcommands))
local ARGUMENTS = { priority = { 'P0', 'P1', 'P2', 'P3' }, move = { 'Completed' }, list = plans.LISTS }
--- These work in any buffer.
local ABOUT_ALL_PLANS = { list = true, next = true }

---@param words string[]
function M.run(words)
  local subcommand, client = subcommands[words[1]], server.of(0)
  if not client and ABOUT_ALL_PLANS[words[1]] then
    client = server.of_current_folder()
  end
  if not subcommand then
    server.say(('no command "%s"; use %s'):format(words[1], table.concat(NAMES, ', ')), vim.log.levels.ERROR)
  elseif not client and server.missing_binary() then
    server.say(server.missing_binary(), vim.log.levels.ERROR)
  elseif not client then
    server.say('not attached to this buffer; if it is a plan, see :checkhealth planls', vim.log.levels.WARN)
  else
    subcommand(client, words[2] and table.concat(words, ' ', 2))
  end
end

---@param lead string the word being typed
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local name = line:match('Pl%a*%s+(%S+)%s')
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, name and (ARGUMENTS[name] or {}) or NAMES)
end

return M
