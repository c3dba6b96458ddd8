#include "app/completion.h"

#include <algorithm>

#include "app/arguments.h"
#include "app/commands.h"
#include "formats/patterns/builtin_patterns.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

/// The words that begin with what has been typed.
class Offers {
 public:
  explicit Offers(std::string typed) : typed_(std::move(typed)) {}

  void add(std::string_view word, std::string_view help = {}) {
    if (!word.starts_with(typed_)) return;
    lines_.append(word);
    if (!help.empty()) lines_.append("\t").append(translated(help));
    lines_ += '\n';
  }
  /// Spanish words are offered only where no English one fits, which keeps the lists short.
  bool empty() const { return lines_.empty(); }

  std::string alone() const { return "words\n" + lines_; }
  std::string with_files() const { return "files\n" + lines_; }

 private:
  std::string typed_;
  std::string lines_;
};

/// `kept` is the start of the argument that is no part of the word: `--flag=`, or the earlier entries of a list.
std::string offer_values(const Flag* flag, const std::string& kept, Offers offers) {
  if (flag == nullptr || flag->takes_path()) return offers.with_files();
  const std::vector<Choice> choices = flag->choices == nullptr ? std::vector<Choice>() : flag->choices();
  for (const Choice& choice : choices) offers.add(kept + choice.word);
  if (!offers.empty()) return offers.alone();
  for (const Choice& choice : choices) {
    const std::string_view value = std::string_view(choice.word).substr(split_at(choice.word, "=").front().size());
    if (!choice.spanish.empty()) offers.add(std::string(kept).append(split_at(choice.spanish, " ").front()) += value);
  }
  return offers.alone();
}

std::string offer_commands(Offers offers) {
  for (const CommandEntry& entry : command_table()) offers.add(entry.name, entry.job);
  if (!offers.empty()) return offers.alone();
  for (const CommandEntry& entry : command_table()) offers.add(split_at(entry.spanish, " ").front(), entry.job);
  return offers.alone();
}

}  // namespace

std::string completions(std::vector<std::string> typed) {
  const std::string current = typed.empty() ? "" : typed.back();
  if (!typed.empty()) typed.pop_back();
  Arguments before(typed);
  if (!before.words.empty() && before.words[0] == "help") before.words.erase(before.words.begin());
  const CommandEntry* entry = before.words.empty() ? &entry_of(Command::play) : find_command(before.words[0]);
  Offers offers(current);
  if (entry == nullptr) return offers.with_files();

  const std::size_t after_comma = current.rfind(',') + 1;
  if (!before.only_words_follow) {
    const Flag* last = typed.empty() ? nullptr : find_flag(typed.back());
    if (last != nullptr && !last->value.empty()) return offer_values(last, current.substr(0, after_comma), offers);
    if (const std::size_t equals = current.find('='); current.starts_with("--") && equals != std::string::npos) {
      return offer_values(find_flag(current.substr(0, equals)), current.substr(0, std::max(equals + 1, after_comma)),
                          offers);
    }
    if (current.starts_with('-')) {
      for (const Flag* flag : flags_of(entry->command)) offers.add(flag->name, flag->help);
      return offers.alone();
    }
  }
  if (before.words.empty()) return offer_commands(offers);
  if (entry->operand.empty() || before.words.size() > 1) return offers.alone();
  if (!current.empty()) {
    for (const std::string& name : builtin_pattern_names()) offers.add(name);
  }
  return offers.with_files();
}

}  // namespace vida
