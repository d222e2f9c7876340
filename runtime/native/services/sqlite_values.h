// What the service `sqlite` takes and gives: rows of values, each a tag and then its bytes.
#pragma once

#include <sqlite3.h>
#include <stddef.h>
#include <stdint.h>

// Numbers have eight bytes. A text or a blob has four for its size. A notice is a row that tells of a change.
enum XoSqlTag { XoSqlNull, XoSqlInteger, XoSqlFloat, XoSqlText, XoSqlBlob, XoSqlEndOfRow, XoSqlEndOfNotice };

void xo_sql_put_tag(sqlite3_str* rows, enum XoSqlTag tag);
void xo_sql_put_integer(sqlite3_str* rows, int64_t number);
// A null pointer is NULL.
void xo_sql_put_text(sqlite3_str* rows, const char* text);
void xo_sql_put_row(sqlite3_str* rows, sqlite3_stmt* statement);

// Binds the values to the parameters, in order. Gives SQLite's code.
int xo_sql_bind(sqlite3_stmt* statement, const char* values, size_t size);
