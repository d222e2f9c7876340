// Turns SQLite's values into bytes, and back.
#include "sqlite_values.h"

#include <string.h>

void xo_sql_put_tag(sqlite3_str* rows, enum XoSqlTag tag) {
  sqlite3_str_appendchar(rows, 1, (char)tag);
}

void xo_sql_put_integer(sqlite3_str* rows, int64_t number) {
  xo_sql_put_tag(rows, XoSqlInteger);
  sqlite3_str_append(rows, (const char*)&number, sizeof number);
}

static void put_float(sqlite3_str* rows, double number) {
  xo_sql_put_tag(rows, XoSqlFloat);
  sqlite3_str_append(rows, (const char*)&number, sizeof number);
}

static void put_bytes(sqlite3_str* rows, enum XoSqlTag tag, const void* bytes, int32_t size) {
  xo_sql_put_tag(rows, tag);
  sqlite3_str_append(rows, (const char*)&size, sizeof size);
  if (size > 0) sqlite3_str_append(rows, bytes, size);
}

void xo_sql_put_text(sqlite3_str* rows, const char* text) {
  if (text) {
    put_bytes(rows, XoSqlText, text, (int32_t)strlen(text));
  } else {
    xo_sql_put_tag(rows, XoSqlNull);
  }
}

static void put_column(sqlite3_str* rows, sqlite3_stmt* statement, int column) {
  const int type = sqlite3_column_type(statement, column);
  if (type == SQLITE_INTEGER) {
    xo_sql_put_integer(rows, sqlite3_column_int64(statement, column));
  } else if (type == SQLITE_FLOAT) {
    put_float(rows, sqlite3_column_double(statement, column));
  } else if (type == SQLITE_NULL) {
    xo_sql_put_tag(rows, XoSqlNull);
  } else {
    const bool is_text = type == SQLITE_TEXT;
    const void* bytes = is_text ? sqlite3_column_text(statement, column) : sqlite3_column_blob(statement, column);
    put_bytes(rows, is_text ? XoSqlText : XoSqlBlob, bytes, sqlite3_column_bytes(statement, column));
  }
}

void xo_sql_put_row(sqlite3_str* rows, sqlite3_stmt* statement) {
  for (int column = 0; column < sqlite3_column_count(statement); ++column) put_column(rows, statement, column);
  xo_sql_put_tag(rows, XoSqlEndOfRow);
}

static void take(const char** values, void* into, size_t size) {
  memcpy(into, *values, size);
  *values += size;
}

static int bind_next(sqlite3_stmt* statement, int index, const char** values) {
  const char tag = *(*values)++;
  if (tag == XoSqlNull) return sqlite3_bind_null(statement, index);
  if (tag == XoSqlInteger) {
    int64_t number = 0;
    take(values, &number, sizeof number);
    return sqlite3_bind_int64(statement, index, number);
  }
  if (tag == XoSqlFloat) {
    double number = 0;
    take(values, &number, sizeof number);
    return sqlite3_bind_double(statement, index, number);
  }
  uint32_t size = 0;
  take(values, &size, sizeof size);
  const char* bytes = *values;
  *values += size;
  return tag == XoSqlText ? sqlite3_bind_text64(statement, index, bytes, size, SQLITE_TRANSIENT, SQLITE_UTF8)
                          : sqlite3_bind_blob64(statement, index, bytes, size, SQLITE_TRANSIENT);
}

int xo_sql_bind(sqlite3_stmt* statement, const char* values, size_t size) {
  const char* end = values + size;
  int code = SQLITE_OK;
  for (int index = 1; values < end && code == SQLITE_OK; ++index) code = bind_next(statement, index, &values);
  return code;
}
