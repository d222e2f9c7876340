// What the program asks of JavaScript, beside files and Binaryen. src/machine.ts answers, or passes it on.
#pragma once

#include <cstddef>
#include <cstdint>

enum class XoInput : uint8_t { Line, Completion, Interruption, End, LineBeforePipe };

extern "C" {

// Null if the engine accepts the module, and otherwise its reason, from `malloc`.
char* xo_host_validate(const uint8_t* bytes, size_t size);
// The text format of a valid module, from `malloc`.
char* xo_host_disassemble(const uint8_t* bytes, size_t size);
// The text of a module that cmake/emscripten.cmake defers, from `malloc`.
char* xo_host_runtime_text(const char* path);
// Markdown as HTML, from `malloc`.
char* xo_host_render_markdown(const char* text);
size_t xo_host_count_graphemes(const char* bytes, size_t size);
// Says that an entry of the REPL is still running.
void xo_host_pulse();
// The descriptor of an empty file in memory.
int xo_host_temporary_file();
int xo_host_process_id();
// Runs a program and ends the process as it ends. Returns only to give the number of an error.
int xo_host_execute(char* const* words);
// Starts a program in the current directory, with some more variables. Gives 0, or the number of an error.
int xo_host_start(char* const* words, char* const* variables);
// Waits for what that program prints to either stream, and gives its size: 0 once the program has ended.
size_t xo_host_read(char* bytes, size_t size);
// Its exit status, or the negative of the signal that ended it.
int xo_host_status();
// What tells this build of the package from any other, from `malloc`.
char* xo_host_build();

// Only the command has the rest.

// As `xo_host_start`, for a program that shares this one's streams.
int xo_host_start_watched(char* const* words, char* const* variables);
// Waits that long, and says whether it has ended. If so, it sets the status.
int xo_host_watch(int milliseconds, int* status);
void xo_host_stop_watched();

// The system of a program on the virtual machine is in src/system.ts.

// The program's name and arguments, and the variables that it has beside those of the process.
void xo_host_open_system(char* const* words, char* const* variables, bool is_copy);
// The number of a function of runtime/native/, or -1.
int xo_host_find_function(const char* name);
// Of the four words, the first is replaced by the result.
void xo_host_call_function(int function, uint64_t* words);
[[noreturn]] void xo_host_exit(int status);

// The REPL's terminal is in src/prompt.ts.

void xo_host_open_terminal(const char* history_path);
void xo_host_prompt(const char* prompt);
// Gives an `XoInput`. The text, from `malloc`, is a line, or for a completion its part before the cursor.
int xo_host_wait_for_input(char** text);
// Answers a completion.
void xo_host_offer_words(size_t typed, char* const* words);
int xo_host_was_interrupted();
}
