-- Drives the server through Neovim's own client.
local PATIENCE = 60000

local function say(...)
  io.stdout:write(string.format(...), '\n')
end

local client = vim.lsp.get_client_by_id(vim.lsp.start_client({ cmd = { 'infimum', 'lsp' } }))
vim.lsp.buf_attach_client(0, client.id)
assert(vim.wait(PATIENCE, function() return client.initialized end))

local function ask(method, params)
  return client.request_sync('textDocument/' .. method, params, PATIENCE, 0).result
end

vim.api.nvim_win_set_cursor(0, { 7, 10 })
local cursor = vim.lsp.util.make_position_params()
say('hover: %s', vim.split(ask('hover', cursor).contents.value, '\n')[2])
local start = ask('definition', cursor).range.start
say('definition: %d:%d', start.line, start.character)

local action = ask('codeAction', vim.lsp.util.make_range_params())[1]
action = client.request_sync('codeAction/resolve', action, PATIENCE, 0).result
vim.bo.readonly = false
vim.lsp.util.apply_workspace_edit(action.edit, client.offset_encoding)
say('refined: %s', vim.fn.getline(2))

vim.api.nvim_buf_set_lines(0, 0, 0, true, { '"a.é"(%lost) : (i8) -> ()' })
assert(vim.wait(PATIENCE, function() return #vim.diagnostic.get(0) > 0 end))
local diagnostic = vim.diagnostic.get(0)[1]
say('diagnostic: %d:%d %s', diagnostic.lnum, diagnostic.col, diagnostic.message)
vim.cmd('qall!')
