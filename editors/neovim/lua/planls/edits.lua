-- Edits are the server's code actions at the cursor, picked by title.
local server = require('planls.server')

local M = {}

---@class planls.Edit
---@field titles string[] how the titles of its actions begin
---@field nothing string what is said when none applies
---@field saves? boolean a claim holds only once it is on disk
---@field asks? boolean show the choice even if there is only one

---@type table<string, planls.Edit>
M.ALL = {
  done = { titles = { 'Mark done' }, nothing = 'no open task at the cursor' },
  claim = {
    titles = { 'Claim as', 'Refresh claim', 'Take over', 'Start task' },
    nothing = 'nothing to claim or start at the cursor; if someone holds the item, its hover says who',
    saves = true,
  },
  release = { titles = { 'Release claim' }, nothing = 'no claim to release at the cursor', saves = true },
  block = { titles = { 'Block' }, nothing = 'nothing to block at the cursor' },
  skip = { titles = { 'Skip' }, nothing = 'nothing to skip at the cursor' },
  reopen = { titles = { 'Reopen', 'Unblock', 'Promote draft' }, nothing = 'nothing to reopen at the cursor' },
  move = { titles = { 'Move to' }, nothing = 'no such move for the item at the cursor', asks = true },
  priority = { titles = { 'Set priority' }, nothing = 'no such change of priority at the cursor', asks = true },
}

local WARNING = ' %b()$'

---@param actions lsp.CodeAction[]
---@param edit planls.Edit
---@param argument? string the rest of the title
---@return lsp.CodeAction[]
local function matching(actions, edit, argument)
  local found = {}
  for _, action in ipairs(actions) do
    local title = action.title:gsub(WARNING, ''):lower()
    for _, start in ipairs(edit.titles) do
      local wanted = (argument and start .. ' ' .. argument or start):lower()
      -- "Move to Completed" must not be taken for "Move to Completed as one line".
      if argument and title == wanted then
        return { action }
      elseif vim.startswith(title, wanted) then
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
  if edit.saves then
    -- Someone else may have claimed the item since the file was read.
    vim.cmd.checktime(tostring(buffer))
  end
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
    vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
    if edit.saves then
      vim.api.nvim_buf_call(buffer, function()
        vim.cmd('silent update')
      end)
    end
    server.say(action.title, action.title:find(WARNING) and vim.log.levels.WARN or vim.log.levels.INFO)
  end

  if #actions == 0 then
    server.say(edit.nothing, vim.log.levels.WARN)
  elseif #actions == 1 and (argument or not edit.asks) and not vim.startswith(actions[1].title, 'Take over') then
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
