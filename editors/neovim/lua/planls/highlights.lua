-- Colours for the server's tokens and the shared highlight query.
local server = require('planls.server')

local M = {}

local TOKEN_GROUPS = {
  planOpen = '@markup.list.unchecked',
  planActive = 'DiagnosticWarn',
  planDone = 'DiagnosticOk',
  planBlocked = 'DiagnosticError',
  planSkipped = 'Comment',
  planTag = 'Special',
  planClaim = 'DiagnosticWarn',
}

local namespace = vim.api.nvim_create_namespace('planls.highlights')

---@return vim.treesitter.Query
local function load_query()
  local path = vim.api.nvim_get_runtime_file('queries/planls/highlights.scm', false)[1]
  return vim.treesitter.query.parse('markdown', path and table.concat(vim.fn.readfile(path), '\n') or '')
end

--- The tree that Neovim's own highlighter keeps, so that a redraw never waits for a parse of ours.
---@param buffer integer
---@return TSTree?
local function tree_of(buffer)
  local parser = vim.b[buffer].ts_highlight and vim.treesitter.get_parser(buffer)
  return parser and parser:trees()[1]
end

--- Draws the query here rather than extending Markdown's own, which would colour every Markdown file.
function M.enable()
  for token, group in pairs(TOKEN_GROUPS) do
    vim.api.nvim_set_hl(0, '@lsp.type.' .. token, { link = group, default = true })
  end
  local query = load_query()
  vim.api.nvim_set_decoration_provider(namespace, {
    on_win = function(_, _, buffer, top, bottom)
      local tree = vim.bo[buffer].filetype == 'markdown' and server.of(buffer) and tree_of(buffer)
      if not tree then
        return false
      end
      for capture, node in query:iter_captures(tree:root(), buffer, top, bottom + 1) do
        local row, column, end_row, end_column = node:range()
        vim.api.nvim_buf_set_extmark(buffer, namespace, row, column, {
          end_row = end_row,
          end_col = end_column,
          hl_group = '@' .. query.captures[capture],
          -- Over Markdown's highlights, under the server's tokens.
          priority = vim.hl.priorities.treesitter + 1,
          ephemeral = true,
          strict = false,
        })
      end
    end,
  })
end

return M
