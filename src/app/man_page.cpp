#include "app/man_page.h"

#include <fmt/format.h>

#include "app/help.h"
#include "text/translate.h"
#include "text/words.h"
#include "vida/version.h"

namespace vida {
namespace {

constexpr std::string_view kManPage = R"(.TH VIDA 1 "" "vida {version}" "User Commands"
.nh
.ad l
.SH NAME
vida \- a Game of Life in 2D and 3D, with genes and sites
.SH SYNOPSIS
.B vida
.RI [ COMMAND ]
.RI [ FILE ]
.RI [ FLAGS ]
.SH DESCRIPTION
.B vida
plays Conway's Game of Life and its relatives on a board of rows, columns and planes that wraps, has walls or has no
edges.
Cells may inherit three genes, shown as their colour, and a position may be a contaminated, poisoned, fertile, portal
or radioactive site.
The same scenario and seed give the same game on every machine.
.PP
With no command it plays.
.I FILE
is a scenario, a pattern, a cell list, a saved game or the name of a built-in pattern such as
.BR glider ;
.B \-
is standard input.
A flag overrides what the file says.
.SH COMMANDS
{commands}.SH FLAGS
{flags}.SH ENVIRONMENT
.TP
.BR LC_ALL ", " LC_MESSAGES ", " LANGUAGE ", " LANG
Choose English or Spanish, unless
.B \-\-lang
does.
.TP
.B NO_COLOR
Turns colour off.
.TP
.B VIDA_SIMD
Forces an instruction set, unless
.B \-\-simd
does.
.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
Something failed although the input was right, such as a write to a full disk.
.TP
.B 2
The input or the flags are wrong.
.TP
.BI 128+ N
Stopped by signal
.IR N .
.SH EXAMPLES
.nf
{examples}.fi
.SH SEE ALSO
.BR vida\-mpi (1),
.BR golly (6)
.PP
The manual, with a page in Spanish, is in
.I share/doc/vida
under the prefix where vida is installed, usually
.I /usr
or
.IR /usr/local .
The game for a browser, if it was built, is
.I share/vida/vida.html
there.
)";

std::string roff_line(std::string_view text) {
  std::string line(text);
  replace_all(line, "\\", "\\e");
  replace_all(line, "-", "\\-");
  replace_all(line, "'", "\\(aq");
  replace_all(line, "^", "\\(ha");
  return "\\&" + line + '\n';
}

std::string roff_entry(std::string_view term, std::string_view text) {
  return ".TP\n.B " + roff_line(term) + roff_line(text);
}

std::string roff_flags() {
  std::string text;
  for (const FlagGroup& group : flag_table()) {
    text += fmt::format(".SS {}\n", group.heading.substr(0, group.heading.size() - 1));
    for (const Flag& flag : group.flags) {
      std::string takers;
      for (const CommandEntry& entry : command_table()) {
        if (flag.commands.has(entry.command)) takers.append(takers.empty() ? "" : ", ").append(entry.name);
      }
      text += roff_entry(flag_usage(flag), fmt::format("{}.", flag.help)) + fmt::format(".I ({})\n", takers);
    }
  }
  return text;
}

}  // namespace

std::string man_page() {
  set_language(Language::english);
  std::string commands;
  std::string examples;
  for (const CommandEntry& entry : command_table()) {
    commands += roff_entry(
        fmt::format("vida {} [FLAGS]", command_usage(entry)),
        fmt::format("{}. {} In Spanish: vida {}.", entry.job, entry.details, split_at(entry.spanish, " ").front()));
    for (const std::string_view example : entry.examples) examples += roff_line(example);
  }
  return fmt::format(fmt::runtime(kManPage), fmt::arg("version", version()), fmt::arg("commands", commands),
                     fmt::arg("flags", roff_flags()), fmt::arg("examples", examples));
}

}  // namespace vida
