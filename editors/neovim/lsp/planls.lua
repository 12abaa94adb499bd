local pipeline = require('planls.pipeline')

---@type vim.lsp.Config
return {
  cmd = { 'planls', 'lsp' },
  filetypes = { 'markdown', 'json', 'jsonc', 'yaml' },
  -- Not calling back keeps the server off other Markdown, JSON and YAML.
  root_dir = function(buffer, attach)
    local path = vim.api.nvim_buf_get_name(buffer)
    if require('planls.files').could_be_plan(path) then
      attach(vim.fs.root(path, require('planls.server').ROOT_MARKERS))
    end
  end,
  handlers = { ['workspace/inlayHint/refresh'] = require('planls.decorations').refresh_hints },
  -- These need the file on disk, so a code action gets the same save and reload as `:Planls`.
  commands = {
    ['planls.tidy'] = pipeline.handle,
    ['planls.sync'] = pipeline.handle,
    ['planls.archive'] = pipeline.handle,
    ['planls.record'] = pipeline.after_edit,
  },
}
