-- Edits are the server's code actions at the cursor, picked by `data.id`.
local saving = require('planls.saving')
local server = require('planls.server')

local M = {}

---@class planls.Edit
---@field ids string[] the ids of its actions
---@field nothing string what is said when none applies
---@field saves? boolean even with other unsaved edits, since others must see a claim
---@field asks? boolean show the choice even if there is only one

---@type table<string, planls.Edit>
M.ALL = {
  done = { ids = { 'done' }, nothing = 'no open task at the cursor' },
  claim = {
    ids = { 'claim', 'take-over' },
    nothing = 'nothing to claim or start at the cursor; if someone holds the item, its hover says who',
    saves = true,
  },
  release = { ids = { 'release' }, nothing = 'no claim to release at the cursor', saves = true },
  block = { ids = { 'block' }, nothing = 'nothing to block at the cursor' },
  skip = { ids = { 'skip' }, nothing = 'nothing to skip at the cursor' },
  reopen = { ids = { 'reopen' }, nothing = 'nothing to reopen at the cursor' },
  move = { ids = { 'move' }, nothing = 'no such move for the item at the cursor', asks = true },
  priority = { ids = { 'priority' }, nothing = 'no such change of priority at the cursor', asks = true },
}

---@param actions lsp.CodeAction[]
---@param edit planls.Edit
---@param argument? string a section or a priority, or its start
---@return lsp.CodeAction[]
local function matching(actions, edit, argument)
  local wanted = (argument or ''):lower()
  local found = {}
  for _, action in ipairs(actions) do
    if action.data and vim.list_contains(edit.ids, action.data.id) then
      local own = (action.data.argument or ''):lower()
      -- "Completed" must not be taken for "Completed as one line".
      if argument and own == wanted then
        return { action }
      elseif vim.startswith(own, wanted) then
        table.insert(found, action)
      end
    end
  end
  return found
end

---@param client vim.lsp.Client
---@param edit planls.Edit
---@param argument? string
function M.run(client, edit, argument)
  local buffer = vim.api.nvim_get_current_buf()
  local params = vim.lsp.util.make_range_params(0, client.offset_encoding)
  local answered, offered =
    server.ask(client, 'textDocument/codeAction', vim.tbl_extend('force', params, { context = { diagnostics = {} } }))
  if not answered then
    return
  end
  local actions, version = matching(offered or {}, edit, argument), vim.b[buffer].changedtick

  ---@param action? lsp.CodeAction
  local function apply(action)
    if not action then
      return
    elseif vim.b[buffer].changedtick ~= version then
      return server.say('the file changed meanwhile; try again', vim.log.levels.WARN)
    end
    if saving.apply(client, buffer, action, edit.saves) then
      server.say(action.title, action.data.caution and vim.log.levels.WARN or vim.log.levels.INFO)
    end
  end

  if #actions == 0 then
    local lag = saving.explain_lag(buffer, offered or {})
    server.say(lag and ('%s (%s)'):format(edit.nothing, lag) or edit.nothing, vim.log.levels.WARN)
  elseif #actions == 1 and (argument or not edit.asks) and actions[1].data.id ~= 'take-over' then
    apply(actions[1])
  else
    vim.ui.select(actions, {
      prompt = 'planls',
      format_item = function(action)
        return action.title
      end,
    }, apply)
  end
end

return M
