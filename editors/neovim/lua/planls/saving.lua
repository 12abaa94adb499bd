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

--- Renumbering reaches the plan's other files too.
---@param edit lsp.WorkspaceEdit
---@return integer[]
local function buffers_of(edit)
  local uris = vim.tbl_keys(edit.changes or {})
  for _, change in ipairs(edit.documentChanges or {}) do
    table.insert(uris, change.textDocument.uri)
  end
  return vim.tbl_map(vim.uri_to_bufnr, uris)
end

--- Applies an action. A buffer that was clean is saved, since an unsaved edit would only drift from the file.
---@param client vim.lsp.Client
---@param buffer integer
---@param action lsp.CodeAction
---@return boolean applied
function M.apply(client, buffer, action)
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
    local to_save = vim.tbl_filter(function(edited)
      return not vim.bo[edited].modified
    end, buffers_of(edit))
    vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding)
    for _, edited in ipairs(to_save) do
      M.save(edited)
    end
  end
  if action.command then
    client:exec_cmd(action.command, { bufnr = buffer })
  end
  return true
end

return M
