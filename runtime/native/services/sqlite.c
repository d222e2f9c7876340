// SQLite's connections and statements. A step may be long, so each connection has a thread for them.
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#include "../errors.h"
#include "request.h"
#include "services.h"
#include "sqlite_values.h"

// It is new in SQLite 3.38.
#pragma weak sqlite3_error_offset

static constexpr int batch_size = 32768;
static constexpr int instructions_between_checks = 10000;
static constexpr long second = 1000000000;
// Most statements are done within this many nanoseconds, and then need no second request.
static constexpr long moment = 1000000;

// A handle is the address of either of these, which their first field tells apart.
struct Connection {
  bool is_statement;
  sqlite3* database;
  pthread_t worker;
  bool met_lock;
  // It guards the rest. While a statement is `running`, only the worker uses the database.
  pthread_mutex_t lock;
  pthread_cond_t change;
  struct Statement* running;
  struct Statement* discarded;
  bool is_closing;
};

struct Statement {
  bool is_statement;
  struct Connection* connection;
  sqlite3_stmt* compiled;
  // The batch that has yet to be fetched, and the code that it ended with.
  sqlite3_str* rows;
  int code;
  atomic_bool is_discarded;
  struct Statement* next_discarded;
};

static int64_t answer(struct XoRequest* request, sqlite3_str* rows, int code) {
  const bool is_whole = sqlite3_str_errcode(rows) == SQLITE_OK;
  if (is_whole) xo_answer(request, sqlite3_str_value(rows), sqlite3_str_length(rows));
  sqlite3_free(sqlite3_str_finish(rows));
  return is_whole ? code : xo_error(ENOMEM);
}

static void put_error(sqlite3_str* rows, const struct Connection* connection, int code) {
  xo_sql_put_text(rows, sqlite3_errmsg(connection->database));
  xo_sql_put_text(rows, sqlite3_errstr(code));
  xo_sql_put_integer(rows, sqlite3_error_offset ? sqlite3_error_offset(connection->database) : -1);
  xo_sql_put_integer(rows, connection->met_lock && (code & 0xFF) == SQLITE_BUSY);
  xo_sql_put_tag(rows, XoSqlEndOfRow);
}

static int64_t answer_error(struct XoRequest* request, const struct Connection* connection, int code) {
  sqlite3_str* rows = sqlite3_str_new(nullptr);
  put_error(rows, connection, code);
  return answer(request, rows, code);
}

static int64_t answer_numbers(struct XoRequest* request, const int64_t* numbers, size_t count) {
  sqlite3_str* rows = sqlite3_str_new(nullptr);
  for (size_t index = 0; index < count; ++index) xo_sql_put_integer(rows, numbers[index]);
  xo_sql_put_tag(rows, XoSqlEndOfRow);
  return answer(request, rows, SQLITE_OK);
}

// SQLite calls it unless to wait could be a deadlock. The waiting is the program's to do.
static int note_lock(void* connection, int) {
  ((struct Connection*)connection)->met_lock = true;
  return 0;
}

// A pragma may have replaced the handler.
static void watch_locks(struct Connection* connection) {
  connection->met_lock = false;
  sqlite3_busy_handler(connection->database, note_lock, connection);
}

// To interrupt one that writes would undo the whole transaction, which may be another process's.
static int is_unwanted(void* argument) {
  const struct Statement* statement = argument;
  return statement->is_discarded && sqlite3_stmt_readonly(statement->compiled);
}

static void note_change(void* rows, int action, const char* database, const char* table, sqlite3_int64 row) {
  xo_sql_put_integer(rows, action);
  xo_sql_put_text(rows, database);
  xo_sql_put_text(rows, table);
  xo_sql_put_integer(rows, row);
  xo_sql_put_tag(rows, XoSqlEndOfNotice);
}

static void run_batch(struct Statement* statement) {
  struct Connection* connection = statement->connection;
  watch_locks(connection);
  sqlite3_progress_handler(connection->database, instructions_between_checks, is_unwanted, statement);
  do {
    statement->code = sqlite3_step(statement->compiled);
    if (statement->code != SQLITE_ROW) break;
    xo_sql_put_row(statement->rows, statement->compiled);
  } while (sqlite3_str_length(statement->rows) < batch_size && sqlite3_str_errcode(statement->rows) == SQLITE_OK);
  if (statement->code != SQLITE_ROW && statement->code != SQLITE_DONE)
    put_error(statement->rows, connection, statement->code);
  if (statement->code != SQLITE_ROW) sqlite3_reset(statement->compiled);
  sqlite3_progress_handler(connection->database, 0, nullptr, nullptr);
  sqlite3_update_hook(connection->database, nullptr, nullptr);
}

