-- Runs the case named by $CASE and quits.
package.path = vim.env.LUA .. '/?.lua;' .. package.path

-- Scheduled, so that start-up is over as it would be for a user.
vim.schedule(function()
  local passed, failure = xpcall(function()
    require('cases')[vim.env.CASE]()
    local said = vim.fn.execute('messages')
    assert(not said:find('stack traceback'), said)
  end, debug.traceback)
  if passed then
    -- A Neovim that is quitting dies of SIGPIPE if it still writes to a server that has ended.
    for _, client in ipairs(vim.lsp.get_clients()) do
      client:stop()
    end
    vim.wait(10000, function()
      return #vim.lsp.get_clients() == 0
    end, 10)
    io.write('passed\n')
    vim.cmd('qall!')
  else
    print(failure)
    vim.cmd('cquit!')
  end
end)
