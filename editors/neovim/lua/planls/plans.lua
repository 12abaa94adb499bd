-- All plans at once: the quickfix list, and the task to go on with.
local server = require('planls.server')

local M = {}

---@class planls.Task
---@field id? string
---@field title string
---@field owner? string
---@field branch? string
---@field remark? string
---@field location lsp.Location

---@class planls.Plan
---@field name string
---@field uri? string
---@field stage string
---@field reason string
---@field done integer
---@field total integer
---@field hasWork boolean
---@field step? { title: string }
---@field nextTask? lsp.Location
---@field [string] { tasks: planls.Task[], more: integer }

M.LISTS = { 'active', 'ready', 'blocked', 'waiting' }

local USUAL_LISTS = { 'active', 'ready', 'blocked' }
--- Of the tasks in one list of a plan: few at a glance, and more where that list is asked for.
local FEW, MANY = 5, 1000

---@param client vim.lsp.Client
---@param limit integer
---@return { plans: planls.Plan[], more: integer, errors: string[] }?
local function ask(client, limit)
  server.widen_to_current_folder(client)
  local _, answer = server.ask(client, 'planls/plans', { limit = limit })
  return answer
end

--- A null may arrive as `vim.NIL`, which is true.
---@generic T
---@param value T
---@return T?
local function present(value)
  if value == vim.NIL then
    return nil
  end
  return value
end

---@param plan planls.Plan
---@return vim.quickfix.entry
local function heading(plan)
  local parts = { plan.stage }
  if plan.total > 0 then
    table.insert(parts, ('%d/%d done'):format(plan.done, plan.total))
  end
  if present(plan.step) then
    table.insert(parts, 'next: ' .. plan.step.title)
  end
  local uri = present(plan.uri)
  -- Not valid, so that `:cnext` goes from task to task.
  return { filename = uri and vim.uri_to_fname(uri), module = plan.name, text = table.concat(parts, ' · '), valid = 0 }
end

---@param plan planls.Plan
---@param list string
---@param task planls.Task
---@return vim.quickfix.entry
local function entry(plan, list, task)
  local text = ('%s: %s'):format(list, present(task.id) and task.id .. ' ' .. task.title or task.title)
  local holder = present(task.owner)
  if holder and present(task.branch) then
    holder = ('%s, on branch %s'):format(holder, task.branch)
  end
  local remark = present(task.remark) or holder
  return {
    filename = vim.uri_to_fname(task.location.uri),
    module = plan.name,
    lnum = task.location.range.start.line + 1,
    text = remark and ('%s (%s)'):format(text, remark) or text,
  }
end

---@param plan planls.Plan
---@param lists string[]
---@return vim.quickfix.entry[]
local function entries(plan, lists)
  local found = {}
  for _, list in ipairs(lists) do
    for _, task in ipairs(plan[list].tasks) do
      table.insert(found, entry(plan, list, task))
    end
    if plan[list].more > 0 then
      table.insert(found, { module = plan.name, text = ('and %d more %s'):format(plan[list].more, list) })
    end
  end
  return found
end

---@param client vim.lsp.Client
---@param list? string one of `M.LISTS`
function M.list(client, list)
  if list and not vim.list_contains(M.LISTS, list) then
    return server.say(('no list "%s"; use %s'):format(list, table.concat(M.LISTS, ', ')), vim.log.levels.ERROR)
  end
  local answer = ask(client, list and MANY or FEW)
  if not answer then
    return
  end
  local items = {}
  for _, plan in ipairs(answer.plans) do
    local own = entries(plan, list and { list } or USUAL_LISTS)
    if #own > 0 or not list then
      table.insert(items, heading(plan))
      vim.list_extend(items, own)
    end
  end
  if answer.more > 0 then
    table.insert(items, { text = ('and %d more plans'):format(answer.more) })
  end
  for _, failure in ipairs(answer.errors) do
    table.insert(items, { text = failure })
  end
  if #items == 0 then
    return server.say(list and ('no task is ' .. list) or 'there is no plan here')
  end
  vim.fn.setqflist({}, ' ', { title = 'Plans', items = items })
  vim.cmd('botright copen')
end

--- Goes to the task of the best plan that has one.
---@param client vim.lsp.Client
---@param reason? string why the buffer's own plan has none
function M.go_to_next(client, reason)
  local answer = ask(client, 0)
  if not answer then
    return
  end
  for _, plan in ipairs(answer.plans) do
    if present(plan.nextTask) then
      vim.lsp.util.show_document(plan.nextTask, client.offset_encoding, { focus = true })
      return server.say('going on with ' .. plan.name)
    end
  end
  local best = answer.plans[1]
  server.say('no task can start now — ' .. (reason or best and best.reason or 'there is no plan here'))
end

return M
