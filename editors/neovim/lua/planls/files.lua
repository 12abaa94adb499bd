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

return M
