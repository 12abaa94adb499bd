-- Tells the server of an undo. By its text alone, the undo of a reload looks like an edit by hand.
local server = require('planls.server')

local M = {}

---@param buffer integer
function M.attach(buffer)
  local group = vim.api.nvim_create_augroup('planls.undo', { clear = false })
  vim.api.nvim_clear_autocmds({ group = group, buffer = buffer })
  vim.api.nvim_create_autocmd('TextChanged', {
    group = group,
    buffer = buffer,
    callback = function()
      local client, tree = server.of(buffer), vim.fn.undotree(buffer)
      if client and tree.seq_cur < tree.seq_last then
        client:notify('planls/undo', { textDocument = vim.lsp.util.make_text_document_params(buffer) })
      end
    end,
  })
end

return M
