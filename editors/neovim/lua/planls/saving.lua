-- Keeps a buffer in step with a file that agents write too.
local server = require('planls.server')

local M = {}

--- Reloads a buffer whose file has changed. With unsaved text Neovim would only offer to discard that.
---@param buffer integer
---@return boolean reloaded
function M.refresh(buffer)
  local version = vim.b[buffer].changedtick
  if not vim.bo[buffer].modified then
    vim.cmd.checktime(tostring(buffer))
  end
  return vim.b[buffer].changedtick ~= version
end

--- Before the write, the server merges in what changed on disk.
---@param buffer integer
function M.save(buffer)
  vim.api.nvim_buf_call(buffer, function()
    vim.cmd('silent update')
  end)
end

--- Applies an action. A buffer that was clean is saved, since an unsaved edit would only drift from the file.
---@param client vim.lsp.Client
---@param buffer integer
---@param action lsp.CodeAction
---@param always_saves? boolean
---@return boolean applied
function M.apply(client, buffer, action, always_saves)
  local was_clean = not vim.bo[buffer].modified
  local edit = action.edit
  -- The reload comes after the choice, or else the cursor could be on another item by then.
  if edit and M.refresh(buffer) then
    local _, resolved = server.ask(client, 'codeAction/resolve', action)
    edit = resolved and resolved.edit
    if not edit then
      return false
    end
  end
  if edit then
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
    if was_clean or always_saves then
      M.save(buffer)
    end
  end
  if action.command then
    client:exec_cmd(action.command, { bufnr = buffer })
  end
  return true
end

--- Why the actions at the cursor may be missing, after which a clean buffer catches up.
---@param buffer integer
---@param offered lsp.CodeAction[]
---@return string?
function M.explain_lag(buffer, offered)
  for _, action in ipairs(offered) do
    if action.data and action.data.id == 'merge-disk' then
      return M.refresh(buffer) and 'the file changed on disk and was reloaded'
        or 'the file changed on disk; merge that with the quick-fix'
    end
  end
end

return M
