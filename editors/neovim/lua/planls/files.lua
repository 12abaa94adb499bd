-- Which files the server is attached to. It says nothing about those that turn out not to be plans.
local M = {}

local PLAN_PATHS = vim.tbl_map(vim.glob.to_lpeg, require('planls.paths'))

---@param path string
---@return boolean
function M.could_be_plan(path)
  local lower = vim.fs.normalize(path, { expand_env = false }):lower()
  for _, pattern in ipairs(PLAN_PATHS) do
    if pattern:match(lower) then
      return true
    end
  end
  -- A planls.toml can give any Markdown file a dialect.
  return vim.endswith(lower, '.md') and vim.fs.root(path, 'planls.toml') ~= nil
end

--- A guess for when there is no server to ask: a plan's name, and a task in it.
---@param buffer integer
---@return boolean
function M.looks_like_plan(buffer)
  if not M.could_be_plan(vim.api.nvim_buf_get_name(buffer)) then
    return false
  end
  return vim.iter(vim.api.nvim_buf_get_lines(buffer, 0, -1, true)):any(function(line)
    return line:find('^%s*[-*+] %[.%]') ~= nil
  end)
end

return M
