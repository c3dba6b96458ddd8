// A search as JSON: what --json prints, what --checkpoint keeps and what ranks send each other.
#pragma once

#include <cstdint>
#include <string>

#include "app/json.h"
#include "vida/search.h"

namespace vida {

Json json_of(const SearchResult& result);
/// Throws one of Json's exceptions for anything else.
SearchResult search_result_from(const Json& json);

struct SearchRecord {
  Soups soups;
  std::uint64_t wanted = 0;  ///< The soups to play in all.
  SearchResult result;
};

Json json_of(const SearchRecord& record);

std::string checkpoint_text(const SearchRecord& record);
/// Throws an InputError that names the file if the text is no such checkpoint, or a damaged one.
SearchRecord read_search_checkpoint(const std::string& text, const std::string& path);

}  // namespace vida
