// What the program asks of JavaScript, beside files and Binaryen. src/machine.ts answers.
#pragma once

#include <cstddef>
#include <cstdint>

extern "C" {

// Null if the engine accepts the module, and otherwise its reason, from `malloc`.
char* xo_host_validate(const uint8_t* bytes, size_t size);
// The text format of a valid module, from `malloc`.
char* xo_host_disassemble(const uint8_t* bytes, size_t size);
// The descriptor of an empty file in memory.
int xo_host_temporary_file();
int xo_host_process_id();
// Runs a program and ends the process as it ends. Returns only to give the number of an error.
int xo_host_execute(char* const* words);
}