static void free_discarded(struct Connection* connection) {
  while (connection->discarded) {
    struct Statement* statement = connection->discarded;
    connection->discarded = statement->next_discarded;
    sqlite3_finalize(statement->compiled);
    sqlite3_free(sqlite3_str_finish(statement->rows));
    free(statement);
  }
}

static void* work(void* argument) {
  struct Connection* connection = argument;
  pthread_mutex_lock(&connection->lock);
  while (connection->running || !connection->is_closing) {
    if (!connection->running) {
      pthread_cond_wait(&connection->change, &connection->lock);
      continue;
    }
    pthread_mutex_unlock(&connection->lock);
    run_batch(connection->running);
    pthread_mutex_lock(&connection->lock);
    connection->running = nullptr;
    free_discarded(connection);
    pthread_cond_signal(&connection->change);
  }
  pthread_mutex_unlock(&connection->lock);
  return nullptr;
}

// Signals are for the program's own threads.
static bool start_worker(struct Connection* connection) {
  pthread_condattr_t settings;
  pthread_condattr_init(&settings);
  pthread_condattr_setclock(&settings, CLOCK_MONOTONIC);
  pthread_cond_init(&connection->change, &settings);
  pthread_condattr_destroy(&settings);
  pthread_mutex_init(&connection->lock, nullptr);
  sigset_t all;
  sigset_t earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &earlier);
  const int error = pthread_create(&connection->worker, nullptr, work, connection);
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  return error == 0;
}

static struct Statement* running_on(struct Connection* connection) {
  pthread_mutex_lock(&connection->lock);
  struct Statement* running = connection->running;
  pthread_mutex_unlock(&connection->lock);
  return running;
}

static int64_t open_connection(struct XoRequest* request) {
  struct Connection* connection = calloc(1, sizeof *connection);
  if (!connection) return xo_error(ENOMEM);
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI;
  const int code = sqlite3_open_v2(xo_next_text(request), &connection->database, flags, nullptr);
  if (code != SQLITE_OK || !start_worker(connection)) {
    const int64_t result = code != SQLITE_OK ? answer_error(request, connection, code) : xo_error(ENOMEM);
    sqlite3_close(connection->database);
    free(connection);
    return result;
  }
  sqlite3_extended_result_codes(connection->database, 1);
  sqlite3_db_config(connection->database, SQLITE_DBCONFIG_DQS_DML, 0, nullptr);
  sqlite3_db_config(connection->database, SQLITE_DBCONFIG_DQS_DDL, 0, nullptr);
  return answer_numbers(request, (int64_t[]){(int64_t)connection}, 1);
}

static void put_texts(sqlite3_str* rows, sqlite3_stmt* compiled, const char* (*text)(sqlite3_stmt*, int), int first,
                      int count) {
  for (int index = 0; index < count; ++index) xo_sql_put_text(rows, text(compiled, first + index));
  xo_sql_put_tag(rows, XoSqlEndOfRow);
}

static int64_t describe(struct XoRequest* request, struct Statement* statement, int64_t length) {
  sqlite3_stmt* compiled = statement->compiled;
  sqlite3_str* rows = sqlite3_str_new(nullptr);
  xo_sql_put_integer(rows, (int64_t)statement);
  xo_sql_put_integer(rows, length);
  xo_sql_put_tag(rows, XoSqlEndOfRow);
  put_texts(rows, compiled, sqlite3_bind_parameter_name, 1, sqlite3_bind_parameter_count(compiled));
  put_texts(rows, compiled, sqlite3_column_name, 0, sqlite3_column_count(compiled));
  put_texts(rows, compiled, sqlite3_column_decltype, 0, sqlite3_column_count(compiled));
  return answer(request, rows, SQLITE_OK);
}

