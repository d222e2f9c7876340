#include <inttypes.h>
#include <stdio.h>

#include "shapes.h"

static xo_arena arena = XO_ARENA;

static const xo_text tags[] = {{"a", 1}, {"b", 1}};
static const unsigned char eleven_bits[] = {255, 5 << 5};
static const shapes_Person zoe = {.name = {"Zoë", 4},
                                  .age = 36,
                                  .colour = shapes_Colour_Blue,
                                  .class_ = true,
                                  .tags = {tags, 2},
                                  .bits = {eleven_bits, 11}};

static const shapes_Shape inner[] = {{.tag = shapes_Shape_Dot}, {.tag = shapes_Shape_Named, .as.named = {"y", 1}}};
static const shapes_Shape outer[] = {{.tag = shapes_Shape_Dot},
                                     {.tag = shapes_Shape_Line, .as.line = {._0 = 2.5, .wide = true}},
                                     {.tag = shapes_Shape_Named, .as.named = {"x", 1}},
                                     {.tag = shapes_Shape_Group, .as.group = {inner, 2}}};
static const shapes_List_Shape shapes = {outer, 4};

static void require(bool holds) {
  if (!holds) abort();
}

xo_bytes host_people(const uint8_t* data, size_t size) {
  shapes_Tuple_Int_String wanted;
  require(shapes_Tuple_Int_String_decode(&arena, (xo_bytes){data, size}, &wanted));
  printf("%s %" PRId64 ": ", wanted._1.data, wanted._0);
  const shapes_Person twins[] = {zoe, zoe};
  xo_bytes message;
  require(shapes_List_Person_encode(&arena, &(shapes_List_Person){twins, 2}, &message));
  return message;
}

static void pass_records(void) {
  shapes_Person older;
  require(shapes_birthday_typed(&arena, &zoe, &older) == 0 && shapes_show_person_typed(&arena, &zoe) == 0);
  printf("%s %" PRId64 " %" PRIu32 " %d %s %" PRIu64 " %d\n", older.name.data, older.age, older.colour, older.class_,
         older.tags.data[1].data, older.bits.bit_size, older.bits.data[0]);
  shapes_List_Shape same;
  require(shapes_same_shapes_typed(&arena, &shapes, &same) == 0 && shapes_show_shapes_typed(&arena, &same) == 0);
}

static void pass_collections(void) {
  const shapes_Tuple_String_Int counts[] = {{{"two", 3}, 2}, {{"one", 3}, 1}};
  const uint8_t set[] = {7, 7};
  const float row[] = {0.5F, 1.5F};
  shapes_Mixed mixed = {{counts, 2}, {set, 2}, {._0 = -3, ._2 = 1}, {row, 2}, {NULL, 3}};
  require(shapes_same_mixed_typed(&arena, &mixed, &mixed) == 0 && mixed.set.size == 1);
  for (size_t index = 0; index < mixed.counts.size; ++index)
    printf("%s=%" PRId64 " ", mixed.counts.data[index]._0.data, mixed.counts.data[index]._1);
  printf("%d %d %g %zu\n", mixed.set.data[0], mixed.pair._0, mixed.row.data[1], mixed.nils.size);

  shapes_Result_Int_String good;
  shapes_Result_Int_String bad;
  shapes_size_of_typed(&arena, (xo_text){"hello", 5}, &(shapes_Option_Int){.tag = shapes_Option_None}, &good);
  shapes_size_of_typed(&arena, (xo_text){"", 0}, &(shapes_Option_Int){shapes_Option_Some, {.some = 1}}, &bad);
  printf("%" PRIu32 " %" PRId64 " %" PRIu32 " %s\n", good.tag, good.as.ok, bad.tag, bad.as.error.data);
  int64_t count = 0;
  require(shapes_tag_count(&count) == 0);
  printf("%" PRId64 "\n", count);
}

static void pass_deep_value(void) {
  enum { length = 300000 };
  shapes_Chain* links = xo_arena_take(&arena, length, sizeof *links);
  shapes_Option_Chain* rests = xo_arena_take(&arena, length, sizeof *rests);
  for (int index = 0; index < length; ++index) {
    rests[index] =
        (shapes_Option_Chain){index + 1 < length ? shapes_Option_Some : shapes_Option_None, {links + index + 1}};
    links[index] = (shapes_Chain){rests + index, (int16_t)(index % 1000)};
  }
  shapes_Chain same;
  require(shapes_same_chain_typed(&arena, links, &same) == 0);
  int depth = 1;
  for (const shapes_Chain* link = &same; link->rest->tag == shapes_Option_Some; link = link->rest->as.some)
    require(link->value == (depth++ - 1) % 1000);
  printf("depth %d\n", depth);
}

static void refuse_faults(void) {
  shapes_Person garbled = zoe;
  garbled.name.data = "\xff\xff\xff\xff";
  printf("refused: %d %d %d\n", shapes_show_shapes_typed(&arena, &(shapes_List_Shape){&(shapes_Shape){.tag = 4}, 1}),
         shapes_same_chain_typed(&arena, &(shapes_Chain){NULL, 0}, NULL), shapes_show_person_typed(&arena, &garbled));

  xo_bytes message;
  xo_bytes again;
  shapes_List_Shape read;
  shapes_Never never;
  require(shapes_List_Shape_encode(&arena, &shapes, &message) && !shapes_Never_decode(&arena, message, &never));
  unsigned char* damaged = xo_arena_take(&arena, message.size + 1, 1);
  memcpy(damaged, message.data, message.size);
  require(!shapes_List_Shape_decode(&arena, (xo_bytes){damaged, message.size + 1}, &read));
  for (size_t at = 0; at < message.size; ++at) {
    require(!shapes_List_Shape_decode(&arena, (xo_bytes){damaged, at}, &read));
    damaged[at] ^= 0xFF;
    if (shapes_List_Shape_decode(&arena, (xo_bytes){damaged, message.size}, &read))
      require(shapes_List_Shape_encode(&arena, &read, &again) && again.size == message.size);
    damaged[at] ^= 0xFF;
  }
  puts("all damaged messages were handled");
}

int main(void) {
  pass_records();
  pass_collections();
  xo_arena_free(&arena);
  pass_deep_value();
  refuse_faults();
  xo_arena_free(&arena);
}
