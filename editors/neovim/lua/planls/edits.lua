-- The commands that edit the task at the cursor, or those in a range. The server works out each edit or refusal.
local saving = require('planls.saving')
local server = require('planls.server')

local M = {}

---@class planls.Edit
---@field asks? boolean show the choice even if there is only one
---@field prompt? string for the text that it can't do without

---@class planls.Lines
---@field first integer
---@field last integer

--- By the server's name for each.
---@type table<string, planls.Edit>
M.ALL = {
  done = {},
  criterion = {},
  claim = {},
  release = {},
  block = {},
  unblock = {},
  skip = {},
  reopen = {},
  move = { asks = true },
  priority = { asks = true },
  set = { asks = true },
  add = { prompt = 'Title: ' },
  ['add-under'] = { prompt = 'Title: ' },
  renumber = {},
}

---@param client vim.lsp.Client
---@param name string
---@param text? string
---@param lines? planls.Lines
---@return { actions: lsp.CodeAction[], refusal?: string }?
local function ask(client, name, text, lines)
  local cursor = vim.lsp.util.make_range_params(0, client.offset_encoding)
  local range = cursor.range
  if lines then
    range = { start = { line = lines.first - 1, character = 0 }, ['end'] = { line = lines.last, character = 0 } }
  end
  local params = { textDocument = cursor.textDocument, ranges = { range }, command = name, text = text }
  local _, choices = server.ask(client, 'planls/choices', params)
  return choices
end

--- The sections, priorities or values that the command takes at the cursor.
---@param client vim.lsp.Client
---@param name string
---@return string[]
function M.arguments(client, name)
  local choices = ask(client, name)
  local arguments = {}
  for _, action in ipairs(choices and choices.actions or {}) do
    if action.data.argument then
      table.insert(arguments, action.data.argument)
    end
  end
  return arguments
end

---@param client vim.lsp.Client
---@param name string
---@param text? string a note, a title, a claim's holder, or the start of an argument
---@param lines? planls.Lines
function M.run(client, name, text, lines)
  local edit, buffer = M.ALL[name], vim.api.nvim_get_current_buf()
  if edit.prompt and not text then
    return vim.ui.input({ prompt = edit.prompt }, function(typed)
      if typed and vim.trim(typed) ~= '' then
        M.run(client, name, typed, lines)
      end
    end)
  end
  local choices = ask(client, name, text, lines)
  if not choices then
    return
  elseif choices.refusal then
    local remark = saving.refresh(buffer) and ' (reloaded now)' or ''
    return server.say(choices.refusal .. remark, vim.log.levels.WARN)
  end
  local actions, version = choices.actions, vim.b[buffer].changedtick

  ---@param action? lsp.CodeAction
  local function apply(action)
    if not action then
      return
    elseif vim.b[buffer].changedtick ~= version then
      return server.say('the file changed meanwhile; try again', vim.log.levels.WARN)
    end
    if saving.apply(client, buffer, action) then
      local caution = action.data.caution ~= action.data.question and action.data.caution
      server.say(caution and 'this ' .. caution or action.title, caution and vim.log.levels.WARN or vim.log.levels.INFO)
    end
  end

  local question = actions[1].data.question
  if #actions == 1 and not question and (text or not (edit.asks or actions[1].data.id == 'take-over')) then
    apply(actions[1])
  else
    vim.ui.select(actions, {
      prompt = question and ('planls: this %s. Go on?'):format(question) or 'planls',
      format_item = function(action)
        return action.title
      end,
    }, apply)
  end
end

return M
