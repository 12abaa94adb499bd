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

---@param name 'hints'|'lenses'
function M.toggle(name)
  local feature, filter = FEATURES[name], { bufnr = vim.api.nvim_get_current_buf() }
  feature.enable(not feature.is_enabled(filter), filter)
end

return M
