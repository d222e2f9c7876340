#include "llvm-backend/archive.hpp"

#include <llvm/Object/ArchiveWriter.h>

namespace xo::native {

Result<std::string> make_archive(std::string_view object, std::string_view runtime) {
  auto failure = [](llvm::Error error) { return std::unexpected(llvm::toString(std::move(error))); };
  auto source = llvm::object::Archive::create({runtime, "runtime"});
  if (!source) return failure(source.takeError());
  std::vector<llvm::NewArchiveMember> members;
  members.emplace_back(llvm::MemoryBufferRef(object, "program.o"));
  llvm::Error error = llvm::Error::success();
  for (const llvm::object::Archive::Child& child : (*source)->children(error)) {
    auto member = llvm::NewArchiveMember::getOldMember(child, true);
    if (!member) return failure(llvm::joinErrors(member.takeError(), std::move(error)));
    members.push_back(std::move(*member));
  }
  if (error) return failure(std::move(error));
  auto made = llvm::writeArchiveToBuffer(members, llvm::SymtabWritingMode::NormalSymtab, llvm::object::Archive::K_GNU,
                                         true, false);
  if (!made) return failure(made.takeError());
  return (*made)->getBuffer().str();
}

}  // namespace xo::native
