// Hover and go-to-definition: both find the narrowest thing under the cursor, and describe it.
#include "query/identity.hpp"
#include "query/live_project.hpp"

namespace xo::query {
namespace {

// Other modules go on seeing a module as it was when its interface last changed, and its text may have moved since.
std::optional<Definition> find_again(LiveProject& project, const Identity& identity) {
  const std::optional<Analysis> home = project.view(identity.path);
  if (!home) return std::nullopt;
  for (const Mention& mention : mentions_of(*home, identity)) {
    if (is_declaration(*home, mention)) return Definition{range_in(home->source(), mention.span)};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Hover> hover(const Request& request) {
  const std::optional<Analysis> analysis = Analysis::of(request);
  const std::optional<Mention> subject = analysis ? mention_at_cursor(*analysis) : std::nullopt;
  if (!analysis || !subject) return std::nullopt;
  Description description = describe(*analysis, subject->entity, subject->type);
  if (description.signature.empty()) {
    if (!subject->type || analysis->program.types.is_error(subject->type)) return std::nullopt;
    description.signature = show_type(*analysis, subject->type);
  }
  return Hover{range_in(analysis->source(), subject->span), description.signature, description.documentation};
}

std::optional<Definition> definition(const Request& request) {
  const std::optional<Analysis> analysis = Analysis::of(request);
  const std::optional<Mention> subject = analysis ? mention_at_cursor(*analysis) : std::nullopt;
  if (!analysis || !subject) return std::nullopt;
  const Description description = describe(*analysis, subject->entity);
  if (!description.module) return std::nullopt;
  const SourceFile& home = analysis->source_of(description.module);
  if (description.module != analysis->module && request.project.has_moved_on(home.path())) {
    const std::optional<Identity> identity = identity_of(*analysis, {subject->span, subject->entity});
    if (identity && identity->sort != Identity::Sort::Module) return find_again(request.project, *identity);
  }
  Definition found{range_in(home, description.span)};
  if (analysis->project.modules[description.module].origin == project::Origin::Runtime)
    found.library_source = home.text();
  return found;
}

}  // namespace xo::query
