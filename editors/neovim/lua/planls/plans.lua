-- All plans at once: the quickfix list, and the task to go on with.
local server = require('planls.server')

local M = {}

---@class planls.Task
---@field label string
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
---@field group 'current'|'idle'|'finished'
---@field room integer
---@field step? { title: string }
---@field nextTask? lsp.Location
---@field [string] { tasks: planls.Task[], more: integer }

---@class planls.Need
---@field plan string
---@field message string
---@field advice string
---@field command string
---@field location lsp.Location

---@class planls.Answer
---@field attention { entries: planls.Need[], more: integer }
---@field atWork { entries: { plan: string, who: string, task: planls.Task }[], more: integer }
---@field plans planls.Plan[]
---@field folded? string
---@field more integer
---@field errors string[]

--- `all` is the list of every plan, and the others are lists of tasks.
M.LISTS = { 'active', 'ready', 'blocked', 'waiting', 'all' }

--- Of the tasks in one list of a plan: few at a glance, and more where that list is asked for.
local FEW, MANY = 3, 1000

---@param client vim.lsp.Client
---@param limit integer
---@return planls.Answer?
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
  if plan.room > 0 then
    table.insert(parts, ('room for %d %s'):format(plan.room, plan.room == 1 and 'agent' or 'agents'))
  end
  if present(plan.step) then
    table.insert(parts, 'next: ' .. plan.step.title)
  end
  local uri = present(plan.uri)
  -- Not valid, so that `:cnext` goes from task to task.
  return { filename = uri and vim.uri_to_fname(uri), module = plan.name, text = table.concat(parts, ' · '), valid = 0 }
end

---@param plan string the plan's name
---@param location lsp.Location
---@param text string
---@return vim.quickfix.entry
local function entry(plan, location, text)
  return { filename = vim.uri_to_fname(location.uri), module = plan, lnum = location.range.start.line + 1, text = text }
end

---@param items vim.quickfix.entry[]
---@param count integer
---@param what string
local function add_rest(items, count, what)
  if count > 0 then
    table.insert(items, { text = ('and %d more %s'):format(count, what) })
  end
end

---@param items vim.quickfix.entry[]
---@param plan planls.Plan
---@param list string
local function add_plan(items, plan, list)
  table.insert(items, heading(plan))
  for _, task in ipairs(plan[list].tasks) do
    local holder = present(task.owner)
    if holder and present(task.branch) then
      holder = ('%s, on branch %s'):format(holder, task.branch)
    end
    local remark = present(task.remark) or holder
    local text = ('%s: %s'):format(list, task.label)
    table.insert(items, entry(plan.name, task.location, remark and ('%s (%s)'):format(text, remark) or text))
  end
  add_rest(items, plan[list].more, list)
end

--- What `planls status` shows, in its order.
---@param answer planls.Answer
---@return vim.quickfix.entry[]
local function overview(answer)
  local items = {}
  for _, need in ipairs(answer.attention.entries) do
    local text = ('needs you: %s. %s `%s`'):format(need.message, need.advice, need.command)
    table.insert(items, entry(need.plan, need.location, text))
  end
  add_rest(items, answer.attention.more, 'that need you')
  for _, worker in ipairs(answer.atWork.entries) do
    local text = ('in progress: %s (%s)'):format(worker.task.label, worker.who)
    table.insert(items, entry(worker.plan, worker.task.location, text))
  end
  add_rest(items, answer.atWork.more, 'in progress')
  for _, plan in ipairs(answer.plans) do
    if plan.group == 'current' or #answer.plans == 1 then
      add_plan(items, plan, 'ready')
    end
  end
  if present(answer.folded) and #answer.plans > 1 then
    table.insert(items, { text = ('%s; `:Planls list all` shows them'):format(answer.folded) })
  end
  return items
end

---@param answer planls.Answer
---@param list string one of `M.LISTS`
---@return vim.quickfix.entry[]
local function one_list(answer, list)
  local items = {}
  for _, plan in ipairs(answer.plans) do
    if list == 'all' then
      table.insert(items, heading(plan))
    elseif #plan[list].tasks > 0 then
      add_plan(items, plan, list)
    end
  end
  return items
end

---@param client vim.lsp.Client
---@param list? string one of `M.LISTS`
function M.list(client, list)
  if list and not vim.list_contains(M.LISTS, list) then
    local names = table.concat(M.LISTS, ', ')
    return server.say(('there is no list "%s"; use one of %s'):format(list, names), vim.log.levels.ERROR)
  end
  local answer = ask(client, list and MANY or FEW)
  if not answer then
    return
  end
  local items = list and one_list(answer, list) or overview(answer)
  add_rest(items, answer.more, 'plans')
  for _, failure in ipairs(answer.errors) do
    table.insert(items, { text = failure })
  end
  if #items == 0 then
    return server.say(#answer.plans > 0 and ('no task is %s'):format(list) or 'there is no plan here')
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
