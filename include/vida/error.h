// What the library throws. what() is a whole message for a person.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#pragma GCC visibility push(default)

namespace vida {

/// Something failed although the input was right: a full disk, a closed pipe.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file, a scenario or an argument is wrong, or asks for more than this machine has.
class InputError : public Error {
 public:
  using Error::Error;
};

/// One key of a scenario is wrong, so that a front end can point at its field.
class SettingError : public InputError {
 public:
  /// what() is "key: problem".
  SettingError(std::string wrong_key, std::string what_is_wrong, std::optional<std::size_t> wrong_entry = std::nullopt)
      : InputError(wrong_key + ": " + what_is_wrong),
        key(std::move(wrong_key)),
        problem(std::move(what_is_wrong)),
        entry(wrong_entry) {}
  /// The same fault, with a message that says where the key was given.
  SettingError(const SettingError& fault, const std::string& message)
      : InputError(message), key(fault.key), problem(fault.problem), entry(fault.entry) {}

  std::string key;  ///< With its table, such as "start.cells".
  std::string problem;
  std::optional<std::size_t> entry;  ///< In a list, from 0.
};

}  // namespace vida

#pragma GCC visibility pop
