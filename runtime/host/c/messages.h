#ifndef XO_MESSAGES_V1
#define XO_MESSAGES_V1
#include <stdlib.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "xo's messages are little-endian"
#endif

typedef struct {
  const unsigned char* data;
  uint64_t bit_size;
} xo_bits;

typedef union xo_block {
  union xo_block* previous;
  uint64_t alignment;
} xo_block;

// Owns the messages that are encoded, and all that decoded values point to. It starts as `XO_ARENA`.
typedef struct {
  xo_block* last;
  size_t used, size;
} xo_arena;
#define XO_ARENA {NULL, 0, 0}

// The arena can then be used again.
static inline void xo_arena_free(xo_arena* arena) {
  while (arena->last) {
    xo_block* block = arena->last;
    arena->last = block->previous;
    free(block);
  }
  arena->used = arena->size = 0;
}

// Room for `count` values, filled with zeros. It is null if memory has run out.
static inline void* xo_arena_take(xo_arena* arena, size_t count, size_t size) {
  if (size != 0 && count > SIZE_MAX / 4 / size) return NULL;
  const size_t needed = (count * size + sizeof(xo_block) - 1) / sizeof(xo_block);
  if (!arena->last || needed > arena->size - arena->used) {
    const size_t usual = arena->size < 65536 ? 2 * arena->size + 64 : 65536;
    const size_t blocks = 1 + (needed > usual ? needed : usual);
    xo_block* block = (xo_block*)calloc(blocks, sizeof(xo_block));
    if (!block) return NULL;
    block->previous = arena->last;
    arena->last = block;
    arena->used = 1;
    arena->size = blocks;
  }
  arena->used += needed;
  return arena->last + (arena->used - needed);
}

// The rest, up to the library's own types, is how they are converted. It follows a table of their parts, with a stack
// of its own, so a value may have any depth.
enum { XO_NOTHING, XO_NUMBER, XO_BOOL, XO_TEXT, XO_BITS, XO_LIST, XO_POINTER, XO_RECORD, XO_UNION };

// Its own parts are the `count` rows from `first`: an element, the fields, or a record for each variant.
typedef struct {
  int form;
  size_t size, offset;
  uint32_t first, count;
} xo_part;

// Values that are yet to be converted: fields of one record, or elements of one list.
typedef struct {
  const xo_part* part;
  unsigned char* base;
  size_t left;
  bool is_list;
} xo_run;

typedef struct {
  xo_arena* arena;
  const xo_part* parts;
  xo_run* runs;
  size_t depth, room;
  // Null while the size of a message is being found.
  unsigned char* message;
  size_t at, size;
  // How many more elements a message of this size can hold.
  size_t elements;
  // Pointers that were followed since the last byte. A type without values would lead on for ever.
  size_t idle;
} xo_walk;

static inline bool xo_push(xo_walk* walk, uint32_t part, const void* base, size_t count, bool is_list) {
  if (count == 0 || walk->parts[part].form == XO_NOTHING) return true;
  if (!base) return false;
  if (walk->depth == walk->room) {
    xo_run* runs = (xo_run*)xo_arena_take(walk->arena, walk->room *= 2, sizeof(xo_run));
    if (!runs) return false;
    walk->runs = (xo_run*)memcpy(runs, walk->runs, walk->depth * sizeof(xo_run));
  }
  const xo_run run = {walk->parts + part, (unsigned char*)(uintptr_t)base, count, is_list};
  walk->runs[walk->depth++] = run;
  return true;
}

static inline bool xo_put(xo_walk* walk, const void* data, uint64_t size) {
  if (size > UINT32_MAX - walk->at || (size != 0 && !data)) return false;
  if (walk->message && size != 0) memcpy(walk->message + walk->at, data, (size_t)size);
  walk->at += (size_t)size;
  walk->idle = 0;
  return true;
}

static inline bool xo_get(xo_walk* walk, void* data, size_t size) {
  if (size > walk->size - walk->at) return false;
  if (size != 0) memcpy(data, walk->message + walk->at, size);
  walk->at += size;
  walk->idle = 0;
  return true;
}

// A zero follows the copy.
static inline const unsigned char* xo_get_copy(xo_walk* walk, uint64_t size) {
  if (size > walk->size - walk->at) return NULL;
  unsigned char* copy = (unsigned char*)xo_arena_take(walk->arena, (size_t)size + 1, 1);
  return copy && xo_get(walk, copy, (size_t)size) ? copy : NULL;
}

