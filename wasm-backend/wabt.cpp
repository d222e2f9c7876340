#include "wasm-backend/wabt.hpp"

#include <wabt/apply-names.h>
#include <wabt/binary-reader-ir.h>
#include <wabt/binary-reader.h>
#include <wabt/error-formatter.h>
#include <wabt/interp/binary-reader-interp.h>
#include <wabt/ir.h>
#include <wabt/stream.h>
#include <wabt/validator.h>
#include <wabt/wat-writer.h>

#include "wasm-backend/binaryen.hpp"

namespace xo::wasm {
namespace {

wabt::Features features_of(const EmitOptions& options) {
  wabt::Features features;
  features.set_simd_enabled(options.tail_calls);
  features.disable_reference_types();
  features.set_tail_call_enabled(options.tail_calls);
  return features;
}

std::expected<void, std::string> read_valid(std::span<const uint8_t> bytes, const wabt::Features& features,
                                            wabt::Module& module) {
  wabt::ReadBinaryOptions reading;
  reading.features = features;
  reading.read_debug_names = true;
  wabt::Errors errors;
  if (Failed(wabt::ReadBinaryIr("module", bytes.data(), bytes.size(), reading, &errors, &module)) ||
      Failed(wabt::ValidateModule(&module, &errors, wabt::ValidateOptions(features)))) {
    return std::unexpected(wabt::FormatErrorsToString(errors, wabt::Location::Type::Binary));
  }
  return {};
}

}  // namespace

std::expected<void, std::string> validate(std::span<const uint8_t> bytes, const EmitOptions& options) {
  if (options.gc) return binaryen::validate(bytes, options);
  // The interpreter's reader validates as it goes, which is far quicker than building the module's tree first.
  wabt::ReadBinaryOptions reading;
  reading.features = features_of(options);
  wabt::Errors errors;
  wabt::interp::ModuleDesc module;
  if (Succeeded(wabt::interp::ReadBinaryInterp("module", bytes.data(), bytes.size(), reading, &errors, &module)))
    return {};
  return std::unexpected(wabt::FormatErrorsToString(errors, wabt::Location::Type::Binary));
}

std::expected<std::string, std::string> to_text(std::span<const uint8_t> bytes, const EmitOptions& options) {
  if (options.gc) return binaryen::to_text(bytes, options);
  const wabt::Features features = features_of(options);
  wabt::Module module;
  if (auto read = read_valid(bytes, features, module); !read) return std::unexpected(read.error());
  wabt::MemoryStream stream;
  if (Failed(wabt::ApplyNames(&module)) || Failed(wabt::WriteWat(&stream, &module, wabt::WriteWatOptions(features)))) {
    return std::unexpected("wabt could not write the text format");
  }
  const std::vector<uint8_t>& text = stream.output_buffer().data;
  return std::string(text.begin(), text.end());
}

}  // namespace xo::wasm
