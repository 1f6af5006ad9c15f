-- Run by neovim.rs, which checks what this prints: the diagnostic, and the text at the end.

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), "timed out waiting for " .. what)
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function session()
  vim.cmd("edit unsaved.ll")
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { "define i32 @f(i32 %n) {", "  ret i32 %oops", "}" })
  local start = vim.lsp.start or vim.lsp.start_client
  vim.lsp.buf_attach_client(0, start({ name = "irlens", cmd = { vim.env.IRLENS, "lsp" } }))

  await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
  for _, it in ipairs(vim.diagnostic.get(0)) do
    io.stdout:write(("%d:%d %s\n"):format(it.lnum + 1, it.col + 1, it.code))
  end

  vim.cmd("normal! 2G$ciwn")
  await("the diagnostic to go", function() return #vim.diagnostic.get(0) == 0 end)

  vim.lsp.buf.rename("count")
  await("the new name", function() return lines()[2]:find("count") ~= nil end)
  io.stdout:write(table.concat(lines(), "\n"), "\n")
end

local passed, why = pcall(session)
io.stderr:write(why or "")
vim.cmd(passed and "qall!" or "cquit!")