static inline bool xo_write_part(xo_walk* walk, const xo_part* part, unsigned char* value) {
  xo_bytes row;
  xo_bits bits;
  uint32_t word = 0;
  switch (part->form) {
    case XO_NUMBER: return xo_put(walk, value, part->size);
    case XO_BOOL: word = *value != 0; return xo_put(walk, &word, 4);
    case XO_BITS:
      memcpy(&bits, value, sizeof bits);
      return xo_put(walk, &bits.bit_size, 8) && xo_put(walk, bits.data, bits.bit_size / 8 + (bits.bit_size % 8 != 0));
    case XO_POINTER: memcpy(&row.data, value, sizeof row.data); return xo_push(walk, part->first, row.data, 1, true);
    case XO_UNION:
      memcpy(&word, value, 4);
      return word < part->count && xo_put(walk, &word, 4) && xo_push(walk, part->first + word, value, 1, false);
    default:
      memcpy(&row, value, sizeof row);
      word = (uint32_t)row.size;
      if (word != row.size || !xo_put(walk, &word, 4)) return false;
      if (part->form == XO_TEXT) return xo_put(walk, row.data, word);
      if (walk->parts[part->first].form != XO_NUMBER) return xo_push(walk, part->first, row.data, word, true);
      return xo_put(walk, row.data, (uint64_t)word * walk->parts[part->first].size);
  }
}

static inline bool xo_read_row(xo_walk* walk, const xo_part* part, xo_bytes* row) {
  const xo_part* element = walk->parts + part->first;
  if (part->form == XO_TEXT || element->form == XO_NUMBER) {
    row->data = xo_get_copy(walk, (uint64_t)row->size * (part->form == XO_TEXT ? 1 : element->size));
    return row->data != NULL;
  }
  if (element->form == XO_NOTHING) return true;
  if (row->size > walk->elements) return false;
  walk->elements -= row->size;
  row->data = (const unsigned char*)xo_arena_take(walk->arena, row->size, element->size);
  return xo_push(walk, part->first, row->data, row->size, true);
}

static inline bool xo_read_part(xo_walk* walk, const xo_part* part, unsigned char* value) {
  xo_bytes row = {NULL, 0};
  xo_bits bits = {NULL, 0};
  uint32_t word = 0;
  switch (part->form) {
    case XO_NUMBER: return xo_get(walk, value, part->size);
    case XO_BOOL:
      if (!xo_get(walk, &word, 4)) return false;
      *(bool*)value = word != 0;
      return true;
    case XO_BITS:
      if (!xo_get(walk, &bits.bit_size, 8)) return false;
      bits.data = xo_get_copy(walk, bits.bit_size / 8 + (bits.bit_size % 8 != 0));
      memcpy(value, &bits, sizeof bits);
      return bits.data != NULL;
    case XO_POINTER:
      row.data = (const unsigned char*)xo_arena_take(walk->arena, 1, walk->parts[part->first].size);
      memcpy(value, &row.data, sizeof row.data);
      return xo_push(walk, part->first, row.data, 1, true);
    case XO_UNION:
      if (!xo_get(walk, &word, 4) || word >= part->count) return false;
      memcpy(value, &word, 4);
      return xo_push(walk, part->first + word, value, 1, false);
    default:
      if (!xo_get(walk, &word, 4)) return false;
      row.size = word;
      if (!xo_read_row(walk, part, &row)) return false;
      memcpy(value, &row, sizeof row);
      return true;
  }
}

static inline bool xo_convert(xo_walk* walk, uint32_t root, const void* whole, bool is_reading) {
  xo_run runs[16];
  walk->runs = runs;
  walk->room = sizeof runs / sizeof runs[0];
  bool is_good = xo_push(walk, root, whole, 1, true);
  while (is_good && walk->depth != 0) {
    xo_run* run = walk->runs + walk->depth - 1;
    const xo_part* part = run->part;
    unsigned char* value = run->base + part->offset;
    if (--run->left == 0) {
      --walk->depth;
    } else if (run->is_list) {
      run->base += part->size;
    } else {
      ++run->part;
    }
    if (part->form == XO_POINTER && ++walk->idle > 10000) {
      is_good = false;
    } else if (part->form == XO_RECORD) {
      is_good = xo_push(walk, part->first, value, part->count, false);
    } else {
      is_good = is_reading ? xo_read_part(walk, part, value) : xo_write_part(walk, part, value);
    }
  }
  walk->runs = NULL;
  return is_good;
}

static inline bool xo_encode(xo_arena* arena, const xo_part* parts, uint32_t root, const void* value,
                             xo_bytes* message) {
  xo_walk walk = {arena, parts, NULL, 0, 0, NULL, 0, 0, 0, 0};
  if (!xo_convert(&walk, root, value, false)) return false;
  message->data = walk.message = (unsigned char*)xo_arena_take(arena, walk.at, 1);
  message->size = walk.at;
  walk.at = 0;
  return walk.message && xo_convert(&walk, root, value, false);
}

static inline bool xo_decode(xo_arena* arena, const xo_part* parts, uint32_t root, xo_bytes message, void* value) {
  xo_walk walk = {arena, parts, NULL, 0, 0, (unsigned char*)(uintptr_t)message.data, 0, message.size, message.size, 0};
  return xo_convert(&walk, root, value, true) && walk.at == message.size;
}
#endif
