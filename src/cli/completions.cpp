#include "cli/completions.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace xo::cli {
namespace {

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App*) { return true; });
}

std::vector<std::string> spellings_of(const CLI::Option& option) {
  std::vector<std::string> spellings;
  for (const std::string& name : option.get_snames()) spellings.emplace_back("-" + name);
  for (const std::string& name : option.get_lnames()) spellings.emplace_back("--" + name);
  return spellings;
}

// With spaces between them. Empty unless the option takes one of a few words.
std::string choices_of(const CLI::Option& option) {
  std::string words = option.get_type_name();
  std::ranges::replace(words, '|', ' ');
  return words.contains(' ') ? words : "";
}

std::string bash_script(const CLI::App& app) {
  const auto itself = [](const std::string& word) { return word; };
  std::string cases;
  for (const CLI::App* command : commands_of(app)) {
    std::vector<std::string> options;
    for (const CLI::Option* option : command->get_options()) {
      std::vector<std::string> spellings = spellings_of(*option);
      options.append_range(spellings);
      if (choices_of(*option).empty()) continue;
      if (spellings.empty()) spellings.push_back(command->get_name());
      const auto pattern = [&](const std::string& before) {
        return concat("*:", command->get_name(), ':', before, ":*");
      };
      append(cases, "    ", join(spellings, " | ", pattern), ") words='", choices_of(*option), "' ;;\n");
    }
    append(cases, "    *:", command->get_name(), ":*:-*) words='", join(options, " ", itself), "' ;;\n");
  }
  const std::string commands = join(commands_of(app), " ", [](const CLI::App* each) { return each->get_name(); });
  return concat('_', app.get_name(), "() {\n", "  local word=${COMP_WORDS[COMP_CWORD]} words=\n",
                "  case $COMP_CWORD:${COMP_WORDS[1]}:${COMP_WORDS[COMP_CWORD - 1]}:$word in\n", "    1:*) words='",
                commands, " --help --version' ;;\n", cases, "  esac\n",
                "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\n", "complete -o default -F _", app.get_name(),
                ' ', app.get_name(), '\n');
}

std::string fish_text(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) append(quoted, letter == '\'' || letter == '\\' ? "\\" : "", letter);
  return quoted + '\'';
}

std::string fish_script(const CLI::App& app) {
  std::string script;
  for (const CLI::App* command : commands_of(app)) {
    append(script, "complete -c ", app.get_name(), " -n __fish_use_subcommand -f -a ", command->get_name(), " -d ",
           fish_text(command->get_description()), '\n');
    for (const CLI::Option* option : command->get_options()) {
      const std::string choices = choices_of(*option);
      if (option->get_positional() && choices.empty()) continue;
      append(script, "complete -c ", app.get_name(), " -n '__fish_seen_subcommand_from ", command->get_name(), '\'');
      for (const std::string& name : option->get_snames()) append(script, " -s ", name);
      for (const std::string& name : option->get_lnames()) append(script, " -l ", name);
      append(script, option->get_items_expected_max() > 0 ? " -r" : "",
             choices.empty() ? "" : " -f -a " + fish_text(choices), " -d ", fish_text(option->get_description()), '\n');
    }
  }
  return script;
}

}  // namespace

std::string completion_script(const CLI::App& app, Shell shell) {
  if (shell == Shell::Fish) return fish_script(app);
  return concat(shell == Shell::Zsh ? "autoload -Uz bashcompinit && bashcompinit\n" : "", bash_script(app));
}

}  // namespace xo::cli
