#include "wit/read.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "wit/resolver.hpp"

namespace xo::wit {
namespace {

constexpr size_t text_size_limit = size_t{16} << 20;

// The files of one package.
using Group = std::vector<FileId>;

class Finder {
 public:
  Finder(Context& context, const FileSystem& files) : context_(context), files_(files) {}

  std::vector<Group> groups(const std::string& path) {
    if (path.ends_with(".wit")) return {{file(path)}};
    const std::string root = path.empty() || path.ends_with('/') ? path : path + '/';
    std::vector<Group> all{directory(root)};
    if (!std::ranges::contains(names_in(root), "deps/")) return all;
    for (const std::string& name : names_in(root + "deps/")) {
      if (name.starts_with('.')) continue;
      if (name.ends_with('/')) all.push_back(directory(concat(root, "deps/", name)));
      if (name.ends_with(".wit")) all.push_back({file(concat(root, "deps/", name))});
    }
    return all;
  }

 private:
  [[noreturn]] static void fail_to_read(const std::string& path, const ReadError& error) {
    fail(Code::UnreadableFile, {},
         concat("cannot read `", path, "`: ", error.reason.empty() ? "No such file or directory" : error.reason));
  }

  std::vector<std::string> names_in(const std::string& path) const {
    auto names = files_.list(path);
    if (!names) fail_to_read(path, names.error());
    return std::move(*names);
  }

  FileId file(const std::string& path) {
    auto text = files_.read(path);
    if (!text) fail_to_read(path, text.error());
    size_ += text->size();
    if (size_ > text_size_limit)
      fail(Code::FileTooLarge, {},
           concat("with `", path, "`, there is more than ", text_size_limit >> 20, " MiB of WIT"));
    return context_.sources.add(path, std::move(*text));
  }

  Group directory(const std::string& path) {
    Group group;
    for (const std::string& name : names_in(path)) {
      if (name.ends_with(".wit") && !name.starts_with('.')) group.push_back(file(path + name));
    }
    if (group.empty()) fail(Code::UnreadableFile, {}, concat("there is no `.wit` file in `", path, '`'));
    return group;
  }

  Context& context_;
  const FileSystem& files_;
  size_t size_ = 0;
};

void add_packages(const Context& context, const Group& group, std::vector<PackageBlocks>& packages) {
  const size_t own = packages.size();
  packages.emplace_back();
  for (const FileId file : group) {
    std::vector<syntax::Block> blocks = syntax::parse(file, context.sources[file].text());
    packages[own].push_back(std::move(blocks.front()));
    for (size_t index = 1; index < blocks.size(); ++index) packages.emplace_back().push_back(std::move(blocks[index]));
  }
  if (std::ranges::none_of(packages[own], [](const syntax::Block& block) { return block.package.has_value(); })) {
    fail(Code::MissingPackage, {group.front(), {}}, "this WIT does not name its package",
         "Start the file with a line such as `package example:shop;`.");
  }
}

std::optional<Model> read_groups(Context& context, const auto& find_groups) {
  try {
    std::vector<PackageBlocks> packages;
    for (const Group& group : find_groups()) add_packages(context, group, packages);
    return Resolver().resolve(packages);
  } catch (const Fault& fault) {
    context.diagnostics.report(fault.diagnostic.code, {}, "") = fault.diagnostic;
    return std::nullopt;
  }
}

}  // namespace

std::optional<Model> read(Context& context, const FileSystem& files, const std::string& path) {
  return read_groups(context, [&] { return Finder(context, files).groups(path); });
}

std::optional<Model> read(Context& context, std::span<const FileId> files) {
  return read_groups(context, [&] {
    std::vector<Group> groups;
    for (const FileId file : files) groups.push_back({file});
    return groups;
  });
}

WorldId select_world(Context& context, const Model& model, std::string_view name) {
  const Package& root = model[model.root];
  if (name.empty() && root.worlds.size() == 1) return root.worlds.front();
  for (const WorldId world : model.worlds.ids()) {
    if (model.full_name(world) == name || (model[world].package == model.root && model[world].name == name))
      return world;
  }
  const std::string_view count = root.worlds.empty() ? "no world" : "several worlds";
  const std::string problem = name.empty() ? concat('`', model.full_name(model.root), "` has ", count)
                                           : concat("there is no world `", name, '`');
  Diagnostic& diagnostic = context.diagnostics.report(Code::Usage, {}, problem);
  if (!root.worlds.empty()) {
    diagnostic.hint = concat(
        "Give `--world` one of: ", join(root.worlds, ", ", [&](WorldId world) { return model[world].name; }), '.');
  }
  return {};
}

}  // namespace xo::wit
