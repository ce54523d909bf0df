// The command line.
#pragma once

#include <regex.h>

#include <optional>
#include <string>
#include <vector>

namespace lanewise::bench {

/// A POSIX extended regular expression, searched for anywhere in a name.
class Filter {
 public:
  explicit Filter(const std::string& pattern);
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { regfree(&regex_); }

  [[nodiscard]] bool matches(const std::string& name) const {
    return regexec(&regex_, name.c_str(), 0, nullptr, 0) == 0;
  }

 private:
  regex_t regex_;
};

struct Options {
  enum class Action { kTime, kCheck, kList };

  Action action = Action::kTime;
  bool all = false;
  /// Empty for the usual sizes.
  std::vector<size_t> rows;
  std::string filter = ".";
  std::optional<std::string> out;
};

/// Also initialises Google Benchmark, with the flags that are its own. Exits on a bad argument.
Options parse_options(int argc, char** argv);

}  // namespace lanewise::bench
