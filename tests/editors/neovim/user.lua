-- What a user does and sees.
local M = {}

---@type string[]
local messages = {}
vim.notify = function(message)
  table.insert(messages, message)
end

---@param wanted string
---@param get fun(): string
function M.sees(wanted, get)
  local found = vim.wait(30000, function()
    return get():find(wanted, 1, true) ~= nil
  end, 20)
  assert(found, ('expected %q in:\n%s\nmessages:\n%s'):format(wanted, get(), M.messages()))
end

---@return string
function M.messages()
  return table.concat(messages, '\n')
end

---@param buffer? integer
---@return string
function M.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

---@return string
function M.saved()
  return table.concat(vim.fn.readfile(vim.api.nvim_buf_get_name(0)), '\n')
end

---@return string # each finding with the text under its squiggle
function M.findings()
  local lines = vim.tbl_map(function(found)
    local under = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
    return ('<%s> %s: %s'):format(table.concat(under, '\n'), found.code, found.message)
  end, vim.diagnostic.get(0))
  return table.concat(lines, '\n')
end

---@return string
function M.clients()
  return #vim.lsp.get_clients({ bufnr = 0, name = 'planls' }) > 0 and 'attached' or 'none'
end

---@param path string
function M.opens(path)
  vim.cmd.edit(vim.fn.fnameescape(path))
  M.sees('attached', M.clients)
end

---@param text string
function M.goes_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search([[\V]] .. text, 'c') > 0, 'no ' .. text)
end

---@param keys string
function M.types(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

---@param wanted string[]
function M.reads_in_hover(wanted)
  M.types('K')
  for _, text in ipairs(wanted) do
    M.sees(text, function()
      local window = vim.b.lsp_floating_preview
      local markdown = window and M.text(vim.api.nvim_win_get_buf(window)) or ''
      -- The window conceals these marks.
      return (markdown:gsub('%*%*', ''):gsub('`', ''))
    end)
  end
  vim.api.nvim_win_close(vim.b.lsp_floating_preview, true)
end

--- Answers the next menu with the entry that begins with `title`, or dismisses it.
---@param title? string
function M.will_pick(title)
  vim.ui.select = function(items, options, choose)
    table.insert(messages, 'menu: ' .. table.concat(vim.tbl_map(options.format_item, items), ' | '))
    choose(vim.iter(items):find(function(item)
      return title ~= nil and vim.startswith(options.format_item(item), title)
    end))
  end
end

---@param title string
function M.applies(title)
  M.will_pick(title)
  M.types('gra')
end

return M
