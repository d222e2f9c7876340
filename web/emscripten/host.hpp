// What the program asks of JavaScript, beside files and Binaryen. src/machine.ts answers.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

// Null if the engine accepts the module, and otherwise its reason, from `malloc`.
char* xo_host_validate(const uint8_t* bytes, size_t size);
// The text format of a valid module, from `malloc`.
char* xo_host_disassemble(const uint8_t* bytes, size_t size);
// The text of a module that cmake/emscripten.cmake defers, from `malloc`.
char* xo_host_runtime_text(const char* path);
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
}
