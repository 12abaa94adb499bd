-- Which files the server is attached to. It says nothing about those that turn out not to be plans.
local M = {}

-- Lua patterns for the end of a lower-case path.
local PLAN_PATHS = {
  'tasks%.md',
  '/@?fix_plan%.md',
  '/checklist%.md',
  '/prd%.md',
  '/design%.md',
  '/decisions%.md',
  '/review%.md',
  '/release%-checklist%.md',
  '/retro%.md',
  '/spec%.md',
  '/adr/[^/]+%.md',
  '/%.ac/plans/.+%.md',
  '/%.turbo/.+%.md',
  '/%.kiro/specs/.+%.md',
  '/openspec/changes/.+%.md',
  '/specs/[^/]+/.+%.md',
  '/%.architext/.+%.md',
  '/roadmap%.json',
  '/plan%.json',
  '/architext%.json',
  '/%.ac/plans/[^/]+/checkpoint%.json',
  '/%.openspec%.yaml',
}

---@param path string
---@return boolean
function M.could_be_plan(path)
  local lower = vim.fs.normalize(path, { expand_env = false }):lower()
  for _, pattern in ipairs(PLAN_PATHS) do
    if lower:find(pattern .. '$') then
      return true
    end
  end
  -- A planls.toml can give any Markdown file a dialect.
  return vim.endswith(lower, '.md') and vim.fs.root(path, 'planls.toml') ~= nil
end

return M