static int64_t prepare(struct XoRequest* request) {
  struct Connection* connection = (struct Connection*)request->handle;
  if (running_on(connection)) return xo_error(EAGAIN);
  struct Statement* statement = malloc(sizeof *statement);
  if (!statement) return xo_error(ENOMEM);
  *statement = (struct Statement){.is_statement = true, .connection = connection};
  watch_locks(connection);
  const char* tail = nullptr;
  const int code = sqlite3_prepare_v3(connection->database, request->size > 0 ? request->input : "", (int)request->size,
                                      request->number, &statement->compiled, &tail);
  if (statement->compiled) return describe(request, statement, tail - request->input);
  free(statement);
  return code == SQLITE_OK ? SQLITE_DONE : answer_error(request, connection, code);
}

static void run_for_a_moment(struct Statement* statement) {
  struct Connection* connection = statement->connection;
  struct timespec end;
  clock_gettime(CLOCK_MONOTONIC, &end);
  end = (struct timespec){end.tv_sec + (end.tv_nsec + moment) / second, (end.tv_nsec + moment) % second};
  pthread_mutex_lock(&connection->lock);
  connection->running = statement;
  pthread_cond_signal(&connection->change);
  while (connection->running && pthread_cond_timedwait(&connection->change, &connection->lock, &end) == 0) continue;
  pthread_mutex_unlock(&connection->lock);
}

static int64_t fetch(struct XoRequest* request) {
  struct Statement* statement = (struct Statement*)request->handle;
  struct Connection* connection = statement->connection;
  if (!statement->rows) {
    if (running_on(connection)) return xo_error(EAGAIN);
    const bool is_first = !sqlite3_stmt_busy(statement->compiled);
    const int code = is_first ? xo_sql_bind(statement->compiled, request->input, request->size) : SQLITE_OK;
    if (code != SQLITE_OK) return answer_error(request, connection, code);
    statement->rows = sqlite3_str_new(nullptr);
    if (request->number) sqlite3_update_hook(connection->database, note_change, statement->rows);
    run_for_a_moment(statement);
  }
  if (running_on(connection) == statement) return xo_error(EAGAIN);
  sqlite3_str* rows = statement->rows;
  statement->rows = nullptr;
  return answer(request, rows, statement->code);
}

static int64_t facts(struct XoRequest* request) {
  struct Connection* connection = (struct Connection*)request->handle;
  if (running_on(connection)) return xo_error(EAGAIN);
  sqlite3* database = connection->database;
  const int64_t all[] = {sqlite3_changes(database), sqlite3_last_insert_rowid(database),
                         sqlite3_get_autocommit(database)};
  return answer_numbers(request, all, 3);
}

static int64_t interrupt(struct XoRequest* request) {
  sqlite3_interrupt(((struct Connection*)request->handle)->database);
  return answer_numbers(request, nullptr, 0);
}

static int64_t status(struct XoRequest* request) {
  sqlite3_int64 used = 0;
  sqlite3_int64 most = 0;
  const int code = sqlite3_status64((int)(request->number / 2), &used, &most, (int)(request->number % 2));
  return code == SQLITE_OK ? answer_numbers(request, (int64_t[]){used, most}, 2) : xo_error(EINVAL);
}

static void discard(struct Statement* statement) {
  struct Connection* connection = statement->connection;
  pthread_mutex_lock(&connection->lock);
  statement->is_discarded = true;
  statement->next_discarded = connection->discarded;
  connection->discarded = statement;
  if (!connection->running) free_discarded(connection);
  pthread_mutex_unlock(&connection->lock);
}

// Its statements have been closed.
static void close_connection(struct Connection* connection) {
  pthread_mutex_lock(&connection->lock);
  connection->is_closing = true;
  pthread_cond_signal(&connection->change);
  pthread_mutex_unlock(&connection->lock);
  pthread_join(connection->worker, nullptr);
  sqlite3_close(connection->database);
  free(connection);
}

static int64_t close_either(struct XoRequest* request) {
  if (*(const bool*)request->handle) {
    discard((struct Statement*)request->handle);
  } else {
    close_connection((struct Connection*)request->handle);
  }
  return 0;
}

int64_t xo_sqlite(int64_t request) {
  static const struct XoOperation operations[] = {
      {"fetch", fetch}, {"prepare", prepare},     {"close", close_either}, {"open", open_connection},
      {"facts", facts}, {"interrupt", interrupt}, {"status", status},      {}};
  return xo_dispatch(request, operations);
}
