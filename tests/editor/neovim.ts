// Drives the language server through Neovim's own client, which does all the counting of lines and columns.
import { assertStatus, type Scratch } from "../runner/harness.ts";
import { compiler, execute } from "../runner/process.ts";

/** What a script can call. Each `say` adds one value to its result. */
const PRELUDE = String.raw`
vim.o.swapfile, vim.o.hidden = false, true
local said, versions = {}, {}
local id = vim.lsp.start({
  name = "xo", cmd = vim.json.decode(vim.env.SERVER), root_dir = vim.fn.getcwd(),
  flags = { debounce_text_changes = 0 },
  handlers = { ["textDocument/publishDiagnostics"] = function(fault, result, context)
    versions[result.uri] = result.version
    vim.lsp.diagnostic.on_publish_diagnostics(fault, result, context)
  end },
}, { attach = false })
local client = vim.lsp.get_client_by_id(id)
local function await(condition) assert(vim.wait(60000, condition, 2), "waited in vain") end
await(function() return client.initialized end)

function say(value) table.insert(said, value == nil and vim.NIL or value) end
function ask(method, extra)
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local answer = assert(client:request_sync(method, vim.tbl_extend("force", position, extra or {}), 60000, 0))
  return answer.err and answer.err.message or answer.result
end
-- The second answer comes after all that the first has caused.
function settle()
  await(function() return versions[vim.uri_from_bufnr(0)] == vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()] end)
  ask("textDocument/documentSymbol")
end
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  callback = function(event) vim.lsp.buf_attach_client(event.buf, id) end,
})
function open(file) vim.cmd.edit(vim.fn.fnameescape(file)) end
function text() return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n") .. "\n" end
-- Puts the cursor at the | in the first occurrence of the rest.
function at(marked)
  local before = text():sub(1, assert(text():find((marked:gsub("|", "", 1)), 1, true), marked) + marked:find("|", 1, true) - 2)
  local lines = vim.split(before, "\n")
  vim.o.virtualedit = "onemore"
  vim.api.nvim_win_set_cursor(0, { #lines, #lines[#lines] })
  return #lines - 1, #lines[#lines]
end
function replace(old, new)
  local line, column = at("|" .. old)
  vim.api.nvim_buf_set_text(0, line, column, line, column + #old, vim.split(new, "\n"))
end
function apply(edit) vim.lsp.util.apply_workspace_edit(edit, client.offset_encoding) end
local function shown(buffer, line, column, end_line, end_column)
  vim.fn.bufload(buffer)
  local covered = vim.api.nvim_buf_get_text(buffer, line, column, end_line, end_column, {})
  return vim.fs.basename(vim.api.nvim_buf_get_name(buffer)) .. ":" .. line + 1 .. " " .. table.concat(covered, "\n")
end
function places(locations)
  return vim.tbl_map(function(item)
    return shown(vim.fn.bufadd(item.filename), item.lnum - 1, item.col - 1, item.end_lnum - 1, item.end_col - 1)
  end, vim.lsp.util.locations_to_items(locations, client.offset_encoding))
end
function problems()
  settle()
  local all = vim.tbl_map(function(each)
    return shown(each.bufnr, each.lnum, each.col, each.end_lnum, each.end_col) .. ": " .. each.code
  end, vim.diagnostic.get())
  table.sort(all)
  return all
end
function fix(title)
  local range = vim.lsp.util.make_range_params(0, client.offset_encoding).range
  for _, action in ipairs(ask("textDocument/codeAction", { range = range, context = { diagnostics = {} } })) do
    if action.title == title then return apply(action.edit) end
  end
  error("no fix is called " .. title)
end
function rename(name)
  local edit = ask("textDocument/rename", { newName = name })
  if type(edit) == "string" then return say(edit) end
  apply(edit)
end
function finish()
  client:stop()
  await(function() return client:is_stopped() end)
  io.stdout:write(vim.json.encode(said))
end
`;

export async function inNeovim(scratch: Scratch, script: string, server = compiler): Promise<unknown[]> {
  scratch.write(".editor/script.lua", `${PRELUDE}\n${script}\nfinish()`);
  const home = scratch.path(".editor");
  const env = { SERVER: JSON.stringify([server, "lsp"]), XDG_CACHE_HOME: home, XDG_STATE_HOME: home };
  const words = ["--headless", "--clean", "-n", "-l", ".editor/script.lua"];
  const outcome = await execute("nvim", words, { cwd: scratch.directory, env });
  assertStatus(outcome, 0);
  return JSON.parse(outcome.stdout) as unknown[];
}
