#include "formats/studies/genotypes_file.h"

#include <fmt/format.h>

#include <utility>

#include "formats/studies/earlier_rows.h"
#include "text/numbers.h"
#include "text/printable.h"
#include "text/translate.h"
#include "vida/picture_files.h"

namespace vida {
namespace {

constexpr std::string_view kGenotypesHeader = "turn,genotypes,entropy,largest_share";

std::string genotypes_line(const Diversity& count) {
  return fmt::format("{},{},{:.4f},{:.6g}", count.turn, count.genotypes, count.entropy, count.largest_share);
}

/// The bytes of an earlier table before that turn's row, which must agree if it is there.
std::uint64_t kept_genotypes_bytes(const std::string& path, const Diversity& count) {
  if (count.turn == 0) return 0;
  EarlierRows rows(path);
  if (!rows.next() && kGenotypesHeader.starts_with(rows.line())) return 0;
  for (bool own = rows.line() == kGenotypesHeader; own;) {
    if (!rows.next()) return rows.bytes_before();
    const std::optional<std::uint64_t> turn = to_amount(rows.line().substr(0, rows.line().find(',')));
    own = turn && (turn != count.turn || rows.line() == genotypes_line(count));
    if (own && turn >= count.turn) return rows.bytes_before();
  }
  throw InputError(
      tr("{}, line {}: this file does not hold the saved game's genotypes as vida wrote them, so it "
         "cannot be continued: choose another name, or delete the file",
         printable(path), rows.line_number()));
}

}  // namespace

bool check_genotypes_file(const std::string& path, const Scenario& scenario) {
  if (!scenario.has_genes()) {
    throw InputError(tr("this game has no genes, so no genotypes: choose a form of inheritance, such as clone"));
  }
  const std::string extension = format_extension(path);
  if (extension == ".svg" || extension == ".png") return false;
  if (extension == ".csv" || extension.empty()) return true;
  throw InputError(tr("{}: genotypes are written as .csv, or drawn as .svg or .png", printable(path)));
}

GenotypesFile::GenotypesFile(std::string path, const BoardView& first, std::uint64_t every,
                             const PictureOptions& picture)
    : path_(std::move(path)), theme_(picture.theme), caption_(picture.caption) {
  if (!check_genotypes_file(path_, first.scenario())) {
    add(first);
    return;
  }
  const Diversity count = count_genotypes(first);
  const std::uint64_t kept = kept_genotypes_bytes(path_, count);
  table_ = OutputFile::growing(path_, kept);
  if (kept == 0) table_->write(std::string(kGenotypesHeader) + '\n');
  if (kept <= kGenotypesHeader.size() + 1 || count.turn % every == 0) {
    table_->write(genotypes_line(count) + '\n');
    last_turn_ = count.turn;
  }
  flush();
}

void GenotypesFile::add(const BoardView& board) {
  if (std::exchange(last_turn_, board.figures().turn) == board.figures().turn) return;
  if (table_) return table_->write(genotypes_line(count_genotypes(board)) + '\n');
  lineages_.add(count_genotypes(board, Lineages::kListed));
}

void GenotypesFile::flush() {
  if (table_) table_->flush();
}

void GenotypesFile::finish() {
  if (table_) return table_->commit();
  Chart chart = lineages_.chart(theme_);
  if (!caption_) chart.title.clear();
  save(chart, path_);
}

}  // namespace vida
