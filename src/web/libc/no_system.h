/* Included ahead of every file of Lua's source in a browser build. It cuts each call that would
** reach the system, so the module imports nothing of WASI and has one allocator, Rust's. The
** sandbox lets no script get to these calls, except `time`, whose seed it replaces. */

#define _XOPEN_SOURCE 600

#include <stdio.h>
#include <time.h>

#undef stdin
#undef stdout
#undef stderr
#define stdin ((FILE *)0)
#define stdout ((FILE *)0)
#define stderr ((FILE *)0)

#define fopen(...) ((FILE *)0)
#define freopen(...) ((FILE *)0)
#define fclose(...) EOF
#define fflush(...) EOF
#define getc(...) EOF
#define feof(...) 1
#define ferror(...) 1
#define fread(...) 0
#define fwrite(...) 0
#define fprintf(...) 0
#define time(...) 0

/* `runtime.c` stands in for these, so that the linker leaves them out. */
#define luaopen_debug unused_luaopen_debug
#define luaopen_io unused_luaopen_io
#define luaopen_os unused_luaopen_os
#define luaopen_package unused_luaopen_package
