-- Tells the server whether the user has moved on from a task, so that it shows the findings that waited for that.
local server = require('planls.server')

local M = {}

---@param buffer integer
function M.attach(buffer)
  local group = vim.api.nvim_create_augroup('planls.cursor', { clear = false })
  local last_line = vim.fn.line('.')
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd({ 'CursorMoved', 'CursorMovedI', 'BufLeave' }, {
    group = group,
    buffer = buffer,
    callback = function(event)
      local client, line = server.of(buffer), vim.fn.line('.')
      local has_moved = line ~= last_line
      last_line = line
      if not client then
        return
      elseif event.event == 'BufLeave' then
        client:notify('planls/cursor', vim.empty_dict())
      elseif has_moved then
        client:notify('planls/cursor', vim.lsp.util.make_position_params(0, client.offset_encoding))
      end
    end,
  })
  -- Neovim has just called this save a manual one, as it does any. In the midst of typing it is a plugin's.
  vim.api.nvim_create_autocmd('BufWritePre', {
    group = group,
    buffer = buffer,
    callback = function()
      local client = server.of(buffer)
      if client and vim.fn.mode():match('^[iR]') then
        client:notify('textDocument/willSave', {
          textDocument = { uri = vim.uri_from_bufnr(buffer) },
          reason = vim.lsp.protocol.TextDocumentSaveReason.AfterDelay,
        })
      end
    end,
  })
end

return M
