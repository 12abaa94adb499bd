-- The subcommands of `:Planls`.
local decorations = require('planls.decorations')
local edits = require('planls.edits')
local pipeline = require('planls.pipeline')
local plans = require('planls.plans')
local server = require('planls.server')
local status = require('planls.status')

local M = {}

---@type table<string, fun(client: vim.lsp.Client, argument: string?, lines: planls.Lines?)>
local subcommands = { status = status.show, next = status.go_to_next, list = plans.list }
for name in pairs(edits.ALL) do
  subcommands[name] = function(client, argument, lines)
    edits.run(client, name, argument, lines)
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
--- These work in any buffer.
local ABOUT_ALL_PLANS = { list = true, next = true }

---@param words string[]
---@param lines? planls.Lines
function M.run(words, lines)
  local subcommand, client = subcommands[words[1]], server.of(0)
  if not client and ABOUT_ALL_PLANS[words[1]] then
    client = server.of_current_folder()
  end
  if not subcommand then
    server.say(
      ('there is no command "%s"; use one of %s'):format(words[1], table.concat(NAMES, ', ')),
      vim.log.levels.ERROR
    )
  elseif not client and server.missing_binary() then
    server.say(server.missing_binary(), vim.log.levels.ERROR)
  elseif not client then
    server.say('this file is not part of a plan; if it should be, see :checkhealth planls', vim.log.levels.WARN)
  elseif server.is_too_old(client) then
    server.say('the binary is too old for this plugin; install the current one', vim.log.levels.ERROR)
  else
    subcommand(client, words[2] and table.concat(words, ' ', 2), lines)
  end
end

--- Those that the buffer's plan takes.
---@param client? vim.lsp.Client
---@return string[]
local function offered_names(client)
  local plan = client and status.of_buffer(client) or {}
  local takes = { tidy = plan.canTidy, sync = plan.canTidy, archive = plan.canTidy or plan.canArchive }
  return vim.tbl_filter(function(name)
    return takes[name] ~= false
  end, NAMES)
end

---@param lead string the word being typed
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local client = server.of(0)
  local name, typed = line:match('Pl%a*%s+(%S+)%s+(.*)')
  local candidates = {}
  if not name then
    candidates, typed = offered_names(client), lead
  elseif name == 'list' then
    candidates = plans.LISTS
  elseif client and edits.ALL[name] then
    candidates = edits.arguments(client, name)
  end
  local words = {}
  for _, candidate in ipairs(candidates) do
    if vim.startswith(candidate:lower(), typed:lower()) then
      -- An argument may have several words, and Neovim replaces only the last.
      table.insert(words, candidate:sub(#typed - #lead + 1))
    end
  end
  return words
end

return M
