-- Asking the server, and telling the user.
local M = {}

local TIMEOUT_MS = 5000

M.ROOT_MARKERS = { '.git', 'planls.toml' }

---@param message string
---@param level? integer
function M.say(message, level)
  vim.notify('planls: ' .. message:gsub('^planls: ', ''), level)
end

--- The server's refusals are written for the user, and its other errors are not.
---@param failure? lsp.ResponseError
local function tell(failure)
  if failure and failure.code == vim.lsp.protocol.ErrorCodes.InvalidParams then
    M.say(failure.message, vim.log.levels.WARN)
  else
    M.say('the server could not do that; try again, or see :checkhealth planls', vim.log.levels.ERROR)
  end
end

local is_wrapped = {}
local REFUSABLE = { 'textDocument/prepareRename', 'textDocument/rename', 'workspace/executeCommand' }

--- Neovim would show a refusal with the name of the request or the number of the error, and has no hook for that.
---@param client vim.lsp.Client
function M.refuse_plainly(client)
  if is_wrapped[client.id] then
    return
  end
  is_wrapped[client.id] = true
  local request = client.request
  ---@diagnostic disable-next-line: duplicate-set-field
  client.request = function(self, method, params, handler, buffer)
    if not vim.list_contains(REFUSABLE, method) then
      return request(self, method, params, handler, buffer)
    end
    handler = handler or client.handlers[method] or vim.lsp.handlers[method]
    return request(self, method, params, function(failure, ...)
      if failure then
        return tell(failure)
      end
      return handler(failure, ...)
    end, buffer)
  end
end

---@param buffer integer
---@return vim.lsp.Client?
function M.of(buffer)
  return vim.lsp.get_clients({ bufnr = buffer, name = 'planls' })[1]
end

---@return string? # what to tell the user
function M.missing_binary()
  local command = vim.lsp.config.planls.cmd
  if type(command) == 'table' and vim.fn.executable(command[1]) == 0 then
    return ('`%s` was not found; see :checkhealth planls'):format(command[1])
  end
  return nil
end

---@param client vim.lsp.Client
---@return boolean
function M.is_too_old(client)
  return not vim.tbl_get(client.server_capabilities, 'experimental', 'attention')
end

--- Starts one if none runs there.
---@return vim.lsp.Client?
function M.of_current_folder()
  if M.missing_binary() then
    return nil
  end
  local config = vim.deepcopy(vim.lsp.config.planls)
  config.root_dir = vim.fs.root(vim.fn.getcwd(), M.ROOT_MARKERS)
  local id = vim.lsp.start(config, { attach = false })
  local client = id and vim.lsp.get_client_by_id(id)
  local has_started = client and vim.wait(TIMEOUT_MS, function()
    return client.initialized
  end, 10)
  return has_started and client or nil
end

--- Outside a project the server knows only the open files, until it is given the current folder.
---@param client vim.lsp.Client
function M.widen_to_current_folder(client)
  if not client.root_dir then
    local folders = { { uri = vim.uri_from_fname(vim.fn.getcwd()), name = vim.fn.getcwd() } }
    client:notify('workspace/didChangeWorkspaceFolders', { event = { removed = folders, added = folders } })
  end
end

--- Waits for the answer, so that `:Planls done | write` saves the edit.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@return boolean answered
---@return any result
function M.ask(client, method, params)
  local response = client:request_sync(method, params, TIMEOUT_MS, 0)
  if not response or response.err then
    tell(response and response.err)
    return false
  end
  return true, response.result
end

return M
