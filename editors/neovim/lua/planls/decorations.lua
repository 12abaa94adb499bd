-- Inlay hints and code lenses, which Neovim leaves off until asked.
local M = {}

local FEATURES = { hints = vim.lsp.inlay_hint, lenses = vim.lsp.codelens }

---@param buffer integer
function M.attach(buffer)
  for name, feature in pairs(FEATURES) do
    if vim.g['planls_' .. name] ~= false and feature.enable then
      feature.enable(true, { bufnr = buffer })
    end
  end
end

--- Neovim's own handler keeps the old hints if it draws the screen before the new ones arrive.
---@param context lsp.HandlerContext
---@return vim.NIL
function M.refresh_hints(_, _, context)
  for buffer in pairs(vim.lsp.get_client_by_id(context.client_id).attached_buffers) do
    if vim.lsp.inlay_hint.is_enabled({ bufnr = buffer }) then
      vim.lsp.inlay_hint.enable(false, { bufnr = buffer })
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
    end
  end
  return vim.NIL
end

---@param name 'hints'|'lenses'
function M.toggle(name)
  local feature, filter = FEATURES[name], { bufnr = vim.api.nvim_get_current_buf() }
  feature.enable(not feature.is_enabled(filter), filter)
end

return M
