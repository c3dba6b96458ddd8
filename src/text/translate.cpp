#include "text/translate.h"

#include <atomic>
#include <map>

#include "text/embedded.h"

namespace vida {
namespace {

using Catalogue = std::map<std::string, std::string, std::less<>>;

std::atomic<Language> current_language{Language::english};

/// The text between a .po line's quotes.
std::string po_string(std::string_view line) {
  std::string text;
  for (std::size_t i = line.find('"') + 1, end = line.rfind('"'); i < end; ++i) {
    const bool escaped = line[i] == '\\';
    const char letter = line[escaped ? ++i : i];
    text += escaped && letter == 'n' ? '\n' : letter;
  }
  return text;
}

void add_po_entries(std::string_view po, Catalogue& catalogue) {
  std::string message;
  std::string* open = &message;
  while (!po.empty()) {
    const std::string_view line = po.substr(0, po.find('\n'));
    po.remove_prefix(std::min(po.size(), line.size() + 1));
    if (line.starts_with("msgid ")) {
      open = &message;
    } else if (line.starts_with("msgstr ")) {
      open = &catalogue[message];
    } else if (!line.starts_with('"')) {
      continue;
    }
    if (!line.starts_with('"')) open->clear();
    *open += po_string(line);
  }
}

// gettext's own look-up is not used, because it fails on machines without generated locales.
const Catalogue& spanish_catalogue() {
  static const Catalogue catalogue = [] {
    Catalogue entries;
    for (const EmbeddedFile& file : embedded_files()) {
      if (file.path.starts_with("po/es/")) add_po_entries(file.content, entries);
    }
    entries.erase("");  // The files' headers.
    return entries;
  }();
  return catalogue;
}

}  // namespace

void set_language(Language language) { current_language = language; }

Language language() { return current_language; }

std::string_view translated(std::string_view message) { return translated(message, language()); }

std::string_view translated(std::string_view message, Language into) {
  if (into == Language::english) return message;
  const auto entry = spanish_catalogue().find(message);
  return entry == spanish_catalogue().end() || entry->second.empty() ? message : entry->second;
}

}  // namespace vida
