// Golly's macrocell format: a tree of squares, children first, each a line and numbered from 1.
#include <algorithm>
#include <utility>
#include <vector>

#include "formats/patterns/macrocell_nodes.h"
#include "formats/patterns/pattern_readers.h"
#include "formats/patterns/stated_rule.h"
#include "text/numbers.h"
#include "text/translate.h"
#include "text/words.h"

namespace vida {
namespace {

constexpr std::size_t kMostMacrocellNodes = 50'000'000;
constexpr int kHighestMacrocellLevel = 64;

class MacrocellReader {
 public:
  MacrocellReader(LineReader& text, PatternFile& file) : text_(text), file_(file) {}

  MacrocellNodes read() {
    bool opened = false;
    while (text_.next_line()) {
      const std::string_view line = trim_blanks(text_.piece());
      if (!opened) {
        opened = ascii_lower(line.substr(0, 4)) == "[m2]";
      } else if (line.starts_with('#')) {
        read_comment(line);
      } else if (!line.empty()) {
        add_node(text_.whole_line());
      }
    }
    // A parent comes after its children, so in a file that is cut short some nodes have none.
    if (std::count(has_parent_.begin() + 1, has_parent_.end(), false) > 1) {
      text_.fail(tr("the last square does not hold all the others, so the file is cut short"));
    }
    return std::move(nodes_);
  }

 private:
  void read_comment(std::string_view line) {
    const std::string start = ascii_lower(line.substr(0, 7));
    if (start == "#frames") text_.fail(tr("timelines are not supported; save one frame from Golly"));
    if (const std::optional<Shape> home = line.starts_with("#C Home:") ? to_shape(line.substr(8)) : std::nullopt;
        home && home->flat()) {
      file_.board = home;
      file_.edges = Edges::none;
    }
    if (start.starts_with("#r ") || start.starts_with("#r\t")) states_ = state_rule(line.substr(2), text_, file_);
  }

  void add_node(std::string_view line) {
    if (nodes_.size() > kMostMacrocellNodes) {
      text_.fail(tr("the tree has more than the limit of {} squares", grouped(kMostMacrocellNodes)));
    }
    nodes_.push_back(line[0] >= '0' && line[0] <= '9' ? read_numbers(line) : read_drawn_leaf(line));
    has_parent_.push_back(false);
  }

  MacrocellNode read_drawn_leaf(std::string_view line) const {
    MacrocellNode leaf;
    leaf.level = kDrawnLeafLevel;
    leaf.drawn = true;
    const auto indentation = static_cast<std::size_t>(line.data() - text_.piece().data());
    int row = 0;
    int column = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i] != '.' && line[i] != '*' && line[i] != '$') {
        text_.fail_at(indentation + i, tr("\"{}\" is no part of a square, which is drawn with dots, * and $",
                                          text_.character_at(indentation + i)));
      }
      if (row == 8 || (column == 8 && line[i] != '$')) {
        text_.fail_at(indentation + i, tr("a square cannot be drawn larger than 8 by 8"));
      }
      if (line[i] == '*') {
        leaf.parts[static_cast<std::size_t>(row / 2)] |= 1U << (row % 2 * 8 + column);
      }
      row += line[i] == '$' ? 1 : 0;
      column = line[i] == '$' ? 0 : column + 1;
    }
    return leaf;
  }

  MacrocellNode read_numbers(std::string_view line) {
    const std::vector<std::int64_t> numbers = to_integers(line).value_or(std::vector<std::int64_t>{});
    if (numbers.size() != 5 || numbers[0] < 1 || *std::min_element(numbers.begin(), numbers.end()) < 0) {
      text_.fail(tr("a square is five whole numbers: its level and its four quarters"));
    }
    if (numbers[0] > kHighestMacrocellLevel) {
      text_.fail(tr("the level {} is above the limit of {}", numbers[0], kHighestMacrocellLevel));
    }
    MacrocellNode node;
    node.level = static_cast<std::uint8_t>(numbers[0]);
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      if (node.level == 1) {
        set_state(node, quarter, numbers[quarter + 1]);
      } else {
        set_child(node, quarter, static_cast<std::uint64_t>(numbers[quarter + 1]));
      }
    }
    return node;
  }

  void set_state(MacrocellNode& node, std::size_t quarter, std::int64_t state) const {
    const std::optional<std::uint8_t> age =
        states_.age_of(static_cast<int>(std::min<std::int64_t>(state, INT32_MAX)), text_, file_);
    if (!age) return;
    node.parts[quarter] = *age + 1U;
    node.oldest_age = std::max(node.oldest_age, *age);
  }

  void set_child(MacrocellNode& node, std::size_t quarter, std::uint64_t child) {
    if (child == 0) return;
    if (child >= nodes_.size() || nodes_[child].level != node.level - 1) {
      text_.fail(tr("{} is not the number of an earlier square of level {}", child, node.level - 1));
    }
    node.parts[quarter] = static_cast<std::uint32_t>(child);
    node.oldest_age = std::max(node.oldest_age, nodes_[child].oldest_age);
    has_parent_[child] = true;
  }

  LineReader& text_;
  PatternFile& file_;
  CellStates states_;
  MacrocellNodes nodes_ = MacrocellNodes(1);
  std::vector<bool> has_parent_{false};
};

}  // namespace

void read_macrocell(LineReader& text, PatternFile& file) { set_macrocell(MacrocellReader(text, file).read(), file); }

}  // namespace vida
