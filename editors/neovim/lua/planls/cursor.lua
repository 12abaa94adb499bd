-- Tells the server when the cursor changes its line, so that it shows the findings that waited for that.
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
      if not client or not vim.bo[buffer].modified then
        return
      elseif event.event == 'BufLeave' then
        client:notify('planls/cursor', vim.empty_dict())
      elseif has_moved then
        client:notify('planls/cursor', vim.lsp.util.make_position_params(0, client.offset_encoding))
      end
    end,
  })
end

return M
