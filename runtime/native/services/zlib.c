// Compresses and expands streams with zlib, a step at a time.
#define ZLIB_CONST

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "../errors.h"
#include "request.h"
#include "services.h"

static constexpr size_t step_size = 16384;
static constexpr size_t window_size = 32768;

// A handle is its address.
struct Codec {
  z_stream stream;
  bool compresses;
};

// What starts the answer to `step`.
struct Progress {
  uint32_t taken;
  uint32_t checksum;
};

static struct Codec* codec_of(const struct XoRequest* request) {
  return (struct Codec*)request->handle;
}

static int64_t result_of(int status) {
  if (status == Z_BUF_ERROR) return Z_OK;
  if (status >= Z_OK) return status;
  if (status == Z_MEM_ERROR) return xo_error(ENOMEM);
  return xo_error(status == Z_DATA_ERROR ? EILSEQ : EINVAL);
}

static int64_t handle_of(struct Codec* codec, int status) {
  if (status == Z_OK) return (int64_t)codec;
  free(codec);
  return result_of(status);
}

static int64_t open_deflater(struct XoRequest* request) {
  struct Codec* codec = calloc(1, sizeof *codec);
  if (!codec) return xo_error(ENOMEM);
  codec->compresses = true;
  const int level = (int)xo_next_number(request);
  const int strategy = (int)xo_next_number(request);
  const int memory_level = (int)xo_next_number(request);
  const int window_bits = (int)request->number;
  return handle_of(codec, deflateInit2(&codec->stream, level, Z_DEFLATED, window_bits, memory_level, strategy));
}

static int64_t open_inflater(struct XoRequest* request) {
  struct Codec* codec = calloc(1, sizeof *codec);
  if (!codec) return xo_error(ENOMEM);
  return handle_of(codec, inflateInit2(&codec->stream, (int)request->number));
}

static int64_t step(struct XoRequest* request) {
  z_stream* stream = &codec_of(request)->stream;
  stream->next_in = (const Bytef*)request->input;
  stream->avail_in = request->size;
  stream->next_out = (Bytef*)request->output + sizeof(struct Progress);
  stream->avail_out = step_size;
  const int flush = (int)request->number;
  const int result = codec_of(request)->compresses ? deflate(stream, flush) : inflate(stream, flush);
  const struct Progress progress = {request->size - stream->avail_in, stream->adler};
  memcpy(request->output, &progress, sizeof progress);
  request->answered = (char*)stream->next_out - request->output;
  stream->avail_in = 0;
  return result_of(result);
}

// The stream has just been flushed, so nothing comes out.
static int64_t tune(struct XoRequest* request) {
  z_stream* stream = &codec_of(request)->stream;
  const int level = (int)xo_next_number(request);
  const int strategy = (int)xo_next_number(request);
  stream->next_out = (Bytef*)request->output;
  stream->avail_out = step_size;
  return result_of(deflateParams(stream, level, strategy));
}

static int64_t set_dictionary(struct XoRequest* request) {
  struct Codec* codec = codec_of(request);
  const Bytef* bytes = (const Bytef*)request->input;
  return result_of(codec->compresses ? deflateSetDictionary(&codec->stream, bytes, request->size)
                                     : inflateSetDictionary(&codec->stream, bytes, request->size));
}

static int64_t get_dictionary(struct XoRequest* request) {
  Bytef window[window_size];
  uInt size = 0;
  const int result = inflateGetDictionary(&codec_of(request)->stream, window, &size);
  xo_answer(request, window, size);
  return result_of(result);
}

static int64_t reset(struct XoRequest* request) {
  struct Codec* codec = codec_of(request);
  return result_of(codec->compresses ? deflateReset(&codec->stream) : inflateReset(&codec->stream));
}

static int64_t close_codec(struct XoRequest* request) {
  struct Codec* codec = codec_of(request);
  if (codec->compresses) {
    deflateEnd(&codec->stream);
  } else {
    inflateEnd(&codec->stream);
  }
  free(codec);
  return 0;
}

int64_t xo_zlib(int64_t request) {
  static const struct XoOperation operations[] = {{"step", step},
                                                  {"open_deflater", open_deflater},
                                                  {"open_inflater", open_inflater},
                                                  {"tune", tune},
                                                  {"set_dictionary", set_dictionary},
                                                  {"get_dictionary", get_dictionary},
                                                  {"reset", reset},
                                                  {"close", close_codec},
                                                  {}};
  return xo_dispatch(request, operations);
}
