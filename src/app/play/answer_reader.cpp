#include "app/play/answer_reader.h"

#include <fcntl.h>
#include <histedit.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <cstdio>

#include "app/console.h"
#include "app/signals.h"
#include "formats/io/source.h"
#include "text/printable.h"

namespace vida {
namespace {

class PlainAnswerReader final : public AnswerReader {
 public:
  std::optional<std::string> read(const std::string& prompt) override {
    print(prompt);
    std::optional<std::string> line = next_line();
    if (!line) {
      print("\n");
    } else if (!is_terminal(Channel::in) || !is_terminal(Channel::out)) {
      print(excerpt(*line, kLongestEcho) + '\n');
    }
    return line;
  }

 private:
  static constexpr std::size_t kLongestEcho = 200;
  static constexpr std::size_t kLongestLine = 1 << 16;
  static constexpr std::size_t kLongestUtf16Input = 1 << 26;
  static constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

  std::optional<std::string> next_line() {
    std::string line;
    while (next_ < buffer_.size() || refill()) {
      const char letter = buffer_[next_++];
      const bool ends_crlf = after_return_ && letter == '\n';
      after_return_ = letter == '\r';
      if (ends_crlf) continue;
      if (letter == '\n' || letter == '\r') return line;
      if (line.size() < kLongestLine) line += letter;
      if (line == kUtf8Mark) line.clear();
    }
    if (line.empty() || pending_signal() != 0) return std::nullopt;
    return line;
  }

  bool refill() {
    buffer_.clear();
    next_ = 0;
    const bool first = !started_;
    started_ = true;
    if (!read_more()) return false;
    if (first && (buffer_.starts_with("\xFF\xFE") || buffer_.starts_with("\xFE\xFF"))) {
      while (buffer_.size() <= kLongestUtf16Input && read_more()) continue;
      buffer_ = read_text(Source::from_bytes(buffer_, "-"), kLongestUtf16Input);
    }
    return !buffer_.empty();
  }

  bool read_more() {
    std::array<char, 4096> bytes{};
    while (pending_signal() == 0) {
      const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
      if (count < 0 && errno == EINTR) continue;
      if (count < 0 && errno == EAGAIN) {  // Another program may have left a shared pipe non-blocking.
        pollfd readable{STDIN_FILENO, POLLIN, 0};
        ::poll(&readable, 1, -1);
        continue;
      }
      if (count > 0) buffer_.append(bytes.data(), static_cast<std::size_t>(count));
      return count > 0;
    }
    return false;
  }

  std::string buffer_;
  std::size_t next_ = 0;
  bool started_ = false;
  bool after_return_ = false;
};

class EditingAnswerReader final : public AnswerReader {
 public:
  EditingAnswerReader() {
    // libedit drops what the locale cannot decode, and the locale that the environment names is often not installed.
    if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
    editor_.reset(el_init("vida", stdin, stdout, stderr));
    if (!editor_ || !history_) throw std::bad_alloc();
    HistEvent event;
    history(history_.get(), &event, H_SETSIZE, kHistoryLines);
    history(history_.get(), &event, H_SETUNIQUE, 1);
    el_set(editor_.get(), EL_EDITOR, "emacs");
    el_set(editor_.get(), EL_SIGNAL, 1);
    el_set(editor_.get(), EL_CLIENTDATA, this);
    el_set(editor_.get(), EL_PROMPT, &current_prompt);
    el_set(editor_.get(), EL_HIST, history, history_.get());
    el_set(editor_.get(), EL_ADDFN, "complete", "", _el_fn_complete);
    el_set(editor_.get(), EL_BIND, "^I", "complete", nullptr);
    el_set(editor_.get(), EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_.get(), EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  }

  std::optional<std::string> read(const std::string& prompt) override {
    prompt_ = prompt;
    el_resize(editor_.get());
    // libedit takes a terminal that was left non-blocking for a closed one. A shell mends that in the same way.
    ::fcntl(STDIN_FILENO, F_SETFL, ::fcntl(STDIN_FILENO, F_GETFL) & ~O_NONBLOCK);
    int count = 0;
    const char* typed = pending_signal() == 0 ? el_gets(editor_.get(), &count) : nullptr;
    std::fflush(stdout);
    if (typed == nullptr || count <= 0) {
      // After a hang-up there is no terminal to write to.
      if (pending_signal() != SIGHUP) print("\n");
      return std::nullopt;
    }
    std::string line = typed;
    line.erase(line.find_last_not_of("\r\n") + 1);
    HistEvent event;
    if (!line.empty()) history(history_.get(), &event, H_ENTER, line.c_str());
    return line;
  }

 private:
  static constexpr int kHistoryLines = 200;

  static char* current_prompt(EditLine* editor) {
    void* self = nullptr;
    el_get(editor, EL_CLIENTDATA, &self);
    return static_cast<EditingAnswerReader*>(self)->prompt_.data();
  }

  std::unique_ptr<History, void (*)(History*)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, el_end};
  std::string prompt_;
};

}  // namespace

std::unique_ptr<AnswerReader> open_answer_reader() {
  if (is_terminal(Channel::in) && can_redraw(Channel::out)) return std::make_unique<EditingAnswerReader>();
  return std::make_unique<PlainAnswerReader>();
}

}  // namespace vida
