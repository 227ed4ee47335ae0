/* Included into every file of Lua's own source by `build.rs`, through Lua's LUA_USER_H.
**
** It makes stock Lua safe and repeatable where its API offers no way to. Each file of Lua defines
** its own name first (`lstrlib_c`), which confines each change to the files that need it.
** The `luamino_` functions are in `meter.rs`, `order.rs` and `floats.rs`.
*/

#include <math.h>
#include <setjmp.h>
#include <string.h>

struct lua_State;

void luamino_step(void);
void luamino_charge(size_t instructions);
void luamino_throwing(struct lua_State *L, int status);
unsigned luamino_label(struct lua_State *L, int index);

/* Both are otherwise drawn from addresses and the clock. */
#define luai_makeseed(L) 0
#define l_randomizePivot() 0

/* Errors report where they were raised, and whether memory ran out, before any `pcall` sees them. */
#if defined(ldo_c)
#if defined(LUA_USE_POSIX) && !defined(__wasm__)
#define luamino_setjmp _setjmp
#define luamino_longjmp _longjmp
#else
#define luamino_setjmp setjmp
#define luamino_longjmp longjmp
#endif
#define luai_jmpbuf jmp_buf
#define LUAI_TRY(L, c, a) if (luamino_setjmp((c)->b) == 0) { a }
#define LUAI_THROW(L, c) (luamino_throwing(L, (c)->status), luamino_longjmp((c)->b, 1))
#endif

/* No hook fires inside a C function, so every turn of every loop in these libraries costs an
** instruction. `switch` stands for the pattern matcher's loop, which is written with `goto`. */
#if defined(lbaselib_c) || defined(lmathlib_c) || defined(lstrlib_c) || defined(ltablib_c) || defined(lutf8lib_c)
#define while(...) while (luamino_step(), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (luamino_step(), 0) {} else
#define switch(value) switch (luamino_step(), (value))
#endif

/* Work on a long string costs an instruction for every 64 bytes, and reading it as a number costs
** one for every 4. */
#if defined(lstring_c) || defined(lstrlib_c) || defined(lvm_c)
static inline int luamino_memcmp(const void *a, const void *b, size_t n) {
  if (n >= 64) luamino_charge(n / 64);
  return memcmp(a, b, n);
}
static inline void *luamino_memcpy(void *to, const void *from, size_t n) {
  if (n >= 64) luamino_charge(n / 64);
  return memcpy(to, from, n);
}
/* Comparing bytes also keeps the locale out of `<`. */
static inline int luamino_strcoll(const char *a, const char *b) {
  luamino_charge(1 + (strlen(a) + strlen(b)) / 64);
  return strcmp(a, b);
}
#undef memcmp
#undef memcpy
#define memcmp luamino_memcmp
#define memcpy luamino_memcpy
#define strcoll luamino_strcoll
#endif
#if defined(lobject_c)
#undef strpbrk
#define strpbrk(text, set) (luamino_charge(strlen(text) / 4), strpbrk(text, set))
#endif

/* No table is weak, even if `__mode` is added to a metatable later: when an entry goes depends on
** the collector, and so on the machine. */
#if defined(lgc_c)
#undef strchr
#define strchr(mode, letter) NULL
#endif

/* No address shows. */
#undef lua_pointer2str
#define lua_pointer2str(buffer, size, p) l_sprintf(buffer, size, "0x%08x", (unsigned)(size_t)(p))
#if defined(lauxlib_c)
#define lua_topointer(L, index) ((const void *)(size_t)luamino_label(L, index))
#endif
#if defined(lstrlib_c)
#define lua_topointer(L, index) (luaL_error(L, "'%%p' is not available; use '%%s'"), NULL)
#endif

/* The sign of a NaN depends on the processor. */
static inline double luamino_plain_nan(double n) { return n == n ? n : (double)NAN; }
#undef lua_number2str
#define lua_number2str(buffer, size, n) l_sprintf(buffer, size, LUA_NUMBER_FMT, luamino_plain_nan(n))
#if defined(lstrlib_c)
#define luaL_checknumber(L, index) luamino_plain_nan(luaL_checknumber(L, index))
#endif

/* C libraries differ in the last bits of these. */
double luamino_acos(double), luamino_asin(double), luamino_atan2(double, double);
double luamino_cos(double), luamino_sin(double), luamino_tan(double);
double luamino_exp(double), luamino_pow(double, double);
double luamino_log(double), luamino_log2(double), luamino_log10(double);
#define acos luamino_acos
#define asin luamino_asin
#define atan2 luamino_atan2
#define cos luamino_cos
#define sin luamino_sin
#define tan luamino_tan
#define exp luamino_exp
#define pow luamino_pow
#define log luamino_log
#define log2 luamino_log2
#define log10 luamino_log10
