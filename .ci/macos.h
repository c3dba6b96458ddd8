// Included before each source in the check against libc++, to take away what macOS does not declare.
#define environ undeclared_environ
#include <unistd.h>
#undef environ
