// The preprocessor's macros.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "erlang/tokens.hpp"

namespace xo::erlang {

class Macros {
 public:
  explicit Macros(const Sources& sources) : sources_(sources) {}

  // Takes what is between the brackets of `-define`.
  void define(std::span<const Token> tokens);
  void undefine(const std::string& name) { defined_.erase(name); }
  bool is_defined(const std::string& name) const;
  Tokens expand(std::span<const Token> form);

  std::string module;

 private:
  struct Definition {
    std::vector<std::string> parameters;
    Tokens body;
  };

  void expand_into(Tokens& output, std::span<const Token> input, uint32_t depth);
  std::optional<Token> predefined(const Token& name) const;
  Tokens substitute(const Definition& definition, std::span<const std::span<const Token>> arguments, Location place);

  const Sources& sources_;
  // By name, and by the number of arguments if it takes any.
  std::map<std::string, std::map<std::optional<size_t>, Definition>> defined_;
  std::span<const Token> form_;
  size_t tokens_made_ = 0;
};

}  // namespace xo::erlang
