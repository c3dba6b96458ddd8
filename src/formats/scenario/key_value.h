// A key's value in TOML, read as one of the types that a scenario has.
#pragma once

#include <toml++/toml.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scenario/scenario_draft.h"

namespace vida {

/// A key's value, or a part of it. Each reading throws a SettingError for another type.
class KeyValue {
 public:
  KeyValue(const toml::node& node, const std::string& key, KeyOrigin& origin, std::optional<std::size_t> entry = {})
      : node_(node), key_(key), origin_(origin), entry_(entry) {}

  const std::string& key() const { return key_; }

  std::string text() const;
  std::int64_t integer(std::int64_t low, std::int64_t high) const;
  double chance() const;
  /// The place of the text among the names, in either language.
  std::size_t choice(const std::vector<std::string_view>& names) const;
  Shape sides() const;
  Position displacement() const;
  Position position() const;
  Genes genes() const;
  LiveCell cell() const;
  Counts neighbour_counts() const;
  PinnedSite pinned_site() const;
  /// From a table, or from text as a setting has it.
  Placement placement() const;

  template <class Entry>
  std::vector<Entry> list(Entry (KeyValue::*read)() const) const {
    std::vector<Entry> entries;
    for (const toml::node& entry : array()) {
      origin_.entry_lines.push_back(entry.source().begin.line);
      entries.push_back((KeyValue(entry, key_, origin_, entries.size()).*read)());
    }
    return entries;
  }

 private:
  KeyValue part(const toml::node& node) const { return {node, key_, origin_, entry_}; }
  const toml::array& array() const;
  const toml::table& table(const std::vector<std::string_view>& keys, const std::string& expected) const;
  std::vector<Axis> axes() const;
  Orientation orientation(const toml::table& entry) const;

  [[noreturn]] void refuse(const std::string& problem) const;
  [[noreturn]] void refuse_type(std::string_view expected) const;
  std::int64_t within(std::int64_t number, std::int64_t low, std::int64_t high) const;
  /// `lengths` are those allowed; empty for any.
  std::vector<std::int64_t> integers(const std::vector<std::size_t>& lengths, std::string_view expected) const;
  /// Whether the board is flat is not known yet, so a missing plane is only noted.
  std::int64_t third(const std::vector<std::int64_t>& numbers, std::int64_t on_flat_board) const;
  Position from_one(const std::vector<std::int64_t>& numbers) const;
  Genes last_three(const std::vector<std::int64_t>& numbers) const;

  const toml::node& node_;
  const std::string& key_;
  KeyOrigin& origin_;
  std::optional<std::size_t> entry_;
};

}  // namespace vida
